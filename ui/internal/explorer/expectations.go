package explorer

import (
	"context"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/expect"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// expectations are those of an opened file, with their verdicts.
type expectations struct {
	all      []expect.Expectation
	file     *engine.File // that verdicts are for
	verdicts []engine.Verdict
	failed   int
}

func (a *app) openExpectations(location model.Location) {
	all, err := location.Expectations(nil)
	if err != nil {
		a.ask("No expectations", words.Failure(err))
		return
	}
	a.expectations, a.side.views[urlsPanel] = &expectations{all: all}, viewport{}
	a.showPanel(urlsPanel)
}

func (e *expectations) judge(file *engine.File) {
	if e.file == file {
		return
	}
	e.file, e.verdicts, e.failed = file, nil, 0
	for _, one := range e.all {
		verdict := one.Matcher(file).Check(one.URL)
		if e.verdicts = append(e.verdicts, verdict); verdict.Allowed != one.Allowed {
			e.failed++
		}
	}
}

func (a *app) describeExpectations(head *text.Section) {
	e := a.expectations
	if e == nil {
		return
	}
	if e.judge(a.session.File()); e.failed == 0 {
		head.Say("{} met.", text.In(themes.Allowed, "All "+words.Count(len(e.all), "expectation")))
		return
	}
	head.Say("{} of {} not met.", text.In(themes.Blocked, words.Number(e.failed)), text.Plain(words.Count(len(e.all), "expectation")))
}

func (a *app) expectationEntries() (entries []entry) {
	e := a.expectations
	if e == nil {
		return nil
	}
	e.judge(a.session.File())
	for i, one := range e.all {
		if i == 0 || one.Agent != e.all[i-1].Agent {
			entries = append(entries, headingEntry("Expected for "+one.Agent))
		}
		row := a.urlEntry(one.URL, func(width int) text.Row {
			if e.verdicts[i].Allowed == one.Allowed {
				return append(text.Row{text.Dim("ok   ")}, a.urlRow(one.URL, e.verdicts[i], "", width-5)...)
			}
			return append(text.Row{text.In(themes.BlockedBadge, "FAIL"), text.Gap(1)}, a.urlRow(one.URL, e.verdicts[i], "want "+words.Word(one.Allowed).String(), width-5)...)
		})
		withAgent := func(then func()) func() {
			return func() {
				a.session.SetAgent(one.Agent)
				then()
			}
		}
		row.visit, row.choose = withAgent(row.visit), withAgent(row.choose)
		entries = append(entries, row)
	}
	return entries
}

func nothingPinned(a *app) string {
	if len(a.session.Pins()) == 0 {
		return "Pin some URLs first, with Enter in the URL field."
	}
	return ""
}

// promptSaveExpectations adds the pins, as they are judged now, to any opened expectations.
func (a *app) promptSaveExpectations() {
	var all []expect.Expectation
	agent := a.session.Agent().Name
	if a.expectations != nil {
		all = slices.DeleteFunc(slices.Clone(a.expectations.all), func(e expect.Expectation) bool {
			return e.Agent == agent && slices.Contains(a.session.Pins(), e.URL)
		})
	}
	for _, url := range a.session.Pins() {
		all = append(all, expect.Expectation{Agent: agent, URL: fetch.WithoutCredentials(url), Allowed: a.session.Matcher().Check(url).Allowed})
	}
	a.promptWrite("Save expectations", "The pinned URLs with today's verdicts, for crawlwhy test.", "robots.expect",
		func(context.Context, string) string { return expect.Format(all) })
}
