package expect

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
)

// A Gap is a verdict that the author of some expectations probably does not want, though none of them checks it.
type Gap struct {
	// Kind says why it is not checked.
	Kind GapKind `json:"kind"`
	// Agent is the crawler that has the verdict.
	Agent string `json:"agent"`
	// Expected is the URL or pattern of the expectation that comes closest. It is "" for HomePage.
	Expected string `json:"expected"`
	// ExpectationLine is the line of that expectation, or 0.
	ExpectationLine int `json:"expectation_line"`
	// Folder is set only for InsideFolder.
	Folder string `json:"folder,omitempty"`
	// URL has the verdict. For OtherSpelling, it is the pattern of the rule.
	URL string `json:"url"`
	// Allowed is the verdict. For UnlikelyURL, it is the one that the page that was meant may have.
	Allowed bool `json:"allowed"`
	// Line is the line of robots.txt that gives the verdict, or 0.
	Line int `json:"line"`
}

// A GapKind says why no expectation checks a verdict. The values are stable codes.
type GapKind string

// These are the kinds of gap.
const (
	// HomePage means that the home page is blocked for Googlebot or bingbot, and no expectation is about that.
	HomePage GapKind = "home-page"
	// OtherCrawler means that an expectation holds for its own crawler, but not for one of those two.
	OtherCrawler GapKind = "other-crawler"
	// InsideFolder means that an expectation names a folder as one URL, and a URL in it has the other verdict.
	InsideFolder GapKind = "inside-folder"
	// OtherSpelling means that an allowed URL would be blocked in another letter case, or with a final slash.
	OtherSpelling GapKind = "other-spelling"
	// UnlikelyURL means that an allowed URL is probably miswritten, so that the page that was meant is not checked.
	UnlikelyURL GapKind = "unlikely-url"
)

// subject leaves out the line numbers of a gap, which any edit can change.
func (g Gap) subject() Gap {
	return Gap{Kind: g.Kind, Agent: g.Agent, Expected: g.Expected, URL: g.URL}
}

var searchCrawlers = []string{"Googlebot", "bingbot"}

// These bound the work, since each question looks at every rule.
const (
	maxFoldersAsked   = 200
	maxSpellingsAsked = 1000
)

// Gaps finds the gaps that a file's results leave, the most serious kind first.
func Gaps(ctx context.Context, file *engine.File, results []Result) []Gap {
	return slices.Concat(
		homePageGaps(file, results),
		siteGaps(results),
		crawlerGaps(ctx, file, results),
		unlikelyURLs(results),
		spellingGaps(results),
		folderGaps(ctx, results),
	)
}

func gapIn(r Result, kind GapKind, url string, line int) Gap {
	return Gap{
		Kind: kind, Agent: r.Agent, Expected: fetch.WithoutCredentials(r.URL), ExpectationLine: r.Line,
		URL: fetch.WithoutCredentials(url), Allowed: !r.Allowed, Line: line,
	}
}

// crawler returns the name in a form that can be compared.
func (r Result) crawler() string { return r.Rules.Agent().Name }

func homePageGaps(file *engine.File, results []Result) (gaps []Gap) {
	// One who names a search engine means the other crawlers by *.
	namesSearch := slices.ContainsFunc(results, func(r Result) bool { return isSearch(r.crawler()) })
	for _, name := range searchCrawlers {
		rules := file.Matcher(crawlers.Agent(name, file.Mode()))
		verdict := rules.Scan("/")
		// It is checked if the crawler itself is asked about, or one that the same line blocks on purpose.
		isChecked := func(r Result) bool {
			isOwn := strings.EqualFold(r.crawler(), name)
			isLent := isSearch(r.crawler()) || r.crawler() == engine.Unnamed && !namesSearch
			isIntended := !r.Allowed && isLent && r.Rules.Scan("/") == verdict
			return isAboutHome(r.Expectation, file.Mode()) && (isOwn || isIntended)
		}
		if !verdict.Allowed && !slices.ContainsFunc(results, isChecked) {
			gaps = append(gaps, Gap{Kind: HomePage, Agent: name, URL: "/", Line: verdict.Line})
		}
	}
	return gaps
}

func isSearch(name string) bool {
	return slices.ContainsFunc(searchCrawlers, func(search string) bool { return strings.EqualFold(search, name) })
}

func isAboutHome(e Expectation, mode engine.Mode) bool {
	if p, isPattern := e.Pattern(); isPattern {
		return p.MatchFunc(mode)("/")
	}
	return mode.Path(e.URL) == "/"
}

// crawlerGaps gives a search crawler the expectations of others, apart from the URLs that it has its own for.
// A line that is added to the end of a file lands under whichever crawler was named last.
func crawlerGaps(ctx context.Context, file *engine.File, results []Result) (gaps []Gap) {
	for _, name := range searchCrawlers {
		rules := file.Matcher(crawlers.Agent(name, file.Mode()))
		var own, borrowed []Expectation
		for _, r := range results {
			switch {
			case strings.EqualFold(r.crawler(), name):
				own = append(own, r.Expectation)
			case !r.Met() || r.Rules.Selection().Key() == rules.Selection().Key():
			case r.Allowed || isSearch(r.crawler()) || r.crawler() == engine.Unnamed:
				borrowed = append(borrowed, Expectation{Agent: name, URL: r.URL, Allowed: r.Allowed, Line: r.Line})
			}
		}
		if len(own) > 0 { // the author tells the crawlers apart, so a block may well be for only one
			borrowed = slices.DeleteFunc(borrowed, func(e Expectation) bool { return !e.Allowed })
		}
		if len(borrowed) == 0 {
			continue
		}
		isCovered := coverOf(own, file.Mode())
		isHomeBlocked := !rules.Scan("/").Allowed // which is a gap by itself, or intended
		judged, _ := JudgeContext(ctx, file, borrowed)
		for _, r := range judged {
			isReversed := r.Example() != "" && r.Verdict.Allowed != r.Allowed
			if isReversed && !isCovered(r.Example()) && (!isHomeBlocked || !r.Allowed) {
				gaps = append(gaps, gapIn(r, OtherCrawler, r.Example(), r.Verdict.Line))
			}
		}
	}
	return gaps
}

// coverOf returns a test of whether any of some expectations is about a URL.
func coverOf(all []Expectation, mode engine.Mode) func(url string) bool {
	paths := map[string]bool{}
	var patterns []func(string) bool
	for _, e := range all {
		if p, isPattern := e.Pattern(); isPattern {
			patterns = append(patterns, p.MatchFunc(mode))
		} else {
			paths[mode.Path(e.URL)] = true
		}
	}
	return func(url string) bool {
		path := mode.Path(url)
		isMatched := func(matches func(string) bool) bool { return matches(path) }
		return paths[path] || slices.ContainsFunc(patterns, isMatched)
	}
}

func unlikelyURLs(results []Result) (gaps []Gap) {
	for _, r := range results {
		if r.Allowed && r.Met() && isUnlikely(r.URL) {
			gaps = append(gaps, gapIn(r, UnlikelyURL, r.URL, 0))
		}
	}
	return gaps
}

// linesMeant returns the lines that give a verdict that is expected. Their author knows what they do.
func linesMeant(results []Result) map[int]bool {
	lines := map[int]bool{}
	for _, r := range results {
		if r.Met() && r.Verdict.Line != 0 {
			lines[r.Verdict.Line] = true
		}
	}
	return lines
}

// spellingGaps leaves out a value that ends in $, since its author has said that only that one URL is meant.
func spellingGaps(results []Result) (gaps []Gap) {
	isMeant := linesMeant(results)
	asked := 0
	for _, r := range results {
		if !r.Allowed || strings.HasSuffix(r.URL, "$") || asked == maxSpellingsAsked {
			continue
		}
		asked++
		// A pattern that some of its URLs fail may still be misspelt.
		example := r.URL
		if r.Answer != nil {
			example = strings.ReplaceAll(r.URL, "*", "page")
		}
		explanation := r.Rules.Explain(example)
		if !explanation.Allowed {
			continue
		}
		misses := explanation.NearMisses
		at := slices.IndexFunc(misses, func(miss engine.NearMiss) bool {
			return (miss.Why == engine.MissCase || miss.Why == engine.MissSlash) && !isMeant[miss.Line]
		})
		if at >= 0 {
			line := r.Rules.File().Line(misses[at].Line)
			gaps = append(gaps, gapIn(r, OtherSpelling, strings.Clone(line.Value()), line.Number))
		}
	}
	return gaps
}

// NewGaps returns the gaps that an earlier file did not have.
func NewGaps(gaps, earlier []Gap) []Gap {
	isKnown := map[Gap]bool{}
	for _, gap := range earlier {
		isKnown[gap.subject()] = true
	}
	return slices.DeleteFunc(slices.Clone(gaps), func(gap Gap) bool { return isKnown[gap.subject()] })
}
