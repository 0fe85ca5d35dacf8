package explorer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// A standing is a line's part in the current answer, as the file pane marks it.
type standing struct {
	marker, bracket text.Span
	remark          text.Row
	surface         themes.Surface
	dim             bool
}

func (a *app) standingOf(line engine.Line) standing {
	file, e := a.session.File(), a.markedAnswer()
	s := standing{marker: text.Gap(1), bracket: text.Gap(1), dim: file.Access() != engine.Served}
	if e == nil || a.isUTF16() {
		s.dim = e != nil
		return s
	}
	group, grouped := file.GroupAt(line.Number)
	if grouped {
		_, selected := slices.BinarySearch(e.Selection.Groups, group)
		s.bracket, s.dim = bracket(file.Groups()[group], line.Number, selected), !selected
	}
	switch {
	case line.Number == file.Cut():
		s.remark, s.dim = text.Row{text.In(themes.Warning, "✂ 500 KiB cut")}, s.dim || line.Has(engine.PastCut)
	case line.Has(engine.PastCut):
		s.remark, s.dim = text.Row{text.Dim("past the cut")}, true
	case line.Kind == engine.OtherField:
		s.remark = text.Row{text.Dim("not a rule")}
	case line.Kind == engine.Invalid, line.Kind.IsRule() && !grouped:
		s.remark, s.dim = text.Row{text.Dim("ignored")}, true
	}
	s.markAnswer(e, line.Number)
	return s
}

func (s *standing) markAnswer(e *engine.Explanation, line int) {
	if _, selected := slices.BinarySearch(e.Selection.Lines, line); selected {
		s.remark = text.Row{text.In(themes.Accent, "◀ selected")}
	} else if e.Joined != nil && e.Joined.Lower == line {
		s.remark = text.Row{text.In(themes.Warning, "◀ same group")}
	}
	for _, miss := range e.NearMisses {
		if miss.Line == line && miss.Why != engine.MissOtherGroup {
			s.marker, s.remark = text.In(themes.Warning, "≈"), text.Row{text.In(themes.Warning, "nearly")}
		}
	}
	for i := range e.Matches {
		if match := &e.Matches[i]; match.Line == line {
			length := strconv.Itoa(len(match.Pattern))
			s.marker, s.remark = text.In(themes.Strong, "·"), text.Row{text.Dim(length)}
			if role := words.Word(e.Allowed).Role; match.Outcome == engine.Won {
				s.marker, s.remark, s.surface = text.In(role, "▶"), text.Row{text.In(role, "wins "+length)}, verdictSurface(e.Allowed)
			}
			return
		}
	}
}

// bracket draws a group's true extent, heavy if the group is selected.
func bracket(group engine.Group, line int, selected bool) text.Span {
	shapes, role := [...]string{"┌", "│", "└", "╶"}, themes.Border
	if selected {
		shapes, role = [...]string{"┏", "┃", "┗", "╺"}, themes.Accent
	}
	switch {
	case group.First == group.Last:
		return text.In(role, shapes[3])
	case line == group.First:
		return text.In(role, shapes[0])
	case line == group.Last:
		return text.In(role, shapes[2])
	}
	return text.In(role, shapes[1])
}

func (a *app) numberWidth() int { return max(2, len(strconv.Itoa(a.shownFile().LineCount()))) }

func (a *app) gutterWidth() int {
	return a.gutter(engine.Line{}, standing{marker: text.Gap(1), bracket: text.Gap(1)}, false).Width()
}

func (a *app) gutter(line engine.Line, s standing, atCursor bool) text.Row {
	number := text.Dim(strconv.Itoa(line.Number))
	if atCursor {
		number.Role = themes.NeutralBadge
	}
	problem := text.Gap(1)
	if found := a.problemsOn(line.Number); len(found) > 0 && !a.hidden() {
		problem = words.SeverityMark(found[0].Severity)
	}
	return text.Row{problem, a.countMark(line, s), s.marker, text.Gap(1 + a.numberWidth() - number.Width()), number, a.changeMark(line.Number), s.bracket, text.Gap(1)}
}

func (a *app) changeMark(line int) text.Span {
	changes, _ := a.changes()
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

// countMark shows how many of the loaded URLs a rule decides.
func (a *app) countMark(line engine.Line, s standing) text.Span {
	const width = 5
	j := a.listing.judgement
	switch {
	case a.listing.list == nil || a.hidden():
		return text.Span{}
	case j == nil || s.dim || !line.Kind.IsRule() || j.Matcher.Agent().Name != a.session.Agent().Name || j.Matcher.File().Line(line.Number).Text != line.Text:
		return text.Gap(width)
	}
	count, role := words.Compact(j.ByLine[line.Number].URLs), themes.Accent
	if count == "0" {
		role = themes.Warning
	}
	return text.In(role, strings.Repeat(" ", width-1-len(count))+count+" ")
}
