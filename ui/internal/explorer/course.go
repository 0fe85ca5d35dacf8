package explorer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/lesson"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// course is the learner's place in a lesson.
type course struct {
	lesson.Lesson
	at    int // the step
	hints int // shown so far

	judging  *engine.File // the text last sent to be judged
	progress *lesson.Progress
}

func (c *course) step() lesson.Step { return c.Steps[c.at] }

func courseBindings() []binding {
	inCourse := func(a *app) bool { return a.class.course != nil }
	atGoal := func(a *app) bool { return inCourse(a) && a.class.course.step().Kind == lesson.Goal }
	hasHint := func(a *app) bool { return atGoal(a) && a.class.course.hints < len(a.class.course.step().Hints) }
	forwards := func(a *app) { a.turnStep(1) }
	return []binding{
		{scope: inLesson, keys: keys("enter"), title: "Go on, once the step is done", hint: "next", motion: true, disabled: onlyIf((*app).stepIsDone), run: forwards},
		{scope: inLesson, keys: keys("h"), title: "Show a hint", hint: "hint", disabled: onlyIf(hasHint), run: func(a *app) {
			a.class.course.hints++
			a.showPanel(whyPanel)
		}},
		{scope: inLesson, keys: keys("v"), title: "Show a solution", hint: "solution", disabled: onlyIf(atGoal), run: (*app).showSolution},
		{scope: inLesson, keys: keys("]"), title: "Skip to the next step", hint: "skip", discreet: true, disabled: onlyIf(inCourse), run: forwards},
		{scope: inLesson, keys: keys("["), title: "Go back a step", discreet: true, disabled: onlyIf(inCourse), run: func(a *app) { a.turnStep(-1) }},
		{scope: inLesson, keys: keys("t"), title: "Read the lesson's text again", hint: "text", discreet: true, disabled: onlyIf(inCourse), run: func(a *app) { a.showIntro(a.class.course.step().Text) }},
		{scope: anywhere, keys: keys("f10"), title: "Learn: pick a lesson", discreet: true, run: (*app).pickLesson},
	}
}

func (a *app) pickLesson() {
	var options []option
	for i, l := range lesson.Course() {
		aside := l.ID
		if slices.Contains(a.finished, l.ID) {
			aside = "done ✓"
		}
		options = append(options, option{name: fmt.Sprintf("%2d  %s", i+1, l.Title), aside: aside,
			run: func() { a.guard("start the lesson", func() { a.startLesson(l) }) }})
	}
	p := &picker{title: "Lessons", placeholder: "pick one; each takes a few minutes", options: options}
	if a.pick(p); a.class.course != nil {
		p.view.cursor, _ = lesson.Find(a.class.course.ID)
	}
}

func (a *app) startLesson(l lesson.Lesson) {
	a.jobs.cancelAll()
	a.closeURLs()
	a.startStep(l, 0)
	a.showIntro("")
}

func (a *app) showIntro(stepText string) {
	c := a.class.course
	if prose := strings.TrimSpace(c.Intro + "\n" + stepText); prose != "" {
		a.ask(c.Title, text.Doc{words.Prose(prose)}, choice{"enter", "go on", func() {}})
	}
}

func (a *app) startStep(l lesson.Lesson, at int) {
	step := l.Steps[at]
	a.opened(model.Source{Location: model.Location{Name: fmt.Sprintf("step %d of %d · %s", at+1, len(l.Steps), l.Title), Origin: step.Origin}, Text: step.File})
	a.session.SetMode(engine.Crawler)
	a.session.SetAgent(step.Agent)
	a.session.SetWhatIfStatus(step.Status)
	a.setURL(step.URL)
	a.class, a.notice = class{course: &course{Lesson: l, at: at}}, nil
	if a.toClass(); step.Kind == lesson.Predict {
		a.class.quiz = a.newQuiz()
	} else {
		a.setFocus(fileArea)
	}
}

func (a *app) turnStep(by int) {
	c := a.class.course
	index, builtIn := lesson.Find(c.ID)
	finished := c.at+by == len(c.Steps) && a.stepIsDone()
	if finished {
		a.finished = append(a.finished, c.ID)
	}
	switch next := max(0, c.at+by); {
	case next < len(c.Steps):
		a.startStep(c.Lesson, next)
	case builtIn && index+1 < len(lesson.Course()):
		a.startLesson(lesson.Course()[index+1])
		if intro, shown := a.dialog.(*question); shown && finished {
			intro.doc = append(prose("{} Next is lesson {}.", text.In(themes.Allowed, "✓ Lesson "+words.Number(index+1)+" is complete."), text.Plain(words.Number(index+2))), intro.doc...)
		}
	default:
		a.ask("The end", prose("That was the last step."), choice{"o", "open a file or site", a.promptOpen}, choice{"l", "list the lessons", a.pickLesson}, choice{"q", "quit", a.quit})
	}
}

func (a *app) stepIsDone() bool {
	c := a.class.course
	return c != nil && (a.class.quiz != nil && !a.hidden() || c.progress != nil && c.progress.Standing == lesson.Reached)
}

func (a *app) judgeGoal() {
	c, file := a.class.course, a.session.File()
	if c == nil || c.step().Kind != lesson.Goal || c.judging == file {
		return
	}
	step := c.step()
	c.judging, c.progress = file, nil
	start(a, goalJob, "", func(ctx context.Context) (lesson.Progress, error) { return step.Judge(ctx, file.Text()), nil },
		func(progress lesson.Progress, _ error) { c.progress = &progress })
}

func (a *app) showSolution() {
	solution := a.class.course.step().Solutions[0]
	var section text.Section
	for line := range strings.Lines(solution) {
		section.Table(words.Highlight(strings.TrimSuffix(line, "\n")))
	}
	a.ask("One solution", text.Doc{section}, choice{"enter", "use it", func() { a.rewrite(solution) }})
}

func (a *app) coursePage(width int) page {
	c := a.class.course
	step := c.step()
	if step.Kind == lesson.Predict {
		return a.quizPage(width, words.Prose(step.Text), words.Prose(step.After))
	}
	task := words.Prose(step.Text)
	if len(task.Blocks) > 0 {
		task.Blocks[0].Row = append(text.Row{text.In(themes.Heading, "Make it so. ")}, task.Blocks[0].Row...)
	}
	doc := text.Doc{task, prose("Judging…")[0]}
	if c.progress != nil {
		doc[1].Blocks[0].Row = words.Progress(*c.progress)
	}
	if a.stepIsDone() {
		next := "Enter"
		if a.file.editing {
			next = "Esc, then Enter,"
		}
		doc[1].Blocks[0].Row = doc[1].Blocks[0].Row.Then("{} goes on.", text.In(themes.Key, next))
		doc = append(doc, words.Prose(step.After))
	} else {
		for _, hint := range step.Hints[:c.hints] {
			doc = append(doc, words.Prose("Hint: "+hint))
		}
	}
	return page{doc: slices.Concat(doc, a.answer().Reasons(width, mostRulesShown))}
}
