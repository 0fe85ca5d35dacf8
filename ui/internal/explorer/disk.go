package explorer

import (
	"context"
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/model"
)

// disk follows the open file, if it is a local one.
type disk struct {
	changes  <-chan struct{}
	stop     context.CancelFunc
	diverged bool // it changed while there were unsaved edits
}

type diskChanged struct{ changes <-chan struct{} }

func (d *disk) close() {
	if d.stop != nil {
		d.stop()
	}
	*d = disk{}
}

func (a *app) watchSource() {
	if a.disk.close(); a.session.Source().Kind != model.Local {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	a.disk.stop = stop
	// Without a watch, saving still notices a change.
	if changes, err := model.Watch(ctx, a.session.Source().Name); err == nil {
		a.disk.changes = changes
		a.awaitDisk()
	}
}

func (a *app) awaitDisk() {
	changes := a.disk.changes
	a.queue(func() tea.Msg {
		if _, open := <-changes; open {
			return diskChanged{changes}
		}
		return nil
	})
}

// syncWithDisk reads the file here and not in the background, where the
// reading could cross with a save.
func (a *app) syncWithDisk() {
	if a.rescue.lent.Load() != nil {
		return
	}
	reloaded, err := a.session.SyncWithDisk()
	switch a.disk.diverged = errors.Is(err, model.ErrChangedOnDisk); {
	case a.disk.diverged:
		a.warn("The file changed on disk. Your edits are kept; Ctrl+R reloads.")
	case err != nil:
		a.warn(err.Error())
	case reloaded:
		a.say("The file changed on disk, and was reloaded.")
	}
}
