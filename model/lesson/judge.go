package lesson

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/diff"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
)

// Standing is how an edit stands to a goal.
type Standing uint8

// The standings.
const (
	Unproven Standing = iota // the exact diff ran out of its budget
	NotYet                   // something that should change has not
	TooBroad                 // something changed that should not have
	Reached
)

// Progress is a Standing, with the counter-example if there is one.
type Progress struct {
	Standing Standing
	Agent    string
	URL      string
	Wanted   bool // whether URL should be allowed
}

// Judge compares an edit with the goal. Any text passes that gives a solution's
// verdicts, for every crawler and every URL.
func (s Step) Judge(ctx context.Context, edited string) Progress {
	start, file := engine.Parse(s.File, engine.Crawler), engine.Parse(edited, engine.Crawler)
	var result diff.Result
	for _, solution := range slices.Backward(s.Solutions) { // the first gives the counter-example
		if result = diff.Files(ctx, engine.Parse(solution, engine.Crawler), file); result.Equal() {
			return Progress{Standing: Reached}
		}
	}
	var worst Progress
	for _, change := range result.Changes {
		// The step's own crawler makes the clearest example.
		at := max(0, slices.IndexFunc(change.Agents, func(a engine.Agent) bool { return strings.EqualFold(a.Name, s.Agent) }))
		for _, agent := range append([]engine.Agent{change.Agents[at]}, change.Agents...) {
			for _, example := range change.Examples {
				found := Progress{NotYet, agent.Name, example.URL, example.Old.Allowed}
				if start.Matcher(agent).Check(example.URL).Allowed == found.Wanted {
					found.Standing = TooBroad
				}
				if found.Standing > worst.Standing {
					worst = found
				}
			}
		}
	}
	return worst
}

// Call is a predicted verdict.
type Call uint8

// The calls.
const (
	Allowed Call = iota
	Blocked
	NotGoverned // the file is for another origin
)

// A Guess is a prediction. A line of 0 means that there is none.
type Guess struct {
	AgentLine, RuleLine int
	Call                Call
}

// Marks say which parts of a Guess are right.
type Marks struct{ Group, Rule, Call bool }

// Mark grades a guess about a file that origin serves.
func (g Guess) Mark(file *engine.File, origin fetch.Origin, e *engine.Explanation) Marks {
	if !origin.Governs(e.URL) {
		return Marks{g.AgentLine == 0, g.RuleLine == 0, g.Call == NotGoverned}
	}
	group, found := file.GroupAt(g.AgentLine)
	// An equal twin of the winner is as good, and an empty rule is as good as none.
	isTwin := slices.ContainsFunc(e.Matches, func(m engine.Match) bool { return m.Line == g.RuleLine && m.Outcome == engine.SameAgain })
	return Marks{
		Group: found && slices.Contains(e.Selection.Groups, group) || g.AgentLine == 0 && len(e.Selection.Groups) == 0,
		Rule:  g.RuleLine == e.Line || isTwin || g.RuleLine == 0 && e.Reason == engine.ReasonEmpty,
		Call:  g.Call != NotGoverned && (g.Call == Allowed) == e.Allowed,
	}
}
