package explorer

import (
	"unicode"
	"unicode/utf8"

	"github.com/crawlwhy/crawlwhy/engine"
)

// A place is a byte of the file, as the cursor counts it.
type place struct{ line, offset int }

// A motion says where a key would take the cursor.
type motion func(*app) place

func cursorBindings(s scope, left, right []string) []binding {
	to := func(m motion) func(*app) { return func(a *app) { a.moveTo(m(a)) } }
	return []binding{
		{scope: s, keys: left, title: "Left", motion: true, run: to(characterLeft)},
		{scope: s, keys: right, title: "Right", motion: true, run: to(characterRight)},
		{scope: s, keys: keys("ctrl+left", "alt+left", "alt+b"), title: "Word left", motion: true, run: to(wordLeft)},
		{scope: s, keys: keys("ctrl+right", "alt+right", "alt+f"), title: "Word right", motion: true, run: to(wordRight)},
		{scope: s, keys: keys("home", "ctrl+a"), title: "Start of the line", motion: true, run: to(lineStart)},
		{scope: s, keys: keys("end", "ctrl+e"), title: "End of the line", motion: true, run: to(lineEnd)},
	}
}

func (a *app) cursorLine() engine.Line { return a.shownFile().Line(a.file.line) }

func (a *app) fileOffset(p place) int { return a.shownFile().Line(p.line).Offset + p.offset }

func (a *app) placeOf(fileOffset int) place {
	line := a.shownFile().Line(a.shownFile().LineAt(fileOffset))
	return place{line.Number, clamp(fileOffset-line.Offset, 0, len(line.Text))}
}

func (a *app) moveTo(p place) {
	a.file.line = clamp(p.line, 1, a.lastLine())
	a.file.offset = clamp(p.offset, 0, len(a.cursorLine().Text))
	c := cellAt(a.cursorLine().Text, a.file.offset)
	a.file.column, a.file.completion = c.column, 0
	a.revealColumn(c)
	a.revealCursor()
}

// moveCursor goes up or down, and keeps to its column across shorter lines.
func (a *app) moveCursor(lines int) {
	line, column := clamp(a.file.line+lines, 1, a.lastLine()), a.file.column
	a.moveTo(place{line, cellUnder(a.shownFile().Line(line).Text, column).offset})
	a.file.column = column
}

func lineStart(a *app) place { return place{a.file.line, 0} }

func lineEnd(a *app) place { return place{a.file.line, len(a.cursorLine().Text)} }

func characterLeft(a *app) place {
	switch {
	case a.file.offset > 0:
		return place{a.file.line, cellAt(a.cursorLine().Text, a.file.offset-1).offset}
	case a.file.line > 1:
		return place{a.file.line - 1, len(a.shownFile().Line(a.file.line - 1).Text)}
	}
	return a.file.place
}

func characterRight(a *app) place {
	if c := cellAt(a.cursorLine().Text, a.file.offset); c.size > 0 {
		return place{a.file.line, c.offset + c.size}
	}
	if a.file.line < a.lastLine() {
		return place{a.file.line + 1, 0}
	}
	return a.file.place
}

func inWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) || r == '_'
}

func wordLeft(a *app) place {
	before, seenWord := a.cursorLine().Text[:a.file.offset], false
	if before == "" {
		return characterLeft(a)
	}
	for before != "" {
		r, size := utf8.DecodeLastRuneInString(before)
		if seenWord && !inWord(r) {
			break
		}
		before, seenWord = before[:len(before)-size], inWord(r)
	}
	return place{a.file.line, len(before)}
}

func wordRight(a *app) place {
	after, seenWord := a.cursorLine().Text[a.file.offset:], false
	if after == "" {
		return characterRight(a)
	}
	for i, r := range after {
		if seenWord && !inWord(r) {
			return place{a.file.line, a.file.offset + i}
		}
		seenWord = inWord(r)
	}
	return lineEnd(a)
}
