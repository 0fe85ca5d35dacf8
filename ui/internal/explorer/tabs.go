package explorer

import (
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

// tabs names the panels, in less and less detail until they fit.
func (a *app) tabs(inside rect, focused bool) (row text.Row) {
	zones := len(a.screen.zones)
	for brevity := range 5 {
		row, a.screen.zones = nil, a.screen.zones[:zones]
		for i := range panelCount {
			if i != whyPanel && a.hidden() {
				break
			}
			tab := a.tab(i, brevity, focused)
			a.screen.onClick(rect{inside.x + row.Width(), inside.y - 1, tab.Width(), 1}, func(int, int) {
				a.showPanel(i)
				a.setFocus(sideArea)
			})
			row = append(row, tab...)
		}
		if row = append(row, text.Gap(1)); row.Width() <= inside.width {
			break
		}
	}
	return row
}

func (a *app) tab(id panelID, brevity int, focused bool) text.Row {
	p := &a.side.panels[id]
	name := p.name
	if className, _ := a.classPage(); className != "" && id == whyPanel {
		name = className
	}
	if p.badge != nil && a.opening.loaded && brevity < 3 {
		if badge := p.badge(a); badge != "" {
			name += " " + badge
		}
	}
	key := id.key()
	switch {
	case id == a.side.active && focused:
		return text.Row{text.Gap(1), text.In(themes.NeutralBadge, "["+name+"]")}
	case id == a.side.active:
		return text.Row{text.Gap(1), text.In(themes.Heading, "["+name+"]")}
	case brevity == 0:
		return text.Row{text.Dim("  " + key + " "), text.Plain(name)}
	case brevity == 1:
		return text.Row{text.Dim("  " + name)}
	case brevity == 4:
		return text.Row{text.Dim(" " + key)}
	}
	return text.Row{text.Dim(" " + name)}
}
