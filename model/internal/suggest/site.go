package suggest

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
)

// A role is the set of lists that hold a path.
type role uint8

const (
	target role = 1 << iota
	keep
	other
)

// A url is a distinct path, with what the file says about it.
type url struct {
	path    string
	bar     int32 // the priority that a rule must exceed to turn the verdict
	roles   role
	wasOpen bool
	open    bool // as the edits so far leave it
}

// A site is every URL of a request.
type site struct {
	Request
	urls     []url     // in the order of their paths
	mentions []mention // likewise
	existing set       // the patterns of the crawler's rules that give the targets' verdict
}

// A mention ties a URL as typed to its path.
type mention struct{ typed, url int32 }

func newSite(ctx context.Context, r Request) *site {
	s := &site{Request: r}
	s.useRules(r.Rules)
	mode := r.Rules.File().Mode()
	entries := make([]entry, len(r.Targets)+len(r.Keep)+len(r.Others))
	inParallel(ctx, len(entries), func(i int) {
		typed, _ := s.typed(int32(i))
		entries[i] = entry{path: mode.Path(typed), typed: int32(i)}
	})
	if ctx.Err() != nil {
		return s
	}
	packed := newPack(entries)
	sortEntries(ctx, entries, 0)

	s.urls = make([]url, 0, len(entries))
	s.mentions = make([]mention, len(entries))
	for i, e := range entries {
		if stopped(ctx, i) {
			return s
		}
		if i == 0 || e.path != entries[i-1].path {
			s.urls = append(s.urls, url{path: packed.add(e.path)})
		}
		last := len(s.urls) - 1
		_, list := s.typed(e.typed)
		s.urls[last].roles |= list
		s.mentions[i] = mention{e.typed, int32(last)}
	}
	bars := barsOf(r.Rules)
	inParallel(ctx, len(s.urls), func(i int) {
		u := &s.urls[i]
		verdict := r.Rules.Match(u.path)
		u.bar = bars[verdict]
		u.wasOpen = verdict.Allowed
		u.open = verdict.Allowed
	})
	return s
}

func (s *site) useRules(rules *engine.Matcher) {
	s.Rules = rules
	s.existing = set{}
	for _, rule := range rules.Rules() {
		if rule.Allow == s.Allow && !rule.Implied {
			s.existing[rule.Pattern] = true
		}
	}
}

// barsOf returns the priority behind each verdict that a rule gives.
func barsOf(m *engine.Matcher) map[engine.Verdict]int32 {
	bars := map[engine.Verdict]int32{{Allowed: true, Reason: engine.ReasonRobotsTxt}: math.MaxInt32}
	for _, rule := range m.Rules() {
		reason := engine.ReasonDisallow
		if rule.Implied {
			reason = engine.ReasonIndex
		} else if rule.Allow {
			reason = engine.ReasonAllow
		}
		bars[engine.Verdict{Allowed: rule.Allow, Line: rule.Line, Reason: reason}] = int32(rule.Priority())
	}
	return bars
}

// typed returns the i-th URL of the three lists, taken as one.
func (s *site) typed(i int32) (string, role) {
	at := int(i)
	if at < len(s.Targets) {
		return s.Targets[at], target
	}
	at -= len(s.Targets)
	if at < len(s.Keep) {
		return s.Keep[at], keep
	}
	return s.Others[at-len(s.Keep)], other
}

// wantsOpen returns the verdict that a URL should end with.
func (s *site) wantsOpen(u *url) bool {
	switch {
	case u.roles&keep != 0:
		return true
	case u.roles&target != 0:
		return s.Allow
	}
	return u.wasOpen
}

// find returns the known URL with a path, or nil.
func (s *site) find(path string) *url {
	byPath := func(u url, path string) int { return strings.Compare(u.path, path) }
	at, found := slices.BinarySearchFunc(s.urls, path, byPath)
	if !found {
		return nil
	}
	return &s.urls[at]
}

// asked reports whether a path is known and should have the targets' verdict.
func (s *site) asked(path string) bool {
	u := s.find(path)
	return u != nil && u.roles != other && s.wantsOpen(u) == s.Allow
}

// sides returns the URLs that the new rules must turn, and those that they could turn and must not.
func (s *site) sides() (pending, guards []int32) {
	for i := range s.urls {
		switch u := &s.urls[i]; {
		case u.open == s.Allow:
		case s.wantsOpen(u) == s.Allow:
			pending = append(pending, int32(i))
		default:
			guards = append(guards, int32(i))
		}
	}
	return pending, guards
}
