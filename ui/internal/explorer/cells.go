package explorer

import (
	"iter"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

const tabStop = 4

// No character below U+0300, which starts with this byte, joins the one before it.
const firstCombiningLead = 0xCC

// A cell is what a person takes for one character of raw text: the cursor
// steps over it and Backspace deletes it whole.
type cell struct {
	offset, size  int // in bytes
	column, width int
	shown         string
	standIn       bool // shown is a placeholder
}

func cells(raw string) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for c := (cell{}); c.offset < len(raw); c.offset, c.column = c.offset+c.size, c.column+c.width {
			rest := raw[c.offset:]
			c.size, c.width, c.shown, c.standIn = 1, 1, rest[:1], false
			if rest[0] == '\t' {
				c.width = tabStop - c.column%tabStop
				c.shown = "    "[:c.width]
			} else if !text.IsPlain(c.shown) || len(rest) > 1 && rest[1] >= firstCombiningLead {
				c.measure(rest)
			}
			if !yield(c) {
				return
			}
		}
	}
}

func (c *cell) measure(rest string) {
	if c.shown, c.size = text.Placeholder(rest); c.shown != "" {
		c.width, c.standIn = text.Width(c.shown), true
		return
	}
	cluster := rest[:c.size]
	if len(rest) > c.size && rest[c.size] >= firstCombiningLead {
		cluster, _, _, _ = uniseg.FirstGraphemeClusterInString(rest[:min(len(rest), 256)], -1)
	}
	for c.size < len(cluster) {
		hidden, size := text.Placeholder(rest[c.size:])
		if hidden != "" {
			break
		}
		c.size += size
	}
	c.shown = rest[:c.size]
	if c.width = text.Width(c.shown); c.width == 0 { // a mark with nothing to sit on
		c.shown, c.width = "◌"+c.shown, 1
	}
}

// cellAt returns the cell that holds a byte, or an empty one after the last.
func cellAt(raw string, offset int) cell {
	return findCell(raw, offset, func(c cell) bool { return c.offset+c.size > offset })
}

// cellUnder is cellAt for a column.
func cellUnder(raw string, column int) cell {
	return findCell(raw, column, func(c cell) bool { return c.column+c.width > column })
}

func findCell(raw string, near int, reached func(cell) bool) cell {
	// In plain text bytes are columns, so a huge line need not be walked.
	if near = clamp(near, 0, len(raw)); text.IsPlain(raw[:min(near+2, len(raw))]) {
		return cell{offset: near, size: min(1, len(raw)-near), column: near, width: 1}
	}
	end := cell{offset: len(raw), width: 1}
	for c := range cells(raw) {
		if reached(c) {
			return c
		}
		end.column = c.column + c.width
	}
	return end
}

// A window is the columns of a line that are in view.
type window struct {
	left, width int
	cursor      int // a byte offset, or noCursor
}

const noCursor = -1

// reveal scrolls as little as it takes to bring a cell into view.
func (w *window) reveal(c cell) {
	margin := min(4, w.width/4)
	w.left = max(0, clamp(w.left, c.column+c.width+margin-w.width, c.column-margin))
}

// draw clips raw text to the window before styling it. It calls look with rising offsets.
func (w window) draw(raw string, look func(offset int) (themes.Role, themes.Surface)) text.Row {
	var row text.Row
	var run strings.Builder
	var role themes.Role
	var surface themes.Surface
	flush := func() {
		if run.Len() > 0 {
			span := text.In(role, run.String())
			span.Surface = surface
			row = append(row, span)
			run.Reset()
		}
	}
	end := 0
	for c := range cells(raw) {
		if end = c.column + c.width; end <= w.left {
			continue
		}
		nextRole, nextSurface := look(c.offset)
		switch {
		case c.column < w.left || c.column == w.left && w.left > 0 && c.offset != w.cursor:
			nextRole, c.shown = themes.Dim, "…"+strings.Repeat(" ", end-w.left-1)
		case c.offset <= w.cursor && w.cursor < c.offset+c.size:
			nextRole = themes.Cursor
		case c.standIn:
			nextRole = themes.Placeholder
		}
		if nextRole != role || nextSurface != surface {
			flush()
			role, surface = nextRole, nextSurface
		}
		if run.WriteString(c.shown); end > w.left+w.width {
			break
		}
	}
	if flush(); w.cursor >= len(raw) && end >= w.left && end < w.left+w.width {
		row = append(row, text.In(themes.Cursor, " "))
	}
	return row.Clip(w.width)
}
