package audit

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/diff"
)

// A Loss is a kind of essential URL that an edit blocks. No list can say what that costs in clicks.
type Loss struct {
	// Kind says what is blocked.
	Kind Essential
	// Agent is the crawler that loses it.
	Agent engine.Agent
	// AffectsSearch is set if a search engine's crawler loses it, whether that is Agent or one with the same rules.
	AffectsSearch bool
	// Example is the path of one such URL.
	Example string
	// IsGuess is set if the example is made up, as one that such a rule tends to match.
	IsGuess bool
}

func searches(agent engine.Agent) bool {
	c, _ := crawlers.Find(agent.Name)
	return c.Purpose == crawlers.Search || agent.Name == engine.Unnamed
}

// A LossRequest asks what an edit takes from crawlers.
type LossRequest struct {
	// Before has the chosen crawler's rules before the edit.
	Before *engine.Matcher
	// After is the file after the edit.
	After *engine.File
	// Verdicts is the comparison of the two files.
	Verdicts diff.Result
	// Survey is optional, and has known URLs to take examples from.
	Survey *Survey
	// URL is optional, and is tried as an example first.
	URL string
}

// Losses returns what an edit blocks of the scripts, images and pagination, once for each kind. It judges for the
// chosen crawler if the edit affects it, and otherwise for a search crawler that it affects, or any.
func Losses(ctx context.Context, request LossRequest) []Loss {
	file := request.Before.File()
	agent, found := mostConcerned(request.Before.Agent(), request.Verdicts)
	if !found {
		return nil
	}
	finder := lossFinder{rules: rulePair{before: file.Matcher(agent), now: request.After.Matcher(agent)}}
	finder.try(Loss{Example: file.Mode().Path(request.URL)})
	if survey := request.Survey; survey != nil {
		for id := ID(0); int(id) < survey.Len() && ctx.Err() == nil; id++ {
			if survey.placeOf(id).onSite {
				finder.try(Loss{Example: survey.paths[id]})
			}
		}
	}
	return finder.finish(request.Verdicts)
}

func mostConcerned(chosen engine.Agent, result diff.Result) (agent engine.Agent, found bool) {
	isChosen := func(agent engine.Agent) bool { return agent.Name == chosen.Name }
	for _, isWanted := range []func(engine.Agent) bool{isChosen, searches, func(engine.Agent) bool { return true }} {
		for _, change := range result.Changes {
			if at := slices.IndexFunc(change.Agents, isWanted); at >= 0 {
				return change.Agents[at], true
			}
		}
	}
	return engine.Agent{}, false
}

// lossesOf is Losses for one crawler, some known URLs and the important pages.
func lossesOf(ctx context.Context, before *engine.Matcher, after *engine.File, urls, important []string) []Loss {
	finder := lossFinder{rules: rulePair{before: before, now: after.Matcher(before.Agent())}, wanted: important}
	for _, url := range urls {
		finder.try(Loss{Example: after.Mode().Path(url)})
	}
	return finder.finish(diff.Files(ctx, before.File(), after))
}

type lossFinder struct {
	rules  rulePair
	wanted []string // the important pages, if any are known
	losses []Loss
}

// finish adds what the changed rules are likely to match, for the kinds that no known URL has shown.
// The verdicts are for every crawler.
func (f *lossFinder) finish(verdicts diff.Result) []Loss {
	if f.isNewlyBlocked("/") && f.isNewlyBlocked("/*") {
		return nil // the whole site is blocked, which says more
	}
	affectsSearch := false
	for _, change := range verdicts.Changes {
		if !isAmong(change.Agents, f.rules.now.Agent()) {
			continue
		}
		affectsSearch = slices.ContainsFunc(change.Agents, searches)
		for _, example := range change.Examples {
			for _, path := range likelyMatches(example.URL) {
				if !f.isLaterPageOfWaste(path) {
					f.try(Loss{Example: path, IsGuess: true})
				}
			}
		}
	}
	for n := range f.losses {
		f.losses[n].AffectsSearch = affectsSearch
	}
	slices.SortFunc(f.losses, func(a, b Loss) int { return int(a.Kind) - int(b.Kind) })
	return f.losses
}

// isLaterPageOfWaste is true of /login?page=2 under a rule for /login alone, if the lists show no /login to crawl.
func (f *lossFinder) isLaterPageOfWaste(path string) bool {
	page, isSecond := strings.CutSuffix(path, "?page=2")
	rule := f.rules.now.File().Line(f.rules.now.Match(path).Line).Value()
	isPage := func(url string) bool { return f.rules.now.File().Mode().Path(url) == page }
	return isSecond && rule == page+"?" && len(f.wanted) > 0 && !slices.ContainsFunc(f.wanted, isPage)
}

func (f *lossFinder) isNewlyBlocked(path string) bool {
	return !f.rules.now.Match(path).Allowed && f.rules.before.Match(path).Allowed
}

func (f *lossFinder) try(loss Loss) {
	read := readURL(loss.Example)
	if read.kind == notEssential && mayBeInFeed(loss.Example) {
		read.kind = FeedLink
		read.firstPage, _, _ = strings.Cut(loss.Example, "?")
	}
	isTold := slices.ContainsFunc(f.losses, func(other Loss) bool { return other.Kind == read.kind })
	if read.kind == notEssential || isTold || !f.isNewlyBlocked(loss.Example) {
		return
	}
	// Page 2 of a list that is itself blocked, such as a sorted one, is no further loss. Nor is its variant.
	if read.firstPage != "" && !f.rules.now.Match(read.firstPage).Allowed {
		return
	}
	loss.Kind = read.kind
	loss.Agent = f.rules.now.Agent()
	f.losses = append(f.losses, loss)
}

// usualFiles has, for a file, the folders that tend to hold such files.
var usualFiles = []struct{ name, folders string }{
	{"app.js", "js javascript javascripts scripts bundles static assets dist build _next _nuxt _astro wp-includes " +
		"plugins"},
	{"site.css", "css styles stylesheets themes wp-content"},
	{"text.woff2", "fonts"},
	{"photo.jpg", "img imgs image images photos media uploads thumbs thumbnails wp-content"},
}

// likelyMatches makes up the essential URLs that a rule may match, from a URL that shows the rule's effect.
func likelyMatches(example string) []string {
	page, query, hasQuery := strings.Cut(example, "?")
	if hasQuery {
		number := "2"
		if parameterKind(strings.TrimSuffix(query, "=")+"=2") == Image {
			number = "400"
		}
		stem := strings.TrimSuffix(example, "=")
		return []string{
			example, stem + "=" + number, page + "?page=2",
			"/app.js?v=1", "/app.js?ver=1", "/app.js?version=1",
		}
	}
	folder := strings.TrimSuffix(page, "/") + "/"
	likely := []string{example, folder + "2/"}
	for _, file := range usualFiles {
		if slices.Contains(strings.Fields(file.folders), strings.ToLower(path.Base(folder))) {
			likely = append(likely, folder+file.name)
		}
	}
	return likely
}
