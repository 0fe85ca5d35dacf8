package watch

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/lint"
	"github.com/crawlwhy/crawlwhy/model/expect"
)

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

// blocksBehindHomePage finds, for a site without expectations, the rule that blocks all but its home page.
func blocksBehindHomePage(ctx context.Context, file *engine.File) []expect.Gap {
	results, _ := expect.JudgeContext(ctx, file, []expect.Expectation{{Agent: mainEngines[0], URL: "/", Allowed: true}})
	isOther := func(gap expect.Gap) bool { return gap.Kind != expect.InsideFolder }
	return slices.DeleteFunc(expect.Gaps(ctx, file, results), isOther)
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
