package cli

import (
	"context"
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/engine/pattern"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/expect"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/records"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/words"
)

type test struct {
	*settings
	format format
	failOn failure
}

type resultRecord struct {
	records.Record
	Expected       bool           `json:"expected"`
	Passed         bool           `json:"passed"`
	Source         int            `json:"expectation_line"`
	Result         pattern.Result `json:"result,omitempty"`
	Counterexample string         `json:"counterexample,omitempty"`
}

const testHelp = `Check that a file gives the verdicts you expect, and explain each that it does not.
The expectations file has lines like these:

  Agent: Googlebot
  Allowed: /products/hat
  Blocked: /cart/
  Allowed: /guides/*

A value with a * or a final $ is a pattern, and is proven for every URL that it matches.

Exits 0 if all are met, 1 if any is not, and 2 if there is no answer, as when a site
answers 401 or 403, or shows a bot challenge. A 404 is an answer.

It warns of what you probably meant to check too, such as a blocked home page.
In CI, add --fail-on warning.`

const testExamples = `  crawlwhy test public/robots.txt robots.expect
  crawlwhy test example.com robots.expect --fail-on warning --format github`

func newTest(s *settings) *cobra.Command {
	t := &test{settings: s}
	command := &cobra.Command{
		Use:     "test SOURCE EXPECTATIONS",
		Short:   "Check that a file gives the verdicts you expect",
		Long:    testHelp,
		Example: testExamples,
		Args:    arguments(2, 2, "a SOURCE and an EXPECTATIONS file"),
		RunE: func(command *cobra.Command, args []string) error {
			return t.run(command.Context(), args[0], args[1])
		},
	}
	choiceFlag(command, &t.failOn, "fail-on", "what makes the command exit with 1",
		[]failure{failOnUnmet, failOnWarning})
	formatFlag(command, &t.format, formatJSON, formatGitHub)
	return command
}

func (t *test) run(ctx context.Context, argument, expectationsFile string) error {
	location, expectations, err := t.readExpectations(expectationsFile)
	if err != nil {
		return err
	}
	source, err := t.load(ctx, argument)
	if err != nil {
		return err
	}
	if err := refuseOtherKinds(source); err != nil {
		return err
	}
	out := t.output()
	file := source.Parse(t.mode)
	out.notes("note: ", words.SourceNotes(source, file, engine.Agent{})...)
	if source.Obstacle() != model.NoObstacle {
		return out.finish(t.refuseUnread(out, source))
	}
	results, failed := expect.JudgeForSite(ctx, siteOf(source), file, expectations)
	if failed == 0 && !source.WasRead() {
		return out.finish(t.refuseUnread(out, source))
	}
	out.notes("note: ", words.StarExpectations(expectations, file)...)
	gaps := expect.Gaps(ctx, file, results)
	t.warn(out, words.ExpectationGaps(gaps))
	for _, r := range results {
		if t.format == formatJSON {
			records.JSON(out.Writer, t.recordOf(r))
		} else if !r.Met() {
			t.explain(out, location, r, source)
		}
	}
	if t.format != formatJSON {
		out.rows(t.summary(len(expectations), failed, len(gaps)))
	}
	return out.finish(noIf(failed > 0 || t.failOn == failOnWarning && len(gaps) > 0))
}

func (t *test) summary(expectations, failed, warnings int) text.Row {
	row := text.Say("{} of {} met.",
		text.Plain(words.Number(expectations-failed)), text.Plain(words.Count(expectations, "expectation")))
	switch count := text.Plain(words.Count(warnings, "warning")); {
	case failed > 0 || warnings == 0:
		return row
	case t.failOn == failOnWarning:
		return row.Then("The test fails because of {}.", count)
	default:
		return row.Then("Read the {}: with --fail-on warning, this test would fail.", count)
	}
}

func (t *test) warn(out *output, warnings []text.Row) {
	if t.format != formatGitHub {
		out.notes("warning: ", warnings...)
		return
	}
	for _, warning := range warnings {
		out.annotate(levelWarning, "", 0, "Not checked", warning.String())
	}
}

func (t *test) refuseUnread(out *output, source model.Source) error {
	reason := words.NoFileRead(source)
	if t.format == formatGitHub {
		out.annotate(levelError, "", 0, "robots.txt was not read", reason)
	}
	return errors.New(reason)
}

const maxMatchesExplained = 10

func (t *test) recordOf(r expect.Result) resultRecord {
	judged := records.Judged{Rules: r.Rules, URL: r.URL, Path: t.mode.Path(r.Example()), Verdict: r.Verdict}
	record := resultRecord{Record: judged.Record(), Expected: r.Allowed, Passed: r.Met(), Source: r.Line}
	record.Governed = !r.Ungoverned
	if r.Answer != nil {
		record.Result = r.Answer.Result
		record.Counterexample, _ = r.Counterexample()
	}
	return record
}

func (t *test) explain(out *output, location model.Location, e expect.Result, source model.Source) {
	answer := words.Case{Explanation: new(e.Rules.Explain(e.Example())), Source: source, Matcher: e.Rules}
	url, agent := words.Code(fetch.WithoutCredentials(e.URL)), words.Agent(e.Rules.Agent().Name)
	badge := out.badge(answer.Allowed)
	failure := text.Say("{} should be {} for {}, but is {} ", url, words.Word(e.Allowed), agent, badge)
	failure = append(failure, words.Cause(e.Rules.File(), answer.Verdict)...)
	if e.Answer != nil {
		failure = words.PatternFailure(e)
	}
	gist, reasons := answer.Gist(), answer.Reasons(out.width-4, maxMatchesExplained)
	if e.Verdict.Allowed == e.Allowed || e.Example() == "" { // it is not proven, so no URL explains it
		gist = nil
		reasons = nil
	}
	if e.Ungoverned {
		failure = words.UngovernedExpectation(e.Expectation, siteOf(source))
		gist = nil
		reasons = nil
	}
	if t.format == formatGitHub {
		message := failure.String() + ". " + gist.String()
		out.annotate(levelError, annotatedPath(location), e.Line, "robots.txt expectation", message)
		return
	}
	place := text.In(themes.Strong, location.Name+":"+strconv.Itoa(e.Line)+": ")
	out.rows(append(text.Row{text.In(themes.Blocked, "FAIL "), place}, failure...))
	for _, row := range reasons.Layout(out.width-4, 1) {
		out.rows(append(text.Row{text.Gap(4)}, row...))
	}
	out.write("\n")
}
