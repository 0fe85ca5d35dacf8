package explorer

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/urllist"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// listing is the loaded list of URLs, and what has been worked out about it.
type listing struct {
	list *model.URLList
	view model.View

	reread    []choice // ways to read it differently
	asked     request
	judgement *model.Judgement // may be for an earlier text
	rows      []model.Row      // of judgement
}

// A request is all that a list's rows depend on.
type request struct {
	list     *model.URLList
	view     model.View
	matcher  *engine.Matcher
	baseline *engine.File
}

func (a *app) judgeList() {
	l := &a.listing
	now := request{l.list, l.view, a.session.Matcher(), a.session.BaselineFile()}
	if l.list == nil || now == l.asked {
		return
	}
	l.asked = now
	earlier, origin := l.judgement, a.session.Source().Origin
	type result struct {
		judgement *model.Judgement
		rows      []model.Row
	}
	start(a, judgeJob, "", func(ctx context.Context) (r result, err error) {
		if r.judgement = earlier; !now.isAnsweredBy(earlier) {
			if r.judgement, err = model.Judge(ctx, now.list, origin, now.matcher, now.baseline.Matcher(now.matcher.Agent()), earlier); err != nil {
				return r, err
			}
		}
		return result{r.judgement, r.judgement.Arrange(now.view)}, nil
	}, func(r result, _ error) { l.judgement, l.rows = r.judgement, r.rows })
}

func (r request) isAnsweredBy(j *model.Judgement) bool {
	return j != nil && j.List == r.list && j.Matcher == r.matcher && j.Baseline.File() == r.baseline
}

// judged returns the list's verdicts if they are for the text as it stands, or nil.
func (a *app) judged() *model.Judgement {
	if a.listing.asked.isAnsweredBy(a.listing.judgement) {
		return a.listing.judgement
	}
	return nil
}

// impact says what the edits do to the list, or returns nil.
func (a *app) impact() text.Row {
	j := a.judged()
	if j == nil {
		return nil
	}
	return words.Impact(j.NewlyBlocked, j.NewlyAllowed, j.List.Report)
}

func (a *app) promptList() {
	a.promptFor("Load URLs", "A file or an address: a plain list, CSV, TSV, xlsx, zip or sitemap. An expectations file opens too.", "", func(source string) {
		if !a.openOther(source) {
			a.openList(source, urllist.Options{})
		}
	})
}

// openOther opens a source that is not a robots.txt file, and reports whether it was one of those.
func (a *app) openOther(source string) bool {
	location, err := model.Locate(source)
	if err != nil || !a.opening.loaded {
		return false
	}
	switch location.Holds() {
	case model.HoldsURLs:
		a.openList(source, urllist.Options{})
	case model.HoldsExpectations:
		a.openExpectations(location)
	default:
		return false
	}
	return true
}

func (a *app) openList(source string, options urllist.Options) {
	location, err := model.Locate(source)
	if location.Kind == model.Piped && (source != a.options.List || a.session.Source().Kind == model.Piped) {
		err = errStdinTaken
	}
	if err != nil {
		a.ask("No list", words.Failure(err), choice{"o", "open another", a.promptList})
		return
	}
	a.options.Client = location.Authorize(a.options.Client, nil)
	a.loadList(location.ListName(), location.ListReader(a.options.Stdin), options)
}

func (a *app) pasteURLs(pasted string) {
	a.loadList("pasted", func(ctx context.Context, options urllist.Options, visit func(urllist.Entry) error) (urllist.Report, error) {
		return urllist.Read(ctx, strings.NewReader(pasted), options, visit)
	}, urllist.Options{})
}

func noSitemaps(a *app) string {
	if len(a.session.File().Records("Sitemap")) == 0 {
		return "This file names no sitemap."
	}
	return ""
}

func (a *app) loadSitemaps() {
	var addresses []string
	for _, line := range a.session.File().Records("Sitemap") {
		addresses = append(addresses, line.Value())
	}
	a.loadList("sitemaps", func(ctx context.Context, options urllist.Options, visit func(urllist.Entry) error) (urllist.Report, error) {
		return urllist.Fetch(ctx, addresses, options, visit)
	}, urllist.Options{})
}

func (a *app) loadList(name string, read model.ListReader, options urllist.Options) {
	var done, known atomic.Int32
	options.Origin, options.Client = a.session.Source().Origin, a.options.Client
	options.Progress = func(d, k int) {
		done.Store(int32(d))
		known.Store(int32(k))
	}
	again := func(title string, set func(*urllist.Options, string)) func() {
		return func() {
			a.promptFor(title, "Its name, as the message gave it.", "", func(typed string) {
				set(&options, typed)
				a.loadList(name, read, options)
			})
		}
	}
	chooseColumn := choice{"c", "choose the column", again("Column", func(o *urllist.Options, typed string) { o.Column = typed })}
	chooseSheet := choice{"s", "choose the sheet", again("Sheet", func(o *urllist.Options, typed string) { o.Sheet = typed })}
	given := options
	start(a, listJob, "Loading URLs", func(ctx context.Context) (*model.URLList, error) { return model.LoadList(ctx, name, read, given) },
		func(list *model.URLList, err error) {
			if err != nil {
				a.ask("No list", words.Failure(err), choice{"r", "retry", func() { a.loadList(name, read, options) }}, chooseColumn, chooseSheet)
				return
			}
			a.listing, a.side.views[urlsPanel] = listing{list: list, reread: []choice{chooseColumn, chooseSheet}}, viewport{}
			a.showPanel(urlsPanel)
		})
	a.jobs.running[listJob].progress = func() string {
		if known.Load() < 2 {
			return ""
		}
		return fmt.Sprintf(": %d of %d sitemaps", done.Load(), known.Load())
	}
}

func (a *app) showReading() {
	report := a.listing.list.Report
	var section text.Section
	section.Add(append(text.Say("{} from {}. ", text.Plain(words.Count(report.URLs, "URL")), words.Code(a.listing.list.Name)), words.Reading(report)...))
	section.List(words.LeftOut(report)...)
	a.ask("How the list was read", text.Doc{section}, a.listing.reread...)
}
