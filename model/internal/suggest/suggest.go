// Package suggest writes the few rules that block, or open, a list of URLs.
//
// It first repairs the rules at fault (repair.go). For the targets that are left,
// it collects the shapes that they share (mine.go), makes exceptions for the other
// known URLs (exception.go), and looks for the cheapest choice (cost.go, cover.go).
// The rest get exact rules. The real matcher then judges every URL by the edited file.
package suggest

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model/internal/rewrite"
)

// A Request says which URLs should change their verdict, and which should not.
type Request struct {
	Rules   *engine.Matcher // the file and the crawler
	Allow   bool            // open the Targets; otherwise block them
	Targets []string        // URLs or paths as typed; may repeat
	Keep    []string        // must never be newly blocked; a URL that is also a target to block stays open
	Others  []string        // other known URLs, whose verdicts should stay as they are
	AddOnly bool            // leave the rules that the file has as they are
}

// field returns the kind of rule that gives the targets their verdict.
func (r *Request) field() engine.Kind {
	if r.Allow {
		return engine.Allow
	}
	return engine.Disallow
}

// A Rule is an added line.
type Rule struct {
	Directive string
	URLs      int // how many distinct given paths it decides in the edited file
}

// A Result is an edit and its effect. Its lists hold URLs as they were typed,
// each spelling once, in the order of their paths.
type Result struct {
	Text      string    // the whole edited file; unchanged if nothing is needed
	Repairs   []Repair  // in file order
	Overruled []int     // lines of the edited file that blocked no target, and that a new Allow beats for some URLs
	Obstacle  *Obstacle // set if the answer is long
	Rules     []Rule    // added, in file order
	For       []string  // the names of the group that they went into
	NewGroup  bool
	Changed   int      // distinct targets whose verdict changed
	Already   int      // distinct targets that had the wanted verdict before
	Both      []string // targets that stay open because they are to be kept
	Unmet     []string // other targets that did not get their verdict, and Keep URLs that are blocked afterwards
	Spilled   []string // Others whose verdict changed anyway
}

var (
	errNoRoom = errors.New("the file has no room for more rules: crawlers read only its first 500 KiB")
	errUnsafe = errors.New("no rules were found that leave every important page allowed")
)

// Find returns rules that meet the request as far as rules can. The answer does
// not depend on the order of the lists.
func Find(ctx context.Context, r Request) (Result, error) {
	if err := rewrite.CheckTakesRules(r.Rules.File()); err != nil {
		return Result{}, err
	}
	result, err := attempt(ctx, r, noSpill)
	if err != nil || result.Obstacle == nil || !r.Allow || r.AddOnly {
		return result, err
	}
	// Nobody ships a hundred exact rules to keep a few URLs blocked that a mistaken rule happens to match.
	shorter, err := attempt(ctx, r, likelySpill)
	if err != nil || shorter.Obstacle == nil && len(shorter.Repairs) > 0 {
		return shorter, err
	}
	return result, nil
}

func attempt(ctx context.Context, r Request, mayChange spill) (Result, error) {
	// Each step stops early once ctx is done, and leaves its work unfinished.
	s := newSite(ctx, r)
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	var repairs []Repair
	if !r.AddOnly {
		repairs = s.repair(ctx, mayChange)
	}
	d := s.write(ctx)
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	lines := d.lines()
	if len(lines)+len(repairs) == 0 && d.full {
		return Result{}, errNoRoom
	}
	result, err := s.check(ctx, lines)
	if err != nil {
		return Result{}, err
	}
	result.Repairs = repairs
	result.Obstacle = d.obstacle
	return result, nil
}

// stopped is for the i-th turn of a long loop. It seldom asks ctx.
func stopped(ctx context.Context, i int) bool { return i%256 == 0 && ctx.Err() != nil }

// inParallel visits each number below n, on every core if there are many. It stops early once ctx is done.
func inParallel(ctx context.Context, n int, visit func(i int)) {
	const leastShare = 10_000
	shares := max(1, min(runtime.GOMAXPROCS(0), n/leastShare))
	var working sync.WaitGroup
	for share := range shares {
		working.Go(func() {
			for i := n * share / shares; i < n*(share+1)/shares && !stopped(ctx, i); i++ {
				visit(i)
			}
		})
	}
	working.Wait()
}
