package suggest

import (
	"sort"
	"strings"

	"github.com/crawlwhy/crawlwhy/model/internal/essential"
	"github.com/crawlwhy/crawlwhy/model/internal/locale"
)

// evidence is what the lists show about the rules that could be written.
type evidence struct {
	*site
	pending, guards []int32 // see site.sides
	sample          []int32 // of the pending URLs
	guardsWithQuery int

	pageNames    map[string]string // by a target's first parameter: the name of its pages, or "/" if they differ
	plainTargets map[string]int    // by folder: see folderOf
}

func (e *evidence) useSample(sample []int32) {
	e.sample = sample
	e.pageNames = map[string]string{}
	e.plainTargets = map[string]int{}
	for _, id := range sample {
		path := e.urls[id].path
		e.plainTargets[folderOf(path)]++
		parameter, name := firstParameterOf(path), pageNameOf(path)
		if known, isKnown := e.pageNames[parameter]; isKnown && known != name {
			name = "/"
		}
		e.pageNames[parameter] = name
	}
}

func (s *site) newEvidence() *evidence {
	e := &evidence{site: s}
	e.pending, e.guards = s.sides()
	for _, id := range e.guards {
		if strings.IndexByte(s.urls[id].path, '?') >= 0 {
			e.guardsWithQuery++
		}
	}
	return e
}

func (e *evidence) path(at int32) string { return e.urls[e.sample[at]].path }

func (e *evidence) pathsOf(c *candidate) []string {
	paths := make([]string, len(c.targets))
	for i, at := range c.targets {
		paths[i] = e.path(at)
	}
	return paths
}

// under returns those of some sorted URLs that start with a prefix.
func (s *site) under(ids []int32, prefix string) []int32 {
	ids = ids[sort.Search(len(ids), func(i int) bool { return s.urls[ids[i]].path >= prefix }):]
	return ids[:sort.Search(len(ids), func(i int) bool { return !strings.HasPrefix(s.urls[ids[i]].path, prefix) })]
}

// guardsBeside estimates how many guards there are to each target in a path's top folder.
// A small folder says little, so it leans on the figure for the whole site.
func (e *evidence) guardsBeside(path string) float64 {
	const (
		lean = 5
		most = 2 // so that a long list of guards alone proves nothing about a few targets
	)
	top := topOf(path)
	overall := min(most, float64(len(e.guards))/float64(len(e.pending)))
	guards := float64(len(e.under(e.guards, top))) + lean*overall
	return min(most, guards/float64(len(e.under(e.pending, top))+lean))
}

// silence is how many witnesses it is worth that so many guards are known, and a rule matches none of them.
// No list is complete, so it never reaches two.
func silence(guards int) float64 { return 2 * float64(guards) / float64(guards+200) }

// agreement counts the things that speak for a guess, in proportion to their share: 20 of 20 are 20 witnesses, but
// 20 of 400 are one.
func agreement(agreeing, all int) float64 { return float64(agreeing*agreeing) / float64(max(all, 1)) }

func agreementOf(paths []string, agrees func(string) bool) float64 {
	agreeing := 0
	for _, path := range paths {
		if agrees(path) {
			agreeing++
		}
	}
	return agreement(agreeing, len(paths))
}

// distinct counts the different parts that the paths have.
func distinct(paths []string, part func(string) string) float64 {
	const plenty = 1000
	seen := set{}
	for _, path := range paths {
		seen[part(path)] = true
		if len(seen) == plenty {
			break
		}
	}
	return float64(len(seen))
}

// children are the kinds of names straight below a folder. One is true if such a page is a target itself, and not
// only something below it or a variant of it. The folder's own page has no name.
type children map[string]bool

func (s shape) childrenOf(paths []string) children {
	found := children{}
	for _, path := range paths {
		_, rest := s.split(path)
		if s.kind == stem || s.kind == stemAnywhere {
			rest = strings.TrimPrefix(rest, "/")
		}
		name, _, _ := strings.Cut(firstSegment(rest), ";")
		key := kindOfName(name)
		found[key] = found[key] || strings.TrimSuffix(rest, "/") == name
	}
	return found
}

// kindOfName is alike for the names that a narrower rule could cover, since they make only one witness.
func kindOfName(name string) string {
	if marks := separatorsIn(name); len(marks) > 0 {
		return marks[0]
	}
	for _, part := range []string{extensionOf(name), firstWord(name)} {
		if part != "" {
			return part
		}
	}
	return name
}

func (c children) witnesses() float64 {
	const ownPage = 6 // a folder's own page says as much as this many below it
	agreeing, all := 0, 0
	for name, isTarget := range c {
		switch {
		case name == "" && isTarget:
			agreeing += ownPage
			all += ownPage
		case isTarget:
			agreeing++
			all++
		case name != "":
			all++
		}
	}
	return agreement(agreeing, all)
}

// depth counts the folders that a shape is confined to. A locale is as wide as a site.
func (s shape) depth() int {
	_, scope := locale.Cut(s.scope)
	return strings.Count(scope, "/") - 1
}

// isWholeSite reports whether a folder or a stem is the whole site, or a whole locale.
func (s shape) isWholeSite() bool {
	name := strings.Trim(s.scope+s.text, "/")
	return name == "" || locale.Is(name)
}

// mayMatchAssets is true of a rule for the whole site whose text is often in the paths of images and scripts.
func (s shape) mayMatchAssets() bool {
	isAssetName := (s.kind == segment || s.kind == stemAnywhere) && essential.IsInAssetPaths(strings.Trim(s.text, "/"))
	return s.depth() == 0 && (isAssetName || s.kind == separator)
}

// placesOf counts what a shape's star stands for.
func (s shape) placesOf(paths []string) float64 { return spread(paths, s.parentOf) }

// spread counts the places that some paths are in. Where a few places have most of the paths, the others hardly count,
// since those few could be named. A locale counts for more, because the other locales will be alike.
func spread(paths []string, placeOf func(string) string) float64 {
	const perLocale = 10
	sizes := map[string]int{}
	for _, path := range paths {
		sizes[placeOf(path)]++
	}
	squares, locales := 0, 0
	for place, size := range sizes {
		squares += size * size
		if locale.Is(strings.Trim(place, "/")) {
			locales++
		}
	}
	return float64(len(paths)*len(paths))/float64(squares) + float64(perLocale*locales)
}

func (s shape) parentOf(path string) string {
	parent, _ := s.split(path)
	return parent
}

// sectionOf returns the name that follows the shape's folder, and any locale.
func (s shape) sectionOf(path string) string {
	_, rest := locale.Cut(path[strings.Index(path, s.scope)+len(s.scope)-1:])
	return firstSegment(rest[1:])
}

func (s shape) nameWithPrefix(path string) string {
	for pair := range strings.SplitSeq(queryOf(path), "&") {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, s.text) {
			return name
		}
	}
	return ""
}

// isAssetFolder reports whether all the paths are files that pages load, and a folder is the deepest one that they
// share and that will keep its name.
func isAssetFolder(folder string, paths []string) bool {
	shared := pageOf(paths[0])
	for _, path := range paths {
		if !essential.IsAsset(extensionOf(pageOf(path))) {
			return false
		}
		for !strings.HasPrefix(path, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	return folder != "/" && folder == lastingFolderOf(shared)
}
