package lint

import (
	"cmp"
	"context"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
)

// A depth says how near a check is to the root of a fault. One mistake often trips several
// checks, so a finding hides those on its line that are shallower and no more severe.
type depth uint8

const (
	independent depth = iota // hides nothing, and only a fault of the whole file hides it

	remark     // of a line that works
	unneeded   // of a rule that changes nothing
	repeated   // of a rule that is there twice
	overruled  // of a rule that another defeats
	cancelled  // of a group that another defeats
	misread    // of what crawlers make of a value
	notation   // of a value in the syntax of something else
	fieldLost  // of a line that is not read as its field
	runOn      // of several things on one line
	generated  // of what a program left in the line
	characters // of the line's bytes

	// A fault of the whole file hides every other finding, unless it is ignored.
	form
	encoding
	delivery
)

func (f Finding) hides(other Finding) bool {
	return other.depth != independent && f.depth > other.depth && f.Severity.AtLeast(other.Severity)
}

// unfoldedFindings runs the checks, whose order does not matter, and returns what is left to say.
func unfoldedFindings(ctx context.Context, in Input, checks []Check) []Finding {
	if in.File.Mode() != engine.Crawler {
		in.File = engine.Parse(in.File.Text(), engine.Crawler).WithStatus(in.File.Status())
	}
	ignored := func(f Finding) bool { return slices.Contains(in.Ignore, f.Code) }
	p := newPass(ctx, in)
	whole := slices.DeleteFunc(p.run(checks, func(c *Check) bool { return c.depth >= form }), ignored)
	if len(whole) > 0 {
		deepest := slices.MaxFunc(whole, func(a, b Finding) int { return cmp.Compare(a.depth, b.depth) })
		return p.withWarnings([]Finding{deepest})
	}
	p.File = p.File.WithStatus(0) // under a 404, these are the rules that would be served
	clear(p.matchers)
	findings := p.run(checks, func(c *Check) bool { return c.depth < form })
	// The symptoms of an ignored fault stay hidden, since they are the same fault.
	return p.withWarnings(p.weighed(slices.DeleteFunc(withoutSymptoms(findings), ignored)))
}

func (p *pass) run(checks []Check, chosen func(*Check) bool) []Finding {
	p.findings = nil
	var lineChecks []*Check
	for i := range checks {
		p.check = &checks[i]
		switch {
		case !chosen(p.check) || p.ctx.Err() != nil:
		case p.check.file != nil:
			p.check.file(p)
		default:
			lineChecks = append(lineChecks, p.check)
		}
	}
	// Each line is read from memory once, for all the checks.
	for n, line := range p.lines {
		if n%256 == 0 && p.ctx.Err() != nil {
			break
		}
		if line.Has(engine.AtCut) {
			continue
		}
		for _, check := range lineChecks {
			p.check = check
			check.line(p, line)
		}
	}
	return p.findings
}

func withoutSymptoms(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(a.Line-b.Line, int(b.depth)-int(a.depth), cmp.Compare(a.Code, b.Code))
	})
	var kept, causes []Finding
	for _, f := range findings {
		causes = slices.DeleteFunc(causes, func(cause Finding) bool { return max(cause.Line, cause.through) < f.Line })
		if slices.ContainsFunc(causes, func(cause Finding) bool { return cause.hides(f) }) {
			continue
		}
		kept = append(kept, f)
		if f.depth != independent {
			causes = append(causes, f)
		}
	}
	return kept
}
