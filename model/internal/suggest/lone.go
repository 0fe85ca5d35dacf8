package suggest

import (
	"context"
	"iter"
	"slices"
	"strings"
)

// ruleFor returns the pattern for a target that no general rule turns. That is an exact one, unless the lists make it
// cheaper to take in the URL's variants too: /checkout/ for /checkout/$, or /?wc-ajax= for one value of it.
func (e *evidence) ruleFor(u *url) string {
	s, found := variantsOf(u.path)
	if !found || e.Allow || !e.canWrite(s) {
		return u.path + "$"
	}
	pattern := s.patterns()[0]
	isBeaten := priorityOf(pattern, e.field()) <= u.bar
	if isBeaten || len(e.under(e.guards, pattern)) > 0 || e.loneRisk(s, u.path) > missedVariants {
		return u.path + "$"
	}
	return pattern
}

// variantsOf returns the shape of a folder's own page, or of a page with one parameter. Its one pattern has no star.
func variantsOf(path string) (s shape, found bool) {
	bare, query, hasQuery := strings.Cut(path, "?")
	name, given, _ := strings.Cut(query, "=")
	isWord := given != "" && !strings.ContainsAny(given, "&0123456789") // a number picks out one page of many
	switch {
	case !hasQuery && strings.HasSuffix(bare, "/"):
		s = shape{kind: folder, scope: bare}
		return s, !s.isWholeSite()
	case isWord && name != "" && !strings.Contains(name, "&"):
		return shape{kind: parameter, scope: bare + "?", text: name + "=", firstOnly: true}, true
	}
	return shape{}, false
}

// loneRisk has little to go by but the guards, so it takes a long list of those to make it small.
func (e *evidence) loneRisk(s shape, path string) cost {
	if s.kind == folder {
		return e.riskOf(s, []string{path})
	}
	g := e.parameterGap(s, []string{path})
	g.witnesses += silence(len(e.guards))
	return g.risk()
}

// lonePatterns returns a pattern for each of the targets that can have one. Many of them are a list of single pages,
// whose variants nobody asked about.
func (e *evidence) lonePatterns(ctx context.Context, missed []int32) iter.Seq[string] {
	return func(yield func(string) bool) {
		var wide []string
		for i, id := range missed {
			u := &e.urls[id]
			isCovered := func(pattern string) bool {
				return strings.HasPrefix(u.path, pattern) && priorityOf(pattern, e.field()) > u.bar
			}
			if stopped(ctx, i) {
				return
			}
			if !e.canBeExact(u.path, e.field(), u.bar) || slices.ContainsFunc(wide, isCovered) {
				continue
			}
			pattern := u.path + "$"
			if len(missed) <= maxWidened {
				pattern = e.ruleFor(u)
			}
			if !strings.HasSuffix(pattern, "$") {
				wide = append(wide, pattern)
			}
			if !yield(pattern) {
				return
			}
		}
	}
}

const maxWidened = longAnswer / 2
