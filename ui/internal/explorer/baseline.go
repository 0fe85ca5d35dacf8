package explorer

import (
	"context"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

func (a *app) promptBaseline() {
	a.promptFor("Compare with", "Another file, or a site such as example.com. It becomes the baseline: the Changes panel shows what the open file does differently.",
		a.session.Source().Origin.String(), a.loadBaseline)
}

func (a *app) loadBaseline(source string) {
	failed := func(err error) {
		a.ask("No baseline", words.Failure(err), choice{"r", "retry", func() { a.loadBaseline(source) }})
	}
	location, err := a.locate(source)
	if err != nil {
		failed(err)
		return
	}
	client, stdin := a.options.Client, a.options.Stdin
	start(a, baselineJob, "Opening "+location.Name,
		func(ctx context.Context) (model.Source, error) { return location.Load(ctx, client, stdin) },
		func(baseline model.Source, err error) {
			if err != nil {
				failed(err)
				return
			}
			a.session.SetBaseline(baseline)
			a.showPanel(changesPanel)
		})
}

// baselineVerdict judges a URL for the chosen crawler by the baseline.
func (a *app) baselineVerdict(url string) engine.Verdict {
	return a.session.BaselineFile().Matcher(a.session.Agent()).Check(url)
}
