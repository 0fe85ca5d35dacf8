package audit

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model/traffic"
)

// A Survey is lists joined by URL. It never changes.
type Survey struct {
	// Lists are in the order given. If the scope's expectations say that URLs are allowed, a list of those comes last.
	Lists []*JoinedList
	// Measures are the lists' weights by unit, with the one to go by first.
	Measures []Measure

	scope    Scope
	ownFiles *OriginFiles // nil unless other origins' files were fetched
	clicks   Measure
	history  *traffic.History

	hasLocales bool

	// These are by ID.
	paths     []string // as rules are matched against them
	sources   []source // where each URL is written in full
	places    []*place // nil if every URL is on the site
	counted   []bool
	important []bool

	importantIDs []ID
	intentions   *intentions
	intended     map[ID][]intention
}

type source struct{ list, row int32 }

// A JoinedList is a list as a part of a survey.
type JoinedList struct {
	// List is the list as it was loaded.
	*List
	// Distinct counts its URLs, each once.
	Distinct int

	rows    []int32   // by ID: its first row, or absent
	ids     []ID      // by row; only for a log or fetched pages
	weights []float64 // by ID, with repeats added up; nil if it has none
}

// A JoinRequest is the lists of a survey, and how to understand them.
type JoinRequest struct {
	// Scope says how the lists are to be understood.
	Scope
	// Lists are the lists to join.
	Lists []*List
	// OriginFiles is optional. With it, URLs on other origins are judged by their own files.
	OriginFiles *OriginFiles
}

// Join makes a survey of some lists. It takes two rows for one URL if their paths are equal and their hosts do not
// conflict. A path is the same page on each of the site's origins. It fails only if ctx is done.
func Join(ctx context.Context, r JoinRequest) (*Survey, error) {
	lists := r.withExpected(r.Lists)
	if r.OriginFiles != nil && !r.Site.IsKnown() {
		r.Site = r.OriginFiles.standsFor
	}
	s := &Survey{scope: r.Scope, ownFiles: r.OriginFiles}
	places := newPlaces(r.Site)
	places.eachOrigin = r.OriginFiles != nil
	ids, err := s.identify(ctx, lists, places)
	if err != nil {
		return nil, err
	}
	s.important = make([]bool, s.Len())
	s.counted = make([]bool, s.Len())
	for n, list := range lists {
		s.add(list, ids[n])
	}
	if !slices.Contains(s.counted, true) { // or a breakdown of nothing but important pages would be empty
		s.counted = slices.Repeat([]bool{true}, s.Len())
	}
	s.hasLocales = spanLocales(s.paths)
	s.measure()
	s.noteImportant(intentionsOf(r.Scope, places))
	return s, nil
}

// identify returns the ID of each row of each list.
func (s *Survey) identify(ctx context.Context, lists []*List, places *places) ([][]ID, error) {
	rows := 0
	for _, list := range lists {
		rows += list.Len()
	}
	index := newPageIndex(rows)
	index.pathOf = func(id ID) string { return s.paths[id] }
	mode := s.scope.mode()
	ids := make([][]ID, len(lists))
	for n, list := range lists {
		ids[n] = make([]ID, list.Len())
		for row := range ids[n] {
			if row%4096 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			url := list.Entry(row).URL
			at, path := places.of(url), mode.Path(url)
			id, found := index.identify(at, path, index.keyOf(path))
			ids[n][row] = id
			switch from := (source{list: int32(n), row: int32(row)}); found {
			case newPage:
				s.addPage(at, path, from)
			case hostedPage:
				s.sources[id] = from
			}
		}
	}
	return ids, nil
}

var anywhereOnSite = &place{onSite: true}

func (s *Survey) addPage(at *place, path string, from source) {
	if !at.onSite && s.places == nil {
		s.places = slices.Repeat([]*place{anywhereOnSite}, s.Len())
	}
	if s.places != nil {
		s.places = append(s.places, at)
	}
	s.paths = append(s.paths, path)
	s.sources = append(s.sources, from)
}

func (s *Survey) placeOf(id ID) *place {
	if s.places == nil {
		return anywhereOnSite
	}
	return s.places[id]
}

func (s *Survey) add(list *List, ids []ID) {
	joined := &JoinedList{List: list, rows: slices.Repeat([]int32{absent}, s.Len())}
	form := list.form()
	if list.Log != nil || list.IsInspected() {
		joined.ids = ids
	}
	if form.unit != "" {
		joined.weights = make([]float64, s.Len())
	}
	for row, id := range ids {
		if joined.rows[id] == absent {
			joined.rows[id] = int32(row)
			joined.Distinct++
		}
		weight := list.Entry(row).Weight
		if joined.weights != nil {
			joined.weights[id] += weight
		}
		s.important[id] = s.important[id] || form.makesImportant(weight, s.scope.MinClicks)
		s.counted[id] = s.counted[id] || !form.Uncounted
	}
	s.Lists = append(s.Lists, joined)
}

func (s *Survey) noteImportant(intentions *intentions) {
	s.intentions = intentions
	s.intended = map[ID][]intention{}
	for id := range ID(s.Len()) {
		s.important[id] = s.important[id] || intentions.makeImportant(s.placeOf(id), s.paths[id])
		if !s.important[id] {
			continue
		}
		s.importantIDs = append(s.importantIDs, id)
		if intended := intentions.of(s.placeOf(id), s.paths[id]); intended != nil {
			s.intended[id] = intended
		}
	}
}

// narrowedTo returns the survey as it is for one crawler: without the pages that are blocked for it on purpose, and
// perhaps with only its requests as the logs' weights.
func (s *Survey) narrowedTo(agent engine.Agent, whose WhoseRequests) *Survey {
	narrowed := *s
	if len(s.intended) > 0 {
		narrowed.important = slices.Clone(s.important)
		for id, intended := range s.intended {
			narrowed.important[id] = !blockedOnPurpose(intended, agent)
		}
	}
	if whose.isEveryones(agent) || s.Logs() == nil {
		return &narrowed
	}
	narrowed.Lists = slices.Clone(s.Lists)
	for n, list := range s.Lists {
		if list.Log == nil {
			continue
		}
		own := *list
		own.weights = make([]float64, s.Len())
		for row, id := range list.ids {
			if whose.counts(list.Log.BotOf(row), agent) {
				own.weights[id] += list.Entry(row).Weight
			}
		}
		narrowed.Lists[n] = &own
	}
	narrowed.measure()
	return &narrowed
}

// WithHistory returns a survey in which each request of a log is also judged by the file of its time.
func (s *Survey) WithHistory(history *traffic.History) *Survey {
	dated := *s
	dated.history = history
	return &dated
}

// Scope returns the scope that the survey was joined in.
func (s *Survey) Scope() Scope { return s.scope }

// Logs returns those of the lists that are access logs.
func (s *Survey) Logs() (logs []*traffic.Log) {
	for _, list := range s.Lists {
		if list.Log != nil {
			logs = append(logs, list.Log)
		}
	}
	return logs
}

// Len is the number of distinct URLs.
func (s *Survey) Len() int { return len(s.paths) }

// URL returns a URL as a list has it, with its host if any list has that.
func (s *Survey) URL(id ID) string {
	from := s.sources[id]
	return s.Lists[from.list].Entry(int(from.row)).URL
}

// Path returns the part of a URL that rules are matched against.
func (s *Survey) Path(id ID) string { return s.paths[id] }

// Placement says which file governs a URL.
func (s *Survey) Placement(id ID) Placement { return s.ownFiles.placement(s.placeOf(id)) }

// IsImportant reports whether a URL must stay allowed.
func (s *Survey) IsImportant(id ID) bool { return s.important[id] }

// HasImportant reports whether the lists name any important page, even one that is blocked on purpose.
func (s *Survey) HasImportant() bool { return len(s.importantIDs) > 0 }

// Unit names the first measure, which is the one to go by, or is "".
func (s *Survey) Unit() string {
	if len(s.Measures) == 0 {
		return ""
	}
	return s.Measures[0].Unit
}

// Weight is a URL's first measure.
func (s *Survey) Weight(id ID) float64 {
	if len(s.Measures) == 0 {
		return 0
	}
	return s.Measures[0].values[id]
}

// mattersMore puts important pages first, and then the weightier.
func (s *Survey) mattersMore(a, b ID) bool {
	if s.important[a] != s.important[b] {
		return s.important[a]
	}
	return s.Weight(a) > s.Weight(b)
}

// has reports whether a URL is in the list.
func (l *JoinedList) has(id ID) bool { return l.rows[id] != absent }

func (l *JoinedList) weight(id ID) float64 { return Measure{values: l.weights}.of(id) }

// Cells returns a URL's other columns, which are empty if the list lacks it.
func (l *JoinedList) Cells(id ID) []string {
	cells := make([]string, len(l.Columns))
	if l.has(id) && len(cells) > 0 {
		copy(cells, strings.Split(l.cells.row(int(l.rows[id])), cellEnd))
	}
	return cells
}

// LikelyOrigin is where a path without a host is taken to be: on the site or, if that is not known, where the first
// URL is. It may be the zero Origin.
func (s *Survey) LikelyOrigin() fetch.Origin {
	if s.scope.Site.IsKnown() || s.Len() == 0 {
		return s.scope.Site.Origin()
	}
	origin, _ := fetch.OriginOf(s.URL(0))
	return origin
}
