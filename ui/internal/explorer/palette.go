package explorer

import (
	"strings"

	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

func (a *app) showPalette() {
	var options []option
	listed := map[string]bool{}
	for scope := range scopeCount {
		for i := range a.bindings {
			b := &a.bindings[i]
			reason := b.whyNot(a)
			if b.scope != scope || b.motion || listed[b.title] || reason == notNow {
				continue
			}
			listed[b.title] = true
			o := option{name: b.title, also: b.also, aside: strings.Join(b.keys, ", "), section: scopeNames[scope], dim: reason != "", run: func() {
				a.enter(b.scope)
				a.perform(b)
			}}
			if reason != "" {
				o.detail = func() text.Doc { return prose("{}", text.Dim(reason)) }
			}
			options = append(options, o)
		}
	}
	a.pick(&picker{title: "Commands", placeholder: "type to search", options: options})
}

// enter moves the focus to where a scope's keys apply.
func (a *app) enter(s scope) {
	if s == inFile {
		a.setFocus(fileArea)
	}
	for id, p := range a.side.panels {
		if p.scope == s && s != inSide {
			a.showPanel(panelID(id))
			a.setFocus(sideArea)
		}
	}
}
