// Package explorer is the Bubble Tea program.
package explorer

import (
	"io"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/engine/urllist"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/lesson"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

// Options say what the explorer starts with, and how it reaches the world.
type Options struct {
	Source, Baseline string
	Agent, URL       string
	List             string
	ListOptions      urllist.Options
	Lesson           *lesson.Lesson
	ListLessons      bool
	Mode             engine.Mode
	Theme            themes.Name
	Terminal         themes.Terminal
	Client           fetch.Client

	Stdin io.Reader

	copy       func(string) // puts text on the clipboard
	recoveries []model.Recovery
}

// An area is a part of the screen that can have the focus.
type area uint8

const (
	urlArea area = iota
	fileArea
	sideArea
	areaCount
)

type app struct {
	options  Options
	session  *model.Session
	theme    *themes.Theme
	bindings []binding
	screen   screen

	focus  area
	url    urlBar
	file   filePane
	side   sidePane
	dialog dialog
	notice text.Row // shown in the footer until the next key

	opening      opening
	class        class
	finished     []string // the IDs of the lessons completed in this run
	listing      listing
	inspected    inspected
	expectations *expectations

	analysis analysis
	disk     disk
	rescue   rescue
	jobs     jobs
	shown    *engine.Explanation // the answer that the panes last followed
	queued   []tea.Cmd
}

func newApp(options Options) *app {
	a := &app{
		options:  options,
		session:  model.NewSession(options.Agent, options.Mode),
		bindings: allBindings(),
		url:      urlBar{field: newField(options.URL)},
		file:     newFilePane(),
		side:     newSidePane(),
		jobs:     newJobs(),
	}
	a.options.Terminal.FullScreen = true
	a.setTheme(options.Theme)
	a.session.SetURL(options.URL)
	return a
}

func (a *app) Init() tea.Cmd {
	a.open(a.options.Source)
	if a.options.Lesson != nil {
		a.startLesson(*a.options.Lesson)
	} else if a.options.ListLessons {
		a.pickLesson()
	}
	a.announce(a.options.recoveries)
	return a.settle()
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		a.keys(msg)
	case tea.MouseMsg:
		a.mouse(msg)
	case tea.WindowSizeMsg:
		a.screen.width, a.screen.height = msg.Width, msg.Height
		a.shown = nil
	case jobDone:
		a.finishJob(msg)
	case diskChanged:
		if msg.changes == a.disk.changes {
			a.syncWithDisk()
			a.awaitDisk()
		}
	case editorClosed:
		a.takeBack(msg)
	case spinner.TickMsg:
		a.spin(msg)
	}
	return a, a.settle()
}

// settle brings everything that follows the session up to date.
func (a *app) settle() tea.Cmd {
	if explanation := a.session.Explanation(); explanation != a.shown {
		a.shown = explanation
		a.restartClass()
		a.followAnswer()
	}
	if a.hidden() {
		a.side.active = whyPanel // whatever opened another panel
	}
	a.analyse()
	a.judgeList()
	a.judgeGoal()
	a.rescue.track(a.session, a.unsaved())
	a.file.held = false
	queued := a.queued
	a.queued = nil
	return tea.Batch(queued...)
}

func (a *app) queue(cmd tea.Cmd) { a.queued = append(a.queued, cmd) }

func (a *app) setTheme(name themes.Name) {
	a.options.Theme, a.theme = name, themes.New(name, a.options.Terminal)
}

func (a *app) say(sentence string, parts ...text.Span) { a.notice = text.Say(sentence, parts...) }

func (a *app) warn(sentence string) { a.notice = text.Row{text.In(themes.Warning, "! "+sentence)} }

func (a *app) setFocus(to area) {
	if a.focus != sideArea {
		a.side.cameFrom = a.focus
	}
	if a.focus = to % areaCount; a.focus != fileArea && a.file.editing {
		a.stopEditing()
	}
	a.revealCursor() // stacked panes change size with the focus
	if a.focus == sideArea && a.side.active == problemsPanel {
		a.moveSide(0) // to the selected problem's line
	}
}

// close stops all background work.
func (a *app) close() {
	a.jobs.cancelAll()
	a.disk.close()
}
