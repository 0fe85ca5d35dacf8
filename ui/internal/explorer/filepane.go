package explorer

import (
	"strconv"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
)

// filePane is where the user is in the file.
type filePane struct {
	line, offset int // the cursor: a line number, and a byte in that line
	top, left    int // the first line and column in view
	search       string
}

func fileBindings() []binding {
	searched := func(a *app) string {
		if a.file.search == "" {
			return "Search with / first."
		}
		return ""
	}
	sideways := func(columns int) func(*app) { return func(a *app) { a.file.left = max(0, a.file.left+columns) } }
	return append([]binding{
		{scope: inFile, keys: keys("/"), title: "Search the file", hint: "search", run: (*app).promptSearch},
		{scope: inFile, keys: keys("n"), title: "Next search result", disabled: searched, run: func(a *app) { a.findFrom(a.file.line+1, forwards) }},
		{scope: inFile, keys: keys("N"), title: "Previous search result", disabled: searched, run: func(a *app) { a.findFrom(a.file.line, backwards) }},
		{scope: inFile, keys: keys("esc"), title: "Clear the search", motion: true, disabled: onlyIf(func(a *app) bool { return a.file.search != "" }), run: func(a *app) { a.file.search = "" }},
		{scope: inFile, keys: keys(":"), title: "Go to a line", run: (*app).promptLine},
		{scope: inFile, keys: keys("w"), title: "Go to the winning line", hint: "winner", disabled: noWinner, run: func(a *app) { a.jumpTo(a.session.Explanation().Line) }},
		{scope: inFile, keys: keys("right", "l"), title: "Scroll right", motion: true, run: sideways(8)},
		{scope: inFile, keys: keys("left", "h"), title: "Scroll left", motion: true, run: sideways(-8)},
	}, motions(inFile, func(a *app) int { return a.layout().file.height }, (*app).moveCursor)...)
}

func noWinner(a *app) string {
	if a.session.Explanation().Line == 0 {
		return "No line decides this URL."
	}
	return ""
}

// shownFile is the file that the pane draws.
func (a *app) shownFile() *engine.File { return a.session.File() }

// lastLine leaves out the empty line after a final line end.
func (a *app) lastLine() int {
	file := a.shownFile()
	if n := file.LineCount(); n == 1 || file.Line(n).Text != "" {
		return n
	}
	return file.LineCount() - 1
}

func (a *app) moveCursor(lines int) {
	a.file.line, a.file.offset = clamp(a.file.line+lines, 1, a.lastLine()), 0
	a.revealCursor()
}

// revealCursor scrolls as little as it takes to show the cursor's line with some around it.
func (a *app) revealCursor() {
	height := a.layout().file.height
	margin := min(2, (height-1)/3)
	a.scrollFileTo(clamp(a.file.top, a.file.line+margin-height+1, a.file.line-margin))
}

func (a *app) scrollFileTo(top int) {
	a.file.top = clamp(top, 1, a.lastLine()-a.layout().file.height+1)
}

// jumpTo moves the cursor, and centres it if it was out of view.
func (a *app) jumpTo(line int) {
	a.file.line, a.file.offset, a.file.left = clamp(line, 1, a.lastLine()), 0, 0
	if height := a.layout().file.height; a.file.line < a.file.top || a.file.line >= a.file.top+height {
		a.file.top = a.file.line - height/2
	}
	a.revealCursor()
}

// followAnswer shows the winner, or else the selected group, unless the user
// is at work in the pane.
func (a *app) followAnswer() {
	a.side.views[whyPanel].top = 0
	if a.focus == fileArea {
		a.file.line = min(a.file.line, a.lastLine())
		a.revealCursor()
		return
	}
	e := a.session.Explanation()
	header := 0
	for _, line := range e.Selection.Lines {
		if header == 0 || line < e.Line {
			header = line
		}
	}
	if header == 0 {
		a.jumpTo(a.file.line)
		return
	}
	a.jumpTo(max(header, e.Line))
	// Show the group from its User-agent line on, as far as that keeps the winner in view.
	group, _ := a.session.File().GroupAt(header)
	height, last := a.layout().file.height, a.session.File().Groups()[group].Last
	if a.file.line-header < height {
		a.scrollFileTo(min(header, max(a.file.top, last-height+1)))
	}
}

func (a *app) promptLine() {
	a.dialog = &linePrompt{lead: "Go to line:", field: newField(""), submit: func(typed string) {
		if line, err := strconv.Atoi(strings.TrimSpace(typed)); err == nil {
			a.jumpTo(line)
		} else if typed != "" {
			a.warn("That is not a line number.")
		}
	}}
}
