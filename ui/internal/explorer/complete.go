package explorer

import (
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/edit"
)

var fieldNames = []string{"Disallow: ", "Allow: ", "User-agent: ", "Sitemap: ", "Crawl-delay: "}

// typedWord returns the unfinished name that ends at the cursor, and what it could be.
func (a *app) typedWord() (word string, names []string) {
	line := a.cursorLine()
	if !a.file.editing || a.file.offset != len(line.Text) {
		return "", nil
	}
	if line.Kind != engine.UserAgent {
		return strings.TrimLeft(line.Text, " \t"), fieldNames
	}
	for _, c := range crawlers.All() {
		names = append(names, c.Token)
	}
	return strings.TrimLeft(line.Text[line.ValueSpan.Start:], " \t"), names
}

// completions lists the names that fit, the one on offer first.
func (a *app) completions() (found []string) {
	word, names := a.typedWord()
	for _, name := range names {
		if strings.EqualFold(name, word) {
			return nil
		}
		if word != "" && len(word) < len(name) && strings.EqualFold(name[:len(word)], word) {
			found = append(found, name)
		}
	}
	if len(found) == 0 {
		return nil
	}
	chosen := a.file.completion % len(found)
	return slices.Concat(found[chosen:], found[:chosen])
}

// ghost is the rest of the name on offer.
func (a *app) ghost() string {
	if found := a.completions(); len(found) > 0 {
		word, _ := a.typedWord()
		return found[0][len(word):]
	}
	return ""
}

func (a *app) complete() {
	word, _ := a.typedWord()
	end := a.fileOffset(a.file.place)
	a.session.Edit(edit.Edit{Start: end - len(word), End: end, Text: a.completions()[0]})
	a.moveTo(lineEnd(a))
}
