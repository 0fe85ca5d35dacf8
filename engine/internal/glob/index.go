package glob

import (
	"iter"
	"math"
	"strings"
)

// None is the id that Best returns when no pattern matches.
const None = -1

// An Index finds the highest-ranked pattern that matches a path. It is a radix
// tree over literal prefixes, immutable once built.
type Index struct {
	nodes   []node
	labels  []byte           // first byte of each node's edge
	entries []entry          // in tree order; within a node, best rank first
	crowds  map[int32]*crowd // by node
}

type node struct {
	edge                 string
	depth                int32 // length of the prefix that ends here
	firstChild, endChild int32
	first, end           int32 // the entries whose prefix ends here
	endOfSubtree         int32
	above                int32 // nearest ancestor with entries, or None
}

type entry struct {
	tail string // the pattern after its literal prefix
	rank uint64 // priority, then the inverted id, so that the earliest wins a tie
	// What a matching path must hold, to rule most out cheaply: its byte pairs,
	// and its least common byte or 0.
	pairs      uint64
	rarestByte byte
	// Whether tail is a star and one literal, and where in that literal rarestByte first is.
	oneLiteral   bool
	rarestByteAt uint32
}

func rankOf(priority, id int) uint64 {
	return uint64(priority)<<32 | uint64(math.MaxUint32-uint32(id))
}

func idOf(rank uint64) int { return int(math.MaxUint32 - uint32(rank)) }

// Below this many patterns in a node, matching them is cheaper than hashing the path.
const manyPatterns = 4

// Best returns the id of the matching pattern with the highest priority, the
// lowest such id if there are several, or None. It does not allocate.
func (x *Index) Best(path string) int { return x.BestWithout(path, nil) }

// BestWithout is Best among the patterns whose id is not marked in leftOut.
func (x *Index) BestWithout(path string, leftOut []bool) int {
	q := query{leftOut: leftOut}
	for at := x.descend(path); at != None; at = x.nodes[at].above {
		n := &x.nodes[at]
		entries := x.entries[n.first:n.end]
		rest := path[n.depth:]
		if q.pairs == 0 && len(entries) >= manyPatterns {
			q.pairs = bytePairs(path)
		}
		if len(entries) >= minCrowdSize && x.crowds[at].search(&q, entries, rest) {
			continue
		}
		for i := range entries {
			if e := &entries[i]; e.rank < q.best || q.mayMatch(e) && q.try(e, rest) {
				break
			}
		}
	}
	if q.best == 0 {
		return None
	}
	return idOf(q.best)
}

// A query is the state of one search.
type query struct {
	best    uint64 // the highest rank that has matched
	pairs   uint64 // of the path, or 0 if they were not worth finding
	leftOut []bool
}

func (q *query) mayMatch(e *entry) bool {
	return (q.pairs == 0 || e.pairs&^q.pairs == 0) && (q.leftOut == nil || !q.leftOut[idOf(e.rank)])
}

func (q *query) try(e *entry, rest string) bool {
	if e.tail != "" && !e.matches(rest) {
		return false
	}
	q.best = e.rank
	return true
}

func (e *entry) matches(rest string) bool {
	if !e.oneLiteral {
		return (e.rarestByte == 0 || strings.IndexByte(rest, e.rarestByte) >= 0) && matchTail(e.tail, rest)
	}
	// The commonest shape, *literal, is found by its least common byte.
	literal := e.tail[1:]
	offset := int(e.rarestByteAt)
	if len(rest) < len(literal) {
		return false
	}
	at := strings.IndexByte(rest[offset:], e.rarestByte)
	return at >= 0 && (strings.HasPrefix(rest[at:], literal) || strings.Contains(rest[at+1:], literal))
}

// descend returns the deepest node whose prefix starts path.
func (x *Index) descend(path string) (at int32) {
	for depth := 0; depth < len(path); {
		child := x.child(at, path[depth])
		if child == None {
			break
		}
		edge := x.nodes[child].edge
		if len(edge) > 1 && !strings.HasPrefix(path[depth:], edge) { // the label was its first byte
			break
		}
		at = child
		depth += len(edge)
	}
	return at
}

func (x *Index) child(parent int32, label byte) int32 {
	n := &x.nodes[parent]
	for i, have := range x.labels[n.firstChild:n.endChild] {
		if have == label {
			return n.firstChild + int32(i)
		}
	}
	return None
}

// Overlapping yields the ids of the patterns whose literal prefix does not
// diverge from prefix. No other pattern can match a path that starts with it.
func (x *Index) Overlapping(prefix string) iter.Seq[int] {
	return func(yield func(int) bool) {
		each := func(first, end int32) bool {
			for _, e := range x.entries[first:end] {
				if !yield(idOf(e.rank)) {
					return false
				}
			}
			return true
		}
		at := x.descend(prefix)
		depth := int(x.nodes[at].depth)
		for up := at; up != None; up = x.nodes[up].above {
			if !each(x.nodes[up].first, x.nodes[up].end) {
				return
			}
		}
		if depth == len(prefix) {
			each(x.nodes[at].end, x.nodes[at].endOfSubtree)
			return
		}
		below := x.child(at, prefix[depth])
		if below != None && strings.HasPrefix(x.nodes[below].edge, prefix[depth:]) {
			each(x.nodes[below].first, x.nodes[below].endOfSubtree)
		}
	}
}

// bytePairs hashes each pair of neighbouring bytes to one of 64 bits.
func bytePairs(s string) (set uint64) {
	for i := 1; i < len(s); i++ {
		set |= 1 << ((uint32(s[i-1])<<8 | uint32(s[i])) * 0x9E3779B1 >> 26)
	}
	return set
}
