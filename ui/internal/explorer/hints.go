package explorer

import (
	"slices"

	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

// A hint is a key and what it does.
type hint struct{ key, does string }

func keyRow(hints ...hint) (row text.Row) {
	for i, h := range hints {
		if i > 0 {
			row = append(row, text.In(themes.Border, " · "))
		}
		row = append(row, text.In(themes.Key, h.key), text.Dim(" "+h.does))
	}
	return row
}

// hints returns the keys that apply now, as many as fit. The last two, which
// lead to all the others, always stay.
func (a *app) hints(width int) text.Row {
	var all []hint
	for _, scope := range slices.Compact(a.scopes()) {
		if scope == anywhere && a.unsaved() {
			all = append(slices.Insert(all, min(1, len(all)), hint{"ctrl+s", "save"}), hint{"ctrl+z", "undo"})
		}
		for i := range a.bindings {
			if b := &a.bindings[i]; b.scope == scope && b.hint != "" && b.whyNot(a) == "" && a.bindingFor(b.keys[0]) == b {
				all = append(all, hint{b.keys[0], b.hint})
			}
		}
	}
	for len(all) > 2 && keyRow(all...).Width() > width {
		all = slices.Delete(all, len(all)-3, len(all)-2)
	}
	return keyRow(all...)
}
