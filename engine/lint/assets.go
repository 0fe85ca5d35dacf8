package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
)

var assetChecks = []Check{
	{
		Code:     "assets-blocked",
		Severity: Warning,
		file:     assetsBlocked,
		Reason: "Googlebot or bingbot may not fetch scripts or style sheets, so it cannot see pages as visitors do. " +
			"It is a note where only a folder's name, such as /static/, suggests that, " +
			"or where the file allows only a list of pages.",
	},
}

// platformFolders are where a known platform serves scripts and styles from, with a file to test each by.
var platformFolders = map[string]string{
	"_next":              "static/app.js",
	"_next/static":       "app.js",
	"_nuxt":              "app.js",
	"_astro":             "app.js",
	"wp-includes":        "js/jquery/jquery.js",
	"wp-content":         "themes/site.css",
	"wp-content/themes":  "site.css",
	"wp-content/plugins": "app.js",
}

// likelyFolders only have names that suggest scripts and styles. The pages may load theirs from elsewhere.
var likelyFolders = map[string]string{
	"js":          "app.js",
	"javascript":  "app.js",
	"javascripts": "app.js",
	"scripts":     "app.js",
	"jscripts":    "app.js",
	"bundles":     "app.js",
	"css":         "site.css",
	"styles":      "site.css",
	"stylesheets": "site.css",
	"assets":      "site.css",
	"static":      "site.css",
	"assets/js":   "app.js",
	"assets/css":  "site.css",
	"static/js":   "app.js",
	"static/css":  "site.css",
}

var joomlaFolders = []string{"/components/", "/modules/", "/plugins/", "/templates/", "/media/"}

var opensAssets = lazyRegexp(`(?i)\b(?:js|css|assets?|static|scripts?|styles?|_next|_nuxt|wp-content|build|dist)\b`)

func cannotRender(name string) string {
	return "If a page needs them, " + name + " cannot see it as visitors do."
}

func assetsBlocked(p *pass) {
	reported := map[int]bool{}
	isChecked := map[string]bool{} // by the groups that a crawler follows
	for _, name := range mainEngines {
		m := p.matcher(name)
		groups := m.Selection().Key()
		if isChecked[groups] {
			continue
		}
		isChecked[groups] = true
		if folders, lines := blockedJoomlaFolders(m); len(lines) > 0 && !reported[lines[0]] {
			reported[lines[0]] = true
			p.report(lines[0], "This file blocks %s, where Joomla keeps scripts and style sheets. %s",
				shortList(folders), cannotRender(name)).about(lines[1:]...).shownBy(name, folders[0])
		}
		for _, rule := range m.Rules() {
			asset := assetUnder(m, rule)
			if asset != "" && !reported[rule.Line] && m.Match(asset).Line == rule.Line {
				reported[rule.Line] = true
				p.reportAssets(rule, name, asset)
			}
		}
	}
}

func (p *pass) reportAssets(rule engine.Rule, name, asset string) {
	finding := p.report(rule.Line, "").shownBy(name, asset)
	switch body := folderOf(rule); {
	case isBlanket(rule.Pattern):
		finding.Message = "This rule blocks all scripts and style sheets. " + cannotRender(name)
		finding.minor = listsPages(p.matcher(name)) // such a site mostly serves them from another host
	case likelyFolders[strings.ToLower(body)] != "":
		finding.Message = "This rule blocks /" + body + "/, where many sites keep scripts or style sheets. " +
			"Inspect a page to see whether it needs any of them."
		finding.Example = "/" + body + "/"
		finding.minor = true
	case platformFolders[strings.ToLower(body)] != "":
		finding.Message = "This rule blocks the scripts and style sheets in /" + body + "/. " + cannotRender(name)
	default:
		finding.Message = "This rule blocks " + body + " files. " + cannotRender(name)
	}
}

func folderOf(rule engine.Rule) string { return strings.Trim(rule.Pattern, "/*$?") }

// assetUnder returns a script or a style sheet that a rule is likely to block, or "".
func assetUnder(m *engine.Matcher, rule engine.Rule) string {
	body := folderOf(rule)
	if !blocks(rule) || len(body) > len("wp-content/plugins") {
		return ""
	}
	folder := strings.ToLower(body)
	switch file := cmp.Or(platformFolders[folder], likelyFolders[folder]); {
	case isBlanket(rule.Pattern):
		if m.Match("/").Allowed && !slices.ContainsFunc(exceptions(m), opensAssets().MatchString) {
			return "/assets/app.js"
		}
	case (body == ".js" || body == ".css") && strings.Contains(rule.Pattern, "*"):
		return examplePath(rule.Pattern)
	case body == "scripts" && !m.Match("/profiles/").Allowed && !m.Match("/modules/").Allowed:
		// Drupal's own file blocks these three, and its scripts run on the server.
	case file != "" && !strings.HasSuffix(rule.Pattern, "$"):
		return "/" + body + "/" + file
	}
	return ""
}

// blockedJoomlaFolders returns the folders whose scripts or styles a Joomla site blocks, with the lines that do so.
func blockedJoomlaFolders(m *engine.Matcher) (folders []string, lines []int) {
	isListed := func(folder string) bool {
		verdict := m.Match(folder)
		return !verdict.Allowed && strings.Contains(m.File().Line(verdict.Line).Value(), strings.Trim(folder, "/"))
	}
	// Other platforms have some of these folders too.
	hasOthers := isListed("/administrator/") || isListed("/modules/") && isListed("/plugins/")
	if !isListed("/components/") || !hasOthers {
		return nil, nil
	}
	for _, folder := range joomlaFolders {
		isBlocked := !m.Match(folder+"x/app.js").Allowed || !m.Match(folder+"x/site.css").Allowed
		if isListed(folder) && isBlocked {
			folders = append(folders, folder)
			lines = append(lines, m.Match(folder).Line)
		}
	}
	return folders, lines
}
