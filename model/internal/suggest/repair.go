package suggest

import (
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model/internal/rewrite"
)

// maxRepairs bounds the work, since each is tried on the known URLs.
const maxRepairs = 20

// A Change is what a Repair does to a rule.
type Change uint8

// The changes.
const (
	Narrowed Change = iota
	Widened
	Removed
)

// A Repair changes a rule that the file has, in every group that has it.
type Repair struct {
	Change Change
	Lines  []int    // in the file as it was
	Was    string   // such as "Disallow: /app"
	Now    []string // the lines that take its place
	URLs   int      // how many distinct given paths it turns
}

// A plan is one way to repair a rule.
type plan struct {
	rule     engine.Rule
	change   Change
	patterns []string
}

// A spill reports whether a plan may change a known URL that was to stay as it is.
type spill func(s *site, p plan, path string) bool

func noSpill(*site, plan, string) bool { return false }

// likelySpill is true of URLs that the rule was probably not written for: it matches them by accident, or they are
// variants of the pages that are to be allowed.
func likelySpill(s *site, p plan, path string) bool {
	parent := folderOf(path)
	isBelowTarget := len(parent) > len(p.rule.Pattern)+1 && (s.asked(parent) || s.asked(parent[:len(parent)-1]))
	isVariant := isBelowTarget || !hasNoQuery(path) && !strings.ContainsAny(p.rule.Pattern, "?&=")
	return isVariant && p.change == Removed || rewrite.IsAccidental(p.rule.Pattern, path)
}

// repair mends the rules at fault, and leaves the site as if the file had always been so.
func (s *site) repair(ctx context.Context, mayChange spill) (repairs []Repair) {
	original := s.Rules
	for _, plans := range s.plans() {
		for _, p := range plans {
			if ctx.Err() != nil {
				return nil
			}
			if turned := s.tryRepair(ctx, p, mayChange); turned > 0 {
				repairs = append(repairs, p.describe(original, turned))
				break
			}
		}
	}
	slices.SortFunc(repairs, func(a, b Repair) int { return a.Lines[0] - b.Lines[0] })
	return repairs
}

func (p plan) describe(original *engine.Matcher, turned int) Repair {
	line := original.File().Line(p.rule.Line)
	r := Repair{Change: p.change, Lines: rewrite.Copies(original, p.rule), Was: line.Directive(), URLs: turned}
	for _, pattern := range p.patterns {
		r.Now = append(r.Now, line.Kind.Field()+": "+engine.Readable(pattern))
	}
	return r
}

// tryRepair carries a plan out if it turns some targets and no other known URL. It returns how many it turned.
func (s *site) tryRepair(ctx context.Context, p plan, mayChange spill) (turned int) {
	file := s.Rules.File()
	lines := rewrite.Copies(s.Rules, p.rule)
	if len(lines) == 0 {
		return 0
	}
	edited := engine.Parse(rewrite.Replace(file, lines, p.patterns), file.Mode())
	if edited.Cut() != 0 {
		return 0
	}
	after := edited.Matcher(s.Rules.Agent())
	bars := barsOf(after)
	affected := s.urlsUnder(p.start())
	judged := make([]url, len(affected))
	for i, u := range affected {
		verdict := after.Match(u.path)
		switch {
		case stopped(ctx, i):
			return 0
		case verdict.Allowed == u.open:
		case verdict.Allowed == s.wantsOpen(&u):
			turned++
		case !verdict.Allowed || !mayChange(s, p, u.path):
			return 0
		}
		u.open = verdict.Allowed
		u.bar = bars[verdict]
		judged[i] = u
	}
	if turned > 0 {
		copy(affected, judged)
		s.useRules(after)
	}
	return turned
}

// start is what every path starts with whose verdict the plan may change.
func (p plan) start() string {
	start := startOf(p.rule.Pattern)
	start = strings.TrimSuffix(start, "/")
	return start[:strings.LastIndexByte(start, '/')+1] // an Allow of index.html decides its folder too
}

func (s *site) urlsUnder(prefix string) []url {
	urls := s.urls[sort.Search(len(s.urls), func(i int) bool { return s.urls[i].path >= prefix }):]
	return urls[:sort.Search(len(urls), func(i int) bool { return !strings.HasPrefix(urls[i].path, prefix) })]
}
