package lint

import (
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/edit"
)

var patternChecks = []Check{
	{Code: "full-url", Severity: Error, line: onRules(fullURL), Fix: "Keeps only the path.",
		Reason: "A rule holds a whole URL. Rules are matched against paths, so it never matches."},
	{Code: "regex-syntax", Severity: Warning, line: onRules(regexSyntax),
		Reason: "A rule looks like a regular expression. Only * and a final $ are special."},
	{Code: "no-leading-slash", Severity: Error, line: onRules(noLeadingSlash), Fix: "Adds the slash.",
		Reason: "A rule starts with neither / nor *, so it never matches."},
	{Code: "raw-space", Severity: Warning, line: onRules(rawSpace), Fix: "Writes %20.",
		Reason: "A rule holds a space. URLs hold %20, so it never matches."},
	{Code: "hash-in-path", Severity: Warning, line: onRules(hashInPath), Fix: "Comments the line out.",
		Reason: "A # starts a comment, so the rule is shorter, and wider, than it looks."},
	{Code: "dollar-inside", Severity: Warning, line: onRules(dollarInside),
		Reason: "A $ means the end of the URL only as the last character."},
	{Code: "short-prefix", Severity: Warning, line: onRules(shortPrefix), Fix: "Blocks only the page, its folder and its queries.",
		Reason: "A rule of one or two letters, such as /t, also blocks /th/ and /terms."},
}

func onRules(check func(p *pass, line engine.Line, value string)) func(*pass, engine.Line) {
	return func(p *pass, line engine.Line) {
		if line.Kind.IsRule() && line.Value() != "" {
			check(p, line, line.Value())
		}
	}
}

func fullURL(p *pass, line engine.Line, value string) {
	if value[0] == '/' || !isWholeURL(value) && !strings.HasPrefix(value, "www.") {
		return
	}
	_, path := engine.SplitURL(value)
	finding := p.report(line.Number, "This never matches: a rule is a path, without the scheme and host.")
	// A bare host probably names some other site, and / would block this one.
	if path != "/" && p.Origin.Governs(value) {
		finding.shownBy("", instance(path)).rewrite(line, path)
	}
}

var regexParts = expression(`^/?\^|\\[.?dws/]|\[\^?\w-\w[^\]]*\]|\([^)]*\|[^)]*\)|\(\.[*+]\)|[/=]\.[*+]`)

func regexSyntax(p *pass, line engine.Line, value string) {
	if !strings.ContainsAny(value, `^\[(+*`) {
		return
	}
	if part := regexParts().FindString(value); part != "" {
		p.report(line.Number, "Rules are not regular expressions. Apart from *, %s matches only those very characters.", quote(part))
	}
}

func noLeadingSlash(p *pass, line engine.Line, value string) {
	if value[0] == '/' || value[0] == '*' {
		return
	}
	finding := p.report(line.Number, "%s never matches, because every path starts with /.", quote(value))
	switch {
	case strings.HasPrefix(value, "./"):
		value = value[1:]
	case strings.ContainsAny(value[:1], "?&."):
		value = "/*" + value
	case strings.ContainsAny(value[:1], `"'`):
		return
	default:
		value = "/" + value
	}
	finding.shownBy("", instance(value)).rewrite(line, value)
}

func rawSpace(p *pass, line engine.Line, value string) {
	if !strings.ContainsAny(value, " \t") {
		return
	}
	escaped := strings.NewReplacer(" ", "%20", "\t", "%09").Replace(value)
	p.report(line.Number, "This never matches for Google: a space in a URL is sent as %%20, and the rule has a raw one.").
		shownBy("", instance(escaped)).rewrite(line, escaped)
}

func hashInPath(p *pass, line engine.Line, value string) {
	comment := line.Text[line.CommentSpan.Start:line.CommentSpan.End]
	if line.CommentSpan.Start != line.ValueSpan.End || strings.HasPrefix(comment, "# ") {
		return
	}
	p.report(line.Number, "The # starts a comment, so crawlers read %s. They never send the part of a URL from # on.", quote(line.Directive())).
		shownBy("", instance(value)).fixedBy("Comment the line out", edit.CommentOut(line))
}

func dollarInside(p *pass, line engine.Line, value string) {
	at := strings.IndexByte(value[:len(value)-1], '$')
	// Names such as /$metadata and ${id} really have one.
	if at < 0 || strings.ContainsAny(value[at-1:at], "/=?&*") && !strings.ContainsAny(value[at+1:at+2], "*/$") {
		return
	}
	p.report(line.Number, "A $ marks the end only as the last character. Here Google looks for a real dollar sign in the URL.")
}

func shortPrefix(p *pass, line engine.Line, value string) {
	letters := value[1:]
	if line.Kind != engine.Disallow || value[0] != '/' || len(letters) > 2 || letters == "" || strings.Trim(strings.ToLower(letters), "abcdefghijklmnopqrstuvwxyz") != "" {
		return
	}
	example := value + "h/"
	group, grouped := p.File.GroupAt(line.Number)
	if !grouped {
		return
	}
	agent := p.nameOn(p.File.Groups()[group].Agents[0])
	m := p.File.Matcher(engine.Agent{Name: agent})
	if m.Match(example).Line != line.Number {
		if example = value + "-anything"; m.Match(example).Line != line.Number {
			return // other rules have taken its reach away
		}
	}
	finding := p.report(line.Number, "This is a prefix, so it blocks %s and the like, and not only %s/.", example, value).shownBy(agent, example)
	p.split(finding, line, "Block only "+value+" and what is below it", []string{"Disallow: " + value + "$", "Disallow: " + value + "/", "Disallow: " + value + "?"})
}
