package rewrite

import (
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/content"
	"github.com/crawlwhy/crawlwhy/engine/edit"
)

// Narrowings returns the ways to make a pattern match whole names only, the likeliest first. Each has the patterns
// that take its place. For /app, the first is /app/, which no longer matches /apparel. Where there are several,
// the last keeps the most blocked.
func Narrowings(pattern string) (ways [][]string) {
	p := strings.TrimRight(pattern, "*")
	head, word := "", p
	if star := strings.LastIndexByte(p, '*'); star >= 0 {
		head, word = p[:star+1], p[star+1:]
	}
	if word == "" {
		return nil
	}
	last := word[len(word)-1]
	isBareWord := head != "" && isWordByte(word[0]) && !strings.ContainsAny(head, "?&")
	switch {
	case isBareWord && last == '=':
		return [][]string{{head + "?" + word, head + "&" + word}}
	case !isWordByte(last):
		return nil
	case strings.Contains(word, "="):
		return [][]string{{p + "$", p + "&"}}
	case strings.ContainsAny(p, "?&"):
		return [][]string{{p + "="}}
	case strings.Contains(word[strings.LastIndexByte(word, '/')+1:], "."):
		return [][]string{{p + "$", p + "?"}}
	case isBareWord:
		asParameter := []string{head + "?" + word + "=", head + "&" + word + "="}
		asName := []string{head + "/" + word + "/", head + "/" + word + "$"}
		return [][]string{asParameter, asName, slices.Concat(asName, asParameter)}
	}
	return [][]string{{p + "/"}, {p + "/", p + "$"}, {p + "/", p + "?"}, {p + "/", p + "$", p + "?"}}
}

func isWordByte(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9'
}

// IsAccidental reports whether a pattern that matches a path stops, or starts, in the middle of one of its names.
func IsAccidental(pattern, path string) bool {
	p := strings.TrimRight(pattern, "*")
	word := p[strings.LastIndexByte(p, '*')+1:]
	at := strings.Index(path, word)
	if word == "" || at < 0 {
		return false
	}
	continuesName := func(b byte) bool { return isWordByte(b) || b == '-' || b == '_' || b == '%' }
	end := at + len(word)
	runsOn := end < len(path) && isWordByte(word[len(word)-1]) && continuesName(path[end])
	return runsOn || at > 0 && isWordByte(word[0]) && continuesName(path[at-1])
}

// Copies returns the lines that have the same rule as one of a crawler's, in every group. It returns nothing if the
// rule is Cloudflare's, which would come back. A ban of the whole site is meant for its own group alone.
func Copies(m *engine.Matcher, rule engine.Rule) (lines []int) {
	file := m.File()
	managed := content.ManagedBlocks(file)
	isWholeSite := strings.Trim(rule.Pattern, "/*") == ""
	for at, group := range file.Groups() {
		isOwn := slices.Contains(m.Selection().Groups, at)
		for _, other := range group.Rules {
			switch {
			case other.Implied || other.Pattern != rule.Pattern || other.Allow != rule.Allow:
			case managed.Has(other.Line) && isOwn:
				return nil
			case !managed.Has(other.Line) && (isOwn || !isWholeSite):
				lines = append(lines, other.Line)
			}
		}
	}
	return lines
}

// Replace gives some rules other patterns, or removes them if there are none. Their comments stay.
// The lines must be in order.
func Replace(file *engine.File, lines []int, patterns []string) string {
	if len(patterns) == 0 {
		return edit.Apply(file.Text(), RemoveRules(file, lines)...)
	}
	var edits []edit.Edit
	for _, n := range lines {
		line := file.Line(n)
		edits = append(edits, edit.Span(line, line.ValueSpan, engine.Readable(patterns[0])))
		var more []string
		for _, pattern := range patterns[1:] {
			more = append(more, line.Kind.Field()+": "+engine.Readable(pattern))
		}
		if len(more) > 0 {
			edits = append(edits, edit.InsertAfter(file, n, more...))
		}
	}
	return edit.Apply(file.Text(), edits...)
}
