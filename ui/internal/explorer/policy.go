package explorer

import (
	"context"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/whatif"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// A target is whom a policy is for, and what it is.
type target struct {
	name    string
	purpose crawlers.Purpose
	agents  []engine.Agent
	policy  whatif.Policy
}

func wholePurpose(purpose crawlers.Purpose, policy whatif.Policy) target {
	t := target{purpose: purpose, policy: policy}
	for _, c := range crawlers.All() {
		if c.Purpose == purpose {
			t.agents = append(t.agents, c.Agent())
		}
	}
	t.name = "all " + words.Number(len(t.agents)) + " under " + words.Heading(purpose)
	return t
}

// offerPolicies is for the selected crawler, and for all that share its purpose.
func (a *app) offerPolicies(policies ...whatif.Policy) {
	member := a.selectedMember()
	if member == nil {
		a.warn("No crawler is selected.")
		return
	}
	var targets []target
	for _, policy := range policies {
		targets = append(targets, target{words.Agent(member.Token).String(), member.Purpose, []engine.Agent{member.Agent()}, policy})
		if words.Cost(member.Purpose) != "" {
			targets = append(targets, wholePurpose(member.Purpose, policy))
		}
	}
	a.proposePolicies(targets...)
}

func (a *app) offerAIPolicies() {
	a.showPanel(crawlersPanel)
	a.proposePolicies(
		wholePurpose(crawlers.AITraining, whatif.BlockAll), wholePurpose(crawlers.AISearch, whatif.AllowLikeOthers),
		wholePurpose(crawlers.AISearch, whatif.BlockAll), wholePurpose(crawlers.AITraining, whatif.AllowLikeOthers))
}

func (a *app) proposePolicies(targets ...target) {
	a.propose("Set a policy", "The file says so already.", func(ctx context.Context, m *engine.Matcher, try trial) (found []proposal) {
		for _, t := range targets {
			edited := whatif.Impose(ctx, m.File(), t.policy, t.agents)
			if slices.ContainsFunc(found, func(p proposal) bool { return p.changes.File.Text() == edited }) {
				continue
			}
			p := try(edited)
			if p.name, p.aside = "Allow "+t.name, "on the whole site"; t.policy == whatif.AllowLikeOthers {
				p.aside = "except what * closes"
			}
			if followers := t.followersIn(p.changes); len(followers) > 0 {
				p.notes.Blocks = append(p.notes.Blocks, words.Warn(text.Say("This also changes {}, which follow the same lines.", text.In(themes.Strong, words.Series(followers, 12)))))
			}
			if t.policy == whatif.BlockAll {
				if p.name = "Block " + t.name; words.Cost(t.purpose) != "" {
					p.notes.Say(words.Cost(t.purpose))
				}
			}
			found = append(found, p)
		}
		return found
	})
}

// followersIn names the crawlers that a policy changes without being aimed at them.
func (t target) followersIn(changes *model.Changes) (names []string) {
	for _, change := range changes.Verdicts.Changes {
		for _, agent := range change.Agents {
			if !slices.ContainsFunc(t.agents, func(aimed engine.Agent) bool { return aimed.Name == agent.Name }) {
				names = append(names, agent.Name)
			}
		}
	}
	return names
}
