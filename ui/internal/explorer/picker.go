package explorer

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

// An option is something to pick.
type option struct {
	name    string
	aside   string // shown on the right, and searched
	section string
	dim     bool
	detail  func() text.Doc // optional
	run     func()
}

// A picker narrows options down as the user types.
type picker struct {
	title, placeholder string
	options            []option
	// typed, if set, makes an option of the query itself, and says whether it
	// is a likelier meaning than a loose match.
	typed func(query string) (o option, likely bool)

	field field
	view  viewport
	list  list
}

func (a *app) pick(p *picker) {
	p.field = newField("")
	p.narrow(a)
	a.dialog = p
}

func (p *picker) narrow(a *app) {
	query := strings.TrimSpace(p.field.value())
	shown := p.options
	if query != "" {
		shown = p.ranked(query)
	}
	var entries []entry
	for i, o := range shown {
		if query == "" && o.section != "" && (i == 0 || o.section != shown[i-1].section) {
			entries = append(entries, headingEntry(o.section))
		}
		entries = append(entries, entry{detail: o.detail, row: o.row, choose: func() {
			a.dialog = nil
			o.run()
		}})
	}
	p.list, p.view = listOf(entries), viewport{}
}

func (o option) row(width int) text.Row {
	name := text.Plain(o.name)
	if o.dim {
		name.Role = themes.Dim
	}
	return text.Spread(text.Row{name}, text.Row{text.Dim(o.aside)}.Clip(width/2), width)
}

// ranked puts whole names first, then their starts, then parts, then loose matches.
func (p *picker) ranked(query string) []option {
	var tiers [4][]option
	var rest []option
	var restNames []string
	lower := strings.ToLower(query)
	for _, o := range p.options {
		switch name := strings.ToLower(o.name); {
		case name == lower:
			tiers[0] = append(tiers[0], o)
		case strings.HasPrefix(name, lower):
			tiers[1] = append(tiers[1], o)
		case strings.Contains(name, lower):
			tiers[2] = append(tiers[2], o)
		case hasEveryWord(name+" "+strings.ToLower(o.aside), lower):
			tiers[3] = append(tiers[3], o)
		default:
			rest, restNames = append(rest, o), append(restNames, text.Safe(o.name))
		}
	}
	var loose []option
	for _, match := range fuzzy.Find(query, restNames) {
		loose = append(loose, rest[match.Index])
	}
	if p.typed != nil && len(tiers[0]) == 0 {
		if typed, likely := p.typed(query); likely {
			loose = append([]option{typed}, loose...)
		} else {
			loose = append(loose, typed)
		}
	}
	return append(slices.Concat(tiers[:]...), loose...)
}

func hasEveryWord(s, query string) bool {
	return !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(s, word) })
}

func (p *picker) key(a *app, msg tea.KeyMsg) {
	p.view.move(p.list, 0)
	switch name := keyName(msg); {
	case name == "esc":
		a.dialog = nil
	case name == "enter":
		if p.list.count > 0 {
			p.list.choose(p.view.cursor)
		}
	case a.scrollKey(name) != 0:
		p.view.move(p.list, a.scrollKey(name))
	default:
		before := p.field.value()
		if p.field.key(msg); p.field.value() != before {
			p.narrow(a)
		}
	}
}

func (p *picker) draw(a *app, frame []text.Row) {
	room := a.dialogRoom()
	rule := text.Row{text.Repeat(themes.Border, "╌", room.width)}
	body := []text.Row{append(text.Row{text.Gap(2)}, p.field.draw(room.width-3, true, p.placeholder)...), rule}
	var detail []text.Row
	if p.view.move(p.list, 0); p.list.count == 0 {
		body = append(body, text.Row{text.Dim("  Nothing matches.")})
	} else if rows := p.list.detail(p.view.cursor).Layout(room.width-2, room.height/2); len(rows) > 0 {
		detail = append([]text.Row{rule}, inset(rows)...)
	}
	listed := p.view.draw(p.list, room.width, clamp(room.height-2-max(min(4, 4*len(detail)), len(detail)), min(5, room.height-2), 20), true)
	a.overlay(frame, p.title, box{body: slices.Concat(body, listed, detail), foot: p.view.position(p.list, len(listed))}, hint{"↑↓", "move"}, hint{"enter", "choose"}, hint{"esc", "cancel"})
	l, top := p.list, p.view.top
	a.screen.onClick(rect{room.x, room.y + 2, room.width, len(listed)}, func(_, y int) {
		if a.dialog == p {
			l.choose(top + y)
		}
	})
}
