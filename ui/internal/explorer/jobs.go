package explorer

import (
	"context"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

// A jobKind is one sort of background work. Starting a job cancels the last
// of its kind, whose result is then dropped.
type jobKind uint8

const (
	openJob jobKind = iota
	baselineJob
	previewJob
	siblingsJob
	listJob
	pageJob
	writeJob
	judgeJob
	compareJob
	modesJob
	lintJob
	goalJob
	jobKindCount
)

type job struct {
	label    string        // shown beside the spinner; a job without one is silent
	progress func() string // optional: follows the label
	cancel   context.CancelFunc
}

type jobs struct {
	running  [jobKindCount]*job
	spinner  spinner.Model
	spinning bool
}

type jobDone struct {
	kind  jobKind
	job   *job
	apply func()
}

func newJobs() jobs { return jobs{spinner: spinner.New(spinner.WithSpinner(spinner.MiniDot))} }

// start runs work in the background, where it must not touch the app, and then
// hands its result to done.
func start[Result any](a *app, kind jobKind, label string, work func(context.Context) (Result, error), done func(Result, error)) {
	a.jobs.cancel(kind)
	ctx, cancel := context.WithCancel(context.Background())
	started := &job{label: label, cancel: cancel}
	a.jobs.running[kind] = started
	a.queue(func() tea.Msg {
		result, err := work(ctx)
		return jobDone{kind, started, func() { done(result, err) }}
	})
	if label != "" && !a.jobs.spinning {
		a.jobs.spinning = true
		a.queue(a.jobs.spinner.Tick)
	}
}

func (a *app) finishJob(done jobDone) {
	if a.jobs.running[done.kind] == done.job {
		a.jobs.cancel(done.kind)
		done.apply()
	}
}

func (j *jobs) cancel(kind jobKind) {
	if running := j.running[kind]; running != nil {
		running.cancel()
		j.running[kind] = nil
	}
}

func (j *jobs) cancelAll() {
	for kind := range jobKindCount {
		j.cancel(kind)
	}
}

// visible returns the job that the user is waiting for, if any.
func (j *jobs) visible() (jobKind, bool) {
	for kind, running := range j.running {
		if running != nil && running.label != "" {
			return jobKind(kind), true
		}
	}
	return 0, false
}

func (j *jobs) status() text.Row {
	kind, busy := j.visible()
	if !busy {
		return nil
	}
	label := j.running[kind].label
	if progress := j.running[kind].progress; progress != nil {
		label += progress()
	}
	return text.Row{text.In(themes.Accent, j.spinner.View()+" "), text.Plain(label)}
}

// spin lets the ticks die out when nothing is awaited, so that idle costs nothing.
func (a *app) spin(tick spinner.TickMsg) {
	if _, a.jobs.spinning = a.jobs.visible(); a.jobs.spinning {
		var next tea.Cmd
		a.jobs.spinner, next = a.jobs.spinner.Update(tick)
		a.queue(next)
	}
}

func (a *app) cancelVisibleJob() {
	kind, _ := a.jobs.visible()
	a.jobs.cancel(kind)
	if kind == openJob {
		a.opening.failure = errCancelled
	}
	a.say("Cancelled.")
}
