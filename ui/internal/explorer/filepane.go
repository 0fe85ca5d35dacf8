package explorer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/content"
)

// filePane is where the user is in the file.
type filePane struct {
	place              // of the cursor
	column        int  // that Up and Down keep to
	top, left     int  // the first line and column in view
	held          bool // the view has just been put on an edit, and is not to follow the answer
	editing       bool
	completion    int // how many completions were passed over
	source, shown *engine.File
	search        string
}

func newFilePane() filePane { return filePane{place: place{line: 1}, top: 1} }

func fileBindings() []binding {
	searched := func(a *app) string {
		if a.file.search == "" {
			return "Search with / first."
		}
		return ""
	}
	rows := motions(inFile, func(a *app) int { return a.layout().file.height }, (*app).moveCursor)
	for i := range rows { // here Home and End belong to the line
		rows[i].keys = slices.DeleteFunc(rows[i].keys, func(key string) bool { return key == "home" || key == "end" })
	}
	return slices.Concat([]binding{
		{scope: inFile, keys: keys("/"), title: "Search the file", hint: "search", discreet: true, run: (*app).promptSearch},
		{scope: inFile, keys: keys("n"), title: "Next search result", disabled: searched, run: func(a *app) { a.findFrom(a.file.line+1, forwards) }},
		{scope: inFile, keys: keys("N"), title: "Previous search result", disabled: searched, run: func(a *app) { a.findFrom(a.file.line, backwards) }},
		{scope: inFile, keys: keys("esc"), title: "Clear the search", motion: true, disabled: onlyIf(func(a *app) bool { return a.file.search != "" }), run: func(a *app) { a.file.search = "" }},
		{scope: inFile, keys: keys(":"), title: "Go to a line", discreet: true, run: (*app).promptLine},
		{scope: inFile, keys: keys("w"), title: "Go to the winning line", hint: "winner", disabled: noWinner, run: func(a *app) { a.jumpTo(a.session.Explanation().Line) }},
	}, rows, cursorBindings(inFile, keys("left", "h"), keys("right", "l")))
}

func noWinner(a *app) string {
	if a.session.Explanation().Line == 0 {
		return "No line decides this URL."
	}
	return ""
}

// shownFile is the file that the pane draws: the session's, or a readable copy
// if that is UTF-16.
func (a *app) shownFile() *engine.File {
	if file := a.session.File(); a.file.source != file {
		if a.file.source, a.file.shown = file, file; content.FormOf(file.Text()) == content.UTF16 {
			a.file.shown, a.file.editing = engine.Parse(content.FromUTF16(file.Text()), engine.Parser), false
		}
	}
	return a.file.shown
}

func (a *app) isUTF16() bool { return a.shownFile() != a.session.File() }

// lastLine leaves out the empty line after a final line end, except to type on it.
func (a *app) lastLine() int {
	file := a.shownFile()
	if n := file.LineCount(); n == 1 || a.file.editing || file.Line(n).Text != "" {
		return n
	}
	return file.LineCount() - 1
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
	a.file.place, a.file.column, a.file.left = place{line: clamp(line, 1, a.lastLine())}, 0, 0
	if height := a.layout().file.height; a.file.line < a.file.top || a.file.line >= a.file.top+height {
		a.file.top = a.file.line - height/2
	}
	a.revealCursor()
}

// followAnswer shows the winner, or else the selected group, unless the user
// is at work in the pane.
func (a *app) followAnswer() {
	a.side.views[whyPanel].top = 0
	if a.focus == fileArea || a.hidden() || a.file.held {
		a.moveTo(a.file.place)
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
