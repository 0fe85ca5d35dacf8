package explorer

import (
	"context"
	"errors"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

var errCancelled = errors.New("the fetch was cancelled")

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
	location, err := model.Locate(source)
	if err != nil {
		a.openFailed(err)
		return
	}
	if location.Page != "" && (a.opening.loaded || a.options.URL == "") {
		a.setURL(location.Page)
	}
	a.options.Client = location.Authorize(a.options.Client, nil)
	a.load(location, a.options.Client)
}

func (a *app) load(location model.Location, client fetch.Client) {
	stdin := a.options.Stdin
	start(a, openJob, "Opening "+location.Name,
		func(ctx context.Context) (model.Source, error) { return location.Load(ctx, client, stdin) },
		func(source model.Source, err error) {
			if err != nil {
				a.openFailed(err)
			} else {
				a.opened(source)
			}
		})
}

func (a *app) opened(source model.Source) {
	if a.opening.loaded && source.Name == a.session.Source().Name {
		a.say("Reloaded.")
	} else {
		a.file = filePane{line: 1, top: 1}
	}
	a.opening.loaded, a.opening.failure = true, nil
	a.session.Open(source)
}

func (a *app) openFailed(err error) {
	a.opening.failure = err
	if a.opening.loaded {
		target := a.opening.target
		a.ask("Could not open it", words.Failure(err),
			choice{"r", "retry", func() { a.open(target) }}, choice{"o", "open another", a.promptOpen})
	}
}

func (a *app) reload() {
	if !a.opening.loaded {
		a.open(a.opening.target)
		return
	}
	location := a.session.Source().Location
	a.opening.target = location.Name
	a.load(location, a.options.Client)
}

func cannotReload(a *app) string {
	if a.session.Source().Kind == model.Piped || !a.opening.loaded && a.opening.target == "-" {
		return "Piped input cannot be read twice."
	}
	return ""
}

func (a *app) promptOpen() {
	a.promptFor("Open", "A file, a host such as example.com, or any URL of a site.", "", func(source string) {
		if source == "-" {
			a.warn("Standard input can only be opened from the command line.")
			return
		}
		a.open(source)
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
