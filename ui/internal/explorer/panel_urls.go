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

func urlListBindings() []binding {
	noList := func(a *app) string {
		if a.listing.list == nil {
			return "Load a list of URLs first, with L."
		}
		return ""
	}
	arrange := func(change func(*model.View)) func(*app) {
		return func(a *app) {
			change(&a.listing.view)
			a.side.views[urlsPanel] = viewport{}
		}
	}
	pinned := func(a *app) bool { return slices.Contains(a.session.Pins(), a.selectedURL()) }
	return []binding{
		{scope: inURLs, keys: keys("f"), title: "Show all, blocked, allowed or changed URLs", hint: "show", disabled: noList, run: arrange(func(v *model.View) { v.Show = (v.Show + 1) % (model.ShowChanged + 1) })},
		{scope: inURLs, keys: keys("/"), title: "Filter the URLs by text", hint: "filter", disabled: noList, run: func(a *app) { a.promptFilter(&a.listing.view.Text) }},
		{scope: inURLs, keys: keys("r"), title: "Group the URLs by winning rule", hint: "by rule", disabled: noList, run: arrange(func(v *model.View) { v.ByRule = !v.ByRule })},
		{scope: inURLs, keys: keys("s"), title: "Sort the URLs by weight (clicks)", hint: "by weight", disabled: noList, run: arrange(func(v *model.View) { v.ByWeight = !v.ByWeight })},
		{scope: inURLs, keys: keys("x"), title: "Export the URLs as CSV or JSON", hint: "export", disabled: nothingToExport, run: (*app).promptExport},
		{scope: inURLs, keys: keys("i"), title: "Show how the list was read", disabled: noList, run: (*app).showReading},
		{scope: inURLs, keys: keys("p"), title: "Pin the selected URL", disabled: onlyIf(func(a *app) bool { return a.selectedURL() != "" }), run: (*app).pinSelected},
		{scope: inURLs, keys: keys("d"), title: "Unpin the selected URL", hint: "unpin", disabled: onlyIf(pinned), run: func(a *app) { a.session.Unpin(a.selectedURL()) }},
		{scope: inURLs, keys: keys("t"), title: "Save the pinned URLs as an expectations file", hint: "save as test", disabled: nothingPinned, run: (*app).promptSaveExpectations},
		{scope: inURLs, keys: keys("X"), title: "Close the list, the page and the expectations", run: func(a *app) {
			a.jobs.cancel(judgeJob)
			a.listing, a.inspected, a.expectations = listing{}, inspected{}, nil
		}},
		{scope: notTyping, keys: keys("L"), title: "Load URLs from an export, a list or a sitemap", disabled: needsFile, run: (*app).promptList},
		{scope: notTyping, keys: keys("S"), title: "Load the sitemaps that the file names", disabled: noSitemaps, run: (*app).loadSitemaps},
		{scope: notTyping, keys: keys("P"), title: "Fetch the page, and check its scripts, styles and images", disabled: noPageAddress, run: (*app).inspectPage},
	}
}

func (a *app) urlsBadge() string {
	count := len(a.session.Pins())
	if a.listing.list != nil {
		count += a.listing.list.Len()
	}
	if count == 0 {
		return ""
	}
	return words.Compact(count)
}

// urlRow shows a URL with its verdict. What is in extra stands before the line.
func (a *app) urlRow(url string, verdict engine.Verdict, extra string, width int) text.Row {
	mark := words.Mark(verdict.Allowed)
	if width < 60 {
		mark = text.In(mark.Role, mark.String()[:len("✓")])
	}
	shown := text.Row{text.Plain(engine.Readable(fetch.WithoutCredentials(url)))}
	right := text.Row{text.In(themes.Accent, extra), text.Gap(10 - min(9, len(words.Where(verdict)))), text.Dim(words.Where(verdict))}
	// The host is the same on every row, so it is the first thing to go.
	if _, path := engine.SplitURL(url); shown.Width() > width-mark.Width()-right.Width()-2 && a.session.Source().Origin.Governs(url) {
		shown = text.Row{text.Plain(engine.Readable(path))}
	}
	return text.Spread(append(text.Row{mark, text.Gap(1)}, shown...), right, width)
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
			return a.urlRow(listed.URL, a.session.Matcher().Check(listed.URL), weight, width)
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

func (a *app) urlsPage(int) page {
	var head text.Section
	a.describeExpectations(&head)
	a.describePage(&head)
	a.describeList(&head)
	count, at := a.urlEntries()
	if count == 0 && len(head.Blocks) == 0 {
		head.Say("No URLs yet. In the URL field, Enter pins one, and a paste of several lines loads them all. With this panel in focus:")
		return page{doc: text.Doc{head, hintTable("", []hint{
			{"L", "load a Search Console export, a crawl, a list or a sitemap"},
			{"S", "load the sitemaps that this file names"},
			{"P", "fetch the page in the URL field, and check what it needs"},
		})}}
	}
	l := listFrom(count, at)
	l.detail = nil
	return page{doc: text.Doc{head}, list: l}
}

func (a *app) describeList(head *text.Section) {
	if a.listing.list == nil {
		return
	}
	j, report, view := a.judged(), a.listing.list.Report, a.listing.view
	if j == nil {
		head.Say("Judging {}…", text.Plain(words.Count(report.URLs, "URL")))
	} else {
		head.Add(words.Totals(j.All, j.Blocked, report))
	}
	if impact := a.impact(); impact != nil {
		head.Add(append(text.Say("This change "), impact[1:]...))
	}
	if j != nil && j.Ungoverned > 0 {
		head.Blocks = append(head.Blocks, words.Warn(words.Ungoverned(j.Ungoverned, a.session.Source().Origin)))
	}
	if left := report.Skipped + len(report.Failures) + len(report.UnreadSheets) + report.Repeated; left > 0 {
		head.Blocks = append(head.Blocks, words.Warn(text.Say("{} left out; {} lists them.", text.Plain(words.Count(left, "item")), text.In(themes.Key, "i"))))
	}
	if view == (model.View{}) {
		if reading := words.Reading(report); reading != nil {
			head.Add(reading.As(themes.Dim))
		}
		return
	}
	showing := "Showing " + [...]string{"all", "blocked", "allowed", "changed"}[view.Show] + " URLs"
	if view.Text != "" {
		showing += " with “" + view.Text + "”"
	}
	if view.ByWeight {
		showing += ", heaviest first"
	}
	if len(a.listing.rows) == 0 {
		showing += ": there are none"
	}
	head.Add(text.Row{text.In(themes.Accent, showing+".")})
}
