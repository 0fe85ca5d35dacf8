// Package proof answers questions about every possible URL.
//
// No pattern can hold a literal *, so a glob's own text, read as a path, is its
// most general instance: any rule that matches this witness matches all that
// the glob does. One evaluation then stands for infinitely many URLs.
package proof

import (
	"iter"
	"math"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/internal/glob"
)

// Default is the id of what decides when no rule matches.
const Default = glob.None

// Rules are one agent's rules. An id is an index into All.
type Rules struct {
	*engine.Matcher
	All       []engine.Rule
	index     *glob.Index
	cost      int // of one evaluation that tries every rule, in steps
	costOfOne int // of trying the rule with the most stars
}

// RulesOf prepares a matcher's rules for proofs.
func RulesOf(m *engine.Matcher) *Rules {
	return rulesFrom(m, m.Rules())
}

// RulesWithin is [RulesOf] for a proof about one pattern. It leaves out the rules that start differently, since they
// match none of its URLs, and a large file has thousands of them.
func RulesWithin(m *engine.Matcher, pattern string) *Rules {
	wanted := glob.Prefix(pattern)
	var rules []engine.Rule
	for _, rule := range m.Rules() {
		if start := glob.Prefix(rule.Pattern); strings.HasPrefix(start, wanted) || strings.HasPrefix(wanted, start) {
			rules = append(rules, rule)
		}
	}
	return rulesFrom(m, rules)
}

// With returns other rules for the same crawler. Only the proofs know of them: the Matcher's verdicts stay the same.
func (r *Rules) With(rules []engine.Rule) *Rules { return rulesFrom(r.Matcher, rules) }

func rulesFrom(m *engine.Matcher, rules []engine.Rule) *Rules {
	stars := 0
	maxStars := 0
	for i := range rules {
		count := strings.Count(rules[i].Pattern, "*")
		stars += count
		maxStars = max(maxStars, count)
	}
	index := glob.NewIndex(len(rules), func(id int) (string, int) { return rules[id].Pattern, rules[id].Priority() })
	return &Rules{m, rules, index, minCost + stars/8, 1 + maxStars/8}
}

// StepsToIndex is what it costs to prepare one rule for a proof.
const StepsToIndex = 40

// minCost is the steps of an evaluation that tries no wildcard.
const minCost = 8

// costOf is the steps that it takes to evaluate a path. The index spares most
// rules of a large file, and charging for them would end proofs that are quick.
func (r *Rules) costOf(path string) int {
	if r.cost <= minCost+len(path) {
		return r.cost
	}
	return min(r.cost, minCost+len(path)+r.costOfOne*r.index.Tries(path, r.cost))
}

// Allows reports the verdict where a rule, or the Default, decides.
func (r *Rules) Allows(id int) bool {
	if id == Default {
		return r.File().AccessFor(r.Agent()) != engine.Unreachable
	}
	return r.All[id].Allows()
}

func (r *Rules) priority(id int) int {
	if id == Default {
		return math.MinInt
	}
	return r.All[id].Priority()
}

func (r *Rules) pattern(id int) string {
	if id == Default {
		return ""
	}
	return r.All[id].Pattern
}

// near yields the default and each rule that could share a path with a pattern.
func (r *Rules) near(pattern string) iter.Seq[int] {
	return func(yield func(int) bool) {
		if yield(Default) {
			r.index.Overlapping(glob.Prefix(pattern))(yield)
		}
	}
}

// Witnesses yields the parts of a glob that real URLs can reach, each starting
// with a slash. A raw space, for one, is in no URL that a crawler sends.
func Witnesses(mode engine.Mode, whole string) iter.Seq[string] {
	return func(yield func(string) bool) {
		rooted := []string{whole}
		if rest, wild := strings.CutPrefix(whole, "*"); wild {
			rooted = []string{"/" + whole, rest}
		}
		for _, witness := range rooted {
			plain := strings.ReplaceAll(witness, "*", "~")
			isPath := strings.HasPrefix(witness, "/") && mode.Path("//h"+plain) == plain
			if isPath && (mode != engine.RFC || witness != "/robots.txt") && !yield(witness) {
				return
			}
		}
	}
}
