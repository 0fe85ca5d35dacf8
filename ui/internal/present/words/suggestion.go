package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/model/whatif"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
)

// Suggestion sums up the edit that was found.
func Suggestion(s audit.Suggestion) string {
	start := either(s.Goal == whatif.Allow, "Allow ", "Block ") + Count(s.Changed, "URL")
	added := Count(len(s.Rules), "rule")
	if len(s.Repairs) == 0 {
		return fmt.Sprintf("%s with %s, in the group for %s", start, added, Series(s.For, 3))
	}
	how := "changing " + Count(len(s.Repairs), "rule")
	if first := s.Repairs[0]; len(s.Repairs) == 1 {
		how = either(first.Kind == whatif.Removed, "removing ", "changing ") + Lines(first.Lines...).String()
	}
	if len(s.Rules) > 0 {
		how += " and adding " + added
	}
	return start + " by " + how
}

// AlreadyDone explains why an edit changes fewer URLs than the list has.
func AlreadyDone(s whatif.Suggestion) text.Row {
	return text.Say("{} already {}.", text.Plain(countAre(s.Already, "listed URL")), Word(s.Goal == whatif.Allow))
}

// Repair says what becomes of a rule, and what that means for URLs that are in no list.
func Repair(r whatif.Repair) text.Row {
	lines, was := Lines(r.Lines...), Code(r.Was)
	now := Code(strings.Join(r.Now, " + "))
	switch r.Kind {
	case whatif.Removed:
		return text.Say("Remove {} ({}). Its other URLs change too, even if they are in no list.", was, lines)
	case whatif.Widened:
		return text.Say("Change {} to {} ({}), so that it matches these URLs too.", was, now, lines)
	}
	const sentence = "{} ({}) also matches longer words that have the same letters in them. Change it to {}."
	return text.Say(sentence, was, lines, now)
}

// Obstacle says why a suggestion is long, and what would shorten it. Threshold is how a person sets the click
// threshold.
func Obstacle(s whatif.Suggestion, threshold string) (rows []text.Row) {
	o := s.WhyLong
	if o == nil {
		return nil
	}
	verb := either(s.Goal == whatif.Allow, "allow", "block")
	if 2*o.Exact < len(s.Rules) {
		const sentence = "The answer is long because the URLs are of many different kinds. " +
			"To shorten it, {} only the kinds that have many URLs."
		row := text.Say(sentence, text.Plain(verb))
		isSecondOfPair := func(r whatif.SuggestedRule) bool { return strings.Contains(r.Directive, "*&") }
		if slices.ContainsFunc(s.Rules, isSecondOfPair) {
			row = row.Then("A parameter takes two rules, one for ? and one for &, so a shop often needs this many.")
		}
		return []text.Row{row}
	}
	row := text.Say("The answer is long because {} each need their own rule.", text.Plain(Count(o.Exact, "URL")))
	if o.Rule == "" {
		const advice = "They share no pattern that is safe to use. A longer list may show one. " +
			"To remove single pages from search results, use noindex instead."
		return []text.Row{row, text.Say(either(s.Goal == whatif.Allow, "They share no safe pattern.", advice))}
	}
	rows = append(rows, row.Then("{} would replace {} of them, but it would also {} {} that should stay as before.",
		Code(o.Rule), text.Plain(Number(o.Replaces)), text.Plain(verb), text.Plain(Count(o.InTheWay, "URL"))))
	if o.ImportantTargets > 0 {
		const sentence = "You asked to block {} of those, but they count as important pages. " +
			"If they have only a few clicks, raise the click threshold {}."
		return append(rows, text.Say(sentence, text.Plain(Number(o.ImportantTargets)), text.Plain(threshold)))
	}
	return append(rows, text.Say("If you want to {} those too, add them to the list.", text.Plain(verb)))
}
