package lint

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/edit"
)

// A pass is one run over one file.
type pass struct {
	Input
	ctx      context.Context
	lines    []engine.Line // that crawlers read and that are not blank
	check    *Check
	findings []Finding
	copies   *editTrial // for the rules that a fix copies into a group

	// These are worked out when they are first needed.
	matchers      map[string]*engine.Matcher // by the crawler's name
	sets          *ruleSets
	closed        map[int]siteClosure
	values, hosts map[string]bool
}

func newPass(ctx context.Context, in Input) *pass {
	expectedLines := min(in.File.LineCount(), engine.SizeLimit/16)
	p := &pass{Input: in, ctx: ctx, lines: make([]engine.Line, 0, expectedLines)}
	p.matchers = map[string]*engine.Matcher{}
	p.copies = newEditTrial(in.File)
	for line := range in.File.Lines() {
		if line.Has(engine.PastCut) {
			break
		}
		if line.Kind != engine.Blank || line.Has(engine.HasNUL) {
			p.lines = append(p.lines, line)
		}
	}
	return p
}

// report adds a finding, which can be added to until the next is reported.
func (p *pass) report(line int, message string, args ...any) *Finding {
	p.findings = append(p.findings, Finding{
		Code: p.check.Code, Severity: p.check.Severity, Line: line, Message: fmt.Sprintf(message, args...),
		depth: p.check.depth, tidies: p.check.Tidies,
	})
	return &p.findings[len(p.findings)-1]
}

func (f *Finding) about(lines ...int) *Finding {
	f.Related = lines
	return f
}

func (f *Finding) shownBy(agent, path string) *Finding {
	f.Agent = agent
	f.Example = path
	return f
}

// probablyMeant records what the author probably meant, where that is too much of a guess to offer.
func (f *Finding) probablyMeant(edits ...edit.Edit) *Finding {
	f.meant = func() []edit.Edit { return edits }
	return f
}

func (f *Finding) fixedBy(title string, edits ...edit.Edit) {
	f.probablyMeant(edits...)
	f.Fix = title
	f.edits = f.meant
}

func (f *Finding) withdrawFix() {
	f.Fix = ""
	f.edits = nil
}

// rewrite fixes a line by replacing its value.
func (f *Finding) rewrite(line engine.Line, value string) {
	f.fixedBy("Write "+quote(value), edit.Span(line, line.ValueSpan, value))
}

// rewriteUnlessWholeSite is rewrite for a guess at a pattern. It never makes one rule of a whole site.
func (f *Finding) rewriteUnlessWholeSite(line engine.Line, pattern string) {
	if !coversHome(pattern) {
		f.shownBy("", examplePath(pattern)).rewrite(line, pattern)
	}
}

// split fixes a line by replacing its directive with several.
func (p *pass) split(f *Finding, line engine.Line, title string, directives []string) {
	indent := line.Text[:line.FieldSpan.Start]
	f.fixedBy(title, edit.Span(line, engine.Span{Start: line.FieldSpan.Start, End: line.ValueSpan.End},
		strings.Join(directives, edit.Newline(p.File, line.Number)+indent)))
}

// remove deletes a line, or comments it out if it has a comment to keep.
func (f *Finding) remove(line engine.Line) {
	if line.CommentSpan.End > 0 {
		f.fixedBy("Comment the line out", edit.CommentOut(line))
		return
	}
	f.fixedBy("Delete the line", edit.Delete(line))
}

// examplePath returns a plain path that a pattern starting with / or * matches.
func examplePath(pattern string) string {
	path := strings.ReplaceAll(strings.TrimRight(strings.TrimSuffix(pattern, "$"), "*"), "*", "x")
	if !strings.HasPrefix(path, "/") {
		return "/" + path
	}
	return path
}

func isBlanket(pattern string) bool {
	return pattern != "" && strings.Trim(strings.TrimPrefix(pattern, "/"), "*") == ""
}

// coversHome reports whether a pattern has no letter of its own, as /, /*/ and /$ have not.
func coversHome(pattern string) bool { return strings.Trim(pattern, "/*$.") == "" }

func (p *pass) matcher(name string) *engine.Matcher {
	if p.matchers[name] == nil {
		p.matchers[name] = p.File.Matcher(crawlers.Agent(name, engine.Crawler))
	}
	return p.matchers[name]
}

func (p *pass) nameOn(line int) string {
	name, _ := engine.Crawler.Name(p.File.Line(line).Value())
	return name
}

// holdsForGroupAt reports whether a test holds for every crawler of the group above a line, or else for *.
func (p *pass) holdsForGroupAt(line int, test func(*engine.Matcher) bool) bool {
	groups := p.File.Groups()
	next, _ := slices.BinarySearchFunc(groups, line, func(g engine.Group, n int) int { return g.First - n })
	if next == 0 {
		return test(p.matcher(engine.Unnamed))
	}
	return !slices.ContainsFunc(groups[next-1].Agents, func(agent int) bool {
		return !test(p.File.Matcher(engine.Agent{Name: p.nameOn(agent)}))
	})
}

func blocks(rule engine.Rule) bool { return !rule.Allows() }
