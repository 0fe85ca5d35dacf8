package explorer

import (
	"context"
	"slices"
	"strconv"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/edit"
	"github.com/crawlwhy/crawlwhy/engine/lint"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

func problemBindings() []binding {
	fix := func(s scope, title string, finding func(*app) lint.Finding) binding {
		return binding{scope: s, keys: keys("f"), title: title, hint: "fix", run: func(a *app) { a.previewFix(finding(a)) }, disabled: func(a *app) string {
			if _, fresh := a.problems(); !fresh {
				return "The file is still being checked."
			}
			if finding(a).Fix == "" {
				return "There is no ready fix. Edit the line, or press Space on it to comment it out."
			}
			return ""
		}}
	}
	return []binding{
		fix(inFile, "Fix the problem on this line", (*app).fixableOnLine),
		fix(inProblems, "Fix the selected problem", (*app).selectedProblem),
		{scope: inProblems, keys: keys("F"), title: "Apply every fix that changes no verdict", also: "clean up tidy lint", hint: "all safe fixes", disabled: needsFile, run: (*app).previewRepair},
	}
}

// problems returns the findings, and whether they are for the text as it stands.
func (a *app) problems() (problems *model.Problems, fresh bool) {
	if a.analysis.problems == nil {
		return &model.Problems{}, false
	}
	return a.analysis.problems, a.analysis.problems.File == a.session.File()
}

// problemsOn leaves out stale findings whose line has changed or moved.
func (a *app) problemsOn(line int) []lint.Finding {
	problems, fresh := a.problems()
	if found := problems.On(line); fresh || len(found) > 0 && problems.File.Line(line).Text == a.session.File().Line(line).Text {
		return found
	}
	return nil
}

func (a *app) fixableOnLine() lint.Finding {
	line := a.file.line
	if a.isUTF16() {
		line = 1 // the one finding is about every line
	}
	for _, finding := range a.problemsOn(line) {
		if finding.Fix != "" {
			return finding
		}
	}
	return lint.Finding{}
}

func (a *app) selectedProblem() lint.Finding {
	problems, _ := a.problems()
	if len(problems.Findings) == 0 {
		return lint.Finding{}
	}
	return problems.Findings[clamp(a.side.views[problemsPanel].cursor, 0, len(problems.Findings)-1)]
}

func (a *app) problemsBadge() string {
	if problems, _ := a.problems(); problems.Count(lint.Warning) > 0 {
		return words.Number(problems.Count(lint.Warning))
	}
	return ""
}

// problemsNotice is the header's count of errors and warnings.
func (a *app) problemsNotice() text.Row {
	problems, _ := a.problems()
	if problems.Count(lint.Warning) == 0 {
		return nil
	}
	mark := words.SeverityMark(problems.Findings[0].Severity)
	return text.Row{text.In(mark.Role, mark.String()+" "+words.Count(problems.Count(lint.Warning), "problem")), text.Dim(" F6")}
}

func (a *app) problemsPage(int) page {
	problems, fresh := a.problems()
	if !fresh && len(problems.Findings) == 0 {
		return page{doc: prose("Checking…")}
	}
	var entries []entry
	for _, f := range problems.Findings {
		entries = append(entries, entry{
			row: func(width int) text.Row {
				var count text.Row
				if len(f.Repeats) > 0 {
					count = text.Row{text.Dim("×" + words.Number(len(f.Repeats)+1))}
				}
				number := text.Row{text.In(themes.Strong, strconv.Itoa(f.Line))}.Fit(a.numberWidth() + 1)
				return text.Spread(slices.Concat(text.Row{words.SeverityMark(f.Severity), text.Gap(1)}, number, text.Row{text.Plain(f.Message)}), count, width)
			},
			detail: func() text.Doc { return text.Doc{{Blocks: []text.Block{problemBlock(f)}}} },
			visit:  func() { a.jumpTo(f.Line) },
			choose: func() { a.showProblem(f) },
		})
	}
	return page{doc: prose(words.Tally(problems.Findings)), list: listOf(entries)}
}

func problemBlock(f lint.Finding) text.Block {
	row, mark := words.Problem(f), words.SeverityMark(f.Severity)
	if f.Fix != "" {
		row = row.Then("{} {}.", text.In(themes.Key, "f fixes it:"), text.Plain(f.Fix))
	}
	return text.Block{Bullet: text.In(mark.Role, mark.String()+" "), Row: append(row, text.Dim(" ["+string(f.Code)+"]"))}
}

// showProblem goes to a finding's line, with the URL and crawler that show it.
func (a *app) showProblem(f lint.Finding) {
	if f.Agent != "" {
		a.session.SetAgent(f.Agent)
	}
	if f.Example != "" {
		a.setURL(engine.Readable(f.Example))
	}
	a.setFocus(fileArea)
	a.jumpTo(f.Line)
}

func (a *app) previewFix(f lint.Finding) {
	a.propose("Apply this fix?", "That fix changes nothing.", func(_ context.Context, m *engine.Matcher, try trial) []proposal {
		p := try(edit.Apply(m.File().Text(), f.Edits()...))
		if p.name = f.Fix; len(f.Repeats) > 0 {
			p.name += ", and likewise for the others"
		}
		return []proposal{p}
	})
}

func (a *app) previewRepair() {
	source := a.session.Source()
	a.propose("Apply these fixes?", "No fix leaves every verdict as it is. Try them one by one with f.", func(ctx context.Context, m *engine.Matcher, try trial) []proposal {
		repaired, fixed := lint.Repair(ctx, source.LintInput(m.File()))
		p := try(repaired)
		p.name = "Make " + words.Count(len(fixed), "small repair")
		p.notes.Say(words.RepairCaveat)
		return []proposal{p}
	})
}
