package watch

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/engine/lint"
	"github.com/crawlwhy/crawlwhy/model/expect"
	"github.com/crawlwhy/crawlwhy/model/internal/store"
)

const (
	maxUnmet = 5
	everyURL = "/*"
)

// mainEngines are the crawlers that a site is taken to want, unless its expectations say otherwise.
var mainEngines = []string{"Googlebot", "bingbot"}

// An ExpectationKind says what kind of expectations a site has. The values are stable codes, and "" is for none.
type ExpectationKind string

// AllBlocked is the kind that [ExpectBlocked] returns, and AsInFile is the kind that [Expect] returns.
const (
	AllBlocked ExpectationKind = "blocked"
	AsInFile   ExpectationKind = "file"
)

// Expectations are what a site's file must do. The zero value expects nothing.
type Expectations struct {
	kind   ExpectationKind
	wanted []wanted
	// accepted are the gaps that the site had when it was first given a file of expectations.
	accepted []expect.Gap

	// These are known only to the check that gives the expectations.
	areFirst bool
	replaced ExpectationKind
}

// A wanted verdict is stored as it was understood, so a later release cannot refuse it or read it differently.
type wanted struct {
	Agent   string `json:"agent"`
	URL     string `json:"url"`
	Allowed bool   `json:"allowed"`
	Line    int    `json:"line"`
}

// ExpectBlocked expects every URL to be blocked for Googlebot, bingbot, the other search crawlers that the file names,
// and crawlers that it does not name.
func ExpectBlocked() Expectations {
	e := Expectations{kind: AllBlocked}
	for _, agent := range append(slices.Clone(mainEngines), engine.Unnamed) {
		e.wanted = append(e.wanted, wanted{Agent: agent, URL: everyURL})
	}
	return e
}

// Expect expects what an expectations file says. A login in a URL is left out.
func Expect(all []expect.Expectation) Expectations {
	var e Expectations
	for _, one := range all {
		e.kind = AsInFile
		url := fetch.WithoutCredentials(one.URL)
		e.wanted = append(e.wanted, wanted{Agent: one.Agent, URL: url, Allowed: one.Allowed, Line: one.Line})
	}
	return e
}

// A site's expectations have a file of their own, which no check and no older release rewrites.
type expectationsFile struct {
	Kind     ExpectationKind `json:"kind"`
	Wanted   []wanted        `json:"expectations"`
	Accepted []expect.Gap    `json:"accepted_gaps,omitempty"`
}

func expectationsFileName(origin fetch.Origin) string {
	return "expectations/" + fileNameOf(origin) + ".json"
}

// loadExpectations returns, with any error, expectations that cannot be met.
func loadExpectations(s store.Store, origin fetch.Origin) (Expectations, error) {
	name := expectationsFileName(origin)
	stored, _, err := store.Read[expectationsFile](s, name)
	switch {
	case err != nil:
		return Expectations{kind: AsInFile}, err
	case stored == nil:
		return Expectations{}, nil
	case stored.Kind == "" || len(stored.Wanted) == 0:
		return Expectations{kind: AsInFile}, s.Unusable(name, store.ErrDamaged)
	}
	return Expectations{kind: stored.Kind, wanted: stored.Wanted, accepted: stored.Accepted}, nil
}

func (e Expectations) save(s store.Store, origin fetch.Origin) error {
	name := expectationsFileName(origin)
	if e.kind == "" && s.Stores() {
		return s.Remove(name)
	}
	return store.Write(s, name, expectationsFile{Kind: e.kind, Wanted: e.wanted, Accepted: e.accepted}, "")
}

// An Unmet is an expectation that a site's file does not meet.
type Unmet struct {
	// Agent is the crawler's name.
	Agent string `json:"agent"`
	// URL is a URL or a pattern.
	URL string `json:"url"`
	// Expected is set if it was expected to be allowed.
	Expected bool `json:"expected"`
	// Example is a URL that has the other verdict. It is "" for a pattern that could not be proven.
	Example string `json:"example"`
	// Line is the line of robots.txt that decides the example, or 0.
	Line int `json:"line"`
	// Rule is the text of that line.
	Rule string `json:"rule"`
}

// judge fills in a row's expectations. It returns the lines that block a main engine's home page on purpose.
func (e *Expectations) judge(ctx context.Context, row *Row, file *engine.File) (intended []int) {
	all := make([]expect.Expectation, len(e.wanted))
	for i, w := range e.wanted {
		all[i] = expect.Expectation{Agent: w.Agent, URL: w.URL, Allowed: w.Allowed, Line: w.Line}
	}
	if e.kind == AllBlocked {
		all = append(all, otherSearchCrawlersBlocked(file)...)
	}
	results, failed := expect.JudgeContext(ctx, file, all)
	row.ExpectationsMet = new(failed == 0)
	for _, result := range results {
		if !result.Met() && len(row.Unmet) < maxUnmet {
			row.Unmet = append(row.Unmet, unmetOf(result, file))
		}
		if wantsHomeBlocked(result.Expectation) {
			intended = append(intended, result.Rules.Scan("/").Line)
		}
	}
	row.MoreUnmet = failed - len(row.Unmet)
	if e.kind == AsInFile {
		e.judgeGaps(row, expect.Gaps(ctx, file, results))
	}
	return intended
}

// judgeGaps keeps a site with a few expectations from being watched less well than one with none.
func (e *Expectations) judgeGaps(row *Row, gaps []expect.Gap) {
	if e.areFirst {
		e.accepted = gaps
	}
	recent := expect.NewGaps(gaps, e.accepted)
	old := expect.NewGaps(gaps, recent)
	row.NewGaps = slices.Clone(recent[:min(len(recent), maxUnmet)])
	row.OldGaps = slices.Clone(old[:min(len(old), maxUnmet)])
}

// after returns the expectations as they take the place of earlier ones. A job that gives them on every run must not
// accept the gaps that have opened meanwhile.
func (e Expectations) after(earlier Expectations) Expectations {
	e.accepted = earlier.accepted
	e.areFirst = earlier.kind != AsInFile
	if e.kind != "" && !slices.Equal(e.wanted, earlier.wanted) {
		e.replaced = earlier.kind
	}
	return e
}

// otherSearchCrawlersBlocked leaves out audit tools, which a staging site often allows on purpose.
func otherSearchCrawlersBlocked(file *engine.File) (all []expect.Expectation) {
	for _, name := range file.Names() {
		c, _ := crawlers.Find(name)
		isSearch := c.Purpose == crawlers.Search || c.Purpose == crawlers.AISearch
		if isSearch && !slices.Contains(mainEngines, c.Token) {
			all = append(all, expect.Expectation{Agent: c.Token, URL: everyURL})
		}
	}
	return all
}

func unmetOf(result expect.Result, file *engine.File) Unmet {
	unmet := Unmet{Agent: result.Agent, URL: result.URL, Expected: result.Allowed}
	if _, isDisproved := result.Counterexample(); isDisproved || result.Answer == nil {
		unmet.Example = strings.Clone(result.Example())
		unmet.Line = result.Verdict.Line
		unmet.Rule = strings.Clone(file.Line(unmet.Line).Directive())
	}
	return unmet
}

func wantsHomeBlocked(e expect.Expectation) bool {
	_, path := engine.SplitURL(e.URL)
	isMain := slices.ContainsFunc(mainEngines, func(name string) bool { return strings.EqualFold(name, e.Agent) })
	return isMain && !e.Allowed && (path == "/" || path == everyURL)
}

// isIntended is true of the error that the whole site is blocked, if the expectations ask for that on all its lines.
func isIntended(finding lint.Finding, intended []int) bool {
	isOther := func(f lint.Finding) bool { return !slices.Contains(intended, f.Line) }
	return finding.Code == "site-blocked" && !isOther(finding) && !slices.ContainsFunc(finding.Repeats, isOther)
}
