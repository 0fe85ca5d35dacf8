package lint

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
)

var reachChecks = []Check{
	{
		Code:     "site-blocked",
		Severity: Error,
		file:     wholeSite(Error),
		Reason:   "Googlebot or bingbot may fetch nothing at all, as when a staging file ships.",
	},
	{
		Code:     "search-blocked",
		Severity: Warning,
		file:     wholeSite(Warning),
		Reason: "Googlebot or bingbot is blocked from the home page, and from all but a few other URLs. " +
			"It is a note if three or more Allow rules list the pages that are meant to be crawled.",
	},
	{
		Code:     "crawler-banned",
		Severity: Info,
		file:     wholeSite(Info),
		Reason: "Another search crawler, or every crawler that is not named, is blocked from the whole site. " +
			"That is probably a choice.",
	},
	{
		Code:     "previews-blocked",
		Severity: Warning,
		file:     previewsBlocked,
		Reason: "A crawler that makes link previews, such as facebookexternalhit, is blocked from the whole site. " +
			"It is a note unless the file names the crawler of Facebook, X or LinkedIn.",
	},
	{
		Code:     "long-delay",
		Severity: Warning,
		depth:    misread,
		file:     longDelay,
		Reason: "A Crawl-delay of two minutes or more lets a search crawler that obeys it fetch only a few pages " +
			"a day.",
	},
}

// mainEngines are those whose loss no site shrugs off.
var mainEngines = []string{"Googlebot", "bingbot"}

func isMainEngine(name string) bool {
	return slices.ContainsFunc(mainEngines, func(main string) bool { return strings.EqualFold(main, name) })
}

const withoutAGroup = "every crawler without a group of its own"

// A siteClosure is a line that closes the site, and to whom.
type siteClosure struct {
	names         []string
	severity      Severity
	hasExceptions bool
	isAllowList   bool // for each of the main engines that it closes the site to
}

func wholeSite(severity Severity) func(*pass) {
	return func(p *pass) {
		closures := p.closures()
		for _, line := range slices.Sorted(maps.Keys(closures)) {
			if closures[line].severity == severity {
				p.reportClosure(line, closures[line])
			}
		}
	}
}

var searchAgents = sync.OnceValue(func() []engine.Agent {
	agents := []engine.Agent{crawlers.Agent(engine.Unnamed, engine.Crawler)}
	for _, c := range crawlers.All() {
		if c.Purpose == crawlers.Search && c.Prominent() {
			agents = append(agents, c.Agent())
		}
	}
	return agents
})

func (p *pass) closures() map[int]siteClosure {
	if p.closed != nil {
		return p.closed
	}
	closures := map[int]siteClosure{}
	for _, agent := range searchAgents() {
		name := agent.Name
		m := p.File.Matcher(agent)
		verdict := m.Match("/*")
		if verdict.Allowed || m.Match("/").Allowed {
			continue
		}
		c := closures[verdict.Line]
		severity := Info
		c.names = append(c.names, name)
		c.hasExceptions = len(exceptions(m)) > 0
		if slices.Contains(mainEngines, name) {
			severity = Error
			c.isAllowList = listsPages(m) && (c.isAllowList || !c.severity.AtLeast(Warning))
			if c.hasExceptions {
				severity = Warning
			}
		}
		if severity.AtLeast(c.severity) {
			c.severity = severity
		}
		closures[verdict.Line] = c
	}
	p.closed = closures
	return closures
}

// exceptions returns the patterns of the Allow rules that open something.
func exceptions(m *engine.Matcher) (patterns []string) {
	for _, rule := range m.Rules() {
		if rule.Allow && rule.Pattern != "" && m.Match(examplePath(rule.Pattern)).Allowed {
			patterns = append(patterns, rule.Pattern)
		}
	}
	return patterns
}

func (p *pass) reportClosure(line int, c siteClosure) {
	who := shortList(c.names)
	extent := "the whole site"
	if c.names[0] == engine.Unnamed {
		who = withoutAGroup
		if len(c.names) > 1 {
			who += ", such as " + shortList(c.names[1:])
		}
	}
	if c.hasExceptions {
		extent = "the home page, and every URL that has no Allow rule,"
	}
	p.report(line, "This rule blocks %s for %s.", extent, who).shownBy(c.names[0], "/").minor = c.isAllowList
}

// listsPages reports whether a crawler is allowed enough pages to show that the rest are blocked on purpose.
func listsPages(m *engine.Matcher) bool {
	const enough = 3
	return len(slices.DeleteFunc(exceptions(m), isForResources().MatchString)) >= enough
}

var isForResources = lazyRegexp(`(?i)\.(?:js|css|png|jpe?g|gif|svg|webp|ico|txt|xml)\b|admin-ajax|\.well-known|` +
	`\b(?:assets?|static|images?|media|uploads|sitemaps?)\b`)

var previewAgents = sync.OnceValue(func() (agents []engine.Agent) {
	for _, c := range crawlers.All() {
		if c.Purpose == crawlers.Social && c.Prominent() && c.Obeys != crawlers.No {
			agents = append(agents, c.Agent())
		}
	}
	return agents
})

// mainPreviewers fetch only what a person shares, so few who ban them know what they lose. Others also crawl.
var mainPreviewers = []string{"facebookexternalhit", "Twitterbot", "LinkedInBot"}

// previewsBlocked leaves a site that blocks Googlebot too to the checks for that.
func previewsBlocked(p *pass) {
	if !p.matcher(mainEngines[0]).Match("/").Allowed {
		return
	}
	names := map[int][]string{}
	isCostly := map[int]bool{}
	for _, agent := range previewAgents() {
		m := p.File.Matcher(agent)
		verdict := m.Match("/*")
		if verdict.Allowed || m.Match("/").Allowed || len(exceptions(m)) > 0 {
			continue
		}
		// A ban that comes from joined groups has a finding of its own.
		if join, _ := joinBehind(verdict.Line, m); join.Field == 0 {
			names[verdict.Line] = append(names[verdict.Line], agent.Name)
			if m.Selection().Choice == engine.ByName && slices.Contains(mainPreviewers, agent.Name) {
				isCostly[verdict.Line] = true
			}
		}
	}
	for _, line := range slices.Sorted(maps.Keys(names)) {
		finding := p.report(line, "This rule blocks the whole site for %s. "+
			"Links that people share there may lose their preview, with its title and picture.", shortList(names[line]))
		finding.shownBy(names[line][0], "/").minor = !isCostly[line]
	}
}

const (
	longDelaySeconds = 120
	secondsInADay    = 24 * 60 * 60
)

func longDelay(p *pass) {
	told := map[int]bool{}
	for _, c := range crawlers.All() {
		if c.CrawlDelay != crawlers.Yes || c.Purpose != crawlers.Search {
			continue
		}
		m := p.matcher(c.Token)
		line := m.CrawlDelay()
		seconds, err := strconv.ParseFloat(line.Value(), 64)
		// A delay for some other crawler by name is a choice.
		isChoice := !isMainEngine(c.Token) && m.Selection().Choice != engine.ByStar
		if err != nil || isChoice || told[line.Number] || math.IsNaN(seconds) || seconds < longDelaySeconds {
			continue
		}
		told[line.Number] = true
		p.report(line.Number,
			"This delay is in seconds, so a crawler that obeys it, such as %s, fetches at most %s a day.",
			c.Token, plural(max(1, int(secondsInADay/seconds)), "page"))
	}
}
