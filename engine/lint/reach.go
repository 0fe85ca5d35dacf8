package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
)

var reachChecks = []Check{
	{Code: "site-blocked", Severity: Error, file: wholeSite(true),
		Reason: "Googlebot or bingbot may fetch nothing at all, as when a staging file ships."},
	{Code: "search-blocked", Severity: Warning, file: wholeSite(false),
		Reason: "The whole site is closed to * or to another search crawler, or closed but for a few exceptions."},
	{Code: "assets-blocked", Severity: Warning, file: assetsBlocked,
		Reason: "Googlebot or bingbot may not fetch scripts or style sheets, so it cannot render pages as visitors see them."},
}

func wholeSite(grave bool) func(*pass) {
	return func(p *pass) {
		shutOut, isGrave, hasExceptions := map[int][]string{}, map[int]bool{}, map[int]bool{}
		names := []string{engine.Unnamed}
		for _, c := range crawlers.All() {
			if c.Purpose == crawlers.Search {
				names = append(names, c.Token)
			}
		}
		for _, name := range names {
			m := p.matcher(name)
			verdict := m.Match("/*")
			if verdict.Allowed || m.Match("/").Allowed {
				continue
			}
			exceptions := slices.ContainsFunc(m.Rules(), func(r engine.Rule) bool { return r.Allow && r.Pattern != "" && m.Match(instance(r.Pattern)).Allowed })
			isGrave[verdict.Line] = isGrave[verdict.Line] || !exceptions && (name == "Googlebot" || name == "bingbot")
			shutOut[verdict.Line], hasExceptions[verdict.Line] = append(shutOut[verdict.Line], name), exceptions
		}
		for _, line := range slices.Sorted(maps.Keys(shutOut)) {
			if isGrave[line] == grave {
				p.reportShutOut(line, shutOut[line], hasExceptions[line])
			}
		}
	}
}

func (p *pass) reportShutOut(line int, names []string, hasExceptions bool) {
	who, extent := few(names), "the whole site"
	if names[0] == engine.Unnamed {
		if who = "every crawler without a group of its own"; len(names) > 1 {
			who += ", such as " + few(names[1:])
		}
	}
	if hasExceptions {
		extent = "the home page, and all that no Allow names,"
	}
	p.report(line, "This closes %s to %s.", extent, who).shownBy(names[0], "/")
}

// assetFolders are where scripts and styles are usually kept, with a file that each could hold.
var assetFolders = map[string]string{
	"js": "app.js", "javascript": "app.js", "javascripts": "app.js", "_next": "static/app.js", "_nuxt": "app.js",
	"css": "site.css", "styles": "site.css", "stylesheets": "site.css", "assets": "site.css", "static": "site.css",
	"wp-includes": "js/jquery.js", "wp-content": "themes/site.css", "wp-content/themes": "site.css", "wp-content/plugins": "app.js", "_next/static": "app.js",
}

func assetsBlocked(p *pass) {
	reported := map[int]bool{}
	for _, name := range []string{"Googlebot", "bingbot"} {
		p.assetsBlockedFor(p.matcher(name), reported)
	}
}

func (p *pass) assetsBlockedFor(m *engine.Matcher, reported map[int]bool) {
	for _, rule := range m.Rules() {
		if !blocks(rule) || reported[rule.Line] {
			continue
		}
		asset := ""
		switch body := strings.Trim(rule.Pattern, "/*$?"); {
		case (body == ".js" || body == ".css") && strings.Contains(rule.Pattern, "*"):
			asset = instance(rule.Pattern)
		case assetFolders[body] != "" && !strings.HasSuffix(rule.Pattern, "$"):
			asset = "/" + body + "/" + assetFolders[body]
		}
		if asset != "" && m.Match(asset).Line == rule.Line {
			reported[rule.Line] = true
			p.report(rule.Line, "This keeps %s from scripts or styles such as %s. If pages need them, it cannot render those pages.", m.Agent().Name, asset).shownBy(m.Agent().Name, asset)
		}
	}
}
