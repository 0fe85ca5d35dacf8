package audit

import (
	"hash/maphash"
	"math/bits"
	"runtime"
)

// An ID stands for one distinct URL of a survey.
type ID = int32

const absent = -1

// A pageIndex gives each distinct URL a number. Two URLs are one if their paths are equal and their hosts do not
// conflict: a path without a host is the first URL on the site that has it.
//
// It is a hash table of its own, since a map would take several times the memory. The first URL on the site with some
// path is filed under that path alone, and any other under its path and host.
type pageIndex struct {
	seed  maphash.Seed
	slots []pageSlot
	// tags has a few bits of each slot's key, or 0 if the slot is empty. They are small enough to stay in the
	// processor's cache, so the search for a new URL seldom waits for a slot.
	tags     []uint8
	count    int
	capacity int
	// pathOf is optional. Without it, two paths with the same 64-bit hash are taken for one.
	pathOf func(ID) string
}

type pageSlot struct {
	key  uint64
	id   ID
	host uint32 // a part of the hostKey, which is enough to tell another host from this one
}

// A finding says what the index made of a URL.
type finding uint8

const (
	knownPage  finding = iota
	newPage            // its ID is absent if the index is full
	hostedPage         // it was known only as a path, and now has a host
)

func newPageIndex(capacity int) *pageIndex {
	x := &pageIndex{seed: maphash.MakeSeed()}
	x.resize(capacity)
	return x
}

func (x *pageIndex) isFull() bool { return x.count == x.capacity }

// tagOf is never 0, which marks an empty slot.
func tagOf(key uint64) uint8 { return uint8(key) | 1 }

// resize makes room for so many URLs, and keeps three slots in ten empty.
func (x *pageIndex) resize(capacity int) {
	oldSlots := x.slots
	oldTags := x.tags
	x.slots = make([]pageSlot, capacity*10/7+1)
	x.tags = make([]uint8, len(x.slots))
	x.capacity = capacity
	for from, tag := range oldTags {
		if tag == 0 {
			continue
		}
		at := x.home(oldSlots[from].key)
		for x.tags[at] != 0 {
			at = x.after(at)
		}
		x.slots[at] = oldSlots[from]
		x.tags[at] = tag
	}
}

func (x *pageIndex) home(key uint64) int {
	at, _ := bits.Mul64(key, uint64(len(x.slots)))
	return int(at)
}

func (x *pageIndex) after(at int) int {
	if at+1 == len(x.slots) {
		return 0
	}
	return at + 1
}

// find returns the slot that has the key, or else the empty one where it belongs.
func (x *pageIndex) find(key uint64, path string) (at int, isFound bool) {
	tag := tagOf(key)
	for at = x.home(key); x.tags[at] != 0; at = x.after(at) {
		if x.tags[at] == tag && x.slots[at].key == key && (x.pathOf == nil || x.pathOf(x.slots[at].id) == path) {
			return at, true
		}
	}
	return at, false
}

func (x *pageIndex) keyOf(path string) uint64 { return maphash.String(x.seed, path) }

// warm brings the tags of some keys into the processor's cache. These reads wait for memory side by side, where those
// of identify would wait one after another.
func (x *pageIndex) warm(keys []uint64) {
	var sum uint8
	for _, key := range keys {
		sum += x.tags[x.home(key)]
	}
	runtime.KeepAlive(sum)
}

// identify returns a URL's number, given the key of its path. A new URL gets the next one.
func (x *pageIndex) identify(where *place, path string, key uint64) (ID, finding) {
	host := uint32(where.host)
	if where.onSite {
		at, isFound := x.find(key, path)
		if !isFound {
			return x.fill(at, key, host), newPage
		}
		switch slot := &x.slots[at]; {
		case slot.host == host || host == 0:
			return slot.id, knownPage
		case slot.host == 0:
			slot.host = host
			return slot.id, hostedPage
		}
	}
	key ^= uint64(where.host)
	at, isFound := x.find(key, path)
	if !isFound {
		return x.fill(at, key, host), newPage
	}
	return x.slots[at].id, knownPage
}

func (x *pageIndex) fill(at int, key uint64, host uint32) ID {
	if x.isFull() {
		return absent
	}
	id := ID(x.count)
	x.slots[at] = pageSlot{key: key, id: id, host: host}
	x.tags[at] = tagOf(key)
	x.count++
	return id
}
