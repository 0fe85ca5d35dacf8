package explorer

import (
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/whatif"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

func crawlerBindings() []binding {
	return []binding{
		{scope: notTyping, keys: keys("A"), title: "Set an AI policy: block or allow AI training and AI search", also: "gptbot llm", disabled: cannotDecide, run: (*app).offerAIPolicies},
		{scope: inCrawlers, keys: keys("b"), title: "Block a crawler, or all of its purpose", hint: "block", disabled: cannotDecide, run: func(a *app) { a.offerPolicies(whatif.BlockAll) }},
		{scope: inCrawlers, keys: keys("a"), title: "Allow a crawler, or all of its purpose", hint: "allow", disabled: cannotDecide, run: func(a *app) { a.offerPolicies(whatif.AllowAll, whatif.AllowLikeOthers) }},
		{scope: inCrawlers, keys: keys("A"), title: "Set an AI policy: block or allow AI training and AI search", hint: "AI policy", disabled: cannotDecide, run: (*app).offerAIPolicies},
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
		head.Say("Filtered by {}. Esc clears that.", words.Code(filter))
	}
	preferences := text.Section{Title: words.PreferencesTitle}
	stated := words.Preferences(a.session.File(), a.session.URL())
	if len(stated) > mostPreferences {
		stated = append(stated[:mostPreferences-1], text.Row{text.Dim("and " + words.Number(len(stated)-mostPreferences+1) + " more")})
	}
	preferences.List(stated...)
	return page{doc: text.Doc{head, preferences}, list: listOf(entries)}
}

func (a *app) selectedMember() *model.Member {
	entries, members := a.crawlerEntries(a.roster().Verdicts(a.session.URL()))
	if len(entries) == 0 {
		return nil
	}
	view := &a.side.views[crawlersPanel]
	view.move(listOf(entries), 0)
	return members[view.cursor]
}
