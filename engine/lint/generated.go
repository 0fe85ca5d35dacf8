package lint

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/content"
	"github.com/crawlwhy/crawlwhy/engine/edit"
)

// generatedChecks find what is left when a program writes the file badly.
var generatedChecks = []Check{
	{
		Code:     "escaped-line-break",
		Severity: Error,
		depth:    generated,
		line:     escapedLineBreak,
		Fix:      "Puts in real line breaks.",
		Reason:   "Directives are joined by a backslash and an n, so crawlers read them as one line.",
	},
	{
		Code:     "markup-in-line",
		Severity: Error,
		depth:    generated,
		line:     markupInLine,
		Fix:      "Takes the tags out.",
		Reason:   "An HTML tag shares a line with a directive, and becomes part of it.",
	},
	{
		Code:     "stray-markup",
		Severity: Warning,
		depth:    runOn,
		file:     strayMarkup,
		Reason:   "A program added an error notice to the file. Added HTML, such as a cache's comment, is a note.",
	},
	{
		Code:     "template-text",
		Severity: Warning,
		depth:    generated,
		line:     templateText,
		Reason:   "Text such as {{ lang }} was never filled in, and is read literally.",
	},
	{
		Code:     "html-entity",
		Severity: Warning,
		depth:    notation,
		line:     htmlEntity,
		Fix:      "Writes the character itself.",
		Reason:   "A value is escaped for HTML. URLs hold &, not &amp;.",
	},
	{
		Code:     "router-placeholder",
		Severity: Warning,
		depth:    notation,
		line:     onRules(routerPlaceholder),
		Fix:      "Writes *.",
		Reason:   "A rule has a placeholder such as :slug, [id] or {*}, which is read literally.",
	},
}

var (
	escapedBreak  = lazyRegexp(`(?:\\r)?\\n`)
	breakThenMore = lazyRegexp(`(?i)\\n\s*(?:["']?$|#|user-agent|disallow|allow|sitemap|crawl-delay|host\s*:|content-)`)
	tag           = lazyRegexp(`(?i)<!--.*?-->|</?(?:br|pre|p|div|span|b|font|code|body|html|head|` +
		`meta)(?:\s[^<>]*)?/?>`)
	breakingTag = lazyRegexp(`(?i)(?:<br\s*/?>|</p>|</div>)\s*`)
	notice      = lazyRegexp(`^(?:PHP )?(?:Warning|Notice|Deprecated|Fatal error|Parse error|` +
		`Strict Standards):.* on line \d+`)
	opensElement = lazyRegexp(`(?i)^\s*(?:<!doctype|<html|<(script|style)\b|<!--)`)
	template     = lazyRegexp(`\{\{.*?\}\}|\{%.*?%\}|\$\{[^}]*\}|<%.*?%>|<\?(?:php|=).*|%[A-Z]+_[A-Z_]+%|` +
		`\[object Object\]`)
	entity      = lazyRegexp(`&(?:amp|quot|apos|lt|gt|nbsp|sol|ast|quest|equals|#\d+|#[xX][0-9a-fA-F]+);`)
	placeholder = lazyRegexp(`^(?::[A-Za-z_]\w+[*+?]?|` +
		`\{\*{0,2}[A-Za-z_][\w-]*[*?]?\}|` +
		`<(?:\w+:)?[A-Za-z_]\w*>|` +
		`\[{1,2}(?:\.\.\.\w+|\w*(?:[iI]d|[sS]lug|[nN]ame)|lang|locale|category|page|token|user|tag)\]{1,2}|` +
		`[{(\[]\*{1,2}[})\]])$`)
)

func escapedLineBreak(p *pass, line engine.Line) {
	if !strings.Contains(line.Text, `\n`) {
		return
	}
	if !breakThenMore().MatchString(line.Text) || !innerDirective().MatchString(line.Text) {
		return
	}
	if line.Kind == engine.Comment && strings.Count(line.Text, `\n`) < 2 {
		return // a comment may well speak of one
	}
	broken := escapedBreak().ReplaceAllLiteralString(strings.Trim(line.Text, `"'`), edit.Newline(p.File, line.Number))
	finding := p.report(line.Number, `This line has the characters \n where a line break was meant. `+
		`Crawlers read it as one line, so its directives do not work.`)
	finding.fixedBy("Put in real line breaks", edit.Line(line, broken))
}

func markupInLine(p *pass, line engine.Line) {
	span := directiveSpan(line)
	if !strings.Contains(line.Text[:span.End], "<") {
		return
	}
	found := tag().FindString(line.Text[:span.End])
	broken := breakingTag().ReplaceAllLiteralString(line.Text[:span.End], edit.Newline(p.File, line.Number))
	bare := strings.TrimSpace(tag().ReplaceAllLiteralString(broken, ""))
	if found == "" || !content.IsRobots(bare) || strings.Contains(line.Value(), "*"+found) && line.Kind.IsRule() {
		return
	}
	finding := p.report(line.Number,
		"The HTML %s becomes part of this line, so crawlers do not read the directive as it was meant.", quote(found))
	finding.fixedBy("Take the HTML out", edit.Span(line, span, bare))
}

func strayMarkup(p *pass) {
	for i := 0; i < len(p.lines); i++ {
		first := p.lines[i]
		if !isStray(first) {
			continue
		}
		run := p.lines[i : p.endOfStray(i)+1]
		i += len(run) - 1
		what := "HTML"
		last := p.lines[i].Number
		if slices.ContainsFunc(run, isNotice) {
			what = "an error notice"
		}
		extent := "this line"
		if last > first.Number {
			extent = fmt.Sprintf("lines %d to %d", first.Number, last)
		}
		finding := p.report(first.Number,
			"A program has put %s in the file. Google skips %s and obeys the rest, but other crawlers may not.",
			what, extent)
		finding.through = last
		finding.minor = what == "HTML"
	}
}

func isNotice(line engine.Line) bool {
	return notice().MatchString(tag().ReplaceAllLiteralString(line.Text, ""))
}

func isStray(line engine.Line) bool {
	text := strings.TrimSpace(line.Text)
	isMarkup := strings.HasPrefix(text, "<") && !strings.HasPrefix(text, "<%") && !strings.HasPrefix(text, "<?php")
	return isUnread(line) && (isMarkup || notice().MatchString(text))
}

func isUnread(line engine.Line) bool {
	return line.Kind == engine.Invalid || line.Kind == engine.OtherField
}

// endOfStray returns the index of the last line of a run of markup, with the text inside its elements.
func (p *pass) endOfStray(start int) int {
	end := start
	inElement := false
	for i := start; i < len(p.lines); i++ {
		line := p.lines[i]
		switch {
		case isStray(line):
			inElement = inElement || opensElement().MatchString(line.Text)
			end = i
		case !inElement || looksLikeADirective(line):
			return end
		case strings.Contains(line.Text, ">"):
			end = i
		}
	}
	return end
}

func templateText(p *pass, line engine.Line) {
	if line.Number == 1 && line.Text == "---" {
		p.frontMatter()
	}
	span := directiveSpan(line)
	text := line.Text[:span.End]
	if !strings.ContainsAny(text, "{%<[") || !strings.ContainsAny(text, "{<[_") {
		return
	}
	at := template().FindStringIndex(text)
	// After a *, it is there to block the links that a page's own template leaks.
	if at == nil || strings.HasSuffix(strings.TrimSuffix(text[:at[0]], "/"), "*") {
		return
	}
	effect := "Crawlers read it literally"
	if isUnread(line) {
		effect = "Google ignores this line"
	}
	finding := p.report(line.Number, "%s is template text that was never filled in. %s.",
		quote(text[at[0]:at[1]]), effect)
	if line.Kind.IsRule() {
		finding.probablyMeant(edit.Span(line, span, template().ReplaceAllLiteralString(text, "*")))
	}
}

func (p *pass) frontMatter() {
	for _, line := range p.lines[1:] {
		if line.Text == "---" {
			finding := p.report(1,
				"Lines 1 to %d are a template's front matter, so the file was published without being built.",
				line.Number)
			finding.through = line.Number
			return
		}
	}
}

func htmlEntity(p *pass, line engine.Line) {
	if !line.Kind.IsRule() && line.Kind != engine.Sitemap || !strings.Contains(line.Value(), "&") {
		return
	}
	span := line.ValueSpan
	if line.CommentSpan.Start == span.End { // the # of a numbered entity starts a comment
		span.End += strings.IndexAny(line.Text[span.End:]+" ", " \t")
	}
	value := line.Text[span.Start:span.End]
	found := entity().FindString(value)
	plain := strings.TrimSpace(entity().ReplaceAllStringFunc(value, html.UnescapeString))
	// A rule for the entity alone, or beside its plain twin, is aimed at badly escaped links.
	if found == "" || strings.Trim(value, "/*?") == found && strings.Contains(value, "*") || p.hasValue(plain) {
		return
	}
	finding := p.report(line.Number,
		"%s is the HTML code for %s. URLs have the character itself, so this line does not match them.",
		quote(found), quote(html.UnescapeString(found)))
	finding.fixedBy("Write "+quote(plain), edit.Span(line, span, plain))
	// So is, most likely, one that starts with the entity or has it twice over.
	finding.minor = strings.Contains(value, "*"+found) || strings.Contains(value, "&amp;amp;")
}

func (p *pass) hasValue(value string) bool {
	if p.values == nil {
		p.values = map[string]bool{}
		for _, line := range p.lines {
			p.values[line.Value()] = true
		}
	}
	return p.values[value]
}

func routerPlaceholder(p *pass, line engine.Line, value string) {
	if !strings.ContainsAny(value, ":{<[(") {
		return
	}
	segments := strings.Split(value, "/")
	found := ""
	for i, segment := range segments {
		stem := segment
		rest := ""
		if at := strings.LastIndexAny(segment, ".$"); at > 0 && !strings.HasSuffix(segment, "]") {
			stem = segment[:at]
			rest = segment[at:]
		}
		if placeholder().MatchString(stem) {
			found = cmp.Or(found, stem)
			segments[i] = "*" + rest
		}
	}
	if found == "" {
		return
	}
	meant := strings.Join(segments, "/")
	if meant == "/*" && strings.ContainsAny(found, "*.") {
		finding := p.report(line.Number,
			"Crawlers read %s literally, so this rule matches no real URL. The path for a whole site is /.",
			quote(found))
		finding.rewrite(line, "/")
		return
	}
	finding := p.report(line.Number,
		"%s looks like a placeholder, but crawlers read it literally. Use * to match any text.",
		quote(found))
	finding.probablyMeant(edit.Span(line, line.ValueSpan, meant)).rewriteUnlessWholeSite(line, meant)
	// With a star beside it and no other word, as in /:preview/*, it is more likely a real folder.
	finding.minor = coversHome(meant) && strings.HasPrefix(found, ":") && strings.Contains(value, "*")
}
