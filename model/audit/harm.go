package audit

import (
	"context"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/diff"
	"github.com/crawlwhy/crawlwhy/engine/pattern"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/internal/verdicts"
)

const (
	googlebot = "Googlebot"
	bingbot   = "bingbot"
)

// searchCrawlers are those for which harm is judged, unless others are named.
func searchCrawlers(mode engine.Mode) []engine.Agent {
	return []engine.Agent{crawlers.Agent(googlebot, mode), crawlers.Agent(bingbot, mode)}
}

func harmCrawlers(named []engine.Agent, mode engine.Mode) []engine.Agent {
	if len(named) > 0 {
		return named
	}
	return searchCrawlers(mode)
}

func isAmong(agents []engine.Agent, agent engine.Agent) bool {
	return slices.ContainsFunc(agents, func(other engine.Agent) bool { return other.Name == agent.Name })
}

func hasSearchCrawler(agents []engine.Agent, mode engine.Mode) bool {
	return slices.ContainsFunc(searchCrawlers(mode), func(search engine.Agent) bool { return isAmong(agents, search) })
}

// Harm is the important pages that were allowed and become blocked.
type Harm struct {
	// Judged are the crawlers that harm was judged for.
	Judged []engine.Agent
	// Harmed are those of them that lose a page.
	Harmed []engine.Agent
	// Pages counts each page once, however many of the crawlers lose it. Their weight is in ClickUnit.
	Pages model.Tally
	// ClickUnit names the weights of Pages, such as "clicks". It is "" if no list has clicks.
	ClickUnit string
	// Examples are the few pages with the most clicks.
	Examples []BlockedURL
	// Checked counts the important pages on the site, and Unchecked those on other origins, which it cannot harm.
	Checked, Unchecked int
	// BlockedAlready counts the checked pages that the baseline blocks too, and that are therefore not harm.
	BlockedAlready int
	// NewlyAllowed counts the checked pages that only the baseline blocks.
	NewlyAllowed int
	// Miswritten is a checked page that can hardly be one real URL, such as a pattern or two URLs in one. It may be "".
	Miswritten string
	// Respelt is a newly blocked URL that differs from a checked page without clicks only in its letter case, a final
	// slash or a slip in copying. Its URL is "" if none was found.
	Respelt BlockedURL
	// IntendedLoss is the page with the most clicks that becomes blocked on purpose. Its URL is "" if none has any.
	IntendedLoss BlockedURL
	// BlocksListedURLs is set if no page is important, and a URL of the lists becomes blocked.
	BlocksListedURLs bool
	// OnPurpose counts the pages that would be important, if the expectations did not say that they are blocked.
	OnPurpose int
	// Unread counts what could not be read of the lists.
	Unread Unread
	// Patterns are the losses among the URLs that expectations allow by a pattern, whether or not a list has them.
	// There is one for each pattern and line.
	Patterns []PatternLoss
	// CheckedPatterns counts the patterns that expectations allow.
	CheckedPatterns int
	// UnprovenPatterns counts those of them that have no full answer.
	UnprovenPatterns int
	// HomePage lists the crawlers that lose the home page, whether or not that is an important page.
	HomePage []engine.Agent
	// HomePageBlockedAlready lists those for which the baseline blocks it.
	HomePageBlockedAlready []engine.Agent
	// SearchNotJudged lists those of Googlebot and bingbot that are not among the Judged.
	SearchNotJudged []engine.Agent
}

// Found reports whether any important page becomes blocked.
func (h Harm) Found() bool { return h.Pages.URLs > 0 || len(h.Patterns) > 0 }

// A PatternLoss is an example of the URLs of a pattern that become blocked.
type PatternLoss struct {
	// BlockedURL is the example.
	BlockedURL
	// Pattern is the pattern that an expectation allows.
	Pattern pattern.Pattern
}

// A BlockedURL is a URL with a crawler that may not fetch it.
type BlockedURL struct {
	// URL is the URL or its path.
	URL string
	// Clicks is how many clicks the URL had, or 0 if that is not known.
	Clicks float64
	// Agent is the crawler that is blocked.
	Agent engine.Agent
	// Line is the line that blocks the URL, or 0 if the server's answer blocks it.
	Line int
}

const maxHarmExamples = 5

// A rulePair is one crawler's rules in the baseline and in the file.
type rulePair struct{ before, now *engine.Matcher }

func pairsFor(agents []engine.Agent, baseline, file *engine.File) []rulePair {
	pairs := make([]rulePair, len(agents))
	for n, agent := range agents {
		pairs[n] = rulePair{before: baseline.Matcher(agent), now: file.Matcher(agent)}
	}
	return pairs
}

// A harmCounter adds up harm, one share of an important page at a time.
type harmCounter struct {
	harm           Harm
	loses          []bool // by crawler
	losesListedURL bool
	typed          []string // the paths of the first checked pages without clicks, which a person may have typed
}

func newHarmCounter(pairs []rulePair) *harmCounter {
	c := &harmCounter{loses: make([]bool, len(pairs))}
	for _, pair := range pairs {
		agent := pair.now.Agent()
		c.harm.Judged = append(c.harm.Judged, agent)
		if !pair.before.Scan("/").Allowed {
			c.harm.HomePageBlockedAlready = append(c.harm.HomePageBlockedAlready, agent)
		} else if !pair.now.Scan("/").Allowed {
			c.harm.HomePage = append(c.harm.HomePage, agent)
		}
	}
	isJudged := func(agent engine.Agent) bool { return isAmong(c.harm.Judged, agent) }
	c.harm.SearchNotJudged = slices.DeleteFunc(searchCrawlers(engine.Crawler), isJudged)
	return c
}

// A pageShare is a share of an important page, with the means to judge it for each of the crawlers.
type pageShare struct {
	model.Tally
	path     string
	onSite   bool
	intended []intention
	url      func() string
	rulings  func(crawler int) (before, now verdicts.Ruling)
}

func (c *harmCounter) add(page pageShare) {
	var isImportant, isLost, wasLost, isRegained bool
	for n, agent := range c.harm.Judged {
		if blockedOnPurpose(page.intended, agent) {
			continue
		}
		isImportant = true
		if !page.onSite {
			break
		}
		before, now := page.rulings(n)
		wasLost = wasLost || !before.Allowed() && !now.Allowed()
		isRegained = isRegained || !before.Allowed() && now.Allowed()
		if !before.Allowed() || now.Allowed() {
			continue
		}
		c.loses[n] = true
		if !isLost {
			isLost = true
			addTo(&c.harm.Pages, page.Tally)
			c.addExample(BlockedURL{URL: page.url(), Clicks: page.Weight, Agent: agent, Line: now.Line()}, page.URLs)
		}
	}
	if wasLost && !isLost {
		c.harm.BlockedAlready += page.URLs
	}
	if isRegained {
		c.harm.NewlyAllowed += page.URLs
	}
	switch {
	case isImportant && page.onSite:
		c.harm.Checked += page.URLs
		c.noteSpelling(page)
	case isImportant:
		c.harm.Unchecked += page.URLs
	default:
		c.harm.OnPurpose += page.URLs
		c.noteIntended(page)
	}
}

func (c *harmCounter) noteIntended(page pageShare) {
	if !page.onSite || page.Weight <= c.harm.IntendedLoss.Clicks {
		return
	}
	for n, agent := range c.harm.Judged {
		if before, now := page.rulings(n); before.Allowed() && !now.Allowed() {
			c.harm.IntendedLoss = BlockedURL{URL: page.url(), Clicks: page.Weight, Agent: agent, Line: now.Line()}
			return
		}
	}
}

// addExample is given no URLs for a row that repeats a page. That adds its clicks, if the page is an example.
func (c *harmCounter) addExample(example BlockedURL, urls int) {
	examples := c.harm.Examples
	if urls == 0 {
		path := engine.Crawler.Path(example.URL)
		at := slices.IndexFunc(examples, func(other BlockedURL) bool { return engine.Crawler.Path(other.URL) == path })
		if at < 0 {
			return
		}
		example.Clicks += examples[at].Clicks
		examples = slices.Delete(examples, at, at+1)
	}
	hasMoreClicks := func(a, b BlockedURL) bool { return a.Clicks > b.Clicks }
	c.harm.Examples = verdicts.Rank(examples, example, maxHarmExamples, hasMoreClicks)
}

// addPatterns judges the URLs that are in no list. It takes the pairs that the counter was made with.
func (c *harmCounter) addPatterns(ctx context.Context, pairs []rulePair, intentions *intentions) {
	c.findRespelt(pairs, intentions)
	isJudged := map[pattern.Pattern]bool{}
	for _, expected := range intentions.byPattern {
		if !expected.allowed || isJudged[expected.pattern] {
			continue
		}
		isJudged[expected.pattern] = true
		c.harm.CheckedPatterns++
		if !c.addPattern(ctx, pairs, expected.pattern) {
			c.harm.UnprovenPatterns++
		}
	}
}

func (c *harmCounter) addPattern(ctx context.Context, pairs []rulePair, p pattern.Pattern) (isProven bool) {
	isProven = true
	isNamed := map[int]bool{}
	for n, pair := range pairs {
		if pair.before.File() == pair.now.File() {
			continue
		}
		lost, isComplete := pattern.NewlyBlocked(ctx, pair.before, pair.now, p)
		isProven = isProven && isComplete
		for _, example := range lost {
			c.loses[n] = true
			if !isNamed[example.Line] {
				isNamed[example.Line] = true
				url := BlockedURL{URL: example.URL, Agent: pair.now.Agent(), Line: example.Line}
				c.harm.Patterns = append(c.harm.Patterns, PatternLoss{BlockedURL: url, Pattern: p})
			}
		}
	}
	return isProven
}

func (c *harmCounter) result(clickUnit string) Harm {
	harm := c.harm
	harm.ClickUnit = clickUnit
	harm.BlocksListedURLs = c.losesListedURL && harm.Checked+harm.CheckedPatterns == 0
	for n, agent := range harm.Judged {
		if c.loses[n] {
			harm.Harmed = append(harm.Harmed, agent)
		}
	}
	return harm
}

// stillBlocked finds a fix that is only half made. Of the URLs that a file allows for Googlebot or for bingbot, it
// returns one for each line that blocks any of them for the other.
func stillBlocked(file *engine.File, urls []string) (found []BlockedURL) {
	var rules []*engine.Matcher
	for _, agent := range searchCrawlers(file.Mode()) {
		rules = append(rules, file.Matcher(agent))
	}
	if len(urls) == 0 || verdicts.RuleSetOf(rules[0]) == verdicts.RuleSetOf(rules[1]) {
		return nil
	}
	named := map[int]bool{}
	for _, url := range urls {
		for n, own := range rules {
			verdict, other := own.Check(url), rules[1-n]
			if !verdict.Allowed && !named[verdict.Line] && other.Check(url).Allowed {
				named[verdict.Line] = true
				found = append(found, BlockedURL{URL: url, Agent: own.Agent(), Line: verdict.Line})
			}
		}
	}
	return found
}

// StillBlockedAfter finds a fix that is only half made. Of the example URLs that a change allows for Googlebot or for
// bingbot, it returns one for each line of the changed file that blocks any of them for the other.
func StillBlockedAfter(file *engine.File, change diff.Result) []BlockedURL {
	var allowed []string
	for _, part := range change.Changes {
		if !hasSearchCrawler(part.Agents, file.Mode()) {
			continue
		}
		for _, example := range part.Examples {
			if example.New.Allowed {
				allowed = append(allowed, example.URL)
			}
		}
	}
	return stillBlocked(file, allowed)
}
