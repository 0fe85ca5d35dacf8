package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/diff"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/model/expect"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/report"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/words"
)

type compare struct {
	*settings
	agents []string
	list   listFlags
	format format
	failOn failure

	old, recent model.Source // once they are loaded
	newGaps     []expect.Gap // in the expectations, once those are checked
}

// A side is OLD or NEW.
type side struct {
	model.Source
	file *engine.File
}

const diffHelp = `Compare two files over every possible URL and every crawler.

Exits 0 if no verdict changes, 1 if any does, and 2 if there is no answer or
the proof could not be finished. With --fail-on harm, it exits 1 only if the home
page or an important page becomes blocked.`

const diffExamples = `  crawlwhy diff example.com public/robots.txt
  git show main:robots.txt | crawlwhy diff - robots.txt --agent Googlebot
  crawlwhy diff example.com proposed.txt --urls Pages.csv
  crawlwhy diff example.com proposed.txt --keep Pages.csv --fail-on harm
  crawlwhy diff robots.txt proposed.txt --format patch > fix.patch`

func newDiff(s *settings) *cobra.Command {
	c := &compare{settings: s}
	command := &cobra.Command{
		Use:     "diff OLD NEW",
		Short:   "Prove that no verdict changes between two files, or show URLs that do",
		Long:    diffHelp,
		Example: diffExamples,
		Args:    arguments(2, 2, "two SOURCEs, OLD and NEW"),
		RunE:    func(command *cobra.Command, args []string) error { return c.run(command.Context(), args) },
	}
	agentsFlag(command, &c.agents, "every crawler")
	c.list.register(command)
	c.list.registerImportant(command)
	choiceFlag(command, &c.failOn, "fail-on", "what makes the command exit with 1", []failure{failOnChange, failOnHarm})
	formatFlag(command, &c.format, formatJSON, formatMarkdown, formatPatch)
	return command
}

func (c *compare) run(ctx context.Context, args []string) error {
	switch {
	case c.format == formatPatch && c.list.hasURLs():
		return errors.New("a patch is about the text, so it takes no --urls")
	case slices.Contains(c.list.keep, ""):
		return errors.New("a --keep has an empty value")
	}
	if err := refuseSharedInput(c.list.urls, c.list.keep); err != nil {
		return err
	}
	out := c.output()
	old, err := c.loadSide(ctx, out, "OLD", args[0])
	if err != nil {
		return err
	}
	recent, err := c.loadSide(ctx, out, "NEW", args[1])
	if err != nil {
		return err
	}
	c.old = old.Source
	c.recent = recent.Source
	if c.failOn == failOnHarm {
		slips := errors.Join(refuseMisspeltAgents(c.agents...), refuseOtherKinds(c.old), refuseOtherKinds(c.recent),
			refuseSameFile(c.old, c.recent))
		if slips != nil {
			return slips
		}
	}
	if c.format == formatMarkdown {
		return out.finish(c.markdown(ctx, out, old, recent))
	}
	stream, err := c.streamOf(c.list, audit.SiteOf(recent.Location, old.Location), out)
	if err != nil {
		return out.finish(err)
	}
	out.notes("warning: ", c.checkExpectations(ctx, stream.Expectations, old, recent)...)
	request := audit.CompareRequest{
		Stream: stream, Baseline: old.file, File: recent.file, Agents: c.crawlersNamed(c.agents...),
	}
	if c.list.hasURLs() {
		return out.finish(c.listed(ctx, out, request))
	}
	comparison, err := audit.Compare(ctx, request)
	if err != nil {
		return out.finish(err)
	}
	result := diff.Files(ctx, old.file, recent.file, request.Agents...)
	c.write(out, result, old, recent)
	out.notes("warning: ", words.StillBlocked(recent.file, audit.StillBlockedAfter(recent.file, result))...)
	out.notes("", words.NotJudged(comparison.Summary)...)
	out.notes("", c.harmRows(comparison.Harm)...)
	return out.finish(c.outcome(comparison.Harm, proofOutcome(out, result)))
}

func (c *compare) loadSide(ctx context.Context, out *output, name, argument string) (side, error) {
	source, err := c.load(ctx, argument)
	if err != nil {
		return side{}, err
	}
	file := source.Parse(c.mode)
	out.notes("note: "+name+": ", words.SourceNotes(source, file, engine.Agent{})...)
	return side{Source: source, file: file}, nil
}

// checkExpectations warns of what harm leaves out: leaks, and URLs that the expectations only come close to.
func (c *compare) checkExpectations(ctx context.Context, all []expect.Expectation, old, recent side) []text.Row {
	results, _ := expect.JudgeContext(ctx, recent.file, all)
	isJudgedAsHarm := func(gap expect.Gap) bool {
		return gap.Kind == expect.HomePage || gap.Kind == expect.OtherCrawler && !gap.Allowed
	}
	c.newGaps = slices.DeleteFunc(expect.Gaps(ctx, recent.file, results), isJudgedAsHarm)
	if len(c.newGaps) > 0 {
		earlier, _ := expect.JudgeContext(ctx, old.file, all)
		isOwnFault := func(gap expect.Gap) bool { return gap.Kind == expect.UnlikelyURL } // so it is never accepted
		c.newGaps = expect.NewGaps(c.newGaps, slices.DeleteFunc(expect.Gaps(ctx, old.file, earlier), isOwnFault))
	}
	return append(words.UnmetBlocks(results), words.ExpectationGaps(c.newGaps)...)
}

// doubt is stricter than a report's, since nobody reads the notes of a gate that passes.
func (c *compare) doubt(harm audit.Harm) audit.Doubt {
	switch doubt := harm.Doubt(c.recent, c.old); {
	case doubt != audit.NoDoubt:
		return doubt
	case slices.ContainsFunc(c.newGaps, func(gap expect.Gap) bool { return !gap.Allowed }):
		return audit.ExpectationsUnclear
	case harm.Respelt.URL != "":
		return audit.PageRespelt
	case harm.Unread.Parts > 0 && c.list.options.Column == "" && c.list.options.Sheet == "":
		return audit.PartUnread
	}
	return audit.NoDoubt
}

// harmRows always gives an answer with --fail-on harm. Otherwise it only warns.
func (c *compare) harmRows(harm audit.Harm) []text.Row {
	switch {
	case c.failOn == failOnHarm:
		verdict := words.HarmVerdict(harm, c.doubt(harm))
		leftOut := words.HarmLeavesOut(harm, c.old, c.recent)
		return slices.Concat(verdict, leftOut, words.BelowThreshold(harm, c.list.minClicks))
	case harm.Found():
		return append([]text.Row{words.Harm(harm)}, words.HarmedPages(harm)...)
	}
	return nil
}

// outcome chooses between the answer about harm and the one about any change.
func (c *compare) outcome(harm audit.Harm, ofChange error) error {
	switch {
	case c.failOn == failOnChange:
		return ofChange
	case harm.Found() || len(harm.HomePage) > 0:
		return errNo
	case c.doubt(harm) != audit.NoDoubt:
		return errors.New("it could not be checked whether the change blocks important pages")
	}
	return nil
}

func proofOutcome(out *output, result diff.Result) error {
	if !result.Changed() && !result.Equal() {
		return errors.New("not proven: no change was found, but the file has too many wildcards to check every URL")
	}
	if slices.ContainsFunc(result.Changes, func(change diff.Change) bool { return !change.Complete }) {
		out.notes("note: ", text.Say("The files have too many wildcards to check every URL, so there may be more "+
			"changes."))
	}
	return noIf(result.Changed())
}

// markdown covers every URL, and counts any lists for the first crawler.
func (c *compare) markdown(ctx context.Context, out *output, old, recent side) error {
	survey, err := c.surveyOf(ctx, c.list, audit.SiteOf(recent.Location, old.Location), out)
	if err != nil {
		return err
	}
	agents := c.crawlersNamed(c.agents...)
	first := crawlers.Agent(defaultAgent, c.mode)
	if len(agents) > 0 {
		first = agents[0]
	}
	review, err := audit.NewReview(ctx, audit.ReviewRequest{
		Source: recent.Source, Baseline: old.Source, Rules: recent.file.Matcher(first), Before: old.file,
		Survey: survey, HarmFor: agents, Agents: agents,
	})
	if err != nil {
		return err
	}
	var warnings []text.Row
	if survey != nil {
		warnings = c.checkExpectations(ctx, survey.Scope().Expectations, old, recent)
	}
	lead := append(c.harmRows(review.Harm), warnings...)
	if review.Judgement != nil {
		lead = append(lead, words.NotJudged(review.Judgement.Summary)...)
	}
	out.write(report.Diff(ctx, review, lead, c.scope()).Markdown())
	if review.Changes == nil {
		return c.outcome(review.Harm, nil)
	}
	return c.outcome(review.Harm, proofOutcome(out, review.Changes.Verdicts))
}
