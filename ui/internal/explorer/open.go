package explorer

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

var (
	errCancelled  = errors.New("the fetch was cancelled")
	errStdinTaken = errors.New("standard input (-) can serve only one argument of the command line")
)

// opening is the state of getting a file onto the screen.
type opening struct {
	loaded  bool   // some file is open
	target  string // the SOURCE last asked for
	failure error
}

// open loads a SOURCE as typed. An empty one is the built-in example.
func (a *app) open(source string) {
	a.opening.target, a.opening.failure = source, nil
	if source == "" {
		a.opened(model.Example())
		return
	}
	location, err := a.locate(source)
	if err != nil {
		a.openFailed(err)
		return
	}
	if location.Page != "" && (a.opening.loaded || a.options.URL == "") {
		a.setURL(location.Page)
	}
	a.load(location, a.options.Client)
}

func (a *app) locate(source string) (model.Location, error) {
	location, err := model.Locate(source)
	if location.Kind == model.Piped && a.opening.loaded {
		err = errStdinTaken
	}
	a.options.Client = location.Authorize(a.options.Client, nil)
	return location, err
}

func (a *app) load(location model.Location, client fetch.Client) {
	stdin, before := a.options.Stdin, a.session.File().Text()
	// An ordinary local file is quicker to read than a frame is to wait for.
	if info, err := os.Stat(location.Name); location.Kind == model.Local && err == nil && info.Mode().IsRegular() && !a.opening.loaded {
		if source, err := location.Load(context.Background(), client, nil); err == nil {
			a.jobs.cancel(openJob)
			a.opened(source)
			return
		}
	}
	start(a, openJob, "Opening "+location.Name,
		func(ctx context.Context) (model.Source, error) { return location.Load(ctx, client, stdin) },
		func(source model.Source, err error) {
			switch {
			case err != nil:
				a.openFailed(err)
			case a.session.File().Text() != before: // edited during the fetch
				a.guard("open "+source.Name, func() { a.opened(source) })
			default:
				a.opened(source)
			}
		})
}

func (a *app) opened(source model.Source) {
	if a.opening.loaded && source.Name == a.session.Source().Name {
		a.say("Reloaded.")
	} else {
		a.file = newFilePane()
	}
	a.opening.loaded, a.opening.failure = true, nil
	if a.class.course != nil {
		a.class = class{}
	}
	a.session.Open(source)
	a.analysis.siblings, a.analysis.problems, a.analysis.file = nil, nil, nil
	a.watchSource()
	if baseline := a.options.Baseline; baseline != "" {
		a.options.Baseline = ""
		a.loadBaseline(baseline)
	}
	if a.options.List != "" {
		a.openList(a.options.List, a.options.ListOptions)
		a.options.List = ""
	}
}

func (a *app) openFailed(err error) {
	a.opening.failure = err
	if a.opening.loaded {
		target := a.opening.target
		a.ask("Could not open it", words.Failure(err),
			choice{"r", "retry", func() { a.guard("open it", func() { a.open(target) }) }}, choice{"o", "open another", a.promptOpen})
	}
}

func (a *app) reload() {
	if c := a.class.course; c != nil {
		a.startStep(c.Lesson, c.at)
		return
	}
	if !a.opening.loaded {
		a.open(a.opening.target)
		return
	}
	location := a.session.Source().Location
	a.opening.target = location.Name
	if location.Kind == model.BuiltIn {
		a.opening.target = ""
	}
	a.load(location, a.options.Client)
}

func cannotReload(a *app) string {
	if a.session.Source().Kind == model.Piped || !a.opening.loaded && a.opening.target == "-" {
		return "Piped input cannot be read twice."
	}
	return ""
}

func (a *app) promptOpen() {
	a.promptFor("Open", "A robots.txt file, a host such as example.com, or any URL of a site. An export, a sitemap or an expectations file opens in the URLs panel.", "", func(source string) {
		if !a.openOther(source) {
			a.guard("open another file", func() { a.open(source) })
		}
	})
}

// typedPath undoes what a terminal adds to a file that is dragged onto it.
func typedPath(typed string) string {
	typed = strings.TrimSpace(typed)
	if last := len(typed) - 1; last > 0 && typed[0] == typed[last] && (typed[0] == '\'' || typed[0] == '"') {
		return typed[1:last]
	}
	return strings.ReplaceAll(typed, `\ `, " ")
}

// openingDoc stands in for the file until there is one.
func (a *app) openingDoc() text.Doc {
	var section text.Section
	if a.opening.failure == nil {
		section.Add(a.jobs.status())
		return text.Doc{section}
	}
	section.Add(keyRow(hint{"ctrl+r", "try again"}, hint{"ctrl+o", "open another"}))
	return append(words.Failure(a.opening.failure), section)
}

func needsFile(a *app) string {
	if !a.opening.loaded {
		return "No file is open."
	}
	return ""
}
