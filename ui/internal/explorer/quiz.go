package explorer

import (
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model/lesson"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

type quizStage uint8

const (
	pickingGroup quizStage = iota
	pickingRule
	pickingCall
	revealed
)

// A quiz asks for the group, the line and the verdict before showing them.
type quiz struct {
	of      *engine.Explanation
	stage   quizStage
	guess   lesson.Guess
	skipped bool
	// The lines to pick from, each ending in 0 for none. They are listed as
	// written, since the true groups are a part of the answer.
	lines [pickingCall][]int
}

func quizBindings() []binding {
	asking := func(a *app) bool { return a.class.quiz != nil && a.class.quiz.stage < revealed }
	return []binding{
		{scope: anywhere, keys: keys("f12"), title: "Hide the answer for a class to predict, or stop", discreet: true, run: (*app).toggleQuiz, disabled: func(a *app) string {
			if a.class.course != nil {
				return notNow
			}
			return needsFile(a)
		}},
		{scope: inQuiz, keys: keys("enter"), title: "Pick the selected answer", hint: "pick", motion: true,
			disabled: onlyIf(func(a *app) bool { return asking(a) && a.focus == sideArea }), run: (*app).chooseRow},
		{scope: inQuiz, keys: keys("backspace"), title: "Take back the last pick", hint: "back", motion: true,
			disabled: onlyIf(func(a *app) bool { return asking(a) && a.class.quiz.stage > pickingGroup }), run: func(a *app) { a.advanceQuiz(a.class.quiz.stage - 1) }},
		{scope: inQuiz, keys: keys("v"), title: "Reveal the answer", hint: "reveal", discreet: true, disabled: onlyIf(asking), run: func(a *app) {
			a.class.quiz.skipped = true
			a.advanceQuiz(revealed)
		}},
	}
}

func (a *app) newQuiz() *quiz {
	q := &quiz{of: a.session.Explanation()}
	for line := range a.shownFile().Lines() {
		if line.Kind == engine.UserAgent {
			q.lines[pickingGroup] = append(q.lines[pickingGroup], line.Number)
		} else if line.Kind.IsRule() || line.Kind == engine.OtherField && strings.HasPrefix(line.Value(), "/") {
			q.lines[pickingRule] = append(q.lines[pickingRule], line.Number)
		}
	}
	for i := range q.lines {
		q.lines[i] = append(q.lines[i], 0)
	}
	a.side.views[whyPanel] = viewport{}
	if !a.file.editing {
		a.jumpTo(1) // the view may be resting on the last winner
	}
	return q
}

func (a *app) toggleQuiz() {
	if a.class.replay, a.shown = nil, nil; a.class.quiz != nil {
		a.class.quiz = nil
		return
	}
	a.class.quiz, a.side.active = a.newQuiz(), whyPanel
	a.say("The answer is hidden. Type a URL, then Shift+Tab to predict. F12 stops.")
}

func (a *app) advanceQuiz(to quizStage) {
	a.class.quiz.stage, a.side.views[whyPanel] = to, viewport{}
	if to == revealed {
		a.shown = nil
	}
}

// quizPage asks the next question below a lead, or gives the marks above the rest.
func (a *app) quizPage(width int, lead, after text.Section) page {
	q := a.class.quiz
	if q.stage == revealed {
		var marks text.Section
		if !q.skipped && q.of == a.session.Explanation() {
			marks = a.answer().Feedback(q.guess)
		}
		return page{doc: slices.Concat(text.Doc{marks, after}, a.answer().Reasons(width, mostRulesShown))}
	}
	var asking text.Section
	question := [...]string{"Which group does the crawler use?", "Which line decides?", "So what is the verdict?"}[q.stage]
	asking.Say("{} {}", text.In(themes.Heading, question), text.Dim(words.Number(int(q.stage)+1)+" of 3"))
	return page{doc: text.Doc{lead, asking}, list: a.quizChoices()}
}

func (a *app) quizChoices() list {
	q := a.class.quiz
	if q.stage == pickingCall {
		calls := []string{"It may fetch the URL", "It may not", "This file does not govern that URL"}
		if a.session.Source().Origin == (fetch.Origin{}) {
			calls = calls[:lesson.NotGoverned]
		}
		return list{count: len(calls), row: func(i, _ int) text.Row { return text.Say(calls[i]) }, choose: func(i int) {
			q.guess.Call = lesson.Call(i)
			a.advanceQuiz(revealed)
		}}
	}
	lines := q.lines[q.stage]
	return list{
		count: len(lines),
		row: func(i, _ int) text.Row {
			if lines[i] == 0 {
				return text.Say([...]string{"No group", "No line"}[q.stage])
			}
			return append(text.Row{text.Dim(words.Lines(lines[i]).String() + "  ")}, words.Highlight(a.shownFile().Line(lines[i]).Text)...)
		},
		visit: func(i int) {
			if lines[i] != 0 {
				a.jumpTo(lines[i])
			}
		},
		choose: func(i int) {
			*[...]*int{&q.guess.AgentLine, &q.guess.RuleLine}[q.stage] = lines[i]
			a.advanceQuiz(q.stage + 1)
		},
	}
}

func (a *app) teacherPage(width int) page {
	return a.quizPage(width, text.Section{}, prose("{}", text.Dim("Change the URL or the crawler for the next question. F12 stops."))[0])
}
