package lint

import (
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/diff"
	"github.com/crawlwhy/crawlwhy/engine/edit"
)

var inheritChecks = []Check{
	{
		Code:     "group-opens-star",
		Severity: Warning,
		file:     opensStar(Warning),
		Fix:      "Copies the rules of * into the group.",
		Reason:   "A search or AI crawler has its own group, so it may fetch most of what the * group blocks.",
	},
	{
		Code:     "group-skips-star",
		Severity: Info,
		file:     opensStar(Info),
		Fix:      "Copies the rules of * into the group.",
		Reason: "The same, where it looks like a choice: " +
			"the group repeats most rules of *, has a policy of its own, or is for another kind of crawler. " +
			"It is also a note if only a rule or two are lost, for a search engine other than Google and Bing.",
	},
}

// Looking at this many of *'s rules keeps the work linear in the size of the file.
const maxStarRulesTried = 200

// A rule or two do not matter for a lesser search engine.
const minOpenedForOthers = 3

func isLesserEngine(name string) bool {
	c, _ := crawlers.Find(engine.Token(name))
	return (c.Purpose == crawlers.Search || c.Token == "Yandex") && !isMainEngine(c.Token)
}

func opensStar(severity Severity) func(*pass) {
	return func(p *pass) {
		star := p.matcher(engine.Unnamed)
		closed := closedPaths(star)
		if !star.Match("/*").Allowed || len(closed) == 0 {
			return // if * closes everything, named groups are the exceptions
		}
		for _, set := range p.ruleSets().all {
			if slices.Contains(set.names, engine.Unnamed) {
				continue
			}
			// An Allow with a path of its own is a choice, and not an oversight.
			opened := slices.DeleteFunc(slices.Clone(closed), func(path string) bool {
				verdict := set.Match(path)
				isChosen := verdict.Reason == engine.ReasonAllow && !isBlanket(p.File.Line(verdict.Line).Value())
				return !verdict.Allowed || isChosen
			})
			names := slices.DeleteFunc(slices.Clone(set.names), p.neverFollowsStar)
			pageCrawlers := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !crawlsPages(name) })
			if len(opened) < minOpenedForOthers {
				pageCrawlers = slices.DeleteFunc(pageCrawlers, isLesserEngine)
			}
			// One who has copied most of the rules knows that none is inherited.
			found := Info
			if len(pageCrawlers) > 0 && 2*len(opened) > len(closed) && !isOwnPolicy(set.Matcher, closed, opened) {
				found = Warning
				names = pageCrawlers
			}
			if len(opened) > 0 && len(names) > 0 && found == severity {
				p.reportOpening(names, star, opened)
			}
		}
	}
}

// isOwnPolicy reports whether a group's rules show that it was meant to differ from *. Closed has a path for each rule
// of *, and opened has those that the group allows.
func isOwnPolicy(own *engine.Matcher, closed, opened []string) bool {
	rules := own.Rules()
	blocksNothingOnPurpose := len(rules) > 0 && rules[0].Pattern == "" && !slices.ContainsFunc(rules, blocks)
	allowsAll := slices.ContainsFunc(rules, func(r engine.Rule) bool { return r.Allow && isBlanket(r.Pattern) })
	repeatsSome := len(opened) < len(closed) && slices.ContainsFunc(rules, blocks)
	return blocksNothingOnPurpose || allowsAll && repeatsSome || len(closedPaths(own)) > len(closed)
}

func closedPaths(star *engine.Matcher) (closed []string) {
	for _, rule := range star.Rules() {
		if len(closed) == maxStarRulesTried {
			break
		}
		if path := examplePath(rule.Pattern); blocks(rule) && !star.Match(path).Allowed {
			closed = append(closed, path)
		}
	}
	return closed
}

func (p *pass) neverFollowsStar(name string) bool {
	return crawlers.Agent(engine.Token(name), engine.Crawler).IgnoresStar
}

// crawlsPages reports whether a name is that of a search or AI crawler of whole sites.
// Those for images, video or news fetch few of the URLs that * closes.
func crawlsPages(name string) bool {
	if strings.ContainsAny(name, "{}<>[]") {
		return false // what is wrong with such a group is that it was never filled in
	}
	c, _ := crawlers.Find(engine.Token(name))
	isSpecialist := strings.Contains(c.Token, "-") && c.Purpose == crawlers.Search
	// One fetches only what a person asks for, and the other is a token with no crawler behind it.
	neverCrawls := c.Purpose == crawlers.UserFetch || strings.HasSuffix(c.Token, "-Extended")
	return usesContent(c) && !isSpecialist && !neverCrawls || c.Token == "Yandex" // which stands for all of its robots
}

func (p *pass) reportOpening(names []string, star *engine.Matcher, opened []string) {
	file := p.File
	own := p.File.Matcher(engine.Agent{Name: names[0]})
	selection := own.Selection()
	closing := star.Match(opened[0]).Line
	finding := p.report(selection.Lines[0],
		"%s on line %d does not apply to %s. A crawler that has its own group ignores the * group.",
		quote(file.Line(closing).Directive()), closing, shortList(names)).about(closing).shownBy(names[0], opened[0])
	if len(opened) > 1 {
		finding.Message += " The same goes for " + plural(len(opened)-1, "more rule") + "."
	}
	group := file.Groups()[selection.Groups[0]]
	missing := missingRules(own, star)
	directives := make([]string, len(missing))
	for i, rule := range missing {
		directives[i] = file.Line(rule.Line).Directive()
	}
	copying := edit.InsertAfter(file, group.Last, directives...)
	finding.fixedBy("Copy the rules of * into this group", copying)
	if slices.ContainsFunc(missing, engine.Rule.Allows) && p.mayUnblock(group, copying) {
		finding.withdrawFix()
	}
}

// missingRules returns the rules of * that a crawler lacks, without the exceptions to what its own rules block.
func missingRules(own, star *engine.Matcher) (missing []engine.Rule) {
	has := map[string]bool{"": true}
	for _, rule := range own.Rules() {
		has[rule.Pattern] = true
	}
	for _, rule := range star.Rules() {
		if !has[rule.Pattern] && !rule.Implied && (!rule.Allow || own.Match(widestPath(rule.Pattern)).Allowed) {
			missing = append(missing, rule)
		}
	}
	return missing
}

// mayUnblock reports whether an edit of a group could allow a URL that is blocked for one of its crawlers.
func (p *pass) mayUnblock(group engine.Group, change edit.Edit) bool {
	var agents []engine.Agent
	for _, line := range group.Agents {
		for _, name := range []string{p.nameOn(line), engine.Token(p.nameOn(line))} {
			if agent := (engine.Agent{Name: name}); slices.ContainsFunc(p.File.Matcher(agent).Rules(), blocks) {
				agents = append(agents, agent)
			}
		}
	}
	if len(agents) == 0 {
		return false
	}
	after := p.copies.after([]edit.Edit{change})
	if after == nil {
		return true
	}
	return slices.ContainsFunc(diff.Files(p.ctx, p.File, after, agents...).Changes, func(c diff.Change) bool {
		return !c.Complete || slices.ContainsFunc(c.Examples, func(e diff.Example) bool { return e.New.Allowed })
	})
}
