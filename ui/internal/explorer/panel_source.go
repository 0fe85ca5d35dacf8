package explorer

import (
	"context"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

func sourceBindings() []binding {
	return []binding{
		{scope: inSource, keys: keys("s"), title: "What if the server answered another HTTP status?", hint: "what-if status", disabled: needsFile, run: (*app).pickStatus},
		{scope: inSource, keys: keys("u"), title: "Fetch again with the crawler's own User-Agent header", hint: "fetch as crawler", disabled: cannotFetchAsCrawler, run: (*app).fetchAsCrawler},
		{scope: inSource, keys: keys("o"), title: "Check the sibling origins: http, https, www", hint: "siblings", disabled: notFetched, run: (*app).checkSiblings},
		{scope: anywhere, keys: keys("ctrl+l"), title: "Load the robots.txt that governs this URL", disabled: noOtherSite, run: func(a *app) {
			origin, _ := fetch.OriginOf(a.session.URL())
			a.guard("open another file", func() { a.open(origin.Robots()) })
		}},
	}
}

func (a *app) sourcePage(int) page {
	return page{doc: words.SourcePage(a.session.Source(), a.session.File(), a.session.Agent(), a.analysis.siblings)}
}

func noOtherSite(a *app) string {
	if origin, ok := fetch.OriginOf(a.session.URL()); !ok || !origin.IsWeb() {
		return "Type a whole http or https URL first."
	}
	return ""
}

func notFetched(a *app) string {
	if a.session.Source().Kind != model.Site {
		return "This file was not fetched from a site."
	}
	return ""
}

func cannotFetchAsCrawler(a *app) string {
	if c, _ := crawlers.Find(a.session.Agent().Name); notFetched(a) == "" && c.Header == "" {
		return "This crawler has no published header. Give one with --user-agent."
	}
	return notFetched(a)
}

func (a *app) fetchAsCrawler() {
	c, _ := crawlers.Find(a.session.Agent().Name)
	client := a.options.Client
	// Operators publish W.X.Y.Z where a browser version goes.
	client.UserAgent = strings.ReplaceAll(c.Header, "W.X.Y.Z", "131.0.0.0")
	a.guard("fetch again", func() { a.load(a.session.Source().Location, client) })
}

func (a *app) pickStatus() {
	options := []option{{name: "As it really is", run: func() { a.session.SetWhatIfStatus(0) }}}
	for _, status := range []int{404, 403, 429, 503} {
		effect := map[engine.Access]string{engine.Unavailable: "no rules apply", engine.Unreachable: "crawling stops"}[a.session.Mode().Access(status)]
		options = append(options, option{name: words.Status(status), aside: effect, run: func() { a.session.SetWhatIfStatus(status) }})
	}
	a.pick(&picker{title: "What if the server answered…", placeholder: "the file itself is not changed", options: options})
}

func (a *app) checkSiblings() {
	client, source, mode := a.options.Client, a.session.Source(), a.session.Mode()
	start(a, siblingsJob, "Checking the sibling origins",
		func(ctx context.Context) ([]model.Sibling, error) {
			return model.Siblings(ctx, client, source, mode), nil
		},
		func(siblings []model.Sibling, _ error) {
			if a.session.Source().Response == source.Response {
				a.analysis.siblings = siblings
			}
		})
}
