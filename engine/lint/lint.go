// Package lint finds the mistakes in a robots.txt file, says what crawlers will
// do about them, and offers fixes.
package lint

import (
	"cmp"
	"context"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/edit"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
)

// A Code names a check, and never changes.
type Code string

// Severity says how much a finding matters. The values are stable codes.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // crawlers do something that the author cannot have meant
	Warning Severity = "warning" // probably a mistake, or not every crawler reads it alike
	Info    Severity = "info"    // a note: true, but seldom worth acting on
)

// AtLeast reports whether s is as severe as other.
func (s Severity) AtLeast(other Severity) bool { return s.rank() >= other.rank() }

func (s Severity) rank() int { return slices.Index([]Severity{Info, Warning, Error}, s) }

// A Check looks for one kind of mistake.
type Check struct {
	Code     Code
	Severity Severity // at most: a finding that is not worth acting on is a note
	Reason   string
	Fix      string // what its fix does, or ""
	// Tidies marks a fix that is not meant to change a verdict. Repair tries only those.
	Tidies bool

	depth depth
	// One of these is set.
	file func(*pass)
	line func(*pass, engine.Line)
}

// Checks returns every check.
func Checks() []Check { return slices.Clone(allChecks) }

var allChecks = slices.Concat(wholeFileChecks, textChecks, lookAlikeChecks, generatedChecks, fieldChecks, sitemapChecks,
	patternChecks, assetChecks, nameChecks, groupChecks, inheritChecks, reachChecks, signalChecks, idleChecks,
	remarkChecks, identicalChecks)

// A Finding is one mistake.
type Finding struct {
	Code     Code
	Severity Severity
	Line     int
	Related  []int // other lines that play a part
	Message  string
	Example  string // a path that shows it, if one helps
	Agent    string // the crawler that Example is about
	Fix      string // what Edits do, or "" if there is no fix
	// Repeats are later findings of the same check, folded into this one.
	Repeats []Finding

	edits     func() []edit.Edit
	meant     func() []edit.Edit // the fix, or a guess that is only good enough to explain a verdict
	depth     depth
	through   int // the last line, if the finding is about several in a row
	tidies    bool
	minor     bool // it is a note, though it may still explain a verdict
	needsCare bool // the fix's title has a warning, so it is never made along with others
}

// Edits returns the fix, for the repeats too. It refers to the text that was checked.
func (f Finding) Edits() (edits []edit.Edit) {
	if f.edits != nil {
		edits = f.edits()
	}
	for _, repeat := range f.Repeats {
		edits = append(edits, repeat.Edits()...)
	}
	return edits
}

// Input is a file with what is known of where it came from.
type Input struct {
	File        *engine.File
	Origin      fetch.Origin // optional
	ContentType string       // as served; "" if the file was not fetched
	Ignore      []Code
	// Fetched are findings from outside the file, such as its sitemaps. Run lists them among its own. Each takes the
	// place of any that has its code and its line.
	Fetched []Finding
}

const (
	maxUnfolded = 3  // findings of one check that are listed one by one
	maxApart    = 20 // findings whose fix needs care; the rest are folded, without a fix
)

// Run checks a file as real crawlers read it, whatever its mode. It returns the
// findings in order of severity and then of line.
func Run(ctx context.Context, in Input) []Finding {
	type kind struct {
		code     Code
		severity Severity
	}
	byKind := map[kind][]Finding{}
	var findings []Finding
	for _, finding := range unfoldedFindings(ctx, in, allChecks) {
		isSame := func(f Finding) bool { return f.Code == finding.Code && f.Line == finding.Line }
		if slices.ContainsFunc(in.Fetched, isSame) {
			continue
		}
		if finding.needsCare && len(findings) < maxApart {
			findings = append(findings, finding)
			continue
		}
		if finding.needsCare {
			finding.withdrawFix()
		}
		its := kind{finding.Code, finding.Severity}
		byKind[its] = append(byKind[its], finding)
	}
	for _, alike := range byKind {
		if len(alike) > maxUnfolded {
			alike[0].Repeats = alike[1:]
			alike = alike[:1]
		}
		findings = append(findings, alike...)
	}
	for _, finding := range in.Fetched {
		if !slices.Contains(in.Ignore, finding.Code) {
			findings = append(findings, finding)
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(b.Severity.rank()-a.Severity.rank(), a.Line-b.Line, cmp.Compare(a.Code, b.Code))
	})
	return findings
}
