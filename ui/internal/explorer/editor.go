package explorer

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/engine/edit"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
)

func editorBindings() []binding {
	erase := func(m motion) func(*app) { return func(a *app) { a.erase(m(a)) } }
	lines := func(rows, pages int) func(*app) {
		return func(a *app) { a.moveCursor(rows + pages*max(1, a.layout().file.height-1)) }
	}
	completing := onlyIf(func(a *app) bool { return len(a.completions()) > 0 })
	return slices.Concat([]binding{
		{scope: inFile, keys: keys("e", "i", "enter"), title: "Edit the file", hint: "edit", disabled: cannotEdit, run: (*app).startEditing},
		{scope: editing, keys: keys("esc"), title: "Stop editing", hint: "done", motion: true, run: (*app).stopEditing},
		{scope: editing, keys: keys("tab"), title: "Complete the field or crawler name", hint: "complete", motion: true, disabled: completing, run: (*app).complete},
		{scope: editing, keys: keys("ctrl+n"), title: "Next completion", hint: "other", motion: true, disabled: completing, run: func(a *app) { a.file.completion++ }},
		{scope: editing, keys: keys("enter", "ctrl+j"), title: "New line", motion: true, run: func(a *app) { a.insertWhole("\n") }},
		{scope: editing, keys: keys("backspace", "ctrl+h"), title: "Delete backwards", motion: true, run: erase(characterLeft)},
		{scope: editing, keys: keys("delete", "ctrl+d"), title: "Delete forwards", motion: true, run: erase(characterRight)},
		{scope: editing, keys: keys("ctrl+w", "alt+backspace"), title: "Delete the word before", motion: true, run: erase(wordLeft)},
		{scope: editing, keys: keys("alt+d", "alt+delete"), title: "Delete the word after", motion: true, run: erase(wordRight)},
		{scope: editing, keys: keys("ctrl+u"), title: "Delete to the start of the line", motion: true, run: erase(lineStart)},
		{scope: editing, keys: keys("ctrl+k"), title: "Delete to the end of the line", motion: true, run: erase(lineEnd)},
		{scope: editing, keys: keys("alt+up"), title: "Move the line up", motion: true, run: func(a *app) { a.moveLine(-1) }},
		{scope: editing, keys: keys("alt+down"), title: "Move the line down", motion: true, run: func(a *app) { a.moveLine(1) }},
		{scope: editing, keys: keys("up"), title: "Up", motion: true, run: lines(-1, 0)},
		{scope: editing, keys: keys("down"), title: "Down", motion: true, run: lines(1, 0)},
		{scope: editing, keys: keys("pgup"), title: "Up a page", motion: true, run: lines(0, -1)},
		{scope: editing, keys: keys("pgdown"), title: "Down a page", motion: true, run: lines(0, 1)},
		{scope: editing, keys: keys("ctrl+home"), title: "Start of the file", motion: true, run: func(a *app) { a.moveTo(place{1, 0}) }},
		{scope: editing, keys: keys("ctrl+end"), title: "End of the file", motion: true, run: func(a *app) { a.moveTo(place{toTheEnd, toTheEnd}) }},
		{scope: anywhere, keys: keys("ctrl+s"), title: "Save", discreet: true, disabled: needsFile, run: func(a *app) { a.save(nil) }},
		{scope: anywhere, title: "Save under another name", disabled: needsFile, run: func(a *app) { a.saveAs(nil) }},
		{scope: anywhere, keys: keys("ctrl+z"), title: "Undo", run: func(a *app) { a.retrace(a.session.Undo, "undo") }},
		{scope: anywhere, keys: keys("ctrl+y"), title: "Redo", run: func(a *app) { a.retrace(a.session.Redo, "redo") }},
	}, cursorBindings(editing, keys("left", "ctrl+b"), keys("right", "ctrl+f")))
}

func cannotEdit(a *app) string {
	if a.isUTF16() {
		return "The file is UTF-16. Press f in the file pane to convert it first."
	}
	return needsFile(a)
}

func (a *app) startEditing() {
	a.setFocus(fileArea)
	a.file.editing = true
	a.moveTo(a.file.place)
}

func (a *app) stopEditing() {
	a.file.editing = false
	a.moveTo(a.file.place)
}

func (a *app) typeInFile(msg tea.KeyMsg) {
	switch {
	case len(msg.Runes) == 0 || msg.Alt:
	case !a.file.editing && msg.Paste:
		a.warn("Press e to edit, then paste again.")
	case msg.Paste:
		a.insertWhole(string(msg.Runes))
	case a.file.editing:
		a.insert(string(msg.Runes), a.session.Type)
	}
}

// insertWhole adds text as one undo step, with the file's own line ends.
func (a *app) insertWhole(s string) {
	newline := edit.Newline(a.session.File(), a.file.line)
	a.insert(strings.NewReplacer("\r\n", newline, "\r", newline, "\n", newline).Replace(s), a.session.Edit)
}

func (a *app) insert(s string, apply func(edit.Edit)) {
	if len(a.session.File().Text())+len(s) > int(fetch.RobotsLimit) {
		a.warn("Not added: " + fetch.RobotsLimit.Error() + ".")
		return
	}
	at := a.fileOffset(a.file.place)
	apply(edit.Edit{Start: at, End: at, Text: s})
	a.moveTo(a.placeOf(at + len(s)))
}

func (a *app) erase(to place) {
	here, there := a.fileOffset(a.file.place), a.fileOffset(to)
	a.session.Type(edit.Edit{Start: min(here, there), End: max(here, there)})
	a.moveTo(a.placeOf(min(here, there)))
}

func (a *app) retrace(step func() (edit.Edit, bool), verb string) {
	e, ok := step()
	switch {
	case !ok:
		a.warn("There is nothing to " + verb + ".")
	case a.file.editing:
		a.moveTo(a.placeOf(e.Start + len(e.Text)))
	default:
		a.showEdit(e)
	}
}

// rewrite replaces the text as one undo step, and shows where it changed.
func (a *app) rewrite(text string) {
	change := edit.Between(a.session.File().Text(), text)
	a.session.Edit(change)
	a.showEdit(change)
}

func (a *app) showEdit(e edit.Edit) {
	a.jumpTo(a.shownFile().LineAt(e.Start + len(e.Text) - len(strings.TrimLeft(e.Text, "\r\n"))))
	a.file.held = true
}
