package editor

import (
	"strconv"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/lint"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/words"
	"github.com/crawlwhy/crawlwhy/ui/internal/tui/workspace"
)

const (
	countWidth = 5
	marksWidth = 6 // of all in the gutter but the count and the number
)

func (e *Editor) gutterWidth() int {
	width := words.NumberWidth(e.file) + marksWidth
	if len(e.host.Snapshot().Lists) > 0 {
		width += countWidth
	}
	return width
}

func (e *Editor) gutter(now *workspace.Snapshot, line engine.Line, marks lineMarks) text.Row {
	number := text.Dim(strconv.Itoa(line.Number))
	if marks.atCursor {
		number.Role = themes.NeutralBadge
	}
	problem := text.Gap(1)
	if found := now.ProblemsOn(line.Number); len(found) > 0 && found[0].Severity != lint.Info {
		problem = words.SeverityMark(found[0].Severity)
	}
	padding := text.Gap(1 + words.NumberWidth(e.file) - number.Width())
	change := changeMark(now.Changes, line.Number)
	count := countMark(now, line, marks)
	return text.Row{problem, count, marks.marker, padding, number, change, marks.bracket, text.Gap(1)}
}

func changeMark(changes *model.Changes, line int) text.Span {
	switch hunk, changed := changes.HunkAt(line); {
	case !changed:
		return text.Gap(1)
	case hunk.NewStart == hunk.NewEnd:
		return text.In(themes.Key, "‾")
	case line-hunk.NewStart < hunk.OldEnd-hunk.OldStart:
		return text.In(themes.Key, "~")
	}
	return text.In(themes.Key, "+")
}

// countMark shows how many of the loaded URLs a rule decides, under a heading at the top of its group.
func countMark(now *workspace.Snapshot, line engine.Line, marks lineMarks) text.Span {
	j := now.Judgement
	switch {
	case len(now.Lists) == 0:
		return text.Span{}
	case j != nil && marks.headsCounts:
		return text.Dim("URLs ")
	case j == nil || marks.dim || !line.Kind.IsRule():
		return text.Gap(countWidth)
	case j.Matcher.Agent().Name != now.Agent().Name || j.Matcher.File().Line(line.Number).Text != line.Text:
		return text.Gap(countWidth)
	}
	count := j.CountDecidedBy(line.Number)
	role := themes.Accent
	if count == 0 {
		role = themes.Dim
	}
	figure := words.Compact(count)
	return text.In(role, strings.Repeat(" ", max(0, countWidth-1-len(figure)))+figure+" ")
}
