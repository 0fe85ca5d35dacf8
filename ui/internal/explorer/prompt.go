package explorer

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

// A linePrompt asks for text in the footer, leaving the panes in view.
type linePrompt struct {
	lead           string
	field          field
	submit, change func(typed string) // change is optional
	cancel         func()             // optional
}

func (p *linePrompt) key(a *app, msg tea.KeyMsg) {
	switch keyName(msg) {
	case "enter":
		a.dialog = nil
		p.submit(p.field.value())
	case "esc":
		if a.dialog = nil; p.cancel != nil {
			p.cancel()
		}
	default:
		if p.field.key(msg); p.change != nil {
			p.change(p.field.value())
		}
	}
}

func (p *linePrompt) draw(a *app, frame []text.Row) {
	width := a.screen.width - 2
	result, _ := a.notice.Split(min(width/2, 20))
	if len(a.notice) > 0 && a.notice[0].Role != themes.Warning {
		result = nil
	}
	left := append(text.Row{text.In(themes.Key, p.lead+" ")}, p.field.draw(width-len(p.lead)-2-result.Width(), true, "")...)
	frame[len(frame)-1], a.screen.zones = a.bar(text.Spread(left, result, width)), nil
}

// A boxPrompt asks for a file name or an address, with a line of help.
type boxPrompt struct {
	linePrompt
	help string
}

func (a *app) promptFor(title, help, initial string, submit func(string)) {
	p := &boxPrompt{linePrompt{lead: title, field: newField(initial), submit: func(typed string) {
		if typed = typedPath(typed); typed != "" {
			submit(typed)
		}
	}}, help}
	p.field.selected = initial != ""
	a.dialog = p
}

func (p *boxPrompt) key(a *app, msg tea.KeyMsg) {
	if keyName(msg) != "tab" {
		p.linePrompt.key(a, msg)
	} else if completed := model.CompletePath(p.field.value()); completed != "" {
		p.field.set(completed)
	}
}

func (p *boxPrompt) draw(a *app, frame []text.Row) {
	width := a.dialogRoom().width - 2
	entry := append(text.Row{text.In(themes.Key, "❯ ")}, p.field.draw(width-2, true, "")...)
	body := slices.Concat([]text.Row{entry, nil}, text.Wrap(text.Row{text.Dim(p.help)}, width))
	a.overlay(frame, p.lead, box{body: inset(body)}, hint{"enter", "go"}, hint{"tab", "complete a file name"}, hint{"esc", "cancel"})
}
