package audit

const (
	// A stream remembers so many distinct URLs, in about 25 MB. A later one counts each time that it comes.
	maxSeenPages = 1 << 20
	// It starts with little room, so that a short list starts fast.
	firstSeenPages = maxSeenPages >> 9
	seenGrowth     = 8
)

// seenPages remembers the URLs of a stream without their text, so that each is counted once.
type seenPages struct {
	index     *pageIndex
	important []bool // by ID
	// waitingClicks are those of pages that are not important so far. A later row may yet make them so.
	waitingClicks map[ID]float64
	hasForgotten  bool
	keys          []uint64 // of the rows in hand
}

func newSeenPages() *seenPages {
	return &seenPages{index: newPageIndex(firstSeenPages), waitingClicks: map[ID]float64{}}
}

// keysOf prepares to count some rows, and returns the key of each. They are good until it is called again.
func (s *seenPages) keysOf(rows []row) []uint64 {
	s.keys = s.keys[:0]
	for i := range rows {
		s.keys = append(s.keys, s.index.keyOf(rows[i].path))
	}
	s.index.warm(s.keys)
	return s.keys
}

// count sets what a row adds to the URLs and to the important pages.
func (s *seenPages) count(r *row, key uint64, clicks float64) {
	if s.index.isFull() && s.index.capacity < maxSeenPages {
		s.index.resize(s.index.capacity * seenGrowth)
	}
	id, found := s.index.identify(r.place, r.path, key)
	if found == newPage {
		r.urls = 1
	}
	if id == absent {
		s.hasForgotten = true
		if r.isImportant {
			r.importantPages = 1
			r.clicks = clicks
		}
		return
	}
	if found == newPage {
		s.important = append(s.important, false)
	}
	switch {
	case s.important[id]:
		r.clicks = clicks
	case r.isImportant:
		s.important[id] = true
		r.importantPages = 1
		r.clicks = clicks + s.waitingClicks[id]
	case clicks != 0:
		s.waitingClicks[id] += clicks
	}
}
