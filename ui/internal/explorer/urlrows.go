package explorer

import (
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// urlRow shows a URL with its verdict. What is in extra stands before the line.
func (a *app) urlRow(url string, verdict engine.Verdict, extra string, width int) text.Row {
	mark := words.Mark(verdict.Allowed)
	if width < 60 {
		mark = text.In(mark.Role, mark.String()[:len("✓")])
	}
	right := text.Row{text.In(themes.Accent, extra), text.Gap(10 - min(9, len(words.Where(verdict)))), text.Dim(words.Where(verdict))}
	return text.Spread(text.Row{mark, text.Gap(1), text.Plain(a.shortURL(url))}, right, width)
}

func (a *app) shortURL(url string) string {
	if site, path := engine.SplitURL(url); site == a.usualSite() {
		url = path
	}
	return engine.Readable(fetch.WithoutCredentials(url))
}

// usualSite is the scheme and host that rows leave out, since nearly all have it.
func (a *app) usualSite() string {
	if origin := a.session.Source().Origin; origin.IsWeb() || a.listing.list == nil {
		return origin.String()
	}
	site, _ := engine.SplitURL(a.listing.list.Entry(0).URL)
	return site
}

func (a *app) urlEntry(url string, row func(width int) text.Row) entry {
	return entry{url: url, row: row, visit: func() { a.setURL(url) }, choose: func() {
		a.setURL(url)
		a.showPanel(whyPanel)
	}}
}

func (a *app) pinEntries() (entries []entry) {
	for _, url := range a.session.Pins() {
		entries = append(entries, a.urlEntry(url, func(width int) text.Row {
			verdict, flipped := a.session.Matcher().Check(url), ""
			if old := a.baselineVerdict(url); old.Allowed != verdict.Allowed {
				flipped = "was " + words.Word(old.Allowed).String()
			}
			return a.urlRow(url, verdict, flipped, width)
		}))
	}
	return withHeading("Pinned", entries)
}

func withHeading(title string, entries []entry) []entry {
	if len(entries) == 0 {
		return nil
	}
	return append([]entry{headingEntry(title)}, entries...)
}

// urlEntries returns how many rows the panel has, and each of them on demand.
func (a *app) urlEntries() (int, func(int) entry) {
	fixed, rows, j := slices.Concat(a.expectationEntries(), a.resourceEntries(), a.pinEntries()), a.listing.rows, a.listing.judgement
	if len(fixed) > 0 && len(rows) > 0 {
		fixed = append(fixed, headingEntry("List"))
	}
	return len(fixed) + len(rows), func(i int) entry {
		if i < len(fixed) {
			return fixed[i]
		}
		if line, isHeading := rows[i-len(fixed)].Heading(); isHeading {
			return entry{heading: true, row: func(width int) text.Row {
				rule := text.Row{text.In(themes.Heading, "No rule")}
				if line != 0 {
					rule = append(text.Row{text.In(themes.Heading, words.Lines(line).String()+"  ")}, words.Highlight(j.Matcher.File().Line(line).Directive())...)
				}
				return text.Spread(rule, text.Row{text.Dim(words.Count(j.ByLine[line].URLs, "URL"))}, width+1)
			}}
		}
		listed := j.List.Entry(int(rows[i-len(fixed)]))
		return a.urlEntry(listed.URL, func(width int) text.Row {
			weight := ""
			if j.List.Report.WeightColumn != "" {
				weight = words.Weight(listed.Weight)
			}
			row := a.urlRow(listed.URL, j.Matcher.Check(listed.URL), weight, width)
			if a.judged() == nil {
				row[0] = text.Dim(text.Row{text.Dim("…")}.Fit(row[0].Width()).String()) // a stale verdict is a wrong one
			}
			return row
		})
	}
}

func (a *app) selectedURL() string {
	count, at := a.urlEntries()
	if cursor := a.side.views[urlsPanel].cursor; cursor < count {
		return at(cursor).url
	}
	return ""
}

func (a *app) pinSelected() {
	before, _ := a.urlEntries()
	a.session.Pin(a.selectedURL())
	after, _ := a.urlEntries()
	a.side.views[urlsPanel].cursor += after - before
}
