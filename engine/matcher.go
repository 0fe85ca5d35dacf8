package engine

import (
	"encoding/binary"

	"github.com/crawlwhy/crawlwhy/engine/internal/glob"
)

// Reason says what decided a verdict. The values are stable codes.
type Reason string

// The reasons.
const (
	ReasonAllow       Reason = "allow-rule"
	ReasonDisallow    Reason = "disallow-rule"
	ReasonIndex       Reason = "index-rule" // an Allow of index.html opened its folder
	ReasonEmpty       Reason = "empty-rule" // only a rule without a path matched
	ReasonNoMatch     Reason = "no-matching-rule"
	ReasonNoGroup     Reason = "no-group"
	ReasonStarIgnored Reason = "star-ignored"
	ReasonRobotsTxt   Reason = "robots-txt"  // RFC mode always allows /robots.txt
	ReasonUnavailable Reason = "unavailable" // by the HTTP status
	ReasonUnreachable Reason = "unreachable" // by the HTTP status
)

// A Verdict says whether an agent may fetch a URL.
type Verdict struct {
	Allowed bool
	Line    int // of the winning rule, or 0
	Reason  Reason
}

// A Matcher holds the compiled rules that apply to one agent.
type Matcher struct {
	file      *File
	agent     Agent
	selection Selection
	set       *ruleSet
	otherwise Verdict // when no rule matches
}

type ruleSet struct {
	rules []Rule
	index *glob.Index
}

// Matcher compiles the rules for an agent. Agents that select the same groups
// share the work.
func (f *File) Matcher(agent Agent) *Matcher {
	switch f.Access() {
	case Unavailable:
		return f.matcher(agent, Selection{Choice: NoGroup}, Verdict{Allowed: true, Reason: ReasonUnavailable})
	case Unreachable:
		return f.matcher(agent, Selection{Choice: NoGroup}, Verdict{Reason: ReasonUnreachable})
	}
	selection, reason := f.Select(agent), ReasonNoMatch
	switch selection.Choice {
	case NoGroup:
		reason = ReasonNoGroup
	case StarIgnored:
		reason = ReasonStarIgnored
	}
	return f.matcher(agent, selection, Verdict{Allowed: true, Reason: reason})
}

func (f *File) matcher(agent Agent, selection Selection, otherwise Verdict) *Matcher {
	return &Matcher{file: f, agent: agent, selection: selection, set: f.compile(selection.Groups), otherwise: otherwise}
}

func (f *File) compile(groups []int) *ruleSet {
	key := make([]byte, 0, 16)
	for _, group := range groups {
		key = binary.AppendUvarint(key, uint64(group))
	}
	f.mutex.Lock()
	set := f.compiled[string(key)]
	f.mutex.Unlock()
	if set != nil {
		return set
	}

	// Built outside the lock, so that background work never holds up a keystroke.
	var rules []Rule
	for i, group := range groups {
		if i == 0 {
			rules = f.groups[group].Rules // its capacity is clipped, so append copies
		} else {
			rules = append(rules, f.groups[group].Rules...)
		}
	}
	set = &ruleSet{rules, glob.NewIndex(len(rules), func(id int) (string, int) { return rules[id].Pattern, rules[id].Priority() })}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.compiled == nil {
		f.compiled = map[string]*ruleSet{}
	}
	f.compiled[string(key)] = set
	return set
}

// File returns the file that the rules come from.
func (m *Matcher) File() *File { return m.file }

// Agent returns the agent that the rules apply to.
func (m *Matcher) Agent() Agent { return m.agent }

// Selection returns the groups that apply, and how they were chosen.
func (m *Matcher) Selection() Selection { return m.selection }

// Rules returns the merged rules of the selected groups, in file order.
func (m *Matcher) Rules() []Rule { return m.set.rules }

// Check judges a URL or a path as a person would type it.
func (m *Matcher) Check(url string) Verdict { return m.Match(m.file.mode.Path(url)) }

// Match judges a path that [Mode.Path] returned. It does not allocate.
func (m *Matcher) Match(path string) Verdict {
	if m.alwaysAllows(path) {
		return Verdict{Allowed: true, Reason: ReasonRobotsTxt}
	}
	if id := m.set.index.Best(path); id != glob.None {
		return verdictOf(&m.set.rules[id])
	}
	return m.otherwise
}

func (m *Matcher) alwaysAllows(path string) bool { return path == "/robots.txt" && m.file.mode == RFC }

func verdictOf(winner *Rule) Verdict {
	switch {
	case winner.Pattern == "":
		return Verdict{true, winner.Line, ReasonEmpty}
	case winner.Implied:
		return Verdict{true, winner.Line, ReasonIndex}
	case winner.Allow:
		return Verdict{true, winner.Line, ReasonAllow}
	}
	return Verdict{false, winner.Line, ReasonDisallow}
}
