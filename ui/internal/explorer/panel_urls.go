package explorer

import (
	"slices"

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
		{scope: inURLs, keys: keys("X"), title: "Close the list, the page and the expectations", run: (*app).closeURLs},
		{scope: notTyping, keys: keys("L"), title: "Load URLs from an export, a list or a sitemap", also: "search console clicks csv import", disabled: needsFile, run: (*app).promptList},
		{scope: notTyping, keys: keys("S"), title: "Load the sitemaps that the file names", disabled: noSitemaps, run: (*app).loadSitemaps},
		{scope: notTyping, keys: keys("P"), title: "Fetch the page, and check its scripts, styles and images", disabled: noPageAddress, run: (*app).inspectPage},
	}
}

// closeURLs empties the panel of all but the pins.
func (a *app) closeURLs() {
	a.jobs.cancel(judgeJob)
	a.listing, a.inspected, a.expectations = listing{}, inspected{}, nil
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

func (a *app) urlsPage(int) page {
	var head text.Section
	a.describeExpectations(&head)
	a.describePage(&head)
	a.describeList(&head)
	count, at := a.urlEntries()
	if count == 0 && len(head.Blocks) == 0 {
		head.Say("No URLs yet. In the URL field, Enter pins one, and a paste of several lines loads them all.")
		return page{doc: text.Doc{head, {Blocks: a.offerKeys(urlsPanel,
			hint{"L", "load a Search Console export, a crawl, a list or a sitemap"},
			hint{"S", "load the sitemaps that this file names"},
			hint{"P", "fetch the page in the URL field, and check what it needs"},
		)}}}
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
		head.Add(append(text.Say("This change "), impact...))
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
