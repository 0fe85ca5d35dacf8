package audit

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/lint"
	"github.com/crawlwhy/crawlwhy/engine/pattern"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/expect"
	"github.com/crawlwhy/crawlwhy/model/internal/verdicts"
)

// A BlockingRule is a line that blocks important pages for one crawler.
type BlockingRule struct {
	// Line is the rule's line. It is 0 if the server's answer blocks the pages, which is listed only where it does
	// harm.
	Line int
	// Agent is the crawler that is blocked.
	Agent engine.Agent
	// Pages are the important pages that it blocks, with their clicks.
	Pages model.Tally
	// Harmed counts those of the pages that the baseline allowed.
	Harmed int
	// Example is the path of the page that matters most.
	Example string
}

// BlocksImportant is the code of a blocking rule's finding. No check of the lint has it, since it needs a list.
const BlocksImportant lint.Code = "blocks-kept"

// Finding makes the rule a finding with the given wording. It is an error if the rule does harm.
func (r BlockingRule) Finding(message, fix string) lint.Finding {
	finding := lint.Finding{
		Code: BlocksImportant, Severity: lint.Warning, Line: max(1, r.Line),
		Agent: r.Agent.Name, Example: r.Example, Message: message,
	}
	if r.Line != 0 {
		finding.Fix = fix
	}
	if r.Harmed > 0 {
		finding.Severity = lint.Error
	}
	return finding
}

// Finding makes the loss an error with the given wording. It has no fix.
func (l PatternLoss) Finding(message string) lint.Finding {
	return BlockingRule{Line: l.Line, Agent: l.Agent, Example: l.URL, Harmed: 1}.Finding(message, "")
}

// A standing is how one crawler fares.
type standing struct {
	agent       engine.Agent
	now, before []verdicts.Ruling
	countsHarm  bool
}

// judgeImportant fills in all that is about the important pages.
func (j *Judgement) judgeImportant(ctx context.Context, urls verdicts.List, harmFor []engine.Agent) {
	pairs := pairsFor(harmFor, j.Baseline.File(), j.Matcher.File())
	counter := newHarmCounter(pairs)
	if j.HasImportant() {
		var standings []standing
		for _, pair := range pairs {
			standings = append(standings, standing{
				agent:      pair.now.Agent(),
				now:        j.table.Rulings(ctx, urls, pair.now),
				before:     j.table.Rulings(ctx, urls, pair.before),
				countsHarm: true,
			})
		}
		j.countImportant(counter, standings)
		own := standing{agent: j.Matcher.Agent(), now: j.now, before: j.before}
		own.countsHarm = isAmong(harmFor, own.agent)
		others := slices.DeleteFunc(standings, func(s standing) bool { return s.agent.Name == own.agent.Name })
		j.findBlockingRules(append([]standing{own}, others...))
	}
	if counter.harm.Checked == 0 && j.Baseline.File() != j.Matcher.File() {
		losesAny := func(pair rulePair) bool { return j.losesAny(ctx, urls, pair) }
		counter.losesListedURL = slices.ContainsFunc(pairs, losesAny)
	}
	counter.addPatterns(ctx, pairs, j.intentions)
	j.Harm = counter.result(j.clicks.Unit)
	for _, list := range j.Lists {
		j.Harm.Unread.add(list.Report, list.Role)
	}
}

func (j *Judgement) losesAny(ctx context.Context, urls verdicts.List, pair rulePair) bool {
	before := j.table.Rulings(ctx, urls, pair.before)
	for id, now := range j.table.Rulings(ctx, urls, pair.now) {
		if !now.Allowed() && before[id].Allowed() && j.Placement(ID(id)) == OnSite {
			return true
		}
	}
	return false
}

func (j *Judgement) countImportant(counter *harmCounter, standings []standing) {
	var id ID
	page := pageShare{
		url:     func() string { return j.URL(id) },
		rulings: func(n int) (before, now verdicts.Ruling) { return standings[n].before[id], standings[n].now[id] },
	}
	for _, id = range j.importantIDs {
		share := importantShare{Tally: j.pageTally(id), placement: j.Placement(id), onPurpose: !j.important[id]}
		j.Summary.countImportant(share, j.BeforeAfter(id).effect())
		page.Tally = share.Tally
		page.path = j.paths[id]
		page.onSite = share.placement == OnSite
		page.intended = j.intended[id]
		counter.add(page)
	}
}

func (s *Survey) pageTally(id ID) model.Tally { return model.Tally{URLs: 1, Weight: s.clicks.of(id)} }

// findBlockingRules names each line once: for the first of the crawlers that it harms or, failing that, blocks.
func (j *Judgement) findBlockingRules(standings []standing) {
	byLine := map[int]BlockingRule{}
	for _, s := range standings {
		for line, rule := range j.rulesBlocking(s) {
			known, isKnown := byLine[line]
			isNews := !isKnown || known.Harmed == 0 && rule.Harmed > 0
			if isNews && (line != 0 || rule.Harmed > 0) {
				byLine[line] = *rule
			}
		}
	}
	j.BlockingRules = slices.SortedFunc(maps.Values(byLine), func(a, b BlockingRule) int {
		return cmp.Or(
			min(b.Harmed, 1)-min(a.Harmed, 1),
			cmp.Compare(b.Pages.Weight, a.Pages.Weight),
			b.Pages.URLs-a.Pages.URLs,
			a.Line-b.Line,
		)
	})
}

func (j *Judgement) rulesBlocking(s standing) map[int]*BlockingRule {
	rules, examples := map[int]*BlockingRule{}, map[int]ID{}
	for _, id := range j.importantIDs {
		if !j.isBlockedImportant(s, id) {
			continue
		}
		line := s.now[id].Line()
		rule := rules[line]
		if rule == nil {
			rule = &BlockingRule{Line: line, Agent: s.agent}
			rules[line] = rule
		}
		if rule.Pages.URLs == 0 || j.clicks.of(id) > j.clicks.of(examples[line]) {
			examples[line] = id
			rule.Example = j.paths[id]
		}
		addTo(&rule.Pages, j.pageTally(id))
		if s.countsHarm && s.before[id].Allowed() {
			rule.Harmed++
		}
	}
	return rules
}

func (j *Judgement) isBlockedImportant(s standing, id ID) bool {
	return !s.now[id].Allowed() && j.placeOf(id).onSite && !blockedOnPurpose(j.intended[id], s.agent)
}

// BlockingRule returns the one of the BlockingRules that is on a line, and whether there is one.
func (j *Judgement) BlockingRule(line int) (BlockingRule, bool) {
	at := slices.IndexFunc(j.BlockingRules, func(rule BlockingRule) bool { return rule.Line == line })
	if at < 0 {
		return BlockingRule{}, false
	}
	return j.BlockingRules[at], true
}

// BlockedBy returns the important pages that one of the BlockingRules blocks.
func (j *Judgement) BlockedBy(rule BlockingRule) (ids []ID) {
	s := standing{agent: rule.Agent, now: j.table[verdicts.RuleSetOf(j.Matcher.File().Matcher(rule.Agent))]}
	for _, id := range j.importantIDs {
		if j.isBlockedImportant(s, id) && s.now[id].Line() == rule.Line {
			ids = append(ids, id)
		}
	}
	return ids
}

// ExpectBlocked returns expectations which say that some URLs are blocked for a crawler on purpose.
func (s *Survey) ExpectBlocked(ids []ID, agent engine.Agent) []expect.Expectation {
	expectations := make([]expect.Expectation, len(ids))
	for n, id := range ids {
		expectations[n] = expect.Expectation{Agent: agent.Name, URL: pattern.Literal(s.pathOrURL(id))}
	}
	return expectations
}

// pathOrURL is a URL's path, unless that alone would be read as another URL.
func (s *Survey) pathOrURL(id ID) string {
	if host, _ := engine.SplitURL(s.paths[id]); host != "" || !s.placeOf(id).onSite {
		return s.URL(id)
	}
	return s.paths[id]
}

// intendedBlocks returns the blocked pages that would be important, if their block were not intended.
func (j *Judgement) intendedBlocks() (ids []ID) {
	for _, id := range j.importantIDs {
		if !j.important[id] && !j.now[id].Allowed() {
			ids = append(ids, id)
		}
	}
	return ids
}
