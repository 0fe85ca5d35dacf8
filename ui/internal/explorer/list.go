package explorer

import (
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// A list is rows to pick from. Only those in view are ever built.
type list struct {
	count   int
	row     func(i, width int) text.Row
	heading func(i int) bool     // optional: rows that the cursor skips
	detail  func(i int) text.Doc // optional: shown under the list
	visit   func(i int)          // optional: the cursor arrived
	choose  func(i int)          // optional: Enter
}

// An entry is one row of a list that is small enough to build whole.
type entry struct {
	row           func(width int) text.Row
	heading       bool
	url           string // that it stands for, if any
	detail        func() text.Doc
	visit, choose func()
}

func headingEntry(title string) entry {
	return entry{heading: true, row: func(int) text.Row { return text.Row{text.In(themes.Heading, title)} }}
}

func listOf(entries []entry) list {
	return listFrom(len(entries), func(i int) entry { return entries[i] })
}

func listFrom(count int, at func(i int) entry) list {
	call := func(f func()) {
		if f != nil {
			f()
		}
	}
	return list{
		count:   count,
		row:     func(i, width int) text.Row { return at(i).row(width) },
		heading: func(i int) bool { return at(i).heading },
		visit:   func(i int) { call(at(i).visit) },
		choose:  func(i int) { call(at(i).choose) },
		detail: func(i int) text.Doc {
			if at(i).detail == nil {
				return nil
			}
			return at(i).detail()
		},
	}
}

func (l list) isHeading(i int) bool { return l.heading != nil && l.heading(i) }

// A viewport is a place in a list, or in text that scrolls.
type viewport struct{ cursor, top int }

// move goes by some rows, and on past headings.
func (v *viewport) move(l list, by int) {
	step := 1
	if by < 0 {
		step = -1
	}
	from := clamp(v.cursor+by, 0, l.count-1)
	for _, step := range []int{step, -step} {
		for at := from; at >= 0 && at < l.count; at += step {
			if !l.isHeading(at) {
				v.cursor = at
				return
			}
		}
	}
	v.cursor = from
}

func (v *viewport) draw(l list, width, height int, focused bool) (rows []text.Row) {
	v.move(l, 0)
	first := v.cursor
	if first > 0 && l.isHeading(first-1) && height > 1 {
		first--
	}
	v.top = clamp(clamp(v.top, v.cursor-height+1, first), 0, l.count-height)
	for i := v.top; i < l.count && i < v.top+height; i++ {
		switch row := l.row(i, width-3); {
		case l.isHeading(i):
			rows = append(rows, append(text.Row{text.Gap(1)}, row...))
		case i == v.cursor && focused:
			rows = append(rows, append(text.Row{text.In(themes.Key, "❯ ")}, row...).Fit(width).On(themes.Selected))
		case i == v.cursor:
			rows = append(rows, append(text.Row{text.Dim("› ")}, row...))
		default:
			rows = append(rows, append(text.Row{text.Gap(2)}, row...))
		}
	}
	return rows
}

// scroll returns the part of rows that is in view, and a sign of the rest.
func (v *viewport) scroll(rows []text.Row, height int) (visible []text.Row, more text.Row) {
	v.top = clamp(v.top, 0, len(rows)-height)
	if v.top+height < len(rows) {
		more = text.Row{text.Dim(" ↓ more ")}
	} else if v.top > 0 {
		more = text.Row{text.Dim(" ↑ more ")}
	}
	return rows[v.top:clamp(v.top+height, v.top, len(rows))], more
}

// position tells that a list goes on beyond the rows in view.
func (v *viewport) position(l list, shown int) text.Row {
	if below := l.count - v.top - shown; below > 0 {
		return text.Row{text.Dim(" ↓ " + words.Number(below) + " more ")}
	}
	return nil
}
