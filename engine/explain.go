package engine

import (
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine/internal/ascii"
	"github.com/crawlwhy/crawlwhy/engine/internal/glob"
)

// An Explanation is a verdict with its reasons, as data.
type Explanation struct {
	Verdict
	URL       string // as given
	Path      string // as matched
	Selection Selection
	// PassedOver holds the fallback and * groups that exist but are not used.
	PassedOver []Selection
	// Joined is set when the agent's group reaches further than it seems to.
	Joined     *Join
	Matches    []Match // the matching rules, the winner first
	Unlisted   int     // how many more match, and lose to all of those
	Alignment  []Piece // of the winner's pattern with Path
	NearMisses []NearMiss
}

// Outcome says how a matching rule fared. The values are stable codes.
type Outcome string

// The outcomes.
const (
	Won       Outcome = "won"
	Shorter   Outcome = "shorter"
	LostTie   Outcome = "tied-with-allow"
	SameAgain Outcome = "same-as-winner" // of equal length and kind, but later in the file
	Overruled Outcome = "overruled"      // by the RFC's exception for /robots.txt
)

// A Match is a rule that matches the path.
type Match struct {
	Rule
	Outcome Outcome
}

// A Piece is a literal, * or $ of a pattern with the part of the path that it
// took. Path that the pattern did not need has an empty Pattern.
type Piece struct{ Pattern, Path string }

// Explain judges a URL as Check does, and gives the reasons. It tries every
// rule, so it takes time in proportion to the size of the file.
func (m *Matcher) Explain(url string) Explanation {
	e := Explanation{Verdict: m.otherwise, URL: url, Path: m.file.mode.Path(url), Selection: m.selection}
	near := m.rulesNear(e.Path)
	e.Matches, e.Unlisted = rankedAndRest(near, e.Path)
	if m.alwaysAllows(e.Path) {
		e.Verdict = m.Match(e.Path)
		for i := range e.Matches {
			e.Matches[i].Outcome = Overruled
		}
		return e
	}
	if len(e.Matches) > 0 {
		winner := &e.Matches[0].Rule
		e.Verdict = verdictOf(winner)
		glob.Align(winner.Pattern, e.Path, func(piece, taken string) {
			e.Alignment = append(e.Alignment, Piece{piece, taken})
		})
	}
	if m.file.Access() == Served {
		e.PassedOver = m.file.passedOver(m.agent, m.selection)
		e.Joined = m.joinAbove(e.Line)
		e.NearMisses = m.nearMisses(&e, near)
	}
	return e
}

// Scan is Check without the index: it tries every rule, which is quicker for
// a URL or two on a file that has just been parsed.
func (m *Matcher) Scan(url string) Verdict { return m.scan(m.Rules(), m.file.mode.Path(url)) }

func (m *Matcher) scan(rules []Rule, path string) Verdict {
	if m.alwaysAllows(path) {
		return m.Match(path)
	}
	if matches := ranked(rules, path); len(matches) > 0 {
		return verdictOf(&matches[0].Rule)
	}
	return m.otherwise
}

// rulesNear returns the rules that could match a path or a near miss of it.
func (m *Matcher) rulesNear(path string) (near []Rule) {
	bare, _, _ := strings.Cut(path, "?")
	stem := strings.TrimSuffix(bare, "/")
	rules := m.Rules()
	plain := stem[:endsPlainStart.firstIn(stem)]
	for i := range rules {
		if len(near) == maxMatches*10 {
			return rules // a copy would save no time, and cost memory
		}
		pattern := rules[i].Pattern
		same := ascii.SharedStart(pattern, plain)
		if startsAlike(pattern[same:], stem[same:]) && isShortEnough(pattern, path) {
			near = append(near, rules[i])
		}
	}
	return near
}

func isShortEnough(pattern, path string) bool {
	if len(pattern) <= len(path)+len("/$") {
		return true
	}
	// Only a wildcard or an escape lets a pattern be much longer than what it matches.
	return ascii.HasStarOrEscape(pattern)
}

var endsPlainStart = bytesWhere(func(c int) bool { return c == '*' || c > 0x7F })

// More losers than this would teach nothing, and a huge file could fill memory with them.
const maxMatches = 10_000

// ranked returns the rules that match path, best first.
func ranked(rules []Rule, path string) []Match {
	matches, _ := rankedAndRest(rules, path)
	return matches
}

func rankedAndRest(rules []Rule, path string) (matches []Match, unlisted int) {
	keepBest := func() {
		slices.SortStableFunc(matches, func(a, b Match) int { return b.Priority() - a.Priority() })
		unlisted += max(0, len(matches)-maxMatches)
		matches = matches[:min(len(matches), maxMatches)]
	}
	lastLine := 0
	for i := range rules {
		rule := &rules[i]
		// The implied rule counts only where its own line does not match.
		if rule.Line == lastLine || !startsAlike(rule.Pattern, path) || !glob.Match(rule.Pattern, path) {
			continue
		}
		matches = append(matches, Match{Rule: *rule})
		lastLine = rule.Line
		if len(matches) == 2*maxMatches {
			keepBest()
		}
	}
	keepBest()
	for i := range matches {
		switch match, winner := &matches[i], matches[0]; {
		case i == 0:
			match.Outcome = Won
		case len(match.Pattern) < len(winner.Pattern):
			match.Outcome = Shorter
		case match.Allow != winner.Allow:
			match.Outcome = LostTie
		default:
			match.Outcome = SameAgain
		}
	}
	return matches, unlisted
}
