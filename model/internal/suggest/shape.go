package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
)

// A kind is a family of rules. Of two that do the same, the earlier is preferred.
type kind uint8

const (
	parameter       kind = iota // /*?sort= and /*&sort=
	value                       // /*?view=print and /*&view=print
	number                      // /*?page=1$ and /*?page=1&, in both positions, as page=10 is another value
	parameterPrefix             // /*?utm_ and /*&utm_
	pathParameter               // /*;jsessionid=
	anyQuery                    // /*?
	page                        // /search?
	pageAnywhere                // /*/search?
	extension                   // /*.pdf$
	fileType                    // /*.pdf, with or without a query
	separator                   // /collections/*+
	ending                      // /*/feed$
	namePrefix                  // /blog/draft-
	folder                      // /cart/
	segment                     // /*/print/
	stem                        // /cart, for the page, its queries and its folder
	stemAnywhere                // /*/cart
	fragment                    // /*print
)

func (k kind) inQuery() bool { return k <= anyQuery }

// rank is lowest for the kind that is preferred. People allow a folder sooner than one type of file in it.
func (k kind) rank(field engine.Kind) int {
	if k == folder && field == engine.Allow {
		return -1
	}
	return int(k)
}

// isName reports whether the kind is a whole name at any depth.
func (k kind) isName() bool {
	return k == pageAnywhere || k == ending || k == segment || k == stemAnywhere
}

// anywhere reports whether the kind is a piece of the path at any depth.
func (k kind) anywhere() bool {
	return !k.inQuery() && k != page && k != namePrefix && k != folder && k != stem
}

// A shape is a rule, or a few that are only written together.
type shape struct {
	scope     string // what the path starts with: a folder, or a page and its ?
	text      string // what follows, at once or after a star
	kind      kind
	atTop     bool // a piece at any depth also counts directly in the scope, which takes a second rule
	firstOnly bool // a parameter counts only straight after the ?, which takes one rule
	inLocales bool // the scope also counts below a locale's folder, which takes a second rule
}

func (s shape) patterns() []string {
	if s.inLocales {
		return []string{s.scope + "*" + s.text, "/*" + s.scope + "*" + s.text}
	}
	switch s.kind {
	case parameter, value, parameterPrefix:
		return s.inBothPositions(s.text)
	case number:
		return append(s.inBothPositions(s.text+"$"), s.inBothPositions(s.text+"&")...)
	case pathParameter, anyQuery, fileType, separator, fragment:
		return []string{s.scope + "*" + s.text}
	case extension:
		return []string{s.scope + "*" + s.text + "$"}
	case page, namePrefix, folder, stem:
		return []string{s.scope + s.text}
	}
	text := s.text
	if s.kind == ending {
		text += "$"
	}
	if s.atTop {
		return []string{s.scope + text[1:], s.scope + "*" + text}
	}
	return []string{s.scope + "*" + text}
}

func (s shape) inBothPositions(text string) []string {
	first := s.scope + "*?" + text
	if s.onOnePage() {
		first = s.scope + text
	}
	if s.firstOnly {
		return []string{first}
	}
	return []string{first, s.scope + "*&" + text}
}

func (s shape) onOnePage() bool { return strings.HasSuffix(s.scope, "?") }

// explains is false of a path that the shape matches only by the way: a + in a query is no separator, and nor is
// the padding at the end of a token.
func (s shape) explains(path string) bool {
	if s.kind != separator {
		return true
	}
	_, rest, found := strings.Cut(pageOf(path), s.text)
	return found && strings.ReplaceAll(firstSegment(rest), s.text, "") != ""
}

// split returns the parts of a matching path before and after the shape's text.
func (s shape) split(path string) (before, after string) {
	if !s.kind.anywhere() {
		return s.scope, path[len(s.scope)+len(s.text):]
	}
	from := len(s.scope)
	if s.atTop {
		from--
	}
	at := from + strings.Index(path[from:], s.text)
	return path[:at], path[at+len(s.text):]
}

// compare puts first the shape that is preferred where both do the same. That is
// the narrower, except that people block a parameter for the whole site.
func (s shape) compare(t shape, field engine.Kind) int {
	narrower := len(t.scope) - len(s.scope)
	if s.kind.inQuery() && field == engine.Disallow {
		narrower = -narrower
	}
	order := cmp.Or(
		cmp.Compare(s.kind.rank(field), t.kind.rank(field)),
		narrower,
		strings.Compare(s.scope, t.scope),
		len(t.text)-len(s.text),
		strings.Compare(s.text, t.text),
	)
	if order != 0 {
		return order
	}
	return slices.Compare(s.patterns(), t.patterns())
}
