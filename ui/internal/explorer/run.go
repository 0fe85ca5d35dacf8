package explorer

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/atotto/clipboard"
	"github.com/aymanbagabas/go-osc52/v2"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

// Twice Bubble Tea's default, which halves the wait from key to screen.
const framesPerSecond = 120

// Run shows the explorer until the user quits. However it ends, edits that were
// neither saved nor discarded go to a recovery file.
func Run(options Options) error {
	// Each edit of a huge file leaves much garbage, which is otherwise collected late.
	debug.SetMemoryLimit(512 << 20)
	options.copy, options.recoveries = copyToClipboard, model.Recoveries()
	a := newApp(options)
	defer a.close()
	program := tea.NewProgram(a, tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond), tea.WithoutSignalHandler())

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGHUP, syscall.SIGTERM, syscall.SIGQUIT, os.Interrupt)
	defer signal.Stop(signals)
	go func() {
		for received := range signals {
			if received == os.Interrupt && a.rescue.lent.Load() != nil {
				continue // meant for the other editor
			}
			_, _ = a.rescue.write() // tried again, and reported, below
			program.Quit()
		}
	}()

	_, err := program.Run()
	path, failure := a.rescue.write()
	if path != "" {
		fmt.Fprintln(os.Stderr, "crawlwhy: your unsaved edits are in", text.Safe(path))
	}
	return errors.Join(err, failure)
}

// copyToClipboard asks both the terminal, which works over SSH, and the
// desktop. Neither reports whether it worked.
func copyToClipboard(s string) {
	_, _ = osc52.New(s).WriteTo(os.Stdout)
	_ = clipboard.WriteAll(s)
}
