package explorer

import (
	"strings"

	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

var legend = []hint{
	{"▶", "the rule that wins, with its length"},
	{"·", "a rule that matches and loses"},
	{"≈", "a near miss, which would have changed the verdict"},
	{"┃", "a group that the crawler uses; │ is one that it does not"},
	{"+ ~ ‾", "a line added, a line changed, lines deleted above"},
	{"✗ ! i", "an error, a warning or a note; the Problems panel lists them"},
	{"123", "with a list loaded, how many of its URLs the rule decides"},
}

func (a *app) showHelp() {
	doc := prose("Type a URL and pick a crawler. The bar under the URL gives the verdict, the file marks the line that won, and the Why panel gives the reasons.")
	doc = append(doc, hintTable("Marks in the file", legend))
	for scope := range scopeCount {
		doc = append(doc, hintTable(scopeNames[scope], keyHelp(a.bindings, scope)))
	}
	a.ask("Help", doc)
}

func keyHelp(bindings []binding, s scope) (hints []hint) {
	for _, b := range bindings {
		if b.scope == s && len(b.keys) > 0 {
			hints = append(hints, hint{strings.Join(b.keys, ", "), b.title})
		}
	}
	return hints
}

// offerKeys lists keys for an empty panel, and says how to reach them while typing.
func (a *app) offerKeys(id panelID, hints ...hint) []text.Block {
	blocks := hintTable("", hints).Blocks
	if a.focus == urlArea || a.file.editing {
		return append([]text.Block{{Row: text.Say("Press {}, and then:", text.In(themes.Key, id.key()))}}, blocks...)
	}
	return blocks
}

func hintTable(title string, hints []hint) text.Section {
	section, width := text.Section{Title: title}, 0
	for _, h := range hints {
		width = max(width, text.Width(h.key))
	}
	for _, h := range hints {
		section.Blocks = append(section.Blocks, text.Block{Row: text.Say(h.does), Bullet: text.In(themes.Key, h.key+strings.Repeat(" ", width+2-text.Width(h.key)))})
	}
	return section
}
