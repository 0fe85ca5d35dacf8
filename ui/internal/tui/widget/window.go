package widget

import (
	"strings"

	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
)

// A Window is the columns of a line that are in view.
type Window struct {
	Left, Width int
	Cursor      int // a byte offset, or NoCursor
}

// NoCursor is the Cursor of a window that shows none.
const NoCursor = -1

// Reveal scrolls as little as it takes to bring a cell into view.
func (w *Window) Reveal(c Cell) {
	margin := min(4, w.Width/4)
	w.Left = max(0, Clamp(w.Left, c.Column+c.width+margin-w.Width, c.Column-margin))
}

// Draw clips raw text to the window before styling it. It calls look with rising offsets.
func (w Window) Draw(raw string, look func(offset int) (themes.Role, themes.Surface)) text.Row {
	const usualSpans = 4 // a field, its colon, a space and a value
	runs := runs{row: make(text.Row, 0, usualSpans), open: make([]byte, 0, 64)}
	end := 0
	for c := range cells(raw) {
		end = c.Column + c.width
		if end <= w.Left {
			continue
		}
		role, surface := look(c.Offset)
		switch {
		case c.Column < w.Left || c.Column == w.Left && w.Left > 0 && c.Offset != w.Cursor:
			role = themes.Dim
			c.shown = "…" + strings.Repeat(" ", end-w.Left-1)
		case c.Offset <= w.Cursor && w.Cursor < c.Offset+c.Size:
			role = themes.Cursor
		case c.standIn:
			role = themes.Placeholder
		}
		runs.add(role, surface, c.shown)
		if end > w.Left+w.Width {
			break
		}
	}
	runs.flush()
	if w.Cursor >= len(raw) && end >= w.Left && end < w.Left+w.Width {
		runs.row = append(runs.row, text.In(themes.Cursor, " "))
	}
	return runs.row.Clip(w.Width)
}

// runs joins cells that look alike into spans.
type runs struct {
	row     text.Row
	open    []byte
	role    themes.Role
	surface themes.Surface
}

func (r *runs) add(role themes.Role, surface themes.Surface, shown string) {
	if role != r.role || surface != r.surface {
		r.flush()
		r.role = role
		r.surface = surface
	}
	r.open = append(r.open, shown...)
}

func (r *runs) flush() {
	if len(r.open) > 0 {
		span := text.In(r.role, string(r.open))
		span.Surface = r.surface
		r.row = append(r.row, span)
		r.open = r.open[:0]
	}
}
