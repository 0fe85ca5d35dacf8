package explorer

import (
	"context"
	"time"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/model"
)

// analysis holds what is worked out in the background after each edit. A
// result may be for an earlier text, and says which.
type analysis struct {
	file, baseline *engine.File // what the jobs were last started for
	changes        *model.Changes
	problems       *model.Problems
	otherModes     []*engine.File
	roster         *model.Roster
	siblings       []model.Sibling
}

func (a *app) analyse() {
	file, baseline := a.session.File(), a.session.BaselineFile()
	if file != a.analysis.file || baseline != a.analysis.baseline {
		a.compare(baseline, file)
	}
	if file != a.analysis.file {
		a.readOtherModes(file)
		a.lint(file)
	}
	a.analysis.file, a.analysis.baseline = file, baseline
}

func (a *app) lint(file *engine.File) {
	in := a.session.Source().LintInput(file)
	start(a, lintJob, "", func(ctx context.Context) (*model.Problems, error) {
		if err := afterTyping(ctx, file); err != nil {
			return nil, err
		}
		return model.FindProblems(ctx, in), nil
	}, func(problems *model.Problems, _ error) { a.analysis.problems = problems })
}

func (a *app) readOtherModes(file *engine.File) {
	name := a.session.Agent().Name
	a.analysis.otherModes = nil
	start(a, modesJob, "", func(ctx context.Context) ([]*engine.File, error) {
		if err := afterTyping(ctx, file); err != nil {
			return nil, err
		}
		others := model.OtherReadings(file)
		for _, other := range others {
			other.Matcher(crawlers.Agent(name, other.Mode())).Match("/") // indexed here, and not during a frame
		}
		return others, nil
	}, func(others []*engine.File, _ error) { a.analysis.otherModes = others })
}

// afterTyping lets a burst of keys pass before work on a large file starts.
func afterTyping(ctx context.Context, file *engine.File) error {
	if len(file.Text()) > 32<<10 {
		select {
		case <-ctx.Done():
		case <-time.After(50 * time.Millisecond):
		}
	}
	return ctx.Err()
}

func (a *app) compare(baseline, file *engine.File) {
	if baseline.Text() == file.Text() && baseline.Access() == file.Access() {
		a.jobs.cancel(compareJob)
		a.analysis.changes = &model.Changes{Baseline: baseline, File: file}
		return
	}
	start(a, compareJob, "", func(ctx context.Context) (*model.Changes, error) {
		if err := afterTyping(ctx, file); err != nil {
			return nil, err
		}
		return model.Compare(ctx, baseline, file), nil
	}, func(changes *model.Changes, _ error) { a.analysis.changes = changes })
}

// changes returns the comparison, and whether it is of the text as it stands.
func (a *app) changes() (changes *model.Changes, fresh bool) {
	changes = a.analysis.changes
	if changes == nil {
		return &model.Changes{}, false
	}
	return changes, changes.File == a.session.File() && changes.Baseline == a.session.BaselineFile()
}
