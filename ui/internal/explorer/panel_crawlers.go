package explorer

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/whatif"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

func crawlerBindings() []binding {
	return []binding{
		{scope: inCrawlers, keys: keys("b"), title: "Block a crawler, or all of its purpose", hint: "block", disabled: cannotDecide, run: func(a *app) { a.offerPolicies(whatif.BlockAll) }},
		{scope: inCrawlers, keys: keys("a"), title: "Allow a crawler, or all of its purpose", hint: "allow", disabled: cannotDecide, run: func(a *app) { a.offerPolicies(whatif.AllowAll, whatif.AllowLikeOthers) }},
		{scope: inCrawlers, keys: keys("/"), title: "Filter the crawlers", hint: "filter", run: func(a *app) { a.promptFilter(&a.side.crawlerFilter) }},
		{scope: inCrawlers, keys: keys("esc"), title: "Clear the filter", motion: true, disabled: onlyIf(func(a *app) bool { return a.side.crawlerFilter != "" }), run: func(a *app) { a.side.crawlerFilter = "" }},
	}
}

func (a *app) promptFilter(filter *string) {
	set := func(typed string) { *filter, *a.side.view() = typed, viewport{} }
	prompt := &linePrompt{lead: "Filter:", field: newField(*filter), change: set, submit: set, cancel: func() { set("") }}
	prompt.field.selected, a.dialog = true, prompt
}

func (a *app) roster() *model.Roster {
	if file := a.session.File(); a.analysis.roster == nil || a.analysis.roster.File != file {
		a.analysis.roster = model.RosterOf(file)
	}
	return a.analysis.roster
}

// crawlerEntries returns the panel's rows, and the member that each stands for, if any.
func (a *app) crawlerEntries(verdicts []engine.Verdict) (entries []entry, members []*model.Member) {
	filter, roster := strings.ToLower(a.side.crawlerFilter), a.roster()
	var last *model.Member
	for i, verdict := range verdicts {
		m := &roster.Members[i]
		if filter != "" && !hasEveryWord(strings.ToLower(m.Token+" "+m.Operator+" "+words.Purpose(m.Purpose)+" "+words.Word(verdict.Allowed).String()), filter) {
			continue
		}
		if last == nil || last.Purpose != m.Purpose {
			entries, members = append(entries, headingEntry(words.Heading(m.Purpose))), append(members, nil)
		}
		last = m
		entries, members = append(entries, entry{
			row:    func(width int) text.Row { return words.MemberRow(m, verdict, width) },
			detail: func() text.Doc { return words.MemberDetail(m) },
			choose: func() {
				a.session.SetAgent(m.Token)
				a.say("Now asking about {}. F2 shows why.", words.Agent(m.Token))
			},
		}), append(members, m)
	}
	return entries, members
}

// More stated preferences than this would push the crawlers out of view.
const mostPreferences = 3

func (a *app) crawlersPage(int) page {
	verdicts := a.roster().Verdicts(a.session.URL())
	var head text.Section
	head.Add(words.Openness(a.roster(), verdicts))
	entries, _ := a.crawlerEntries(verdicts)
	if filter := a.side.crawlerFilter; filter != "" {
		head.Say("Showing {} matches {}.", text.Plain(map[bool]string{true: "nothing, since nothing", false: "what"}[len(entries) == 0]), words.Code(filter))
	}
	preferences := text.Section{Title: words.PreferencesTitle}
	stated := words.Preferences(a.session.File(), a.session.URL())
	if len(stated) > mostPreferences {
		stated = append(stated[:mostPreferences-1], text.Row{text.Dim("and " + words.Number(len(stated)-mostPreferences+1) + " more")})
	}
	preferences.List(stated...)
	return page{doc: text.Doc{head, preferences}, list: listOf(entries)}
}

type triedPolicy struct {
	name    string
	agents  []engine.Agent
	policy  whatif.Policy
	changes *model.Changes
}

func (a *app) offerPolicies(policies ...whatif.Policy) {
	entries, members := a.crawlerEntries(a.roster().Verdicts(a.session.URL()))
	if len(entries) == 0 {
		a.warn("No crawler is selected.")
		return
	}
	a.side.view().move(listOf(entries), 0)
	member, file := members[a.side.view().cursor], a.session.File()
	var candidates []triedPolicy
	for _, policy := range policies {
		candidates = append(candidates, triedPolicy{name: words.Agent(member.Token).String(), agents: []engine.Agent{member.Agent()}, policy: policy})
		if peers := peersOf(member.Purpose); words.Cost(member.Purpose) != "" {
			candidates = append(candidates, triedPolicy{name: "all " + words.Number(len(peers)) + " under " + words.Heading(member.Purpose), agents: peers, policy: policy})
		}
	}
	start(a, previewJob, "Trying edits", func(ctx context.Context) (tried []triedPolicy, _ error) {
		for _, c := range candidates {
			edited := whatif.Impose(ctx, file, c.policy, c.agents)
			if edited != file.Text() && !slices.ContainsFunc(tried, func(t triedPolicy) bool { return t.changes.File.Text() == edited }) {
				c.changes = model.Compare(ctx, file, engine.Parse(edited, file.Mode()))
				tried = append(tried, c)
			}
		}
		return tried, nil
	}, func(tried []triedPolicy, _ error) {
		if a.session.File() == file && a.dialog == nil {
			a.pickPolicy(tried, member.Purpose)
		}
	})
}

func peersOf(purpose crawlers.Purpose) (agents []engine.Agent) {
	for _, c := range crawlers.All() {
		if c.Purpose == purpose {
			agents = append(agents, c.Agent())
		}
	}
	return agents
}

func (a *app) pickPolicy(tried []triedPolicy, purpose crawlers.Purpose) {
	if len(tried) == 0 {
		a.say("The file says so already.")
		return
	}
	var options []option
	for _, t := range tried {
		verb := map[bool]string{true: "Block ", false: "Allow "}[t.policy == whatif.BlockAll]
		where := map[bool]string{true: "except what * closes", false: "on the whole site"}[t.policy == whatif.AllowLikeOthers]
		options = append(options, option{name: verb + t.name, aside: where, run: func() { a.accept(t.changes) }, detail: func() text.Doc {
			var notes text.Section
			if followers := followersIn(t); len(followers) > 0 {
				notes.Blocks = append(notes.Blocks, words.Warn(text.Say("This also changes {}, which follow the same lines.", text.In(themes.Strong, words.Series(followers, 12)))))
			}
			if cost := words.Cost(purpose); t.policy == whatif.BlockAll && cost != "" {
				notes.Say(cost)
			}
			return slices.Concat(text.Doc{notes}, words.Effect(t.changes, 2), text.Doc{diffSection(t.changes, 12)})
		}})
	}
	a.pick(&picker{title: "Set a policy", placeholder: "choose an edit; its whole effect is shown below", options: options})
}

// followersIn names the crawlers that a policy changes without being aimed at them.
func followersIn(t triedPolicy) (names []string) {
	for _, change := range t.changes.Verdicts.Changes {
		for _, agent := range change.Agents {
			if !slices.ContainsFunc(t.agents, func(target engine.Agent) bool { return target.Name == agent.Name }) {
				names = append(names, agent.Name)
			}
		}
	}
	return names
}
