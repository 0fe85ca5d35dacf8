package explorer

import (
	"context"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// A proposal is an edit that has not been made, with all that it would do.
type proposal struct {
	name, aside string
	notes       text.Section
	changes     *model.Changes
	impact      text.Row // on the loaded list, if there is one
}

// A trial works out what editing the file into the given text would do.
type trial func(edited string) proposal

// propose works out edits in the background, and lets the user make one.
func (a *app) propose(title, ifNone string, find func(ctx context.Context, m *engine.Matcher, try trial) []proposal) {
	matcher, url, list, origin := a.session.Matcher(), a.session.URL(), a.listing.list, a.session.Source().Origin
	start(a, previewJob, "Working out the effect", func(ctx context.Context) ([]proposal, error) {
		var judged *model.Judgement
		file := matcher.File()
		found := find(ctx, matcher, func(edited string) (p proposal) {
			after := engine.Parse(edited, file.Mode()).WithStatus(file.Status())
			if p.changes = model.Compare(ctx, file, after); list != nil {
				if judged, _ = model.Judge(ctx, list, origin, after.Matcher(matcher.Agent()), matcher, judged); judged != nil {
					p.impact = words.ListEffect(judged)
				}
			}
			return p
		})
		return slices.DeleteFunc(found, func(p proposal) bool { return p.changes.File.Text() == file.Text() }), nil
	}, func(found []proposal, _ error) {
		switch {
		case a.session.Matcher() != matcher || a.session.URL() != url || a.dialog != nil || a.hidden(): // the user has moved on
		case len(found) == 0:
			a.say(ifNone)
		case len(found) == 1 && found[0].aside == "":
			doc := append(prose("{}", text.In(themes.Strong, found[0].name)), found[0].doc(8)...)
			a.ask(title, doc, choice{"enter", "apply", func() { a.accept(found[0].changes) }})
		default:
			var options []option
			for _, p := range found {
				options = append(options, option{name: p.name, aside: p.aside, run: func() { a.accept(p.changes) }, detail: func() text.Doc { return p.doc(3) }})
			}
			a.pick(&picker{title: title, placeholder: "choose an edit; its effect is shown below", options: options})
		}
	})
}

func (p proposal) doc(examples int) text.Doc {
	var impact, lines text.Section
	if p.impact != nil {
		impact.Add(p.impact)
	}
	lines.Table(words.TextDiff(p.changes, 0, mostDiffRows)...)
	return slices.Concat(text.Doc{impact, p.notes}, words.Effect(p.changes, examples), text.Doc{lines})
}

// accept makes a previewed edit, unless the file has moved on since.
func (a *app) accept(changes *model.Changes) {
	if a.session.File().Text() != changes.Baseline.Text() {
		a.warn("The file changed meanwhile, so the edit was not made.")
		return
	}
	a.rewrite(changes.File.Text())
	a.say("Done. Ctrl+Z undoes it, and Ctrl+S saves.")
}
