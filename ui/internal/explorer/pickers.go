package explorer

import (
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

func (a *app) pickAgent() {
	unnamed := option{name: "* any unnamed crawler", section: "In this file", run: func() { a.session.SetAgent(engine.Unnamed) },
		detail: func() text.Doc { return words.Profile(engine.Unnamed) }}
	options, listed := []option{unnamed}, map[string]bool{}
	add := func(name, section string) {
		c, known := crawlers.Find(name)
		if listed[c.Token] || crawlers.IsPreference(name) {
			return
		}
		listed[c.Token] = true
		o := option{name: c.Token, section: section, run: func() { a.session.SetAgent(c.Token) },
			detail: func() text.Doc { return words.Profile(c.Token) }}
		if known {
			o.aside = c.Operator + " · " + words.Purpose(c.Purpose)
		}
		options = append(options, o)
	}
	for _, name := range a.session.File().Names() {
		add(name, "In this file")
	}
	for _, purpose := range crawlers.Purposes() {
		for _, c := range crawlers.All() {
			if c.Purpose == purpose {
				add(c.Token, words.Capital(words.Purpose(purpose)))
			}
		}
	}
	a.pick(&picker{title: "Pick a crawler", placeholder: "search, type any name, or paste a User-Agent header", options: options, typed: a.typedAgent})
}

func (a *app) typedAgent(query string) (option, bool) {
	name := crawlers.Agent(query, a.session.Mode()).Name
	o := option{name: words.Agent(name).String(), aside: "as typed", run: func() { a.session.SetAgent(query) },
		detail: func() text.Doc { return words.Profile(name) }}
	if name != query {
		o.aside = "found in the header"
	}
	isWholeName := slices.ContainsFunc([]string{"bot", "spider", "crawler"}, func(ending string) bool { return strings.HasSuffix(strings.ToLower(query), ending) })
	return o, name != query || isWholeName
}

func (a *app) pickTheme() {
	var options []option
	for _, name := range themes.Names() {
		options = append(options, option{name: string(name), aside: inUse(name == a.options.Theme), run: func() { a.setTheme(name) }})
	}
	a.pick(&picker{title: "Theme", placeholder: "set CRAWLWHY_THEME to keep your choice", options: options})
}

func (a *app) pickMode() {
	var options []option
	for _, mode := range engine.Modes() {
		options = append(options, option{name: string(mode), aside: inUse(mode == a.session.Mode()), run: func() { a.session.SetMode(mode) },
			detail: func() text.Doc { return prose(words.Mode(mode)) }})
	}
	a.pick(&picker{title: "Mode", placeholder: "how the file is read", options: options})
}

func inUse(yes bool) string {
	if yes {
		return "in use"
	}
	return ""
}
