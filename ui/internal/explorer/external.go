package explorer

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

type editorClosed struct {
	path string
	err  error
}

// editOutside lends the user's editor a copy, so that what comes back is an
// unsaved edit like any other.
func (a *app) editOutside() {
	if a.rescue.lent.Load() != nil {
		return
	}
	folder, err := os.MkdirTemp("", "crawlwhy-")
	path := filepath.Join(folder, "robots.txt")
	if err == nil {
		err = os.WriteFile(path, []byte(a.session.File().Text()), 0o600)
	}
	if err != nil {
		a.warn("Cannot make a copy to edit: " + err.Error())
		return
	}
	a.rescue.lent.Store(&loan{draft{a.session.Source().Name, a.session.File().Text()}, path})
	a.queue(tea.ExecProcess(editorCommand(path), func(err error) tea.Msg { return editorClosed{path, err} }))
}

func editorCommand(path string) *exec.Cmd {
	editor := strings.TrimSpace(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	if runtime.GOOS == "windows" {
		return exec.Command("cmd", "/c", cmp.Or(editor, "notepad"), path)
	}
	// The variable may hold arguments, as it may for git.
	return exec.Command("sh", "-c", cmp.Or(editor, "vi")+` "$1"`, "sh", path)
}

func (a *app) takeBack(closed editorClosed) {
	lent := a.rescue.lent.Swap(nil)
	if a.disk.changes != nil {
		defer a.syncWithDisk() // put off until the edit is in, so that a conflict is seen
	}
	a.queue(tea.EnableMouseCellMotion) // Bubble Tea does not turn it on again
	edited, err := os.ReadFile(closed.path)
	if len(edited) > int(fetch.RobotsLimit) {
		err = fetch.RobotsLimit
	}
	if err != nil {
		a.ask("The edit did not come back", append(words.Failure(err), prose("The editor's copy is still at {}.", words.Code(closed.path))...))
		return
	}
	_ = os.RemoveAll(filepath.Dir(closed.path))
	switch exit, exited := errors.AsType[*exec.ExitError](closed.err); {
	case string(edited) != lent.text:
		a.rewrite(string(edited))
		a.say("Your edit is back, and not saved yet.")
	case closed.err != nil && (!exited || exit.ExitCode() == 127):
		a.warn("The editor did not start. Set $EDITOR.")
	default:
		a.say("Nothing changed. An editor with its own window needs --wait in $EDITOR.")
	}
}
