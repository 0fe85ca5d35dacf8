// Package whatif works out the edits that people try: on one line, for one URL,
// or for whole crawlers. Each function returns the new text and changes nothing.
package whatif

import (
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/edit"
)

// ToggleComment comments line n out, or back in. It leaves a blank line alone.
func ToggleComment(file *engine.File, n int) string {
	line := file.Line(n)
	switch line.Kind {
	case engine.Blank:
		return file.Text()
	case engine.Comment:
		mark := engine.Span{Start: line.CommentSpan.Start, End: line.CommentSpan.Start + 1}
		if strings.HasPrefix(line.Text[mark.End:], " ") {
			mark.End++
		}
		return edit.Apply(file.Text(), edit.Span(line, mark, ""))
	}
	return edit.Apply(file.Text(), edit.CommentOut(line))
}

// Flip turns an Allow into a Disallow or back. It leaves other lines alone.
func Flip(file *engine.File, n int) string {
	line := file.Line(n)
	if !line.Kind.IsRule() {
		return file.Text()
	}
	field := fieldFor(line.Kind == engine.Disallow)
	switch line.Field() {
	case strings.ToLower(line.Field()):
		field = strings.ToLower(field)
	case strings.ToUpper(line.Field()):
		field = strings.ToUpper(field)
	}
	return edit.Apply(file.Text(), edit.Span(line, line.FieldSpan, field))
}

func fieldFor(allow bool) string {
	if allow {
		return engine.Allow.Field()
	}
	return engine.Disallow.Field()
}

// Duplicate repeats line n below itself.
func Duplicate(file *engine.File, n int) string {
	return edit.Apply(file.Text(), edit.InsertAfter(file, n, file.Line(n).Text))
}

// Delete removes line n.
func Delete(file *engine.File, n int) string {
	return edit.Apply(file.Text(), edit.Delete(file.Line(n)))
}

// Swap exchanges two lines. Their line ends stay where they are.
func Swap(file *engine.File, m, n int) string {
	a, b := file.Line(m), file.Line(n)
	return edit.Apply(file.Text(), edit.Line(a, b.Text), edit.Line(b, a.Text))
}
