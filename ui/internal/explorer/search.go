package explorer

import (
	"strings"

	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

type direction bool

const (
	forwards  direction = true
	backwards direction = false
)

func (a *app) promptSearch() {
	before := a.file
	look := func(query string) {
		a.file = before
		if a.file.search = query; query != "" {
			a.findFrom(before.line, forwards)
		}
	}
	a.dialog = &linePrompt{lead: "Search:", field: newField(""), change: look, submit: look, cancel: func() { a.file = before }}
}

// findFrom goes to the nearest result from the start of a line, wrapping round.
func (a *app) findFrom(line int, towards direction) {
	file := a.shownFile()
	all, query, from := foldASCII(file.Text()), foldASCII(a.file.search), len(file.Text())
	if line <= file.LineCount() {
		from = file.Line(line).Offset
	}
	at := strings.Index(all, query)
	if at < 0 {
		a.warn("Not found: " + a.file.search)
		return
	}
	if towards == backwards {
		if at = strings.LastIndex(all[:from], query); at < 0 {
			at = strings.LastIndex(all, query)
		}
	} else if next := strings.Index(all[from:], query); next >= 0 {
		at = from + next
	}
	a.jumpTo(file.LineAt(at))
	found := file.Line(a.file.line)
	a.moveTo(a.placeOf(at))
	a.revealColumn(cellAt(found.Text, a.file.offset+len(query)-1))
	a.say("Result {} of {}. Press n for the next, N for the previous.",
		text.Plain(words.Number(strings.Count(all[:at], query)+1)), text.Plain(words.Number(strings.Count(all, query))))
}

func (a *app) revealColumn(c cell) {
	w := window{left: a.file.left, width: a.layout().file.width - a.gutterWidth()}
	w.reveal(c)
	a.file.left = w.left
}

// foldASCII keeps every offset, which strings.ToLower does not.
func foldASCII(s string) string {
	folded := []byte(s)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] = c | 0x20
		}
	}
	return string(folded)
}

// hitsIn returns a test, for rising offsets, of whether a byte is in a search result.
func hitsIn(line, query string) func(offset int) bool {
	if query == "" {
		return func(int) bool { return false }
	}
	line, query = foldASCII(line), foldASCII(query)
	end := 0
	return func(offset int) bool {
		if strings.HasPrefix(line[offset:], query) {
			end = offset + len(query)
		}
		return offset < end
	}
}
