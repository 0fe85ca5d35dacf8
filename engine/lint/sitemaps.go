package lint

import (
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
)

func isWholeURL(value string) bool {
	value = strings.ToLower(value[:min(len(value), len("https://"))])
	return strings.HasPrefix(value, "http://") || value == "https://"
}

func sitemapRelative(p *pass, line engine.Line) {
	value := line.Value()
	if line.Kind != engine.Sitemap || isWholeURL(value) || strings.HasPrefix(value, "ftp://") {
		return
	}
	finding := p.report(line.Number, "Google ignores this line: a Sitemap must be a whole URL, with https:// and the host.")
	if p.Origin.IsWeb() && strings.HasPrefix(value, "/") {
		finding.rewrite(line, fetch.Resolve(p.Origin.Robots(), value))
	}
}

func sitemapBlocked(p *pass, line engine.Line) {
	if line.Kind != engine.Sitemap || !p.Origin.Governs(line.Value()) {
		return
	}
	googlebot := p.matcher("Googlebot")
	if verdict := googlebot.Check(line.Value()); !verdict.Allowed && !isBlanket(p.File.Line(verdict.Line).Value()) {
		proviso := ""
		if !p.Origin.IsWeb() {
			proviso = ", if it is on this file's own host"
		}
		p.report(line.Number, "Line %d blocks Googlebot from this sitemap%s.", verdict.Line, proviso).
			about(verdict.Line).shownBy("Googlebot", engine.Crawler.Path(line.Value()))
	}
}
