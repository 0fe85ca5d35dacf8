package explorer

import (
	"os"
	"sync"
	"sync/atomic"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

type draft struct{ of, text string }

// A loan is a copy of the text that another editor has open.
type loan struct {
	draft // as it was lent
	path  string
}

// A rescue keeps the unsaved text where a signal can reach it, even while the
// event loop is stuck on a terminal that has gone away.
type rescue struct {
	unsaved atomic.Pointer[draft]
	lent    atomic.Pointer[loan]
	waived  *engine.File // the user chose to discard this

	mutex   sync.Mutex
	written draft
	path    string
}

func (r *rescue) track(session *model.Session, unsaved bool) {
	if !unsaved || session.File() == r.waived {
		r.unsaved.Store(nil)
		return
	}
	r.unsaved.Store(&draft{session.Source().Name, session.File().Text()})
}

// write returns the recovery file of the unsaved text, or "" if there is none.
func (r *rescue) write() (string, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	unsaved := r.unsaved.Load()
	if lent := r.lent.Load(); lent != nil {
		if edited, err := os.ReadFile(lent.path); err == nil && string(edited) != lent.text {
			unsaved = &draft{lent.of, string(edited)}
		}
	}
	if unsaved != nil && *unsaved != r.written {
		recovery, err := model.WriteRecovery(unsaved.of, unsaved.text)
		if err != nil {
			return "", err
		}
		r.written, r.path = *unsaved, recovery.Path
	}
	return r.path, nil
}

func (a *app) announce(recoveries []model.Recovery) {
	if len(recoveries) == 0 {
		return
	}
	var section text.Section
	for _, recovery := range recoveries {
		section.Say("crawlwhy was stopped with unsaved edits to {}. They are in:", text.In(themes.Code, recovery.Of))
		section.Say("{}", text.In(themes.Code, recovery.Path))
	}
	seen := func() {
		for _, recovery := range recoveries {
			recovery.Announced()
		}
	}
	a.dialog = &question{title: "Recovered edits", doc: text.Doc{section}, dismissed: seen, choices: []choice{
		{"enter", "go on", seen},
		{"ctrl+o", "open the recovered file", func() {
			seen()
			a.open(recoveries[len(recoveries)-1].Path)
		}},
	}}
}
