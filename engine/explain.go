package engine

import (
	"slices"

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
	Matches    []Match // every matching rule, the winner first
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

// A Join is two User-agent lines that look like separate groups and are one,
// because no rule stands between them.
type Join struct {
	Upper, Lower int
	Field        int // a line between them that has a field, or 0 if they are only spaced apart
}

// Explain judges a URL as Check does, and gives the reasons. It tries every
// rule, so it takes time in proportion to the size of the file.
func (m *Matcher) Explain(url string) Explanation {
	e := Explanation{Verdict: m.otherwise, URL: url, Path: m.file.mode.Path(url), Selection: m.selection}
	e.Matches = ranked(m.Rules(), e.Path)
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
		glob.Align(winner.Pattern, e.Path, func(piece, taken string) { e.Alignment = append(e.Alignment, Piece{piece, taken}) })
	}
	if m.file.Access() == Served {
		e.PassedOver = m.file.passedOver(m.agent, m.selection)
		e.Joined = m.joinAbove(e.Line)
		e.NearMisses = m.nearMisses(&e)
	}
	return e
}

// scan is Match without the index, which one explanation does not repay.
func (m *Matcher) scan(path string) Verdict {
	if matches := ranked(m.Rules(), path); len(matches) > 0 && !m.alwaysAllows(path) {
		return verdictOf(&matches[0].Rule)
	}
	return Verdict{Allowed: true}
}

// ranked returns the rules that match path, best first.
func ranked(rules []Rule, path string) []Match {
	var matches []Match
	for i := range rules {
		rule := &rules[i]
		if !startsAlike(rule.Pattern, path) || !glob.Match(rule.Pattern, path) {
			continue
		}
		// The implied rule counts only where its own line does not match.
		if last := len(matches) - 1; last < 0 || matches[last].Line != rule.Line {
			matches = append(matches, Match{Rule: *rule})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return b.Priority() - a.Priority() })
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
	return matches
}

// joinAbove finds the gap that hides from the agent that the winner is its rule.
func (m *Matcher) joinAbove(winner int) *Join {
	group, found := m.file.GroupAt(winner)
	if !found {
		return nil
	}
	own := 0
	for _, line := range m.selection.Lines {
		if line < winner {
			own = line
		}
	}
	for _, join := range m.file.Joins(m.file.groups[group]) {
		if join.Upper >= own {
			join.Upper = own
			return &join
		}
	}
	return nil
}

// Joins returns the gaps in a group's run of User-agent lines that hold a
// blank line or another field.
func (f *File) Joins(group Group) []Join {
	var joins []Join
	for i := 1; i < len(group.Agents); i++ {
		join, spaced := Join{Upper: group.Agents[i-1], Lower: group.Agents[i]}, false
		for n := join.Upper + 1; n < join.Lower && join.Field == 0; n++ {
			switch f.Line(n).Kind {
			case Blank:
				spaced = true
			case Sitemap, OtherField:
				join.Field = n
			}
		}
		if spaced || join.Field != 0 {
			joins = append(joins, join)
		}
	}
	return joins
}
