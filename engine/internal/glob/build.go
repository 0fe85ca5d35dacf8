package glob

import (
	"cmp"
	"slices"
	"strings"
)

// NewIndex indexes count patterns, whose ids are 0 to count-1.
func NewIndex(count int, pattern func(id int) (text string, priority int)) *Index {
	b := builder{
		Index: &Index{
			nodes:   make([]node, 1, count+count/2+2),
			labels:  make([]byte, 1, count+count/2+2),
			entries: make([]entry, 0, count),
		},
		pattern:  pattern,
		prefixes: make([]string, count),
	}
	items := make([]item, count)
	for id := range items {
		text, _ := pattern(id)
		items[id], b.prefixes[id] = item(id), Prefix(text)
	}
	b.fill(0, None, items, 0)
	return b.Index
}

type builder struct {
	*Index
	pattern  func(id int) (string, int)
	prefixes []string
}

// An item is a pattern's id under a sort key: 0 if its prefix ends at the
// current depth, or else the next byte plus one.
type item uint64

func (i item) id() int  { return int(uint32(i)) }
func (i item) key() int { return int(i >> 32) }

// fill makes node at the root of the tree for items, which agree on depth bytes.
func (b *builder) fill(at, above int32, items []item, depth int) {
	children := b.sortByNextByte(items, depth)
	first := len(b.entries)
	for len(items) > 0 && items[0].key() == 0 {
		b.addEntry(items[0].id(), depth)
		items = items[1:]
	}
	if own := b.entries[first:]; len(own) > 1 {
		slices.SortFunc(own, func(p, q entry) int { return cmp.Compare(q.rank, p.rank) })
	}

	child := int32(len(b.nodes))
	n := &b.nodes[at]
	n.depth, n.above = int32(depth), above
	n.first, n.end = int32(first), int32(len(b.entries))
	n.firstChild, n.endChild = child, child+int32(children)
	if n.end > n.first {
		above = at
	}
	b.nodes = append(b.nodes, make([]node, children)...)
	b.labels = append(b.labels, make([]byte, children)...)
	for ; len(items) > 0; child++ {
		run := 1
		for run < len(items) && items[run].key() == items[0].key() {
			run++
		}
		edge := b.sharedText(items[:run], depth)
		b.nodes[child].edge, b.labels[child] = edge, edge[0]
		b.fill(child, above, items[:run], depth+len(edge))
		items = items[run:]
	}
	b.nodes[at].endOfSubtree = int32(len(b.entries))
}

// sortByNextByte returns how many different bytes follow depth.
func (b *builder) sortByNextByte(items []item, depth int) (distinct int) {
	var seen [4]uint64
	sorted, previous := true, item(0)
	for i, it := range items {
		it = item(it.id())
		if prefix := b.prefixes[it]; len(prefix) > depth {
			next := prefix[depth]
			it |= (item(next) + 1) << 32
			if bit := uint64(1) << (next & 63); seen[next>>6]&bit == 0 {
				seen[next>>6] |= bit
				distinct++
			}
		}
		items[i], sorted, previous = it, sorted && previous <= it, it
	}
	if !sorted {
		slices.Sort(items)
	}
	return distinct
}

// sharedText returns what the items' prefixes have in common after depth.
func (b *builder) sharedText(items []item, depth int) string {
	shared := b.prefixes[items[0].id()][depth:]
	for i := len(items) - 1; i > 0 && len(shared) > 1; i-- {
		other := b.prefixes[items[i].id()][depth:]
		n := 1
		for n < len(shared) && n < len(other) && shared[n] == other[n] {
			n++
		}
		shared = shared[:n]
	}
	return shared
}

func (b *builder) addEntry(id, depth int) {
	text, priority := b.pattern(id)
	e := entry{tail: text[depth:], rank: rankOf(priority, id)}
	if len(e.tail) > 1 {
		for literal := range strings.SplitSeq(strings.TrimSuffix(e.tail, "$"), "*") {
			e.pairs |= bytePairs(literal)
		}
	}
	b.entries = append(b.entries, e)
}
