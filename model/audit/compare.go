package audit

import (
	"context"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/diff"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model/internal/verdicts"
)

// A CompareRequest asks what a change does to the rows of a stream. The stream may have no inputs.
type CompareRequest struct {
	// Stream has the lists to judge.
	Stream
	// Baseline is the file before the change.
	Baseline *engine.File
	// File is the file after the change.
	File *engine.File
	// Agents are the crawlers to judge for. Without any, every crawler is compared, and harm is judged for Googlebot
	// and bingbot.
	Agents []engine.Agent
	// Flip is optional. It is told of each row whose verdict changes, once for each group of crawlers.
	Flip func(*AgentGroup, diff.Example)
}

// An AgentGroup is crawlers that have the same rules as each other, in both files.
type AgentGroup struct {
	// Agents are the crawlers of the group.
	Agents []engine.Agent
	// Others are the rest of the crawlers that are compared.
	Others []engine.Agent

	rules     rulePair
	hasSearch bool // Googlebot or bingbot
}

// A Comparison is what a change does to the rows of a stream.
type Comparison struct {
	// Summary counts a URL under each total that holds for any of the crawlers. Its weights are never requests.
	Summary Summary
	// Harm is the important pages that the change blocks.
	Harm Harm
	// Requests counts those in logs, each judged for the bot that made it. If crawlers are named, only theirs count.
	Requests RequestTotals
	// StillBlocked is set if the change allows listed URLs for Googlebot or bingbot, and not for the other.
	StillBlocked []BlockedURL
}

// RequestTotals count the requests in logs by what a change does to them.
type RequestTotals struct {
	// All counts every request that was judged.
	All int
	// NewlyBlocked counts the requests that only the changed file blocks.
	NewlyBlocked int
	// NewlyAllowed counts the requests that only the baseline blocks.
	NewlyAllowed int
}

// Compare judges lists of any length by two files. It stops at the first list that cannot be read.
func Compare(ctx context.Context, request CompareRequest) (Comparison, error) {
	c := &comparer{CompareRequest: request, reader: newReader(request.Stream, newPlaces(request.Site))}
	agents := request.Agents
	if len(agents) == 0 {
		agents = crawlers.Everyone(request.Baseline, request.File)
	}
	c.groups = groupAlike(pairsFor(agents, request.Baseline, request.File))
	c.harmRules = pairsFor(harmCrawlers(request.Agents, request.File.Mode()), request.Baseline, request.File)
	c.harm = newHarmCounter(c.harmRules)
	c.botRules = map[string]*rulePair{}
	err := c.reader.run(ctx, c.judge)
	c.harm.addPatterns(ctx, c.harmRules, c.reader.intentions)
	summary := c.summary.finish(c.reader)
	if summary.Unit == RequestsUnit {
		summary.Unit = ""
	}
	comparison := Comparison{Summary: summary, Harm: c.harm.result(summary.ClickUnit), Requests: c.requests}
	comparison.Harm.Unread = c.reader.unread
	comparison.StillBlocked = stillBlocked(request.File, c.allowedForSearch)
	return comparison, err
}

func groupAlike(pairs []rulePair) (groups []*AgentGroup) {
	type ruleSets struct{ before, now verdicts.RuleSet }
	byRules := map[ruleSets]*AgentGroup{}
	for _, pair := range pairs {
		key := ruleSets{before: verdicts.RuleSetOf(pair.before), now: verdicts.RuleSetOf(pair.now)}
		if byRules[key] == nil {
			byRules[key] = &AgentGroup{rules: pair}
			groups = append(groups, byRules[key])
		}
		byRules[key].Agents = append(byRules[key].Agents, pair.now.Agent())
	}
	for _, group := range groups {
		group.hasSearch = hasSearchCrawler(group.Agents, group.rules.now.File().Mode())
		for _, pair := range pairs {
			if !isAmong(group.Agents, pair.now.Agent()) {
				group.Others = append(group.Others, pair.now.Agent())
			}
		}
	}
	return groups
}

type comparer struct {
	CompareRequest
	reader    *reader
	groups    []*AgentGroup
	harmRules []rulePair
	botRules  map[string]*rulePair // nil for a bot that is not asked about

	summary  streamSummary
	harm     *harmCounter
	requests RequestTotals
	// allowedForSearch has the first URLs that the change allows for a search crawler.
	allowedForSearch []string
}

const maxAllowedSample = 1000

func (p rulePair) judge(path string) diff.Example {
	return diff.Example{Old: p.before.Match(path), New: p.now.Match(path)}
}

func effectOf(e diff.Example) effect {
	return BeforeAfter{Before: e.Old.Allowed, After: e.New.Allowed}.effect()
}

func (c *comparer) judge(r *row) {
	var forAny effect
	for _, group := range c.groups {
		example := group.rules.judge(r.path)
		forAny = forAny.or(effectOf(example))
		if example.Old.Allowed != example.New.Allowed {
			example.URL = fetch.WithoutCredentials(r.url)
			c.noteFlip(group, example)
			if !example.New.Allowed && r.place.onSite && (group.hasSearch || len(c.Agents) > 0) {
				c.harm.losesListedURL = true
			}
		}
	}
	placement := r.place.placement()
	if r.requests == nil {
		c.summary.addRow(r, r.weight, placement, forAny)
	} else {
		c.summary.addRow(r, 0, placement, forAny)
		c.judgeRequests(r)
	}
	if r.addsToImportant() {
		c.judgeImportant(r, placement)
	}
}

func (c *comparer) noteFlip(group *AgentGroup, flip diff.Example) {
	if c.Flip != nil {
		c.Flip(group, flip)
	}
	if flip.New.Allowed && group.hasSearch && len(c.allowedForSearch) < maxAllowedSample {
		c.allowedForSearch = append(c.allowedForSearch, flip.URL)
	}
}

// judgeImportant counts an important page for the crawlers that harm is judged for.
func (c *comparer) judgeImportant(r *row, placement Placement) {
	intended := c.reader.intended(r)
	share := importantShare{Tally: r.important(), placement: placement, onPurpose: true}
	var unintended, all effect
	examples := make([]diff.Example, len(c.harmRules))
	for n, pair := range c.harmRules {
		examples[n] = pair.judge(r.path)
		all = all.or(effectOf(examples[n]))
		if !blockedOnPurpose(intended, pair.now.Agent()) {
			share.onPurpose = false
			unintended = unintended.or(effectOf(examples[n]))
		}
	}
	if share.onPurpose {
		c.summary.countImportant(share, all)
	} else {
		c.summary.countImportant(share, unintended)
	}
	c.harm.add(pageShare{
		Tally: r.important(), path: r.path, onSite: placement == OnSite, intended: intended,
		url: func() string { return fetch.WithoutCredentials(r.url) },
		rulings: func(n int) (before, now verdicts.Ruling) {
			return verdicts.RulingOf(examples[n].Old), verdicts.RulingOf(examples[n].New)
		},
	})
}

func (c *comparer) judgeRequests(r *row) {
	for _, requests := range *r.requests {
		rules := c.rulesOfBot(requests.Bot)
		if rules == nil {
			continue
		}
		c.requests.All += requests.Count
		switch e := effectOf(rules.judge(r.path)); {
		case e.newlyBlocked:
			c.requests.NewlyBlocked += requests.Count
		case e.newlyAllowed:
			c.requests.NewlyAllowed += requests.Count
		}
	}
}

func (c *comparer) rulesOfBot(bot string) *rulePair {
	rules, isKnown := c.botRules[bot]
	if isKnown {
		return rules
	}
	isBot := func(agent engine.Agent) bool { return OwnRequests.counts(bot, agent) }
	if len(c.Agents) == 0 || slices.ContainsFunc(c.Agents, isBot) {
		agent := crawlers.Agent(bot, c.File.Mode())
		rules = &rulePair{before: c.Baseline.Matcher(agent), now: c.File.Matcher(agent)}
	}
	c.botRules[bot] = rules
	return rules
}
