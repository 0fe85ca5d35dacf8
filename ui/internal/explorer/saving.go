package explorer

import (
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// save runs then, if it is not nil, once the text is safely on disk.
func (a *app) save(then func()) {
	if source := a.session.Source(); source.Kind == model.Local {
		a.saveTo(source.Name, false, then)
	} else {
		a.saveAs(then)
	}
}

func (a *app) saveAs(then func()) {
	a.promptFor("Save as", "A local file name. Nothing is ever uploaded.", "robots.txt", func(path string) {
		a.saveTo(model.ExpandHome(path), false, then)
	})
}

func (a *app) saveTo(path string, overwrite bool, then func()) {
	anyway := choice{"y", "overwrite it", func() { a.saveTo(path, true, then) }}
	elsewhere := choice{"a", "save under another name", func() { a.saveAs(then) }}
	switch err := a.session.Save(path, overwrite); {
	case errors.Is(err, model.ErrExists):
		a.ask("Overwrite?", prose("{} exists already.", words.Code(path)), anyway, elsewhere)
	case errors.Is(err, model.ErrChangedOnDisk):
		a.ask("Overwrite?", prose("{} has changed on disk since it was opened. Saving would lose that change.", words.Code(path)), anyway, elsewhere)
	case err != nil:
		a.ask("Not saved", append(words.Failure(err), prose("Your edits are still here.")...), elsewhere)
	default:
		a.say("Saved {}.", words.Code(path))
		if a.class.course != nil {
			a.class = class{} // it is the user's own file now, and no longer an exercise
		}
		if a.watchSource(); then != nil {
			then()
		}
	}
}

// guard runs an action that drops the edits, asking first if any are unsaved.
func (a *app) guard(doing string, action func()) {
	if !a.unsaved() {
		action()
		return
	}
	a.ask("Unsaved edits", prose("Save your edits before you {}?", text.Plain(doing)),
		choice{"s", "save", func() { a.save(action) }}, choice{"d", "discard them", action})
}

func (a *app) quit() {
	// Pressed again at the question, it leaves; the edits go to a recovery file.
	if q, asking := a.dialog.(*question); asking && q.quitting {
		a.queue(tea.Quit)
		return
	}
	a.guard("quit", func() {
		a.rescue.waived = a.session.File()
		a.queue(tea.Quit)
	})
	if q, asking := a.dialog.(*question); asking && a.unsaved() {
		q.quitting = true
	}
}
