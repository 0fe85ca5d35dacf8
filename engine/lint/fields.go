package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/edit"
	"github.com/crawlwhy/crawlwhy/engine/internal/spelling"
)

var fieldChecks = []Check{
	{
		Code:     "field-not-read",
		Severity: Error,
		depth:    fieldLost,
		line:     fieldNotRead,
		Fix:      "Corrects the field, so that it takes effect.",
		Reason:   "A standard field is misspelt, or lacks its colon, so badly that Google ignores the line.",
	},
	{
		Code:     "several-on-one-line",
		Severity: Error,
		depth:    runOn,
		line:     severalOnOneLine,
		Fix:      "Gives each a line of its own.",
		Reason:   "A line holds several paths or directives, and crawlers read it as one.",
	},
	{
		Code:     "field-misspelt",
		Severity: Warning,
		depth:    misread,
		line:     fieldMisspelt,
		Fix:      "Corrects the spelling.",
		Tidies:   true,
		Reason:   "Google obeys this spelling of a field; others may not.",
	},
	{
		Code:     "missing-colon",
		Severity: Warning,
		depth:    misread,
		line:     missingColon,
		Fix:      "Adds the colon.",
		Tidies:   true,
		Reason:   "Google obeys a two-word line without a colon; others may not.",
	},
	{
		Code:     "noindex",
		Severity: Warning,
		depth:    fieldLost,
		line:     noindex,
		Fix:      "Comments the line out.",
		Reason:   "Noindex does nothing in robots.txt. It is a note where a Disallow blocks the same URLs.",
	},
	{
		Code:     "unknown-field",
		Severity: Warning,
		depth:    notation,
		line:     unknownField,
		Reason:   "Google ignores a field that it does not know. It is a note unless it looks like a rule or a name.",
	},
	{
		Code:     "not-a-directive",
		Severity: Warning,
		depth:    misread,
		line:     notADirective,
		Reason:   "Google ignores a line that is not a field and a value. Ordinary text is a note.",
	},
}

// lazyRegexp compiles on first use, so that commands without lint start no slower.
func lazyRegexp(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

var (
	fieldAndRest   = lazyRegexp(`^\W*?(?i:(user[^a-z]{0,3}agent)|([A-Za-z_-]+))(?:\s*[:;=：]\s*|\s+|$)(.*)$`)
	innerDirective = lazyRegexp(`(?i)(?:user-agent|disallow|allow|sitemap|crawl-delay)\s*:`)
	namesAnExample = lazyRegexp(`(?i)^user-agent: (?:my|your|bad|some|example)bot$`)
	betweenPaths   = lazyRegexp(`\s*[,;]?\s+/|,/`)
)

var knownFields = []string{
	"Disallow", "Allow", "User-agent", "Sitemap", "Crawl-delay", "Content-Signal", "Content-Usage",
}

func isExtension(field string) bool { return extensions[strings.ToLower(field)] != "" }

// meantField returns the standard field that a word is close to, or "".
func meantField(word string) string {
	word = strings.ToLower(word)
	for _, field := range knownFields {
		if spelling.WithinEdits(word, strings.ToLower(field), min(2, len(field)/4)) {
			return field
		}
	}
	return ""
}

func fieldNotRead(p *pass, line engine.Line) {
	// In "Sitemap https://…" Google takes the URL's colon for the field's.
	splitLate := line.Has(engine.Misspelt) && strings.ContainsAny(line.Field()[len("user "):], " \t")
	if !isUnread(line) && !splitLate || isExtension(line.Field()) {
		return
	}
	span := engine.Span{Start: line.FieldSpan.Start, End: line.ValueSpan.End}
	parts := fieldAndRest().FindStringSubmatch(strings.TrimSpace(line.Text[span.Start:span.End]))
	if parts == nil {
		return
	}
	field := meantField(parts[1] + parts[2])
	value := parts[3]
	// "Allow all robots in" is a sentence.
	hasWords := strings.Contains(value, " ") && value[0] != '/'
	isSentence := line.Kind == engine.Invalid && hasWords && field != "User-agent"
	if field == "" || isExtension(field) || isSentence {
		return
	}
	effect := "Google ignores this line"
	if splitLate {
		effect = "Google splits this line at the wrong colon, and reads " + quote(line.Directive())
	}
	meant := strings.TrimSpace(field + ": " + value)
	p.report(line.Number, "%s. It looks like a mistake for %s.", effect, quote(meant)).
		fixedBy("Write "+quote(meant), edit.Span(line, span, meant))
}

// followsEmptyStar reports whether a line is in a group with a User-agent: * above it, and no rule between them.
func (p *pass) followsEmptyStar(line engine.Line) bool {
	index, grouped := p.File.GroupAt(line.Number)
	isStarAbove := func(agent int) bool { return agent < line.Number && p.File.Line(agent).Value() == "*" }
	return grouped && slices.ContainsFunc(p.File.Groups()[index].Agents, isStarAbove)
}

func severalOnOneLine(p *pass, line engine.Line) {
	value := line.Value()
	mayHaveSeveral := strings.ContainsAny(strings.TrimPrefix(value, "https://"), ":, \t")
	if line.Kind == engine.Comment || line.Kind == engine.Invalid || !mayHaveSeveral {
		return
	}
	var directives []string
	start := 0
	for _, at := range innerDirective().FindAllStringIndex(value, -1) {
		followsText := at[0] > 0 && value[at[0]-1] > ' '
		rest := value[at[1]:]
		if followsText && !strings.HasPrefix(rest, " ") && !strings.HasPrefix(rest, "/") {
			continue // a part of the path, such as /wiki/Sitemap:Main
		}
		directives = append(directives, strings.TrimSpace(value[start:at[0]]))
		start = at[0]
	}
	if directives != nil {
		directives[0] = strings.TrimSpace(line.Field() + ": " + directives[0])
		directives = append(directives, value[start:])
	} else if line.Kind.IsRule() && strings.HasPrefix(value, "/") && betweenPaths().MatchString(value) {
		for path := range strings.SplitSeq(betweenPaths().ReplaceAllString(value, "\n/"), "\n") {
			if coversHome(path) {
				return // more likely a slip inside one path than a rule for the whole site
			}
			directives = append(directives, line.Kind.Field()+": "+path)
		}
	}
	if len(directives) > 1 {
		finding := p.report(line.Number, "Crawlers read this line as one %s with the value %s, so %s has no effect.",
			line.Field(), quote(value), quote(directives[1]))
		if line.Kind.IsRule() {
			finding.Message = fmt.Sprintf("Crawlers read this line as one %s with the value %s, "+
				"which matches nothing. Neither %s nor %s has any effect.",
				line.Field(), quote(value), quote(directives[0]), quote(directives[1]))
		}
		finding.minor = len(directives) == 2 && namesAnExample().MatchString(directives[0])
		title := "Split it into " + plural(len(directives), "line")
		// A name with its rule on one line is a group of its own, and * must not share that rule.
		if line.Kind == engine.UserAgent && p.followsEmptyStar(line) {
			title += ", and end the * group above with an empty Disallow"
			directives = slices.Insert(directives, 0, "Disallow:")
		}
		p.split(finding, line, title, directives)
	}
}

func fieldMisspelt(p *pass, line engine.Line) {
	if line.Has(engine.Misspelt) {
		finding := p.report(line.Number, "Google reads %s as %s and obeys it, but other crawlers may not.",
			quote(line.Field()), line.Kind.Field())
		finding.fixedBy("Write "+line.Kind.Field(), edit.Span(line, line.FieldSpan, line.Kind.Field()))
	}
}

func missingColon(p *pass, line engine.Line) {
	if line.Has(engine.NoColon) && line.Kind != engine.OtherField {
		afterField := engine.Span{Start: line.FieldSpan.End, End: line.FieldSpan.End}
		finding := p.report(line.Number,
			"The colon after %s is missing. Google obeys the line, but other crawlers may not.",
			line.Field())
		finding.minor = line.Kind == engine.Allow && isBlanket(line.Value()) // which is the default anyway
		finding.fixedBy("Add the colon", edit.Span(line, afterField, ":"))
	}
}

func noindex(p *pass, line engine.Line) {
	if !isField(line, "Noindex") {
		return
	}
	finding := p.report(line.Number, "This line does nothing, because Google has ignored Noindex here since 2019. ")
	path := widestPath(line.Value())
	isBlocked := func(m *engine.Matcher) bool { return !m.Match(path).Allowed || !m.Check(path).Allowed }
	finding.minor = line.Value() == "" || p.holdsForGroupAt(line.Number, isBlocked)
	if finding.minor && line.Value() != "" {
		finding.Message += "A Disallow rule already blocks these URLs. "
	}
	finding.Message += "To remove a page from search, allow it and give it a noindex meta tag or X-Robots-Tag header."
	finding.fixedBy("Comment the line out", edit.CommentOut(line))
	finding.probablyMeant(edit.Span(line, line.FieldSpan, "Disallow"))
}

func isFieldName(field string) bool {
	notInName := func(r rune) bool { return engine.Token(string(r)) == "" || r == '*' }
	return !strings.ContainsFunc(field, notInName) && !strings.HasPrefix(field, "http")
}

func unknownField(p *pass, line engine.Line) {
	isFieldWithColon := line.Kind == engine.OtherField && !line.Has(engine.NoColon)
	if !isFieldWithColon || !isFieldName(line.Field()) || isExtension(line.Field()) {
		return
	}
	finding := p.report(line.Number, "Google ignores this line: %s is not a known field.", quote(line.Field()))
	if meant := meantField(line.Field()); meant != "" {
		finding.Message += " It looks like a mistake for " + meant + "."
		return
	}
	// A path or a name may belong to a rule or a group that is lost. Other values are for some other program.
	isForCrawlers := strings.HasPrefix(line.Value(), "/") || isKnown(line.Value())
	finding.minor = !isForCrawlers || strings.HasPrefix(strings.ToUpper(line.Field()), "ACAP-")
}

func notADirective(p *pass, line engine.Line) {
	if !isUnread(line) || line.Kind == engine.OtherField && isExtension(line.Field()) {
		return
	}
	finding := p.report(line.Number, "Google ignores this line, because it is not in the form “Field: value”. ")
	switch start := strings.TrimSpace(line.Text); {
	case strings.HasPrefix(start, "/") && !strings.HasPrefix(start, "//"):
		finding.Message += "A path needs Allow: or Disallow: before it."
		finding.probablyMeant(edit.Span(line, engine.Span{}, "Disallow: "))
	case strings.HasPrefix(start, "http"):
		finding.minor = isEmptySitemap(p.File.Line(line.Number - 1)) // which has the warning
		finding.Message += "A sitemap's address needs Sitemap: before it, on the same line."
	default:
		finding.Message += "If it is a comment, start it with #."
		finding.minor = !looksLikeADirective(line) && !innerDirective().MatchString(line.Text)
	}
}

var directiveText = lazyRegexp(`(?i)user.?agent\s*[:;=：]|al+ow\s*[:;=：]?\s*[/*]|site.?map\s*:?\s*(?:http|/)|` +
	`^\s*(?:/\w|http|\{[{%])`)

// looksLikeADirective tells a line that was written for crawlers, however badly, from other text.
func looksLikeADirective(line engine.Line) bool {
	isExact := line.Kind.Field() != "" && line.Quirks == 0 && !strings.Contains(line.Value(), " ")
	isKnownField := line.Kind == engine.OtherField && !line.Has(engine.NoColon) &&
		(isExtension(line.Field()) || meantField(line.Field()) != "" || isField(line, "Noindex"))
	if isExact || isKnownField || line.Kind == engine.UserAgent {
		return true
	}
	return line.Kind != engine.Comment && directiveText().MatchString(line.Text)
}
