package explorer

import (
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

func urlListBindings() []binding {
	return []binding{{scope: inURLs, keys: keys("d"), title: "Unpin the URL", hint: "unpin", run: func(a *app) { a.session.Unpin(a.session.URL()) }}}
}

func (a *app) urlsBadge() string {
	if pins := len(a.session.Pins()); pins > 0 {
		return words.Number(pins)
	}
	return ""
}

func (a *app) urlsPage(int) page {
	var section text.Section
	pins := a.session.Pins()
	if len(pins) == 0 {
		section.Say("Press Enter in the URL field to pin a URL here.")
	}
	return page{doc: text.Doc{section}, list: list{
		count: len(pins),
		visit: func(i int) { a.setURL(pins[i]) },
		row: func(i, width int) text.Row {
			verdict := a.session.Matcher().Check(pins[i])
			return text.Spread(text.Row{words.Mark(verdict.Allowed), text.Gap(2), text.Plain(pins[i])}, text.Row{text.Dim(words.Where(verdict))}, width)
		},
	}}
}
