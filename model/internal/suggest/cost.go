package suggest

import (
	"math"
	"strings"
	"unicode"

	"github.com/crawlwhy/crawlwhy/model/internal/essential"
)

// The rule writer has one principle: it looks for the answer with the lowest cost, where
//
//	cost = lines written + the risk to URLs that are in no list.
//
// An exact rule costs one line and has no risk. Any other rule has gaps, where it matches whatever comes: a star, or
// an open end. Each gap is a guess that all such URLs belong with the targets, and
//
//	risk of a gap = stake / (1 + witnesses)²
//
// The stake is how many lines we would rather write than make that guess blindly. The witnesses are the different
// things that the lists show in the gap. witness.go counts them.
//
// Suppose that /blog/a/feed, /blog/b/feed and ten more like them are to be blocked, and nothing else is known.
//
//	twelve exact rules   12 lines                                                                   cost 12
//	/blog/               1 line + 24/(1+0)², since no page straight under /blog/ is a target        cost 25
//	/blog/*/feed$        1 line + 150/(1+12)², since the star stands for twelve different posts     cost 1.89
//
// If the twelve posts were targets too, they would be twelve witnesses for /blog/. It would then cost 1.14, and win.
type cost float64

// The stakes.
const (
	anyPage     cost = 24  // the open end of /cart/
	anyAsset    cost = 8   // the same in an Allow, if only scripts, styles and images are known there
	wholeSite   cost = 500 // the open end of / or /de/
	anyParent   cost = 300 // the star of /*/print/; it is less inside a folder
	anyPlace    cost = 24  // the star of /*.pdf$; likewise
	anyListing  cost = 12  // the star of /*?sort=, which can match only variants of a page; likewise
	anyValue    cost = 6   // the open end of ?sort= or /search?
	anyQueryAt  cost = 96  // the open end of /*?, which matches pagination too; it is less inside a folder
	longerName  cost = 160 // /cart matches /cartoons; this is divided by the square of the name's length
	longerNames cost = 24  // the same, if the site is seen to have such names: /catalog for /catalogsearch/
	longerFile  cost = 0.4 // /*.doc matches /a.docx
	longerKey   cost = 12  // the open end of ?utm_
	coincidence cost = 100 // for each target that has a word which may merely occur in it

	// The star of /*?q= is anyListing, but it would also match images such as /a.jpg?q=75.
	anyListingOrAsset cost = 96

	// /*/product/ and /*, also match in the top folders that hold images and scripts, which no list of pages shows.
	anySection cost = 100

	// never is the stake of a whole site or locale whose home page is not a target.
	never cost = math.MaxFloat32

	// A rule for a lone target takes in its variants if that risks less than this, the cost of missing them.
	missedVariants cost = 0.4

	// An exception is a line. One for a single URL also suggests that unlisted URLs need the same.
	exactException   cost = 4
	generalException cost = 1.5

	// Someone blocked the URLs on purpose, so a guess that allows more of them weighs more.
	allowFactor cost = 3

	// Costs are rounded to this, so that taste decides between rules that are about as safe. See shape.compare.
	costStep = 0.25
)

// A gap is a part of a rule that matches more than the targets.
type gap struct {
	stake     cost
	witnesses float64
}

func (g gap) risk() cost { return g.stake / cost((1+g.witnesses)*(1+g.witnesses)) }

// costOf prices a candidate. That is slow, so it is done only for those that might be chosen.
func (e *evidence) costOf(c *candidate) cost {
	if c.cost == 0 {
		total := cost(c.lines) + e.riskOf(c.shape, e.pathsOf(c))
		for _, x := range c.exceptions {
			total += x.cost()
		}
		c.cost = cost(math.Round(float64(total)/costStep) * costStep)
	}
	return c.cost
}

// riskOf weighs a shape against the targets that it matches.
func (e *evidence) riskOf(s shape, paths []string) (risk cost) {
	for _, g := range e.gapsOf(s, paths) {
		risk += g.risk()
	}
	if e.Allow {
		return risk * allowFactor
	}
	return risk
}

// gapsOf lists what each kind of rule guesses.
func (e *evidence) gapsOf(s shape, paths []string) (gaps []gap) {
	depth := cost(1 + s.depth())
	switch {
	case s.onOnePage():
	case s.kind.inQuery():
		stake := anyListing
		if name, _, _ := strings.Cut(s.text, "="); essential.IsOnAssetsToo(name) && !e.Allow {
			stake = anyListingOrAsset
		}
		gaps = append(gaps, gap{stake / depth, distinct(paths, pageNameOf)})
	case s.kind == separator:
		gaps = append(gaps, gap{anyPlace / depth, distinct(paths, s.sectionOf)})
	case s.kind.isName():
		gaps = append(gaps, gap{anyParent / depth, s.placesOf(paths)})
	case s.kind.anywhere():
		gaps = append(gaps, gap{anyPlace / depth, s.placesOf(paths)})
	}
	if s.mayMatchAssets() && !e.Allow {
		gaps = append(gaps, gap{anySection, spread(paths, topOf)})
	}
	switch s.kind {
	case parameter, value, number:
		gaps = append(gaps, e.parameterGap(s, paths))
	case parameterPrefix:
		gaps = append(gaps, gap{longerKey, distinct(paths, s.nameWithPrefix)}, e.parameterGap(s, paths))
	case anyQuery:
		gaps = append(gaps, e.queryGap(anyQueryAt/depth, paths))
	case page, pageAnywhere:
		gaps = append(gaps, e.pageQueryGap(s, paths))
	case fileType:
		gaps = append(gaps, gap{stake: longerFile}, gap{anyPage, agreementOf(paths, hasNoQuery)})
	case folder, segment:
		gaps = append(gaps, e.pageGap(s, paths))
	case stem, stemAnywhere:
		gaps = append(gaps, e.pageGap(s, paths), e.nameGap(s), longerNamesGap(s, paths))
	case namePrefix:
		gaps = append(gaps, e.prefixGap(s, paths))
	case fragment:
		gaps = append(gaps, e.coincidenceGap(paths))
	}
	return gaps
}

// parameterGap is the guess that the parameter is the cause, and did not just come along with another.
// Of those that always come together, the first is the likeliest.
func (e *evidence) parameterGap(s shape, paths []string) gap {
	isAlone := func(path string) bool { return !strings.Contains(path, "&") }
	isFirst := func(path string) bool { return strings.HasPrefix(queryOf(path), s.text) }
	g := gap{anyValue, agreementOf(paths, isAlone) + agreementOf(paths, isFirst)/float64(2*len(paths))}
	if name, _, _ := strings.Cut(s.text, "="); essential.IsPagination(name) && !e.Allow {
		g.stake = anyQueryAt
	}
	return g
}

// queryGap is the guess that every query is meant. A few names that keep coming back speak against it.
// Guards that have a query elsewhere say little here: ?page= on a listing tells nothing of ?variant= on a product.
func (e *evidence) queryGap(stake cost, paths []string) gap {
	names := int(distinct(paths, firstParameterOf))
	return gap{stake, agreement(names, len(paths)) + silence(e.guardsWithQuery)/2}
}

// pageQueryGap is the guess that the page is the cause, and not parameters that other pages have too.
func (e *evidence) pageQueryGap(s shape, paths []string) gap {
	name := pageNameOf(s.scope + s.text)
	if name == "" || strings.HasPrefix(name, "index.") { // on these, the query often is the page
		return e.queryGap(anyPage, paths)
	}
	isParticular := func(path string) bool { return e.pageNames[firstParameterOf(path)] == name }
	return gap{anyValue, agreementOf(paths, isParticular)}
}

// pageGap is the guess that all the pages in a folder are meant.
func (e *evidence) pageGap(s shape, paths []string) gap {
	_, rest := s.split(paths[0])
	start := strings.TrimSuffix(paths[0], rest)
	hasOwnPage := e.asked(start) || e.asked(strings.TrimSuffix(start, "/"))
	children := s.childrenOf(paths)
	children[""] = children[""] || hasOwnPage
	g := gap{anyPage, children.witnesses() + silence(len(e.guards))}
	if e.Allow && s.kind == folder && isAssetFolder(s.scope, paths) {
		g = gap{anyAsset, float64(len(paths))}
	}
	if s.isWholeSite() {
		g.stake = wholeSite
		if !children[""] {
			g.stake = never
		}
	}
	return g
}

// nameGap is the guess that the longer names that start alike are meant too, or do not exist.
func (e *evidence) nameGap(s shape) gap {
	name := nameOf(s.text)
	if strings.Contains(name, ".") {
		return gap{stake: longerFile}
	}
	g := gap{longerName / cost(len(name)*len(name)), silence(len(e.guards))}
	if s.kind == stemAnywhere {
		g.stake *= 8 // every slug of the site is such a name
	}
	return g
}

// longerNamesGap is the guess that a site with a few longer names has no others. Those few could be named instead.
func longerNamesGap(s shape, paths []string) gap {
	endings := set{}
	for _, path := range paths {
		_, rest := s.split(path)
		if ending := firstSegment(pageOf(rest)); ending != "" && unicode.IsLetter(rune(ending[0])) {
			endings[ending] = true
		}
	}
	if len(endings) == 0 {
		return gap{}
	}
	return gap{longerNames, float64(len(endings))}
}

// prefixGap is a coincidenceGap for the first word of a name. It also counts that most targets in its folder start so.
func (e *evidence) prefixGap(s shape, paths []string) gap {
	g := e.coincidenceGap(paths)
	withWord := 0
	for _, path := range paths {
		if folderOf(path) == s.scope {
			withWord++
		}
	}
	share := float64(withWord) / float64(max(1, e.plainTargets[s.scope]))
	g.witnesses += float64(len(paths)) * share * share
	return g
}

// coincidenceGap is the guess that a word is the cause. Its witnesses are the guards that would be expected to have
// the word too, if it merely occurred.
func (e *evidence) coincidenceGap(paths []string) gap {
	g := gap{stake: coincidence * cost(len(paths))}
	for _, path := range paths {
		g.witnesses += e.guardsBeside(path)
	}
	return g
}
