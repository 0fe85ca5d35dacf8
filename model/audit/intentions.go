package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/pattern"
)

// intentions are the expectations, ready to be looked up by page.
type intentions struct {
	byPage    map[intendedPage][]intention
	byPattern []patternIntention
}

// An intendedPage has a host only if it is not on the site.
type intendedPage struct {
	path string
	host hostKey
}

type intention struct {
	agent   string
	allowed bool
	isExact bool // it names the page, and not a pattern
	// notFor is set only for *. It has the crawlers that * does not stand for.
	notFor []string
}

// isLentTo reports whether the intention holds for another crawler that has none about the page.
func (i intention) isLentTo(agent engine.Agent) bool {
	isAgent := func(name string) bool { return strings.EqualFold(name, agent.Name) }
	return strings.EqualFold(i.agent, googlebot) || i.agent == engine.Unnamed && !slices.ContainsFunc(i.notFor, isAgent)
}

// A patternIntention is about the site's URLs.
type patternIntention struct {
	intention
	pattern pattern.Pattern
	matches func(path string) bool
}

func pageAt(at *place, path string) intendedPage {
	if at.onSite {
		return intendedPage{path: path}
	}
	return intendedPage{path: path, host: at.host}
}

func intentionsOf(scope Scope, places *places) *intentions {
	all := &intentions{byPage: map[intendedPage][]intention{}}
	names := map[string]string{}
	for _, e := range scope.Expectations {
		if names[e.Agent] == "" {
			names[e.Agent] = crawlers.Agent(e.Agent, scope.mode()).Name
		}
	}
	named := slices.Collect(maps.Values(names))
	namedOrSearch := append(slices.Clone(named), googlebot, bingbot)
	namesSearch := slices.ContainsFunc(named, isSearchEngine)
	for _, e := range scope.Expectations {
		next := intention{agent: names[e.Agent], allowed: e.Allowed}
		// One who names a search engine, or blocks everything for *, means the other crawlers by *.
		switch {
		case next.agent != engine.Unnamed:
		case namesSearch || isEveryURL(e.URL):
			next.notFor = namedOrSearch
		default:
			next.notFor = named
		}
		at := places.of(e.URL)
		if p, isPattern := e.Pattern(); !isPattern {
			next.isExact = true
			page := pageAt(at, scope.mode().Path(e.URL))
			all.byPage[page] = append(all.byPage[page], next)
		} else if at.onSite || strings.HasPrefix(e.URL, "*") {
			all.byPattern = append(all.byPattern, patternIntention{next, p, p.MatchFunc(scope.mode())})
		}
	}
	return all
}

func isSearchEngine(name string) bool {
	return strings.EqualFold(name, googlebot) || strings.EqualFold(name, bingbot)
}

func isEveryURL(value string) bool { return pattern.Is(value) && strings.Trim(value, "/*") == "" }

// of returns the intentions about one page.
func (all *intentions) of(at *place, path string) (found []intention) {
	if len(all.byPage) > 0 {
		found = slices.Clip(all.byPage[pageAt(at, path)])
	}
	for _, p := range all.byPattern {
		if at.onSite && p.matches(path) {
			found = append(found, p.intention)
		}
	}
	return found
}

// makeImportant reports whether a pattern says that a page is allowed.
func (all *intentions) makeImportant(at *place, path string) bool {
	for _, p := range all.byPattern {
		if p.allowed && at.onSite && p.matches(path) {
			return true
		}
	}
	return false
}

// blockedOnPurpose reports whether the intentions about one page say that a crawler is to be blocked from it.
// A line that allows the very page is an exception to a pattern that blocks it.
func blockedOnPurpose(intended []intention, agent engine.Agent) bool {
	var hasOwn, blocksAny bool
	for _, i := range intended {
		isException := func(other intention) bool { return other.agent == i.agent && other.allowed && other.isExact }
		if !i.isExact && slices.ContainsFunc(intended, isException) {
			continue
		}
		isOwn := strings.EqualFold(i.agent, agent.Name)
		if isOwn && !i.allowed {
			return true
		}
		hasOwn = hasOwn || isOwn
		blocksAny = blocksAny || !i.allowed && i.isLentTo(agent)
	}
	return blocksAny && !hasOwn
}
