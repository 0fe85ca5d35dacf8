package widget

import (
	"iter"

	"github.com/rivo/uniseg"

	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
)

const tabStop = 4

// No character below U+0300, which starts with this byte, joins the one before it.
const firstCombiningLead = 0xCC

// A Cell is what a person takes for one character of raw text: the cursor
// steps over it and Backspace deletes it whole.
type Cell struct {
	Offset, Size int // in bytes
	Column       int
	width        int
	shown        string
	standIn      bool // shown is a placeholder
}

func cells(raw string) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for offset, column := 0, 0; offset < len(raw); {
			rest := raw[offset:]
			c := Cell{Offset: offset, Size: 1, Column: column, width: 1, shown: rest[:1]}
			if rest[0] == '\t' {
				c.width = tabStop - column%tabStop
				c.shown = "    "[:c.width]
			} else if rest[0] < ' ' || rest[0] > '~' || len(rest) > 1 && rest[1] >= firstCombiningLead {
				c.measure(rest)
			}
			if !yield(c) {
				return
			}
			offset += c.Size
			column += c.width
		}
	}
}

func (c *Cell) measure(rest string) {
	c.shown, c.Size = text.Placeholder(rest)
	if c.shown != "" {
		c.width = text.Width(c.shown)
		c.standIn = true
		return
	}
	cluster := rest[:c.Size]
	if len(rest) > c.Size && rest[c.Size] >= firstCombiningLead {
		cluster, _, _, _ = uniseg.FirstGraphemeClusterInString(rest[:min(len(rest), 256)], -1)
	}
	for c.Size < len(cluster) {
		hidden, size := text.Placeholder(rest[c.Size:])
		if hidden != "" {
			break
		}
		c.Size += size
	}
	c.shown = rest[:c.Size]
	c.width = text.Width(c.shown)
	if c.width == 0 { // a mark with nothing to sit on
		c.shown = "◌" + c.shown
		c.width = 1
	}
}

// CellAt returns the cell that holds a byte, or an empty one after the last.
func CellAt(raw string, offset int) Cell {
	return findCell(raw, offset, func(c Cell) bool { return c.Offset+c.Size > offset })
}

// CellUnder is CellAt for a column.
func CellUnder(raw string, column int) Cell {
	return findCell(raw, column, func(c Cell) bool { return c.Column+c.width > column })
}

func findCell(raw string, near int, reached func(Cell) bool) Cell {
	// In plain text bytes are columns, so a huge line need not be walked.
	near = Clamp(near, 0, len(raw))
	if text.IsPlain(raw[:min(near+2, len(raw))]) {
		return Cell{Offset: near, Size: min(1, len(raw)-near), Column: near, width: 1}
	}
	end := Cell{Offset: len(raw), width: 1}
	for c := range cells(raw) {
		if reached(c) {
			return c
		}
		end.Column = c.Column + c.width
	}
	return end
}
