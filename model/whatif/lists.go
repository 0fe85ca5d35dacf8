package whatif

import (
	"context"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model/internal/rewrite"
	"github.com/crawlwhy/crawlwhy/model/internal/suggest"
)

// A ListRequest says which URLs should change their verdict, and which should not.
// Its lists hold URLs or paths as they were typed. They may repeat, and their order does not matter.
type ListRequest struct {
	// Rules are the file and the crawler. They are required.
	Rules *engine.Matcher
	// Goal is the verdict that the Targets should get.
	Goal Goal
	// Targets are the URLs to block or to allow.
	Targets []string
	// Important are the pages that must never be newly blocked. One that is also a target to block stays allowed.
	Important []string
	// Others are other known URLs, whose verdicts should stay as they are.
	Others []string
	// AddOnly leaves the file's rules as they are, even one that is at fault.
	AddOnly bool
}

// A SuggestedRule is a line that a [Suggestion] adds.
type SuggestedRule struct {
	// Directive is the line's text, such as "Disallow: /cart/".
	Directive string
	// URLs counts the distinct paths of the request that it decides in the edited file.
	URLs int
}

// A RepairKind is what a [Repair] does to a rule.
type RepairKind uint8

// A repair makes a rule match fewer URLs, makes it match more, or removes it.
const (
	Narrowed RepairKind = iota
	Widened
	Removed
)

var repairKinds = map[suggest.Change]RepairKind{
	suggest.Narrowed: Narrowed,
	suggest.Widened:  Widened,
	suggest.Removed:  Removed,
}

// A Repair changes a rule that is at fault, in every group that has it.
type Repair struct {
	// Kind says what happens to the rule.
	Kind RepairKind
	// Lines are its lines in the file as it was.
	Lines []int
	// Was is its text, such as "Disallow: /app".
	Was string
	// Now has the lines that take its place, such as "Disallow: /app/".
	Now []string
	// URLs counts the distinct paths of the request that get their verdict by the repair.
	URLs int
}

// WhyLong says why a [Suggestion] needs more than twenty rules.
type WhyLong struct {
	// Exact counts the targets that have a rule of their own.
	Exact int
	// Rule is optional. It would replace many of those, if it did not change other known URLs too.
	Rule string
	// Replaces counts the rules that Rule would replace.
	Replaces int
	// InTheWay counts the other known URLs that Rule would change.
	InTheWay int
	// ImportantTargets counts those of them that are both targets and important pages.
	ImportantTargets int
}

// A Suggestion is an edit and its effect. Its lists hold URLs as they were typed,
// each spelling once, in the order of their paths.
type Suggestion struct {
	// Goal is that of the request.
	Goal Goal
	// Text is the whole file afterwards. It is unchanged if nothing is repaired or added.
	Text string
	// Repairs are the changes to the file's own rules, in file order.
	Repairs []Repair
	// Overruled are the Disallow lines in Text that were not at fault, and that a new Allow partly beats.
	Overruled []int
	// WhyLong is nil unless the edit needs many rules.
	WhyLong *WhyLong
	// Rules are the new rules, in file order.
	Rules []SuggestedRule
	// For has the names of the group that they went into.
	For []string
	// NewGroup is set if that group is new.
	NewGroup bool
	// Changed counts the distinct targets whose verdict changed.
	Changed int
	// Already counts those that had the wanted verdict before.
	Already int
	// ImportantTargets are the targets that stay allowed because they are also important pages.
	ImportantTargets []string
	// Unmet are the other targets that did not get their verdict, and the important pages that end up blocked.
	Unmet []string
	// OthersChanged are those of the request's Others whose verdict changed anyway.
	OthersChanged []string
}

// Suggest meets the request as far as rules can. It first repairs any rule that is at fault, and then adds a few.
// The effect that it reports comes from judging every URL by the edited file. Which rules it picks may improve
// between releases.
//
// It returns an error if ctx is done, if crawlers would not read a new rule (because of the file's HTTP status, its
// encoding or its size), or if its rules would block an important page.
func Suggest(ctx context.Context, request ListRequest) (Suggestion, error) {
	found, err := suggest.Find(ctx, suggest.Request{
		Rules:   request.Rules,
		Allow:   request.Goal == Allow,
		Targets: request.Targets,
		Keep:    request.Important,
		Others:  request.Others,
		AddOnly: request.AddOnly,
	})
	if err != nil {
		return Suggestion{}, err
	}
	suggestion := Suggestion{
		Goal:             request.Goal,
		Text:             found.Text,
		Overruled:        found.Overruled,
		For:              found.For,
		NewGroup:         found.NewGroup,
		Changed:          found.Changed,
		Already:          found.Already,
		ImportantTargets: found.Both,
		Unmet:            found.Unmet,
		OthersChanged:    found.Spilled,
	}
	if o := found.Obstacle; o != nil {
		suggestion.WhyLong = &WhyLong{
			Exact: o.Exact, Rule: o.Rule, Replaces: o.Replaces, InTheWay: o.InTheWay, ImportantTargets: o.Both,
		}
	}
	for _, rule := range found.Rules {
		suggestion.Rules = append(suggestion.Rules, SuggestedRule(rule))
	}
	for _, r := range found.Repairs {
		suggestion.Repairs = append(suggestion.Repairs, Repair{repairKinds[r.Change], r.Lines, r.Was, r.Now, r.URLs})
	}
	return suggestion, nil
}

// AddRules puts one or more rules at the end of the agent's group, or in a new
// group if it has none outside Cloudflare's block. It also returns the offset
// of the first rule in the new text.
func AddRules(m *engine.Matcher, rules []string) (offer Offer, offset int) {
	added := rewrite.AddRules(m, rules)
	return Offer{Rules: rules, For: added.For, NewGroup: added.NewGroup, Text: added.Text}, added.Offset
}
