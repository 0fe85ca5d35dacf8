package explorer

import (
	"cmp"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// A replay shows a decision one key at a time.
type replay struct {
	of     *engine.Explanation
	frames []words.Frame
	at     int
	marked *engine.Explanation // what has been found out so far
}

func (r *replay) frame() words.Frame { return r.frames[r.at] }

func replayBindings() []binding {
	cannot := func(a *app) string { return cmp.Or(needsFile(a), questionIsSet(a)) }
	return []binding{
		{scope: anywhere, keys: keys("f9"), title: "Step through the decision", discreet: true, disabled: cannot, run: (*app).startReplay},
		{scope: inReplay, keys: keys("space", "enter", "right"), title: "Next step", hint: "next", motion: true, run: func(a *app) { a.stepReplay(1) }},
		{scope: inReplay, keys: keys("left", "backspace"), title: "Step back", hint: "back", motion: true, run: func(a *app) { a.stepReplay(-1) }},
		{scope: inReplay, keys: keys("esc"), title: "Stop stepping", hint: "stop", motion: true, run: (*app).stopReplay},
	}
}

func (a *app) newReplay() *replay {
	return &replay{of: a.session.Explanation(), frames: a.answer().Replay()}
}

func (a *app) startReplay() {
	a.class.replay = a.newReplay()
	a.toClass()
	a.jumpTo(1)
}

func (a *app) stopReplay() {
	a.class.replay, a.shown = nil, nil
	if a.toClass(); a.hidden() {
		a.jumpTo(1)
	}
}

func (a *app) stepReplay(by int) {
	r := a.class.replay
	if r.at+by == len(r.frames) {
		a.stopReplay()
		return
	}
	r.at, r.marked, a.side.active = max(0, r.at+by), nil, whyPanel
	frame := r.frame()
	if frame.Line != 0 {
		a.jumpTo(frame.Line)
	}
	if frame.Stage < words.Merging {
		return
	}
	r.marked = &engine.Explanation{Selection: r.of.Selection}
	for _, match := range r.of.Matches {
		if frame.Stage > words.Matching || frame.Stage == words.Matching && match.Line <= frame.Line {
			r.marked.Matches = append(r.marked.Matches, engine.Match{Rule: match.Rule, Outcome: engine.Shorter})
		}
	}
}

func (a *app) replayPage(int) page {
	r := a.class.replay
	var doc text.Doc
	first := max(0, r.at-a.layout().side.height) // earlier frames have scrolled away
	for i, frame := range r.frames[first : r.at+1] {
		if i == 0 || frame.Stage != r.frames[first+i-1].Stage {
			doc = append(doc, text.Section{Title: frame.Stage.Title()})
		}
		doc[len(doc)-1].Add(frame.Row)
	}
	a.side.views[whyPanel].top = toTheEnd
	return page{doc: doc}
}
