package explorer

import (
	"context"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/whatif"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

func whatIfBindings() []binding {
	onLine := func(change func(*engine.File, int) string) func(*app) {
		return func(a *app) {
			a.session.Replace(change(a.session.File(), a.file.line))
			a.moveCursor(0)
		}
	}
	notARule := func(a *app) string {
		if reason := cannotEdit(a); reason != "" || a.cursorLine().Kind.IsRule() {
			return reason
		}
		return "This line is neither an Allow nor a Disallow."
	}
	return []binding{
		{scope: inFile, keys: keys("space"), title: "Comment the line out or in", hint: "comment out", disabled: cannotEdit, run: onLine(whatif.ToggleComment)},
		{scope: inFile, keys: keys("x"), title: "Flip Allow and Disallow", hint: "flip", disabled: notARule, run: onLine(whatif.Flip)},
		{scope: inFile, keys: keys("d", "delete"), title: "Delete the line", disabled: cannotEdit, run: func(a *app) {
			onLine(whatif.Delete)(a)
			a.say("Line deleted. Ctrl+Z brings it back.")
		}},
		{scope: inFile, keys: keys("c"), title: "Duplicate the line", disabled: cannotEdit, run: func(a *app) {
			onLine(whatif.Duplicate)(a)
			a.moveCursor(1)
		}},
		{scope: inFile, keys: keys("o"), title: "Add a line below, and edit it", disabled: cannotEdit, run: func(a *app) {
			a.startEditing()
			a.moveTo(lineEnd(a))
			a.insertWhole("\n")
		}},
		{scope: inFile, keys: keys("K", "alt+up"), title: "Move the line up", disabled: cannotEdit, run: func(a *app) { a.moveLine(-1) }},
		{scope: inFile, keys: keys("J", "alt+down"), title: "Move the line down", disabled: cannotEdit, run: func(a *app) { a.moveLine(1) }},
		{scope: notTyping, keys: keys("a"), title: "Allow this URL", hint: "allow URL", disabled: cannotMake(true), run: (*app).offerEdits},
		{scope: notTyping, keys: keys("b"), title: "Block this URL", also: "facet parameter folder disallow", hint: "block URL", disabled: cannotMake(false), run: (*app).offerEdits},
		{scope: notTyping, keys: keys("E"), title: "Edit in $EDITOR", disabled: needsFile, run: (*app).editOutside},
		{scope: notTyping, keys: keys("R"), title: "Revert to the baseline", disabled: needsFile, run: (*app).revert},
		{scope: notTyping, keys: keys("B"), title: "Compare with another file or the live site (baseline)", also: "staging production diff", disabled: needsFile, run: (*app).promptBaseline},
		{scope: notTyping, title: "Make the present text the baseline", disabled: needsFile, run: func(a *app) {
			a.session.SetBaseline(model.Source{Location: model.Location{Name: "the text as it was"}, Text: a.session.File().Text()})
		}},
	}
}

func (a *app) moveLine(by int) {
	if to := a.file.line + by; to >= 1 && to <= a.lastLine() {
		a.session.Replace(whatif.Swap(a.session.File(), a.file.line, to))
		a.moveTo(place{to, a.file.offset})
	}
}

func (a *app) revert() {
	baseline, _ := a.session.Baseline()
	a.rewrite(baseline.Text)
	a.say("Reverted to the baseline. Ctrl+Z takes that back.")
}

// cannotDecide is why no edit can change a verdict now, or "".
func cannotDecide(a *app) string {
	if reason := cannotEdit(a); reason != "" || a.session.File().Access() == engine.Served {
		return reason
	}
	return "The HTTP status decides, whatever the file says."
}

func cannotMake(allowed bool) func(*app) string {
	return func(a *app) string {
		if reason := cannotDecide(a); reason != "" || a.session.Explanation().Allowed != allowed {
			return reason
		}
		return "This URL is " + words.Word(allowed).String() + " already."
	}
}

func (a *app) offerEdits() {
	title, url := "Allow this URL", a.session.URL()
	if a.session.Explanation().Allowed {
		title = "Block this URL"
	}
	a.propose(title, "No small edit can do that in this mode.", func(_ context.Context, m *engine.Matcher, try trial) (found []proposal) {
		for _, offer := range whatif.Offers(m, url) {
			p := try(offer.Text)
			if p.name, p.aside = words.Offer(offer); offer.Copied > 0 {
				p.notes.Say("The new group starts with a copy of the {} it would otherwise lose.", text.Plain(words.Count(offer.Copied, "line")))
			}
			found = append(found, p)
		}
		return found
	})
}
