package explorer

import (
	"slices"
	"sort"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/diff"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

const mostDiffRows = 500

func changesBindings() []binding {
	return []binding{
		{scope: inChanges, keys: keys("t"), title: "Switch between verdicts and the text diff", hint: "text diff", run: func(a *app) {
			a.side.textDiff, a.side.views[changesPanel] = !a.side.textDiff, viewport{}
		}},
	}
}

func (a *app) changesBadge() string {
	changes, _ := a.changes()
	examples := 0
	for _, change := range changes.Verdicts.Changes {
		examples += len(change.Examples)
	}
	if examples == 0 {
		return ""
	}
	return words.Number(examples)
}

func (a *app) changesPage(width int) page {
	changes, fresh := a.changes()
	baseline, chosen := a.session.Baseline()
	against := text.Plain("the file as it was opened")
	if chosen {
		against = words.Code(baseline.Name)
	}
	var head text.Section
	switch same := fresh && changes.Baseline.Text() == changes.File.Text(); {
	case !fresh:
		head.Say("Comparing with {}…", against)
	case same && changes.Verdicts.Equal() && !chosen:
		head.Say("No edits yet. Edit the file, and this panel shows every verdict that changes, for every URL and crawler.")
		head.Add(nil)
		head.Blocks = append(head.Blocks, a.offerKeys(changesPanel, hint{"a", "allow the current URL"}, hint{"b", "block it"}, hint{"B", "compare with another file or the live site"})...)
	case a.side.textDiff:
		head.Say("The text, against {}.", against)
		head.Table(words.TextDiff(changes, 2, mostDiffRows)...)
		return page{doc: text.Doc{head}}
	default:
		head.Add(append(words.Outcome(changes.Verdicts, words.AnyCrawler(a.session.Mode())), text.Dim(" Compared with "), against, text.Dim(".")))
	}
	if a.impact() != nil {
		head.Add(words.ListEffect(a.judged()))
	}
	return page{doc: text.Doc{head, a.flippedURLs(width)}, list: a.exampleList(changes)}
}

// flippedURLs lists the current, the pinned and the weightiest listed URLs whose verdict has changed.
func (a *app) flippedURLs(width int) (section text.Section) {
	urls, weights := slices.Clone(a.session.Pins()), map[string]string{}
	if j := a.judged(); j != nil {
		for _, i := range j.Heaviest {
			listed := j.List.Entry(i)
			if !slices.Contains(urls, listed.URL) {
				urls = append(urls, listed.URL)
			}
			if j.List.Report.WeightColumn != "" {
				weights[listed.URL] = words.Weight(listed.Weight) + "  "
			}
		}
	}
	if current := a.session.URL(); current != "" && !slices.Contains(urls, current) {
		urls = append([]string{current}, urls...)
	}
	for _, url := range urls {
		current := a.session.Explanation().Verdict
		if url != a.session.URL() {
			current = a.session.Matcher().Check(url)
		}
		if old := a.baselineVerdict(url); old.Allowed != current.Allowed {
			flip, lines := words.Flip(a.shortURL(url), old, current)
			section.Table(text.Spread(flip, append(text.Row{text.In(themes.Accent, weights[url])}, lines...), width-text.Indent))
		}
	}
	section.Title = "Your URLs, for " + words.Agent(a.session.Agent().Name).String()
	return section
}

// exampleList has a heading for each set of crawlers, and then its examples.
func (a *app) exampleList(changes *model.Changes) list {
	all, starts := changes.Verdicts.Changes, []int{0}
	for _, change := range all {
		starts = append(starts, starts[len(starts)-1]+1+len(change.Examples))
	}
	find := func(i int) (diff.Change, *diff.Example) {
		at := sort.SearchInts(starts, i+1) - 1
		if i == starts[at] {
			return all[at], nil
		}
		return all[at], &all[at].Examples[i-starts[at]-1]
	}
	return list{
		count:   starts[len(all)],
		heading: func(i int) bool { _, example := find(i); return example == nil },
		row: func(i, width int) text.Row {
			change, example := find(i)
			if example == nil {
				return text.Row{text.In(themes.Heading, words.Who(changes.Verdicts, change, 2))}.Clip(width)
			}
			flip, lines := words.Flip(words.ExampleURL(*example, changes.File.Mode()), example.Old, example.New)
			return text.Spread(flip, lines, width)
		},
		detail: func(i int) text.Doc {
			var section text.Section
			if change, example := find(i); example != nil {
				section.Table(words.BeforeAndAfter(*example, changes.Baseline, changes.File)...)
				section.Add(text.Row{text.Dim("One example of all the URLs that these two decide. " + words.Who(changes.Verdicts, change, 12) + ".")})
			}
			return text.Doc{section}
		},
		choose: func(i int) {
			if change, example := find(i); example != nil {
				a.showExample(change, *example)
			}
		},
	}
}

func (a *app) showExample(change diff.Change, example diff.Example) {
	if !slices.ContainsFunc(change.Agents, func(agent engine.Agent) bool { return agent.Name == a.session.Agent().Name }) {
		a.session.SetAgent(change.Agents[0].Name)
	}
	a.setURL(words.ExampleURL(example, a.session.Mode()))
	a.showPanel(whyPanel)
}
