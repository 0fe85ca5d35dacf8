package explorer

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

// A dialog takes every key until it closes, and draws itself over the frame.
type dialog interface {
	key(a *app, msg tea.KeyMsg)
	draw(a *app, frame []text.Row)
}

// dialogRoom is the largest inside that leaves the verdict and the footer in view.
func (a *app) dialogRoom() rect {
	width := clamp(a.screen.width-6, 1, 92)
	return rect{(a.screen.width - width) / 2, barRows + 1, width, max(1, a.screen.height-barRows-3)}
}

// overlay lays a box over the frame, and keeps the mouse from what is under it.
func (a *app) overlay(frame []text.Row, title string, b box, hints ...hint) {
	inside := a.dialogRoom()
	inside.height = min(inside.height, len(b.body))
	b.title, b.focused = text.Row{label(title, true)}, true
	for y := barRows; y < len(frame)-1; y++ {
		frame[y] = frame[y].As(themes.Border)
	}
	for i, row := range b.draw(inside) {
		if y := inside.y - 1 + i; y < len(frame) {
			left, _ := frame[y].Split(inside.x - 1)
			_, right := frame[y].Split(inside.x + inside.width + 1)
			frame[y] = slices.Concat(left.Fit(max(0, inside.x-1)), row, right.Fit(a.screen.width-inside.x-inside.width-1))
		}
	}
	frame[len(frame)-1] = a.bar(keyRow(hints...))
	press := func(key tea.KeyType) {
		if a.dialog != nil {
			a.dialog.key(a, tea.KeyMsg{Type: key})
		}
	}
	a.screen.zones = []zone{{
		rect:  rect{0, 0, a.screen.width, a.screen.height},
		click: func(int, int) { press(tea.KeyEsc) },
		wheel: func(rows int) {
			if rows > 0 {
				press(tea.KeyDown)
			} else {
				press(tea.KeyUp)
			}
		},
	}, {rect: inside, click: func(int, int) {}}}
}

// scrollKey returns how many rows a key moves in a dialog, or 0.
func (a *app) scrollKey(name string) int {
	page := max(1, a.dialogRoom().height-3)
	return map[string]int{"down": 1, "ctrl+n": 1, "tab": 1, "up": -1, "ctrl+p": -1, "shift+tab": -1, "pgdown": page, "pgup": -page}[name]
}

// A choice is one answer to a question.
type choice struct {
	key, does string
	run       func()
}

// A question shows text that scrolls, and waits for one of its choices or Esc.
type question struct {
	title     string
	doc       text.Doc
	choices   []choice
	view      viewport
	dismissed func() // optional: Esc
	quitting  bool
}

func (a *app) ask(title string, doc text.Doc, choices ...choice) {
	a.dialog = &question{title: title, doc: doc, choices: choices}
}

func prose(sentence string, parts ...text.Span) text.Doc {
	var section text.Section
	section.Say(sentence, parts...)
	return text.Doc{section}
}

func (q *question) key(a *app, msg tea.KeyMsg) {
	name := keyName(msg)
	for _, c := range q.choices {
		if c.key == name || c.key == "enter" && name == "y" {
			a.dialog = nil
			c.run()
			return
		}
	}
	if name == "esc" || len(q.choices) == 0 && slices.Contains(keys("q", "?", "f1", "enter"), name) {
		if a.dialog = nil; q.dismissed != nil {
			q.dismissed()
		}
	}
	q.view.top += a.scrollKey(name) + map[string]int{"j": 1, "k": -1}[name]
}

func (q *question) draw(a *app, frame []text.Row) {
	room := a.dialogRoom()
	hints, choices := []hint{{"↑↓", "scroll"}, {"esc", "close"}}, []text.Row{}
	if len(q.choices) > 0 {
		hints = nil
		for _, c := range q.choices {
			hints = append(hints, hint{c.key, c.does})
		}
		hints = append(hints, hint{"esc", "cancel"})
		choices = append([]text.Row{nil}, text.Wrap(keyRow(hints...), room.width-2)...)
	}
	visible, more := q.view.scroll(q.doc.Layout(room.width-2, 0), max(1, room.height-len(choices)))
	a.overlay(frame, q.title, box{body: inset(slices.Concat(visible, choices)), foot: more}, hints...)
}
