package suggest

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"
	"strings"
)

// An entry is a path that is being sorted.
type entry struct {
	key   uint64 // eight bytes of it
	path  string
	typed int32
}

// sortEntries sorts paths that agree on depth bytes. Comparing eight at a time
// saves a cache miss for each comparison. No path holds a NUL, so zeros pad.
func sortEntries(ctx context.Context, entries []entry, depth int) {
	for i := range entries {
		var next [8]byte
		copy(next[:], entries[i].path[depth:])
		entries[i].key = binary.BigEndian.Uint64(next[:])
	}
	sortByKey(ctx, entries, 56)
	for start, end := 0, 0; start < len(entries); start = end {
		for end < len(entries) && entries[end].key == entries[start].key {
			end++
		}
		if goesOn := byte(entries[start].key) != 0; goesOn && end-start > 1 && ctx.Err() == nil {
			sortEntries(ctx, entries[start:end], depth+8)
		}
	}
}

// sortByKey is a radix sort in place, from the byte at shift down.
func sortByKey(ctx context.Context, entries []entry, shift int) {
	if len(entries) < 128 {
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
		return
	}
	if shift < 0 || ctx.Err() != nil {
		return
	}
	var next, ends [256]int
	for i := range entries {
		ends[byte(entries[i].key>>shift)]++
	}
	for b := 1; b < len(ends); b++ {
		next[b] = ends[b-1]
		ends[b] += ends[b-1]
	}
	start := 0
	for b, end := range ends {
		for next[b] < end {
			at := next[b]
			home := byte(entries[at].key >> shift)
			entries[at], entries[next[home]] = entries[next[home]], entries[at]
			next[home]++
		}
		if end-start > 1 {
			sortByKey(ctx, entries[start:end], shift-8)
		}
		start = end
	}
}

// A pack holds copies of the paths side by side. Every step reads them in sorted order, and would otherwise wait for
// memory at each one. Past its limit, paths stay where they are.
type pack struct{ text strings.Builder }

const maxPackBytes = 48 << 20

func newPack(entries []entry) *pack {
	size := 0
	for i := range entries {
		size += len(entries[i].path)
	}
	p := &pack{}
	p.text.Grow(min(size, maxPackBytes))
	return p
}

func (p *pack) add(path string) string {
	start := p.text.Len()
	if start+len(path) > p.text.Cap() {
		return path
	}
	p.text.WriteString(path)
	return p.text.String()[start:]
}
