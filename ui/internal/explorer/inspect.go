package explorer

import (
	"context"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	webpage "github.com/crawlwhy/crawlwhy/engine/page"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// inspected is the web page whose resources are listed.
type inspected struct {
	page   *webpage.Page
	url    string       // as it was asked for
	origin fetch.Origin // that the open file is taken to govern
}

// pageAddress completes the URL in the field with the file's origin, if it has none.
func (a *app) pageAddress() (url string, origin fetch.Origin) {
	origin, ok := fetch.OriginOf(a.session.URL())
	if own := a.session.Source().Origin; !ok || own.IsWeb() && own.Governs(a.session.URL()) {
		origin = own
	}
	_, path := engine.SplitURL(a.session.URL())
	return origin.String() + path, origin
}

func noPageAddress(a *app) string {
	if _, origin := a.pageAddress(); !origin.IsWeb() {
		return "Type the page's whole URL first."
	}
	return needsFile(a)
}

func (a *app) inspectPage() {
	url, origin := a.pageAddress()
	if own := a.session.Source().Origin; own.IsWeb() {
		origin = own
	}
	client := a.options.Client
	start(a, pageJob, "Fetching "+url, func(ctx context.Context) (*webpage.Page, error) { return webpage.Fetch(ctx, client, url) },
		func(p *webpage.Page, err error) {
			if err != nil {
				a.ask("No page", prose("{}", text.Plain(err.Error())), choice{"r", "retry", a.inspectPage})
				return
			}
			a.inspected, a.side.views[urlsPanel] = inspected{p, url, origin}, viewport{}
			a.showPanel(urlsPanel)
		})
}

func (a *app) describePage(head *text.Section) {
	in := a.inspected
	if in.page == nil {
		return
	}
	head.Say("{} loads {}.", words.Code(in.page.URL), text.Plain(words.Count(len(in.page.Resources), "resource")))
	for _, warning := range words.PageWarnings(in.page, in.url, in.origin, a.session.Matcher()) {
		head.Blocks = append(head.Blocks, words.Warn(warning))
	}
}

func (a *app) resourceEntries() (entries []entry) {
	if a.inspected.page == nil {
		return nil
	}
	for _, resource := range a.inspected.page.Resources {
		entries = append(entries, a.urlEntry(resource.URL, func(width int) text.Row {
			if !a.inspected.origin.Governs(resource.URL) {
				return text.Spread(text.Row{text.Dim("? other origin "), text.Plain(resource.URL)}, text.Row{text.Dim(string(resource.Kind))}, width)
			}
			return a.urlRow(resource.URL, a.session.Matcher().Check(resource.URL), string(resource.Kind), width)
		}))
	}
	return withHeading("What the page loads", entries)
}
