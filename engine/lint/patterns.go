package lint

import (
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/edit"
)

var patternChecks = []Check{
	{
		Code:     "full-url",
		Severity: Error,
		depth:    notation,
		line:     onRules(fullURL),
		Fix:      "Keeps only the path.",
		Reason:   "A rule holds a whole URL. Rules are matched against paths, so it never matches.",
	},
	{
		Code:     "url-behind-slash",
		Severity: Warning,
		depth:    notation,
		line:     onRules(urlBehindSlash),
		Fix:      "Keeps only the path.",
		Reason:   "A rule is a slash and then a whole URL, so it misses the page that it names.",
	},
	{
		Code:     "host-in-path",
		Severity: Warning,
		depth:    notation,
		line:     onRules(hostInPath),
		Fix:      "Adds the rule without the host.",
		Reason:   "A rule starts with a host name, so it misses the page that it names. Another site's host is a note.",
	},
	{
		Code:     "regex-syntax",
		Severity: Warning,
		depth:    notation,
		line:     onRules(regexSyntax),
		Reason:   "A rule looks like a regular expression. Only * and a final $ are special.",
	},
	{
		Code:     "no-leading-slash",
		Severity: Error,
		depth:    misread,
		line:     onRules(noLeadingSlash),
		Fix:      "Adds the slash.",
		Reason:   "A rule starts with neither / nor *, so it never matches.",
	},
	{
		Code:     "raw-space",
		Severity: Warning,
		depth:    misread,
		line:     onRules(rawSpace),
		Fix:      "Writes %20.",
		Reason:   "A rule holds a space. URLs hold %20, so it never matches.",
	},
	{
		Code:     "hash-in-path",
		Severity: Warning,
		depth:    misread,
		line:     onRules(hashInPath),
		Fix:      "Removes the # part, or switches off a rule that blocks the whole site by accident.",
		Reason:   "A # starts a comment, so the rule matches more URLs than it seems to.",
	},
	{
		Code:     "dollar-inside",
		Severity: Warning,
		depth:    misread,
		line:     onRules(dollarInside),
		Reason:   "A $ means the end of the URL only as the last character.",
	},
	{
		Code:     "short-prefix",
		Severity: Info,
		line:     onRules(shortPrefix),
		Reason: "A rule of one letter, or of two that begin a common word, blocks more than a folder: " +
			"/de also blocks /delivery.",
	},
}

func onRules(check func(p *pass, line engine.Line, value string)) func(*pass, engine.Line) {
	return func(p *pass, line engine.Line) {
		if line.Kind.IsRule() && line.Value() != "" {
			check(p, line, line.Value())
		}
	}
}

var (
	startsWithHost = lazyRegexp(`^(?:www\.|(?:[a-z0-9-]+\.)+(?:com|org|net|gov|edu|\d+)(?:\.[a-z]{2})?(?:/|$))`)
	urlAfterSlash  = lazyRegexp(`(?i)^/(https?:)//?([a-z0-9-]+(?:\.[a-z0-9-]+)+(?:[/?].*)?)$`)
	hostAfterSlash = lazyRegexp(`(?i)^/+((?:[a-z0-9-]+\.)+[a-z]{2,})(?::\d+)?(/.*)?$`)
	plainHost      = lazyRegexp(`(?i)^www\..+\.`)
	regexParts     = lazyRegexp(`^/?\^|\\[.?dws/]|\[\^?\w-\w[^\]]*\]|\([^)]*\|[^)]*\)|\(\.[*+]\)|[/=]\.[*+]`)
	regexChoices   = lazyRegexp(`(?:\[[^\]]*\]|\([^)]*\)|\\[dws])(?:[*+]|\{[\d,]+\})?|\.[*+]`)
)

func fullURL(p *pass, line engine.Line, value string) {
	if value[0] == '/' || value[0] == '*' || !isWholeURL(value) && !startsWithHost().MatchString(value) {
		return
	}
	finding := p.report(line.Number,
		"This rule never matches. A rule must be a path, without https:// and the host name.")
	p.keepPath(finding, line, value)
}

func urlBehindSlash(p *pass, line engine.Line, value string) {
	if !strings.Contains(value, ":/") {
		return
	}
	if parts := urlAfterSlash().FindStringSubmatch(value); parts != nil {
		finding := p.report(line.Number,
			"This rule is a slash and then a whole URL. It matches only paths that start with %s, not the page itself.",
			quote("/"+parts[1]))
		p.keepPath(finding, line, parts[1]+"//"+parts[2])
	}
}

func hostInPath(p *pass, line engine.Line, value string) {
	if !strings.Contains(value, ".") {
		return
	}
	parts := hostAfterSlash().FindStringSubmatch(value)
	if parts == nil {
		return
	}
	host, path := strings.ToLower(parts[1]), parts[2]
	isOwn := p.ownHosts()[strings.TrimPrefix(host, "www.")]
	if !isOwn && (path == "" || !startsWithHost().MatchString(host)) || path != "" && p.hasValue(path) {
		return
	}
	finding := p.report(line.Number, "This rule has the host name %s in its path. "+
		"It matches only URLs that have that name again after the site's address.", quote(host))
	// Folders are named after other sites, and a rule for the name alone is aimed at broken links.
	isLikelyOwn := isOwn || len(p.ownHosts()) == 0 && plainHost().MatchString(host)
	finding.minor = !isLikelyOwn || coversHome(path)
	if finding.minor {
		return
	}
	// Broken links do lead to such URLs, so the line stays.
	rule := line.Kind.Field() + ": " + path
	finding.Message += " It does not match " + quote(path) + "."
	finding.shownBy("", examplePath(path)).fixedBy("Add "+quote(rule), edit.InsertAfter(p.File, line.Number, rule))
}

// keepPath offers a URL's path as the rule. The path of another site would close this one's pages.
func (p *pass) keepPath(f *Finding, line engine.Line, url string) {
	if _, path := engine.SplitURL(url); p.mayBeOwn(url) {
		f.rewriteUnlessWholeSite(line, path)
	}
}

// asPattern turns a regular expression into the nearest pattern.
func asPattern(value string) string {
	value = strings.Replace(regexChoices().ReplaceAllLiteralString(value, "*"), "^", "", 1)
	return "/" + strings.TrimLeft(strings.ReplaceAll(value, `\`, ""), "/")
}

func regexSyntax(p *pass, line engine.Line, value string) {
	if !strings.ContainsAny(value, `^\[(+`) && !strings.Contains(value, ".*") {
		return
	}
	if part := regexParts().FindString(value); part != "" {
		finding := p.report(line.Number,
			"This rule looks like a regular expression, but only * and a final $ are special. "+
				"Crawlers read %s literally.",
			quote(strings.TrimSuffix(part, "*")))
		finding.probablyMeant(edit.Span(line, line.ValueSpan, asPattern(value)))
		finding.minor = value[0] != '/' && value[0] != '*' // the missing slash is an error already
	}
}

// No page links to these, so a crawler does not come across them.
var isHousekeeping = lazyRegexp(`(?i)^(?:cvs|\.svn|\.git|\.htaccess|(?:readme|license|changelog)(?:\.\w+)?)/?$`)

func noLeadingSlash(p *pass, line engine.Line, value string) {
	if value[0] == '/' || value[0] == '*' {
		return
	}
	finding := p.report(line.Number, "%s never matches, because every path starts with /.", quote(value))
	finding.minor = isHousekeeping().MatchString(value)
	head, _, _ := strings.Cut(value, "/")
	switch {
	case strings.ContainsAny(value, `^\[({<:@`) || strings.HasPrefix(value, "$"):
		return // it is in some other notation, which a slash would not mend
	case strings.ContainsAny(value[:1], `"'`):
		value = "/" + strings.TrimPrefix(strings.Trim(value, `"'`), "/")
	case strings.HasPrefix(value, "./"):
		value = value[1:]
	case strings.ContainsAny(value[:1], "?&.") || strings.Contains(head, "=") && !strings.Contains(head, "?"):
		value = "/*" + value
	default:
		value = "/" + value
	}
	finding.rewriteUnlessWholeSite(line, escapeSpaces(value))
}

var escapeSpaces = strings.NewReplacer(" ", "%20", "\t", "%09").Replace

func rawSpace(p *pass, line engine.Line, value string) {
	if !strings.ContainsAny(value, " \t") {
		return
	}
	if rest, spaced := strings.CutPrefix(value, "/ "); spaced && !strings.Contains(rest, " ") {
		value = "/" + strings.TrimPrefix(rest, "/")
	}
	finding := p.report(line.Number,
		"This rule never matches for Google, because it has a space. In a URL, a space is written as %%20.")
	if line.Value()[0] == '/' || line.Value()[0] == '*' {
		finding.rewriteUnlessWholeSite(line, escapeSpaces(value))
	}
}

// Nobody minds if more of these is blocked than was meant.
var isPrivatePage = lazyRegexp(`(?i)/(?:admin|login|account|cart|basket|checkout)/?$`)

func hashInPath(p *pass, line engine.Line, value string) {
	comment := line.Text[line.CommentSpan.Start:line.CommentSpan.End]
	if line.CommentSpan.Start != line.ValueSpan.End || strings.HasPrefix(comment, "# ") {
		return
	}
	finding := p.report(line.Number,
		"The # starts a comment, so crawlers read this line as %s. A rule cannot match the part of a URL after a #.",
		quote(line.Directive())).shownBy("", examplePath(value))
	finding.minor = p.holdsForGroupAt(line.Number, func(m *engine.Matcher) bool {
		verdict := m.Match(widestPath(value))
		return verdict.Line != line.Number && verdict.Line != 0 && verdict.Allowed == (line.Kind == engine.Allow)
	}) // an earlier rule does the same
	finding.minor = finding.minor || line.Kind == engine.Disallow && isPrivatePage().MatchString(value)
	switch {
	case strings.Contains(strings.TrimSpace(comment), " "):
		before := engine.Span{Start: line.ValueSpan.End, End: line.ValueSpan.End}
		finding.fixedBy("Put a space before the comment", edit.Span(line, before, " "))
	case !coversHome(value):
		finding.fixedBy("Remove the "+strings.TrimSpace(comment), edit.Span(line, line.CommentSpan, ""))
	case line.Kind == engine.Disallow:
		// Nobody writes /#/cart or /*# to block a whole site.
		p.switchOff(finding, line)
	}
}

// switchOff fixes a rule by commenting it out. A group keeps one rule, since it would otherwise join the next.
func (p *pass) switchOff(f *Finding, line engine.Line) {
	groups := p.File.Groups()
	index, grouped := p.File.GroupAt(line.Number)
	if grouped && index+1 < len(groups) && groups[index].Rules[0].Line == line.Number {
		f.fixedBy("Turn the path into a comment", edit.Span(line, line.ValueSpan, "# "+line.Value()))
		return
	}
	f.fixedBy("Comment the line out", edit.CommentOut(line))
}

func dollarInside(p *pass, line engine.Line, value string) {
	at := strings.IndexByte(value[:len(value)-1], '$')
	// Names such as /$metadata and ${id} really have one.
	if at < 1 || strings.ContainsAny(value[at-1:at], "/=?&*") && !strings.ContainsAny(value[at+1:at+2], "*/$") {
		return
	}
	finding := p.report(line.Number,
		"Google looks for a real dollar sign here. A $ means the end of the URL only as a rule's last character.")
	finding.probablyMeant(edit.Span(line, line.ValueSpan, value[:at+1]))
	finding.minor = strings.ContainsAny(value[at+1:at+2], "0123456789") // a price
}

// commonPages are what a short prefix most often catches by accident.
var commonPages = strings.Fields(`
	/about /accessories /advice /articles /authors /best-sellers /blog /brands /careers /checkout /contact /delivery
	/docs /enterprise /essays /events /faq /features /finance /free-trial /guides /help /home /ideas /items /jobs
	/kids /locations /magazine /men /news /notes /offers /orders /partners /plans /posts /products /questions
	/reviews /running /sale /services /shop /stores /support /terms /themes /travel /users /videos /women /xmas
	/yoga /zones`)

func shortPrefix(p *pass, line engine.Line, value string) {
	if line.Kind != engine.Disallow || len(value) < 2 || len(value) > 3 {
		return
	}
	group, grouped := p.File.GroupAt(line.Number)
	at := slices.IndexFunc(commonPages, func(page string) bool { return strings.HasPrefix(page, value) })
	if !grouped || at < 0 {
		return
	}
	agent := p.nameOn(p.File.Groups()[group].Agents[0])
	example := commonPages[at]
	if p.File.Matcher(engine.Agent{Name: agent}).Match(example).Line != line.Number {
		return // other rules have taken its reach away
	}
	finding := p.report(line.Number, "This rule blocks every URL that starts with %s, such as %s. "+
		"To block only the folder, write %s/.", value, example, value).shownBy(agent, example)
	// The example is a guess, so there is no fix. A list of URLs shows any real harm.
	finding.minor = true
	rule := "Disallow: " + value
	finding.probablyMeant(edit.Line(line, rule+"$\n"+rule+"/\n"+rule+"?"))
}
