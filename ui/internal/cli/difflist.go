package cli

import (
	"context"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine/diff"
	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/words"
)

// listed is diff with --urls. It lists the rows whose verdict changes.
func (c *compare) listed(ctx context.Context, out *output, request audit.CompareRequest) error {
	request.Flip = c.flipWriter(out)
	comparison, err := audit.Compare(ctx, request)
	if err != nil {
		return err
	}
	summary := comparison.Summary
	urls := text.Plain(words.Count(summary.All.URLs, "URL"))
	if impact := words.Impact(summary.Totals, summary.Unit); impact != nil {
		out.notes("", slices.Concat(text.Say("This change "), impact, text.Say(". The lists have {}.", urls)))
	} else {
		const unchanged = "No verdict changes for the {} in the lists. Without --urls, diff covers every possible URL."
		out.notes("", text.Say(unchanged, urls))
	}
	if requests := words.RequestImpact(comparison.Requests); requests != nil {
		out.notes("", requests)
	}
	out.notes("warning: ", words.StillBlocked(request.File, comparison.StillBlocked)...)
	out.notes("", words.NotJudged(summary)...)
	out.notes("", c.harmRows(comparison.Harm)...)
	return c.outcome(comparison.Harm, noIf(summary.NewlyBlocked.URLs+summary.NewlyAllowed.URLs > 0))
}

func (c *compare) flipWriter(out *output) func(*audit.AgentGroup, diff.Example) {
	if c.format == formatJSON {
		return func(group *audit.AgentGroup, flip diff.Example) {
			for _, agent := range group.Agents {
				writeFlip(out, agent, flip)
			}
		}
	}
	names := map[*audit.AgentGroup]string{}
	return func(group *audit.AgentGroup, flip diff.Example) {
		if names[group] == "" {
			result := diff.Result{Unchanged: group.Others}
			names[group] = words.Who(result, diff.Change{Agents: group.Agents}, maxAgentsInRow)
		}
		_, lines := words.Flip(flip.URL, flip.Old, flip.New)
		badge := out.badge(flip.New.Allowed)
		verdict := text.Row{text.Dim("now "), badge, text.Gap(2), text.Plain(flip.URL), text.Gap(2)}
		out.rows(slices.Concat(verdict, lines, text.Row{text.Gap(2), text.Plain(names[group])}))
	}
}
