package watch

import (
	"time"

	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/engine/lint"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/expect"
)

// A State sums up what an origin's robots.txt does. The values are stable codes.
type State string

// These are the states.
const (
	// HomeAllowed means that the file allows the home page for the checker's agent.
	HomeAllowed State = "open"
	// HomeBlocked means that the file blocks it.
	HomeBlocked State = "closed"
	// NoFile means that the server answered 404 or 410.
	NoFile State = "no-file"
	// Refused means that the server answered with another 4xx status, apart from 429.
	Refused State = "refused"
	// Failing means that the server answered 5xx or 429.
	Failing State = "failing"
	// NotRobots means that the answer was not a robots.txt file.
	NotRobots State = "not-robots"
	// Unreachable means that there was no answer.
	Unreachable State = "unreachable"
)

// A Row is one check of one origin. Its JSON names are a contract, for scripts and for the store.
type Row struct {
	// Origin is the origin that was checked.
	Origin string `json:"origin"`
	// Status is the HTTP status of its robots.txt, or 0 if there was no answer.
	Status int `json:"status"`
	// State sums up what the file does.
	State State `json:"state"`
	// Changed is set if the text or the status differs from the version that was last reported.
	Changed bool `json:"changed"`
	// VerdictsChanged is set unless it is proven that no verdict changed.
	VerdictsChanged bool `json:"verdicts_changed"`
	// Errors counts the errors that the lint found, apart from a block of the whole site that is expected.
	Errors int `json:"errors"`
	// Agent names the crawler that State is for.
	Agent string `json:"agent"`
	// Flips are a few examples of verdicts that changed.
	Flips []Flip `json:"flips"`
	// Failure says why there was no answer.
	Failure string `json:"failure,omitempty"`
	// CheckedAt is the time of the check.
	CheckedAt time.Time `json:"checked"`
	// Uncompared is set if the version to compare with cannot be read. That counts as a change of verdicts.
	Uncompared bool `json:"uncompared,omitempty"`
	// IsFirst is set if nothing was stored to compare with.
	IsFirst bool `json:"first,omitempty"`
	// Lines are the changed lines that decide no verdict. They are nil only in a row that was stored by a release that
	// did not compare such lines.
	Lines []Line `json:"lines"`
	// MoreLines counts those that changed beyond the ones in Lines.
	MoreLines int `json:"more_lines,omitempty"`
	// Problems are the first few of the Errors.
	Problems []Problem `json:"problems,omitempty"`
	// HomeBlockedFor names Googlebot and bingbot if they may not fetch the home page, and the site has no expectations.
	HomeBlockedFor []string `json:"closed_to,omitempty"`
	// Obstacle is what the site sent in place of its file, if anything.
	Obstacle model.Obstacle `json:"unread,omitempty"`

	// Expected says what kind of expectations the site has.
	Expected ExpectationKind `json:"expected,omitempty"`
	// ExpectationsMet is nil for a site that has none. They are not met if they could not be checked, and Unmet is
	// then empty.
	ExpectationsMet *bool `json:"expectations_met,omitempty"`
	// Unmet are the first few expectations that are not met.
	Unmet []Unmet `json:"unmet,omitempty"`
	// MoreUnmet counts the rest of them.
	MoreUnmet int `json:"more_unmet,omitempty"`
	// NewGaps are the first few gaps in the expectations that the site did not have when it was first given some.
	NewGaps []expect.Gap `json:"new_gaps,omitempty"`
	// OldGaps are the first few that it had even then, or that it has without any. They do not make it fail.
	OldGaps []expect.Gap `json:"old_gaps,omitempty"`
	// EditedExpectations is the path of the expectations file, if it now differs from the stored copy.
	EditedExpectations string `json:"edited_expectations,omitempty"`
	// Replaced is the kind of the site's earlier expectations, if this check gave it different ones.
	Replaced ExpectationKind `json:"replaced,omitempty"`
}

// A Problem is an error that the lint found.
type Problem struct {
	// Code names the check that found it.
	Code lint.Code `json:"code"`
	// Line is the line that it is on.
	Line int `json:"line"`
	// Message says what is wrong.
	Message string `json:"message"`
}

// A Flip is an example of a verdict that changed.
type Flip struct {
	// Agent is the crawler's name.
	Agent string `json:"agent"`
	// URL is the URL whose verdict changed.
	URL string `json:"url"`
	// Allowed is its verdict after the change.
	Allowed bool `json:"allowed"`
	// Line is the line that now decides it, or 0.
	Line int `json:"line"`
	// Rule is the text of that line.
	Rule string `json:"rule"`
}

// IsAsExpected reports whether the site meets its expectations, and has no new gap in them. One that has none must
// allow search engines.
func (r Row) IsAsExpected() bool {
	if r.ExpectationsMet != nil {
		return *r.ExpectationsMet && len(r.NewGaps) == 0
	}
	return (r.State == HomeAllowed || r.State == NoFile) && len(r.HomeBlockedFor) == 0 && r.Obstacle == model.NoObstacle
}

// passes is true if the site need not raise an alarm. It is as expected, and has expectations or no changed verdict.
func (r Row) passes() bool {
	return r.IsAsExpected() && (r.ExpectationsMet != nil || !r.VerdictsChanged)
}

// HasNothingToReport reports whether the site is as expected, and has no error and no change that a person should read
// about.
func (r Row) HasNothingToReport() bool {
	mayHaveChangedLines := len(r.Lines) > 0 || r.Changed && r.Lines == nil
	hasWarning := r.Errors+len(r.OldGaps) > 0 || r.EditedExpectations != ""
	return r.passes() && !hasWarning && !r.VerdictsChanged && !mayHaveChangedLines
}

// Change returns what changed since the version that was last reported.
func (r Row) Change() Change {
	return Change{VerdictsChanged: r.VerdictsChanged, Flips: r.Flips, Lines: r.Lines, MoreLines: r.MoreLines}
}

// Site returns the row's origin.
func (r Row) Site() fetch.Origin {
	origin, _ := fetch.OriginOf(r.Origin)
	return origin
}
