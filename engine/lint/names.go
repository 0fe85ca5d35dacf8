package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/edit"
	"github.com/crawlwhy/crawlwhy/engine/internal/spelling"
)

var nameChecks = []Check{
	{
		Code:     "agent-list",
		Severity: Error,
		depth:    runOn,
		line:     onAgents(agentList),
		Fix:      "Gives each name a User-agent line.",
		Reason:   "A User-agent line lists several names, and Google reads only the first.",
	},
	{
		Code:     "name-hits-another",
		Severity: Error,
		depth:    notation,
		line:     onAgents(nameHitsAnother),
		Fix:      "Writes the crawler's real name, where one is close.",
		Reason: "Google cuts a name at the first space or digit, and what is left names another crawler, " +
			"as in Googlebot Image. It is a note where that crawler was meant, or brings no visitors.",
	},
	{
		Code:     "name-misspelt",
		Severity: Warning,
		depth:    misread,
		file:     nameMisspelt,
		Fix:      "Writes the known name.",
		Reason:   "A name is nearly that of a known crawler, so that crawler does not get the rules.",
	},
	{
		Code:     "retired-name",
		Severity: Warning,
		depth:    misread,
		file:     retiredNames,
		Fix:      "Names the successor too.",
		Reason:   "A group blocks a name that is no longer used, and the crawler that took its place is not blocked.",
	},
	{
		Code:     "name-read-differently",
		Severity: Info,
		depth:    remark,
		line:     onAgents(nameReadDifferently),
		Fix:      "Drops a version or a final *.",
		Tidies:   true,
		Reason:   "A name such as MJ12bot has characters that Google cuts off and other parsers keep.",
	},
}

func onAgents(check func(p *pass, line engine.Line, value, token string)) func(*pass, engine.Line) {
	return func(p *pass, line engine.Line) {
		value := line.Value()
		if line.Kind != engine.UserAgent || value == "*" {
			return
		}
		if token := engine.Token(value); value == "" || token != value {
			check(p, line, value, token)
		}
	}
}

// knownNames has the catalogue's tokens and fallbacks, by their letters and digits.
var knownNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for _, c := range crawlers.All() {
		for _, name := range append([]string{c.Token}, c.Fallbacks...) {
			names[spelling.Squeeze(name)] = name
		}
	}
	return names
})

func isKnown(name string) bool {
	return name != "" && strings.EqualFold(knownNames()[spelling.Squeeze(name)], name)
}

func agentList(p *pass, line engine.Line, value, token string) {
	if !strings.Contains(value, ",") || strings.Contains(value, "(") {
		return
	}
	var directives []string
	for name := range strings.SplitSeq(value, ",") {
		name = strings.TrimSpace(name)
		if name != "" {
			directives = append(directives, "User-agent: "+name)
		}
	}
	if len(directives) > 1 {
		finding := p.report(line.Number, "Google reads only %s here. The other names do not get these rules.",
			quote(token))
		p.split(finding, line, "Split it into "+plural(len(directives), "line"), directives)
	}
}

// onlyDecorated reports whether all that follows a token is a version or a mark.
var onlyDecorated = lazyRegexp(`^(\s*/.*|\s+v?[\d.]+|[\s+]*\(.*|[*+;,.:]+)$`)

func nameHitsAnother(p *pass, line engine.Line, value, token string) {
	if !isKnown(token) || onlyDecorated().MatchString(value[len(token):]) {
		return
	}
	finding := p.report(line.Number, "Google reads only the start of %s, so these rules apply to %s itself.",
		quote(value), token).
		shownBy(token, "")
	meant := knownNames()[spelling.Squeeze(value)]
	if meant != "" {
		finding.rewrite(line, meant)
	}
	isSameCrawler := meant == "" && onlyDescribed().MatchString(value[len(token):])
	finding.minor = isSameCrawler || meant == "" && !bringsVisitors(token)
	if p.getsTheseRulesByName(token, line.Number) {
		finding.Message += " That changes nothing, because " + token + " has the same rules under its own name."
		finding.minor = true
	}
}

// onlyDescribed reports whether all that follows a token is a word for what it is, as in Sogou web spider.
var onlyDescribed = lazyRegexp(`(?i)^\s+(?:web\s*)?(?:crawler|spider|bot|robot)(?:/.*)?$`)

// getsTheseRulesByName reports whether a line with exactly this name leads to the same rules as another line does.
func (p *pass) getsTheseRulesByName(name string, other int) bool {
	rulesAt := func(line int) []engine.Rule {
		index, _ := p.File.GroupAt(line)
		return p.File.Groups()[index].Rules
	}
	isSame := func(a, b engine.Rule) bool { return a.Pattern == b.Pattern && a.Allow == b.Allow }
	return slices.ContainsFunc(p.File.Select(engine.Agent{Name: name}).Lines, func(line int) bool {
		value, _, _ := strings.Cut(p.File.Line(line).Value(), "/")
		return strings.EqualFold(value, name) && slices.EqualFunc(rulesAt(line), rulesAt(other), isSame)
	})
}

func nameMisspelt(p *pass) {
	for _, line := range p.lines {
		if line.Kind != engine.UserAgent {
			continue
		}
		name, _ := engine.Crawler.Name(line.Value())
		if isKnown(name) || isKnown(engine.Token(name)) {
			continue
		}
		meant := cmp.Or(knownNames()[spelling.Squeeze(name)], crawlers.Closest(name))
		if c, _ := crawlers.Find(meant); !c.Prominent() && meant != "Yandex" {
			continue // among so many lesser names, a close one is mostly another crawler's
		}
		// A header that goes on after its last bracket is some tool's imitation.
		inHeader := crawlers.Identify(line.Value())
		if name == "Mozilla" && isKnown(inHeader) && strings.HasSuffix(line.Value(), ")") {
			meant = inHeader
		}
		if meant != "" && p.File.Select(engine.Agent{Name: meant}).Choice != engine.ByName {
			finding := p.report(line.Number, "These rules do not apply to %s, because %s is not its exact name.",
				meant, quote(line.Value()))
			finding.shownBy(meant, "").rewrite(line, meant)
			group, _ := p.File.GroupAt(line.Number)
			if slices.Contains(p.matcher(meant).Selection().Groups, group) {
				finding.Message = fmt.Sprintf("%s is not the exact name of %s. "+
					"That crawler follows this group anyway, because of another name in it.",
					quote(line.Value()), meant)
				finding.minor = true
			}
		}
	}
}

func isAI(c crawlers.Crawler) bool {
	return c.Purpose == crawlers.AITraining || c.Purpose == crawlers.AISearch || c.Purpose == crawlers.UserFetch
}

func retiredNames(p *pass) {
	told := map[string]bool{}
	for _, name := range p.File.Names() {
		old, _ := crawlers.Find(name)
		successor, known := crawlers.Find(old.Successor)
		// Nobody who once banned one of a search engine's crawlers means to ban the main one.
		if !known || successor.Purpose == crawlers.Search || told[successor.Token] {
			continue
		}
		retired := p.matcher(name)
		current := p.matcher(successor.Token)
		closed := closedPaths(retired)
		at := slices.IndexFunc(closed, func(path string) bool { return current.Match(path).Allowed })
		if at < 0 || current.Selection().Choice == engine.ByName {
			continue
		}
		told[successor.Token] = true
		line := retired.Selection().Lines[0]
		finding := p.report(line,
			"The name %s is no longer used. %s replaced it, and these rules do not block that crawler.",
			old.Token, successor.Token)
		finding.shownBy(successor.Token, closed[at]).
			fixedBy("Name "+successor.Token+" here too", edit.InsertAfter(p.File, line, "User-agent: "+successor.Token))
	}
}

func nameReadDifferently(p *pass, line engine.Line, value, token string) {
	switch {
	case token == "":
		p.report(line.Number,
			"Google reads no name in %s. Only a crawler that looks for exactly that text gets these rules.",
			quote(value))
	case isKnown(token):
		p.report(line.Number, "Google reads %s as %s and obeys it, but stricter crawlers may not.",
			quote(value), token).
			rewrite(line, token)
	default:
		p.report(line.Number,
			"Google reads %s as %s, because it stops at a digit, a space or a symbol. "+
				"Other crawlers read the whole name.",
			quote(value), quote(token))
	}
}
