package audit

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model/whatif"
)

// A Suggestion is an edit that blocks or allows some URLs, and blocks no important page that was allowed.
type Suggestion struct {
	// Suggestion has the edit.
	whatif.Suggestion
	// StillBlocked is set if the edit allows URLs for Googlebot or bingbot, and not for the other.
	StillBlocked []BlockedURL
	// Harm is found if the edit blocks an unlisted URL of a pattern that is expected to be allowed.
	Harm Harm
	// Losses are the scripts, images and pagination that the edit blocks.
	Losses []Loss
}

// A ruleOrder gathers what the rule writer must know.
type ruleOrder struct {
	whatif.ListRequest
}

func newRuleOrder(rules *engine.Matcher, goal whatif.Goal) *ruleOrder {
	return &ruleOrder{ListRequest: whatif.ListRequest{Rules: rules, Goal: goal}}
}

// A knownURL is one on the site that the rule writer is told of.
type knownURL struct {
	url      string
	isTarget bool
	// mustStayAllowed is set for an important page that is allowed. One that is blocked already is a problem of its
	// own, and not for this edit to mend.
	mustStayAllowed bool
}

func (o *ruleOrder) add(known knownURL) {
	if known.isTarget {
		o.Targets = append(o.Targets, known.url)
	}
	if known.mustStayAllowed {
		o.Important = append(o.Important, known.url)
	} else if !known.isTarget {
		o.Others = append(o.Others, known.url)
	}
}

func (o *ruleOrder) write(ctx context.Context, intentions *intentions) (Suggestion, error) {
	result, err := whatif.Suggest(ctx, o.ListRequest)
	if err != nil {
		return Suggestion{}, err
	}
	suggestion := Suggestion{Suggestion: result}
	agent, mode := o.Rules.Agent(), o.Rules.File().Mode()
	if o.Goal == whatif.Block {
		known := slices.Concat(o.Targets, o.Others)
		suggestion.Losses = lossesOf(ctx, o.Rules, engine.Parse(result.Text, mode), known, o.Important)
	}
	switch {
	case o.Goal == whatif.Allow && isAmong(searchCrawlers(mode), agent):
		suggestion.StillBlocked = stillBlocked(engine.Parse(result.Text, mode), o.Targets)
	case o.Goal == whatif.Block && len(intentions.byPattern) > 0:
		pairs := pairsFor([]engine.Agent{agent}, o.Rules.File(), engine.Parse(result.Text, mode))
		counter := newHarmCounter(pairs)
		counter.addPatterns(ctx, pairs, intentions)
		suggestion.Harm = counter.result("")
	}
	return suggestion, nil
}

// Suggest finds an edit that blocks or allows some URLs, and leaves the survey's others as they are.
// URLs on another origin play no part.
func (j *Judgement) Suggest(ctx context.Context, targets []ID, goal whatif.Goal) (Suggestion, error) {
	return j.orderFor(targets, goal).write(ctx, j.intentions)
}

// SuggestAdding is like [Judgement.Suggest], but only adds rules.
func (j *Judgement) SuggestAdding(ctx context.Context, targets []ID, goal whatif.Goal) (Suggestion, error) {
	order := j.orderFor(targets, goal)
	order.AddOnly = true
	return order.write(ctx, j.intentions)
}

func (j *Judgement) orderFor(targets []ID, goal whatif.Goal) *ruleOrder {
	isTarget := make([]bool, j.Len())
	for _, id := range targets {
		isTarget[id] = true
	}
	order := newRuleOrder(j.Matcher, goal)
	for id := range ID(j.Len()) {
		if j.placeOf(id).onSite {
			mustStayAllowed := j.important[id] && j.now[id].Allowed()
			order.add(knownURL{url: j.URL(id), isTarget: isTarget[id], mustStayAllowed: mustStayAllowed})
		}
	}
	return order
}

// A SuggestRequest asks for rules that block or allow the URLs of some lists.
type SuggestRequest struct {
	// Stream has the other known URLs, whose verdicts should stay as they are.
	Stream
	// Rules are the file and the crawler.
	Rules *engine.Matcher
	// Goal is the verdict that the targets should get.
	Goal whatif.Goal
	// Targets have the URLs to block or to allow. Their roles are not used: only clicks make a row of theirs important.
	Targets []Input
}

// Suggest is [Judgement.Suggest] for lists of any length. It does one thing more. Where a list was given with
// ImportantAll, it also allows those of the list's important pages that are blocked already.
//
// The summary is of the file before the edit.
func Suggest(ctx context.Context, request SuggestRequest) (Suggestion, Summary, error) {
	stream := request.Stream
	stream.Inputs = slices.Concat(request.Targets, stream.Inputs)
	for n := range request.Targets {
		stream.Inputs[n].Role = Role{Important: importantAsTarget}
	}
	reader := newReader(stream, newPlaces(stream.Site))
	order := newRuleOrder(request.Rules, request.Goal)
	agent := request.Rules.Agent()
	summary := crawlerSummary{reader: reader, agent: agent}
	err := reader.run(ctx, func(r *row) {
		verdict := request.Rules.Match(r.path)
		summary.add(r, r.place.placement(), verdict)
		if !r.place.onSite {
			return
		}
		isDemanded := int(r.list) < len(reader.Inputs) && reader.Inputs[r.list].Role.Important == ImportantAll
		isImportant := r.isImportant && !blockedOnPurpose(reader.intended(r), agent)
		order.add(knownURL{
			url:             strings.Clone(fetch.WithoutCredentials(r.url)),
			isTarget:        int(r.list) < len(request.Targets),
			mustStayAllowed: isImportant && (verdict.Allowed || isDemanded),
		})
	})
	if err != nil {
		return Suggestion{}, Summary{}, err
	}
	suggestion, err := order.write(ctx, reader.intentions)
	return suggestion, summary.finish(reader), err
}
