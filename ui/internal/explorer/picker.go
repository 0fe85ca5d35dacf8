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
	also    string // searched, and not shown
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
	below viewport // of the selected option's detail
}

// With no more options than this, the page keys scroll the detail.
const fewOptions = 12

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

// ranked puts whole names first, then starts and whole words, then parts, then loose matches.
func (p *picker) ranked(query string) []option {
	var tiers [4][]option
	var rest []option
	var restNames []string
	lower := strings.ToLower(query)
	for _, o := range p.options {
		switch name := strings.ToLower(o.name); {
		case name == lower:
			tiers[0] = append(tiers[0], o)
		case strings.HasPrefix(name, lower) || strings.Contains(name+" ", " "+lower+" "):
			tiers[1] = append(tiers[1], o)
		case strings.Contains(name, lower):
			tiers[2] = append(tiers[2], o)
		case hasEveryWord(name+" "+strings.ToLower(o.aside)+" "+o.also, lower):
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
	case strings.HasPrefix(name, "pg") && p.list.count <= fewOptions:
		p.below.top += a.scrollKey(name) / 2
	case a.scrollKey(name) != 0:
		p.view.move(p.list, a.scrollKey(name))
		p.below.top = 0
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
	} else {
		detail = inset(p.list.detail(p.view.cursor).Layout(room.width-2, room.height/2))
	}
	listRoom := room.height - len(body)
	if len(detail) > 0 { // the detail keeps its room as the cursor moves
		listRoom = clamp(listRoom-1-max(3, len(detail)), min(5, listRoom), listRoom)
	}
	listed := p.view.draw(p.list, room.width, min(listRoom, 20), true)
	b := box{body: slices.Concat(body, listed), foot: p.view.position(p.list, len(listed))}
	hints := []hint{{"↑↓", "move"}, {"enter", "choose"}, {"esc", "cancel"}}
	if len(detail) > 0 {
		visible, more := p.below.scroll(detail, max(0, room.height-len(b.body)-1))
		if b.body = slices.Concat(b.body, []text.Row{rule}, visible); more != nil && p.list.count <= fewOptions {
			b.foot, hints = more, append(hints, hint{"pgdown", "read on"})
		}
	}
	a.overlay(frame, p.title, b, hints...)
	l, top := p.list, p.view.top
	a.screen.onClick(rect{room.x, room.y + 2, room.width, len(listed)}, func(_, y int) {
		if a.dialog == p {
			l.choose(top + y)
		}
	})
}
