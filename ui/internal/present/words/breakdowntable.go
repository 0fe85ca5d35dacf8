package words

import (
	"slices"

	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
)

// Columns sets out the figures of a breakdown.
type Columns struct {
	Survey   *audit.Survey
	Statuses bool // it has a column for the statuses of the logs
	SortedBy int  // the measure that the bars show, counted from 1; 0 for the number of URLs
	Largest  int  // the figure that fills the bar
	Width    int
}

const (
	barWidth    = 8
	minBarWidth = 4
	minKeyWidth = 28
	// The status column gives way before a key gets narrower than this.
	leastKeyWidth = 18
)

// figure dims a zero, and shortens what would not fit its column.
func figure(role themes.Role, n int, column text.Column) text.Span {
	digits := Number(n)
	if len(digits) >= column.Width {
		digits = Compact(n)
	}
	return text.In(either(n == 0, themes.Dim, role), digits)
}

// A tally is a column, and the figure that goes in it.
type tally struct {
	text.Column
	role  themes.Role
	value int
}

func newTally(heading string, role themes.Role, value int) tally {
	width := max(8, text.Width(text.Safe(heading))+2)
	return tally{text.Right(heading).Sized(width), role, value}
}

func measureTally(measure audit.Measure, weight float64) tally {
	return newTally(shorten(measure.Unit, 9), themes.Text, rounded(weight))
}

func (t tally) appendTo(line text.Row) text.Row {
	return t.Append(line, figure(t.role, t.value, t.Column))
}

func (c Columns) tallies(count audit.Count) []tally {
	all := []tally{
		newTally("URLs", themes.Text, int(count.URLs)),
		newTally("blocked", themes.Blocked, int(count.Blocked)),
	}
	for n, measure := range c.Survey.Measures {
		all = append(all, measureTally(measure, count.Weights[n]))
	}
	if c.Survey.HasImportant() {
		all = append(all, newTally("important", themes.Allowed, int(count.Important)))
	}
	return all
}

// ShowsStatuses reports whether a breakdown has a status column. One by status has no need of it.
func ShowsStatuses(j *audit.Judgement, by audit.By) bool {
	return j.HasStatuses() && by != audit.ByStatus
}

var statusColumn = text.Right("status").Sized(10)

// statusCell names the commonest kind of wasted request, with its share, as in "4xx 12%".
func statusCell(a audit.StatusCounts) text.Span {
	share := func(count int64) string { return " " + percent(int(count), int(a.Requests)) }
	switch most := max(a.Redirects, a.ClientErrors, a.ServerErrors); {
	case a.Requests == 0:
		return text.Dim("")
	case most == 0:
		return text.Dim("OK")
	case most == a.ServerErrors:
		return text.In(themes.Blocked, "5xx"+share(most))
	case most == a.ClientErrors:
		return text.In(themes.Blocked, "4xx"+share(most))
	default:
		return text.In(themes.Warning, "3xx"+share(most))
	}
}

// layOut sets the bar beside the column that it shows. It is never left out.
func (c Columns) layOut(key text.Row, cells []text.Row, bar func(width int) text.Row) text.Row {
	room := c.Width
	for _, cell := range cells {
		room -= cell.Width()
	}
	if c.Statuses && room < leastKeyWidth+minBarWidth+2 {
		cells = cells[:len(cells)-1]
		room += statusColumn.Width
	}
	width := max(minBarWidth, min(barWidth, room-minKeyWidth-1))
	at := either(c.SortedBy == 0, 0, c.SortedBy+1) // the measures follow URLs and blocked
	cells[at] = slices.Concat(cells[at], text.Row{text.Gap(1)}, bar(width).Fit(width))
	return text.Spread(key, slices.Concat(cells...), c.Width)
}

// BarFigure is what a group's bar shows.
func (c Columns) BarFigure(count audit.Count) int {
	if c.SortedBy == 0 {
		return int(count.URLs)
	}
	return max(0, rounded(count.Weights[c.SortedBy-1]))
}

// Needs is the width at which a key of some width, and the whole bar, fit.
func (c Columns) Needs(keyWidth int) int {
	width := max(keyWidth, minKeyWidth) + barWidth + 2
	for _, t := range c.tallies(audit.Count{}) {
		width += t.Width
	}
	if c.Statuses {
		width += statusColumn.Width
	}
	return width
}

// Header names the columns.
func (c Columns) Header() text.Row {
	var cells []text.Row
	for _, t := range c.tallies(audit.Count{}) {
		cells = append(cells, text.Header(t.Column))
	}
	if c.Statuses {
		cells = append(cells, text.Header(statusColumn))
	}
	return c.layOut(nil, cells, func(int) text.Row { return nil })
}

// An Emphasis says whether a group's bar stands out.
type Emphasis uint8

// A Candidate is a group that may be worth blocking.
const (
	Ordinary Emphasis = iota
	Candidate
)

// GroupRow is a key with its figures.
func (c Columns) GroupRow(key text.Row, count audit.Count, emphasis Emphasis) text.Row {
	tallies := c.tallies(count)
	cells := make([]text.Row, 0, len(tallies)+1)
	for _, t := range tallies {
		cells = append(cells, t.appendTo(nil))
	}
	if c.Statuses {
		cells = append(cells, statusColumn.Append(nil, statusCell(count.Statuses)))
	}
	return c.layOut(key, cells, func(width int) text.Row {
		share := func(n int) int { return min(width, (n*width+c.Largest-1)/max(1, c.Largest)) }
		length := share(c.BarFigure(count))
		blocked := length - share(int(count.URLs-count.Blocked))
		if c.SortedBy != 0 { // it is not known how a mixed group's clicks divide
			blocked = either(count.URLs > 0 && count.Blocked == count.URLs, length, 0)
		}
		role := either(emphasis == Candidate, themes.Warning, themes.Accent)
		open := text.Repeat(role, "▇", length-blocked)
		return text.Row{open, text.Repeat(themes.Blocked, "▇", blocked)}
	})
}
