package explorer

import (
	"os"

	"github.com/atotto/clipboard"
	"github.com/aymanbagabas/go-osc52/v2"
	tea "github.com/charmbracelet/bubbletea"
)

// Twice Bubble Tea's default, which halves the wait from key to screen.
const framesPerSecond = 120

// Run shows the explorer until the user quits.
func Run(options Options) error {
	options.copy = copyToClipboard
	a := newApp(options)
	defer a.close()
	_, err := tea.NewProgram(a, tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond)).Run()
	return err
}

// copyToClipboard asks both the terminal, which works over SSH, and the
// desktop. Neither reports whether it worked.
func copyToClipboard(s string) {
	_, _ = osc52.New(s).WriteTo(os.Stdout)
	_ = clipboard.WriteAll(s)
}
