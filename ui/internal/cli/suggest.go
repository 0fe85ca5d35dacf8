package cli

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/model/whatif"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/records"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/words"
)

type suggester struct {
	*settings
	agent                        string
	block, allow                 []string
	blockPatterns, allowPatterns []string
	list                         listFlags
	format                       format
}

type ruleRecord struct {
	Rule string `json:"rule"`
	URLs int    `json:"urls"`
}

// A repairRecord is a rule that takes the place of one in the file. Its rule is empty if that one is removed.
type repairRecord struct {
	ruleRecord
	lineRecord
}

var repairNames = map[whatif.RepairKind]string{
	whatif.Narrowed: "narrowed",
	whatif.Widened:  "widened",
	whatif.Removed:  "removed",
}

const suggestHelp = `Write a few rules that block the URLs of one list and none of another, and print
the whole edited file. A rule that is at fault is repaired before any is added.
SOURCE is never written. With a pattern, the rules are proven to change every URL
that it matches, and no other.

It exits 0 if every URL gets the verdict that you asked for, 1 if some URL does
not, and 2 if there is no answer.`

const suggestExamples = `  crawlwhy suggest robots.txt --block waste.csv --keep sitemap.xml > proposed.txt
  crawlwhy suggest robots.txt --block waste.csv --keep Pages.csv --format patch
  crawlwhy suggest robots.txt --allow lost.csv --urls crawl.csv
  crawlwhy suggest robots.txt --block-pattern '/*?' | crawlwhy suggest - --allow-pattern '/*?page='`

func newSuggest(s *settings) *cobra.Command {
	c := &suggester{settings: s}
	command := &cobra.Command{
		Use:     "suggest SOURCE --block LIST [--keep LIST]",
		Short:   "Write rules that block or allow some URLs, without blocking important pages",
		Long:    suggestHelp,
		Example: suggestExamples,
		Args:    arguments(1, math.MaxInt, "one SOURCE"),
		RunE: func(command *cobra.Command, args []string) error {
			if err := c.checkUsage(args); err != nil {
				return usageError(command, err)
			}
			if len(c.blockPatterns)+len(c.allowPatterns) > 0 {
				return c.runPattern(command.Context(), args[0])
			}
			return c.run(command.Context(), args[0])
		},
	}
	agentFlag(command, &c.agent)
	command.Flags().StringArrayVar(&c.block, "block", nil, "a `LIST` of URLs to block; repeat for more")
	command.Flags().StringArrayVar(&c.allow, "allow", nil,
		"a `LIST` of URLs to allow, with as little else as possible; repeat for more")
	command.Flags().StringArrayVar(&c.blockPatterns, "block-pattern", nil,
		"a `PATTERN`, such as '/*?*sort=': block every URL that it matches, and no other")
	command.Flags().StringArrayVar(&c.allowPatterns, "allow-pattern", nil,
		"a `PATTERN`: allow every URL that it matches, and no other")
	c.list.register(command)
	c.list.registerImportant(command)
	command.Flag("urls").Usage = "a `LIST` of other URLs, whose verdicts should stay as they are; repeat for more"
	formatFlag(command, &c.format, formatPatch, formatJSON)
	return command
}

func (c *suggester) checkUsage(args []string) error {
	blocks := len(c.block) > 0
	allows := len(c.allow) > 0
	patterns := len(c.blockPatterns) + len(c.allowPatterns)
	switch {
	case len(args) > 1:
		return errors.New("suggest takes one SOURCE; repeat --block or --keep for each list")
	case patterns > 1, patterns == 1 && (blocks || allows):
		return errors.New("suggest takes one pattern, without --block or --allow; pipe to suggest - for the next")
	case patterns == 0 && blocks == allows:
		return errors.New("suggest takes either --block or --allow, or else --block-pattern or --allow-pattern")
	case slices.Contains(c.block, ""), slices.Contains(c.allow, ""):
		return errors.New("a --block or --allow has an empty value")
	}
	return nil
}

const maxURLsNamed = 1000

func (c *suggester) run(ctx context.Context, argument string) error {
	if err := refuseSharedInput(c.block, c.allow, c.list.urls, c.list.keep); err != nil {
		return err
	}
	source, err := c.load(ctx, argument)
	if err != nil {
		return err
	}
	out := c.output()
	request, err := c.request(source, out)
	if err != nil {
		return out.finish(err)
	}
	suggestion, summary, err := audit.Suggest(ctx, request)
	if err != nil {
		return out.finish(err)
	}
	c.write(out, source, suggestion)
	if len(suggestion.Rules)+len(suggestion.Repairs) == 0 {
		out.notes("", text.Say("No rule was added."))
	} else {
		out.notes("", text.Say("{}.", text.Plain(words.Suggestion(suggestion))))
	}
	if suggestion.Already > 0 {
		out.notes("", words.AlreadyDone(suggestion.Suggestion))
	}
	for _, repair := range suggestion.Repairs {
		out.notes("", words.Repair(repair))
	}
	out.notes("note: ", words.Obstacle(suggestion.Suggestion, "with --min-clicks")...)
	out.notes("warning: ", words.Losses(suggestion.Losses)...)
	out.notes("warning: ", words.SuggestionCaveats(suggestion.Suggestion, maxURLsNamed)...)
	if len(suggestion.StillBlocked) > 0 {
		out.notes("warning: ", words.StillBlocked(engine.Parse(suggestion.Text, c.mode), suggestion.StillBlocked)...)
	}
	when := "That count is from before the edit."
	if summary.Important.Blocked.URLs+summary.OnPurpose == 0 && !suggestion.Harm.Found() {
		when = "That is still so after the edit."
	}
	for _, row := range words.Important(summary) {
		out.notes("note: ", row.Then(when))
	}
	out.notes("note: ", words.NotJudged(summary)...)
	if suggestion.Harm.Found() {
		out.notes("warning: ", words.Harm(suggestion.Harm))
	}
	return out.finish(noIf(len(suggestion.Unmet) > 0 || suggestion.Harm.Found()))
}

func (c *suggester) request(source model.Source, out *output) (request audit.SuggestRequest, err error) {
	request.Rules = c.parse(source).Matcher(crawlers.Agent(c.agent, c.mode))
	if len(c.allow) > 0 {
		request.Goal = whatif.Allow
	}
	request.Targets, err = c.locateLists(listFlags{urls: slices.Concat(c.block, c.allow)}.sources())
	if err != nil {
		return request, err
	}
	request.Stream, err = c.streamOf(c.list, siteOf(source), out)
	if len(request.Targets)+len(request.Inputs) > 1 {
		request.Read = out.noteNamedReading
	}
	return request, err
}

func (c *suggester) write(out *output, source model.Source, suggestion audit.Suggestion) {
	if c.format != formatJSON {
		c.writeText(out, source, suggestion.Text)
		return
	}
	for _, rule := range suggestion.Rules {
		records.JSON(out.Writer, ruleRecord{rule.Directive, rule.URLs})
	}
	for _, repair := range suggestion.Repairs {
		rules := repair.Now
		if len(rules) == 0 {
			rules = []string{""}
		}
		for _, line := range repair.Lines {
			for _, rule := range rules {
				change := lineRecord{Change: repairNames[repair.Kind], Line: line, Was: repair.Was}
				records.JSON(out.Writer, repairRecord{ruleRecord{rule, repair.URLs}, change})
			}
		}
	}
}

func (c *suggester) writeText(out *output, source model.Source, edited string) {
	if c.format == formatPatch {
		out.patch(source, model.Source{Location: source.Location, Text: edited})
	} else {
		out.exact(edited)
	}
}
