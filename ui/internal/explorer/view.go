package explorer

import (
	"slices"

	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

func (a *app) View() string { return text.Paint(a.theme, a.frame()) }

// frame draws the whole screen, each row exactly as wide as it.
func (a *app) frame() []text.Row {
	width, height := a.screen.width, a.screen.height
	if a.screen.zones = a.screen.zones[:0]; width <= 0 || height <= 0 {
		return nil
	}
	rows := []text.Row{a.header(), a.questionBar(), a.verdictBar()}
	if height <= barRows {
		rows = rows[barRows-height:]
	} else {
		rows = append(rows, a.panes()...)
		rows = append(rows[:min(len(rows), height-1)], a.footer())
	}
	if a.dialog != nil {
		a.dialog.draw(a, rows)
	}
	for i, row := range rows {
		rows[i] = row.Fit(width)
	}
	return rows
}

func (a *app) panes() []text.Row {
	l := a.layout()
	file, side := a.fileBox(l.file), a.sideBox(l.side)
	if l.stacked {
		above, below := file.draw(l.file), side.draw(l.side)
		below[0] = edge("├", "┤", side.title, side.corner, l.side.width, side.border())
		return append(above[:len(above)-1], below...)
	}
	rows := file.draw(l.file)
	for i, right := range side.draw(l.side) {
		rows[i] = append(rows[i], right...)
	}
	return rows
}

func (a *app) footer() text.Row {
	row := a.notice
	if row == nil {
		row = a.hints(a.screen.width - 2)
	}
	return a.bar(row)
}

// bar sets a row on the strip that runs along the top and the bottom.
func (a *app) bar(row text.Row) text.Row {
	return append(text.Row{text.Gap(1)}, row...).Fit(a.screen.width).On(themes.Bar)
}

// A box is a pane or a dialog with its border.
type box struct {
	title, corner, foot text.Row // on the top left, the top right and the bottom right
	body                []text.Row
	focused             bool
}

func (b box) border() themes.Role {
	if b.focused {
		return themes.Accent
	}
	return themes.Border
}

// draw puts the border around an inside of the given size.
func (b box) draw(inside rect) []text.Row {
	wall := text.Row{text.In(b.border(), "│")}
	rows := append(make([]text.Row, 0, inside.height+2), edge("╭", "╮", b.title, b.corner, inside.width, b.border()))
	for i := range inside.height {
		var row text.Row
		if i < len(b.body) {
			row = b.body[i].Clip(inside.width)
		}
		rows = append(rows, slices.Concat(wall, row, text.Row{text.Gap(inside.width - row.Width())}, wall))
	}
	return append(rows, edge("╰", "╯", nil, b.foot, inside.width, b.border()))
}

func edge(start, end string, left, right text.Row, width int, role themes.Role) text.Row {
	if left = left.Clip(width); left.Width()+right.Width()+1 > width {
		right = nil
	}
	line, tail := text.Repeat(role, "─", width-left.Width()-right.Width()), end
	if len(right) > 0 {
		line, tail = text.Repeat(role, "─", line.Width()-1), "─"+end
	}
	return slices.Concat(text.Row{text.In(role, start)}, left, text.Row{line}, right, text.Row{text.In(role, tail)})
}

// label is a title that shows the focus without relying on colour.
func label(name string, focused bool) text.Span {
	if focused {
		return text.In(themes.NeutralBadge, " "+name+" ")
	}
	return text.In(themes.Strong, " "+name+" ")
}

// inset moves rows one cell in from the border.
func inset(rows []text.Row) []text.Row {
	moved := make([]text.Row, len(rows))
	for i, row := range rows {
		moved[i] = append(text.Row{text.Gap(1)}, row...)
	}
	return moved
}
