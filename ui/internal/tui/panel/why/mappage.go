package why

import (
	"slices"
	"strconv"

	"github.com/crawlwhy/crawlwhy/model/overview"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/words"
	"github.com/crawlwhy/crawlwhy/ui/internal/tui/widget"
	"github.com/crawlwhy/crawlwhy/ui/internal/tui/workspace"
)

const (
	minLabelWidth   = 21
	maxLabelWidth   = 56
	minCellWidth    = 12 // which holds "✗ line 12 !" and a bracket
	maxHeadingWidth = 18
	usageWidth      = 7
)

// A grid is how the map is set out in some width.
type grid struct {
	words.Map
	label   int
	usage   []text.Column
	columns []int // those in view; the first is always the chosen crawler's
	widths  []int // of those, with the gap before each
	hidden  int
}

func (p *panel) mapPage(now *workspace.Snapshot, head text.Doc, width int) widget.Page {
	a := &p.atlas
	if p.CursorLine() == 0 && !p.SideHasFocus() {
		head = append(head, p.welcome()...)
	}
	if !p.showsMap() {
		return widget.Page{Doc: head}
	}
	head = append(head, text.Paragraphs(a.shown.Incomplete(), a.describeFilter())...)
	g := a.gridFor(width - 1) // the cursor takes a cell
	isFresh := a.isFresh(now)
	at := func(i int) widget.Entry {
		line := a.lines[i]
		if !isFresh { // a stale verdict must not look like a true one
			return widget.Entry{Row: func(int) text.Row { return p.mapRow(g, i).As(themes.Dim) }}
		}
		return widget.Entry{
			Row:    func(int) text.Row { return p.mapRow(g, i) },
			Detail: func() text.Doc { return a.shown.Detail(line, a.column, a.overlapsOf(line)) },
			Choose: func() { p.choose(line) },
		}
	}
	title := words.MapTitle
	if !isFresh {
		title = "Updating…"
	}
	return widget.Page{
		Doc:     head,
		List:    widget.List{Count: len(a.lines), At: at},
		Columns: func(int) []text.Row { return []text.Row{g.header(title)} },
		Legend:  g.legend(a.lines),
	}
}

func (a *atlas) describeFilter() text.Row {
	if a.view.Filter == "" {
		return nil
	}
	count := words.Number(len(a.lines)) + " of " + words.Count(len(a.shown.Rows), "row")
	return text.Row{text.In(themes.Accent, "Showing "+count+", with “"+a.view.Filter+"”.")}
}

// gridFor gives the labels what the columns in view can spare.
func (a *atlas) gridFor(width int) grid {
	g := grid{Map: a.shown}
	for _, column := range g.UsageColumns() {
		g.usage = append(g.usage, column.Sized(max(usageWidth, text.Width(column.Heading)+1)))
		width -= g.usage[len(g.usage)-1].Width
	}
	widest := a.widestLabel()
	// The further columns slide along, so that the selected one is in view.
	for first := min(1, a.column); ; first++ {
		g.fill(max(1, first), width-minLabelWidth)
		if slices.Contains(g.columns, a.column) || first >= a.column {
			break
		}
	}
	// The few crawlers that ignore * matter less than whole labels.
	last := len(g.columns) - 1
	if last > 0 && g.columns[last] != a.column && g.Columns[g.columns[last]].IgnoresStar() && g.spare(width) < widest {
		g.columns = g.columns[:last]
		g.widths = g.widths[:last]
		g.hidden++
	}
	g.label = max(1, min(g.spare(width), max(minLabelWidth, widest)))
	return g
}

// spare is what the columns leave of a width.
func (g grid) spare(width int) int {
	for _, used := range g.widths {
		width -= used
	}
	return width - g.more().Width()
}

// fill takes the first column, and as many from some other on as there is room for.
func (g *grid) fill(from, room int) {
	g.columns = []int{0}
	g.widths = []int{g.widthOf(0)}
	room -= g.widths[0]
	for column := from; column < len(g.Columns); column++ {
		g.hidden = len(g.Columns) - len(g.columns) - 1
		needs := g.widthOf(column)
		if needs+g.more().Width() > room {
			break
		}
		room -= needs
		g.columns = append(g.columns, column)
		g.widths = append(g.widths, needs)
	}
	g.hidden = len(g.Columns) - len(g.columns)
}

func (g grid) widthOf(column int) int {
	digits := len(strconv.Itoa(g.File.LineCount()))
	return 2 + max(minCellWidth+max(0, digits-2), text.Width(text.Safe(g.Heading(column, maxHeadingWidth))))
}

// more tells that there are columns out of view.
func (g grid) more() text.Row {
	if g.hidden == 0 {
		return nil
	}
	return text.Row{text.Dim(" ▸")}
}

func (g grid) legend(lines []overview.Line) []text.Row {
	legend := g.Legend(lines, g.columns)
	if g.hidden > 0 {
		legend = append(legend, text.Row{text.Dim("▸ " + words.Count(g.hidden, "more column"))})
	}
	return legend
}

// widestLabel looks only at the first lines, since a filter may show thousands.
func (a *atlas) widestLabel() (widest int) {
	for _, line := range a.lines[:min(len(a.lines), 60)] {
		widest = max(widest, labelOf(a.shown, line, maxLabelWidth).Width())
	}
	return widest
}

// labelOf keeps the end of a pattern that is below another, since that is where the two differ.
func labelOf(m words.Map, line overview.Line, width int) text.Row {
	var fold text.Row
	switch {
	case line.Below > 0 && !line.IsOpen:
		fold = text.Row{text.In(themes.Accent, " ▸ "+words.Number(line.Below))}
	case line.IsFolder:
		fold = text.Row{text.Dim(" ▾")}
	}
	indent := min(2*line.Depth, width/3)
	line.Pattern = endsOf(line.Pattern)
	label := m.Label(line)
	room := max(1, width-indent-fold.Width())
	if line.Depth > 0 {
		label = label.ClipStart(room)
	}
	return slices.Concat(text.Row{text.Gap(indent)}, label.Clip(room), fold)
}

// endsOf spares a frame the middle of a huge pattern, which no label has room for. A star stands in for it, so that the
// label does not call the rest one piece of text.
func endsOf(pattern string) string {
	const kept = 1024
	if len(pattern) <= 2*kept {
		return pattern
	}
	return pattern[:kept] + "*" + pattern[len(pattern)-kept:]
}

func (g grid) header(title string) text.Row {
	row := text.Row{text.In(themes.Heading, title)}.Fit(g.label)
	for _, column := range g.usage {
		row = column.Append(row, text.Dim(column.Heading))
	}
	for n, column := range g.columns {
		heading := text.In(themes.Strong, g.Heading(column, maxHeadingWidth))
		row = text.Left("").Sized(g.widths[n]).Append(row, heading)
	}
	return append(row, g.more()...)
}

func (p *panel) mapRow(g grid, at int) text.Row {
	a := &p.atlas
	line := a.lines[at]
	row := labelOf(g.Map, line, g.label).Fit(g.label)
	for n, usage := range g.UsageCells(line) {
		row = g.usage[n].Append(row, usage...)
	}
	for n, column := range g.columns {
		lead, cell := text.Gap(2), g.Cell(line, column)
		if p.SideHasFocus() && at == a.place.Cursor && column == a.column && cell != nil {
			lead = text.In(themes.Key, " [")
			cell = append(cell, text.In(themes.Key, "]"))
		}
		row = append(append(row, lead), cell.Fit(g.widths[n]-2).OnClick(func() { p.click(at, column) })...)
	}
	return row
}
