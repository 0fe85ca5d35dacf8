package explorer

import (
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// class is the teaching that has taken over the Why panel. Each part is nil
// when it is not under way; a replay can interrupt the other two.
type class struct {
	course *course
	quiz   *quiz
	replay *replay
}

func classBindings() []binding {
	return slices.Concat(replayBindings(), quizBindings(), courseBindings())
}

// hidden reports whether the answer must not show. While it does, only the
// bindings marked discreet or motion work, and only the first panel opens.
func (a *app) hidden() bool {
	if r := a.class.replay; r != nil {
		return r.frame().Stage < words.Deciding
	}
	return a.class.quiz != nil && a.class.quiz.stage < revealed
}

// classScopes returns the teaching keys that apply, outside the text fields.
func (a *app) classScopes() (scopes []scope) {
	if a.class.replay != nil {
		return []scope{inReplay}
	}
	if a.class.quiz != nil {
		scopes = append(scopes, inQuiz)
	}
	if a.class.course != nil {
		scopes = append(scopes, inLesson)
	}
	return scopes
}

// markedAnswer is as much of the answer as the file pane may mark, or nil for none.
func (a *app) markedAnswer() *engine.Explanation {
	switch r := a.class.replay; {
	case !a.hidden():
		return a.session.Explanation()
	case r == nil:
		return nil
	default:
		return r.marked
	}
}

// classPage returns the first panel's name and page, if teaching has taken it over.
func (a *app) classPage() (name string, page func(width int) page) {
	switch {
	case a.class.replay != nil:
		return "Step through", a.replayPage
	case a.class.course != nil:
		return "Lesson", a.coursePage
	case a.class.quiz != nil:
		return "Predict", a.teacherPage
	}
	return "", nil
}

func (a *app) toClass() {
	a.side.active, a.side.views[whyPanel] = whyPanel, viewport{}
	a.setFocus(sideArea)
}

// restartClass follows a change of the question.
func (a *app) restartClass() {
	if r := a.class.replay; r != nil && r.of != a.session.Explanation() {
		a.class.replay = a.newReplay()
	}
	if q := a.class.quiz; q != nil && q.of != a.session.Explanation() && a.class.course == nil {
		a.class.quiz, a.side.active = a.newQuiz(), whyPanel
	}
}

// unsaved leaves out a lesson's edits, which are exercises.
func (a *app) unsaved() bool { return a.session.Unsaved() && a.class.course == nil }

// questionIsSet keeps a lesson's question as it is until it has been answered.
func questionIsSet(a *app) string {
	if a.class.course != nil && a.hidden() {
		return "Make your prediction first."
	}
	return ""
}
