package suggest

import (
	"cmp"
	"context"
	"slices"
)

// longAnswer is the most rules that need no explanation.
const longAnswer = 20

// An Obstacle says why an answer is long.
type Obstacle struct {
	Exact int // how many targets have a rule of their own
	// Rule is optional. It would replace many of those, if it did not turn other known URLs too.
	Rule     string
	Replaces int
	InTheWay int // how many such URLs there are
	Both     int // of those, the targets that are also to be kept
}

// obstacleTo finds the refused rule that would save the most lines for each URL in its way.
func (e *evidence) obstacleTo(ctx context.Context, l lesson, exact int) *Obstacle {
	const maxConsidered = 50
	best := &Obstacle{Exact: exact}
	replaces := map[*candidate]int{}
	for _, c := range l.refused {
		for _, at := range c.targets {
			if _, isMissed := slices.BinarySearch(l.missed, e.sample[at]); isMissed {
				replaces[c]++
			}
		}
	}
	isPoor := func(c *candidate) bool { return replaces[c] < longAnswer/2 || c.isWholeSite() || c.lines != 1 }
	considered := slices.DeleteFunc(l.refused, isPoor)
	slices.SortStableFunc(considered, func(a, b *candidate) int { return replaces[b] - replaces[a] })
	considered = considered[:min(len(considered), maxConsidered)]
	if len(considered) == 0 {
		return best
	}
	most := replaces[considered[0]]
	considered = slices.DeleteFunc(considered, func(c *candidate) bool { return 2*replaces[c] < most })
	// Of those that do about as much, the least risky is the one that a person would have thought of.
	risks := map[*candidate]int{}
	for _, c := range considered {
		risks[c] = int(min(wholeSite, e.riskOf(c.shape, spaced(e.pathsOf(c), maxFragmentPaths))))
	}
	c := slices.MinFunc(considered, func(a, b *candidate) int {
		return cmp.Or(risks[a]-risks[b], replaces[b]-replaces[a], a.compare(b.shape, e.field()))
	})
	best.Rule = e.field().Field() + ": " + e.newPatterns(c.shape)[0]
	inScope := e.under(l.missed, c.scope)
	best.Replaces = min(exact, len(inScope)-len(e.missedBy(ctx, []*candidate{c}, inScope)))
	x := newIndex([]*candidate{c}, e.field())
	for _, id := range e.under(e.guards, c.scope) {
		if u := &e.urls[id]; x.turns(u) {
			best.InTheWay++
			if u.roles&target != 0 {
				best.Both++
			}
		}
	}
	return best
}
