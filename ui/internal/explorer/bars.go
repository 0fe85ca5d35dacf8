package explorer

import (
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

func (a *app) header() text.Row {
	source, width := a.session.Source(), a.screen.width-2
	name, facts := source.Name, text.Row{}
	if !a.opening.loaded {
		name = fetch.WithoutCredentials(a.opening.target)
	}
	if source.Status() != 0 {
		role := themes.Warning
		if source.Status()/100 == 2 {
			role = themes.Dim
		}
		facts = append(facts, text.Dim(" · "), text.In(role, words.Status(source.Status())))
	}
	if status := a.session.WhatIfStatus(); status != 0 {
		facts = append(facts, text.Dim(" · "), text.In(themes.Warning, "what if "+words.Status(status)))
	}
	if mode := a.session.Mode(); mode != engine.Crawler {
		facts = append(facts, text.Dim(" · "), text.In(themes.Warning, string(mode)+" mode"))
	}
	if a.unsaved() {
		facts = append(facts, text.Dim(" · "), text.In(themes.Key, "● unsaved"))
	}
	if a.disk.diverged {
		facts = append(facts, text.Dim(" · "), text.In(themes.Warning, "changed on disk"))
	}
	right := a.problemsNotice()
	if a.hidden() || a.class.course != nil {
		right = nil
	} else if impact := a.impact(); impact != nil {
		right = append(text.Row{text.Dim("· "), text.Plain("this change ")}, impact...)
	} else if right != nil {
		a.screen.onClick(rect{width - right.Width(), 0, right.Width(), 1}, func(int, int) { a.showPanel(problemsPanel) })
	}
	if status := a.jobs.status(); status != nil && a.opening.loaded {
		right = status.Clip(width / 2)
	}
	brand := text.Row{text.In(themes.Heading, "crawlwhy  ")}
	if width-brand.Width()-facts.Width()-right.Width() <= 12 {
		brand = nil
	}
	room := max(12, width-brand.Width()-facts.Width()-right.Width()-1)
	title := text.Row{text.Plain(name)}.ClipStart(room)
	if source.Kind == model.BuiltIn {
		title = text.Row{text.Plain(name)}.Clip(room)
	}
	return a.bar(text.Spread(slices.Concat(brand, title, facts), right, width))
}

func (a *app) questionBar() text.Row {
	agent := text.Row{words.Agent(a.session.Agent().Name)}.Clip(max(6, a.screen.width/3))
	row := slices.Concat(text.Row{text.Dim(" Agent ")}, agent, text.Row{text.Dim(" ▾  ")})
	a.screen.onClick(rect{0, 1, row.Width(), 1}, func(int, int) {
		if questionIsSet(a) == "" {
			a.pickAgent()
		}
	})

	focused := a.focus == urlArea && a.dialog == nil
	row = append(row, label("URL", focused), text.Gap(1))
	room := a.screen.width - row.Width() - 1
	a.screen.onClick(rect{row.Width(), 1, room, 1}, func(x, _ int) {
		a.setFocus(urlArea)
		a.url.click(x)
	})
	return append(row, a.url.draw(room, focused, "type a URL or a path; until then this is about /")...)
}

func (a *app) verdictBar() text.Row {
	if !a.opening.loaded {
		return text.Row{text.Gap(1), text.In(themes.NeutralBadge, " no verdict "), text.Dim(" until a file is open")}
	}
	if a.hidden() {
		return text.Row{text.Gap(1), text.In(themes.NeutralBadge, "    ?    "), text.Dim(" the answer is hidden")}
	}
	e := a.session.Explanation()
	var caveat text.Row
	if !a.session.Source().Origin.Governs(e.URL) {
		caveat = text.Row{text.In(themes.Warning, "! other origin")}
	} else if a.session.BaselineFile() != a.session.File() && a.baselineVerdict(e.URL).Allowed != e.Allowed {
		caveat = text.Say("was {}", words.Word(!e.Allowed))
	}
	row := text.Spread(words.Verdict(a.session.File(), e.Verdict), caveat, a.screen.width-3)
	a.screen.onClick(rect{0, 2, a.screen.width, 1}, func(int, int) { a.showPanel(whyPanel) })
	return append(text.Row{text.Gap(1)}, append(row, text.Gap(1)).On(verdictSurface(e.Allowed))...)
}

func verdictSurface(allowed bool) themes.Surface {
	if allowed {
		return themes.AllowedRow
	}
	return themes.BlockedRow
}
