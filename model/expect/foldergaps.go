package expect

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/pattern"
)

// isVariant is true of a blocked URL with a query. Most sites block some of those in every folder, on purpose.
func isVariant(gap Gap) bool { return !gap.Allowed && strings.Contains(gap.URL, "?") }

// Routers write /products/:slug or /products/[id], and regular expressions /products/.*, for a whole folder.
var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`/(?::\w+|\[[.\w]+\]|\{\w+\}|<\w+>|\.[*+])(?:/|$)`)
})

// folderMeant returns the folder whose URLs an expectation seems to be about, though it checks none of them.
func (e Expectation) folderMeant(mode engine.Mode) (folder string, found bool) {
	_, path := engine.SplitURL(e.URL)
	if strings.Contains(path, "?") {
		return "", false
	}
	if strings.ContainsAny(path, ":[{<*+") {
		if at := placeholder().FindStringIndex(path); at != nil {
			path = path[:at[0]+1]
		}
	}
	// Nearly every file blocks something below /.
	isFolder := strings.HasSuffix(path, "/") && !strings.ContainsAny(path, "*$") && (path != "/" || !e.Allowed)
	return mode.Path(path), isFolder
}

// folderGaps leaves out the URLs that another expectation is about.
func folderGaps(ctx context.Context, results []Result) (gaps []Gap) {
	judges := map[*engine.Matcher]*pattern.Judge{}
	covers := map[*engine.Matcher]func(string) bool{}
	asked := 0
	for n, r := range results {
		mode := r.Rules.File().Mode()
		folder, isMeant := r.folderMeant(mode)
		// /products may be a folder too, but only a rule that names a part of it shows that.
		if !isMeant && r.Allowed && r.Answer == nil && n < maxSpellingsAsked {
			folder = mode.Path(r.URL) + "/"
			isMeant = slices.ContainsFunc(r.Rules.Rules(), func(rule engine.Rule) bool {
				return !rule.Allow && isInside(rule.Pattern, folder)
			})
		}
		if !r.Met() || !isMeant || asked == maxFoldersAsked {
			continue
		}
		asked++
		inside, err := pattern.Parse(folder)
		if err != nil {
			continue
		}
		if judges[r.Rules] == nil {
			judges[r.Rules] = pattern.NewJudge(r.Rules)
			covers[r.Rules] = coverOf(metBy(r.Rules, results), mode)
		}
		// Each line is a gap of its own, so that an old one does not excuse a new one.
		for _, example := range judges[r.Rules].Ask(ctx, inside).Examples {
			gap := gapIn(r, InsideFolder, example.URL, example.Line)
			gap.Folder = folder
			if r.Allowed && !takesPagesOf(folder, r.Rules.File().Line(example.Line).Value()) {
				continue
			}
			if example.Allowed != r.Allowed && !isVariant(gap) && !covers[r.Rules](example.URL) {
				gaps = append(gaps, gap)
			}
		}
	}
	return gaps
}

var matchesAnyPage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^/?\*[*/]*(?:\.(?:html?|php|aspx?)|[-_.a-z0-9])?\**\$?$`)
})

// takesPagesOf leaves out a rule such as /*.pdf$, which blocks some URL of every folder.
func takesPagesOf(folder, rule string) bool {
	return isInside(rule, folder) || matchesAnyPage().MatchString(rule)
}

// siteGaps finds a file that allows the home page, as expected, and blocks the site behind it.
func siteGaps(results []Result) (gaps []Gap) {
	const anyPage = "/page"
	isMeant := linesMeant(results)
	for _, r := range results {
		if !r.Allowed || r.Answer != nil || !r.Met() || r.Rules.File().Mode().Path(r.URL) != "/" {
			continue
		}
		if verdict := r.Rules.Scan("/*"); !verdict.Allowed && !isMeant[verdict.Line] {
			gap := gapIn(r, InsideFolder, anyPage, verdict.Line)
			gap.Folder = "/"
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

func isInside(pattern, folder string) bool {
	return len(pattern) > len(folder) && strings.HasPrefix(pattern, folder)
}

func metBy(rules *engine.Matcher, results []Result) (met []Expectation) {
	for _, r := range results {
		if r.Rules == rules && r.Met() {
			met = append(met, r.Expectation)
		}
	}
	return met
}
