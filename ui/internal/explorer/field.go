package explorer

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

// A field is one line of typed text. Bubbles edits it; it is drawn here, so
// that it is measured and made safe like all other text.
type field struct {
	input    textinput.Model
	window   window
	selected bool // the next character replaces it all
}

func newField(value string) field {
	f := field{input: textinput.New()}
	f.input.Cursor.SetMode(cursor.CursorStatic) // blinking would be work while idle
	f.input.KeyMap.Paste.SetEnabled(false)
	f.input.Focus()
	f.set(value)
	return f
}

func (f *field) value() string { return f.input.Value() }

func (f *field) set(value string) {
	f.input.SetValue(value)
	f.input.CursorEnd()
	f.selected = false
}

func (f *field) key(msg tea.KeyMsg) {
	if f.selected && len(msg.Runes) > 0 && !msg.Alt {
		f.set("")
	}
	f.selected = false
	// Bubbles panics when it deletes the word that is the last character.
	if key.Matches(msg, f.input.KeyMap.DeleteWordForward) && f.input.Position() == utf8.RuneCountInString(f.value())-1 {
		msg = tea.KeyMsg{Type: tea.KeyDelete}
	}
	f.input, _ = f.input.Update(msg)
}

// masked hides a login, character for character.
func (f *field) masked() string {
	value := f.value()
	public := fetch.WithoutCredentials(value)
	if public == value {
		return value
	}
	start := 0
	if slashes := strings.Index(public, "//"); slashes >= 0 && strings.HasPrefix(value, public[:slashes+2]) {
		start = slashes + 2
	}
	end := start + len(value) - len(public) - 1
	return value[:start] + strings.Repeat("•", utf8.RuneCountInString(value[start:end])) + value[end:]
}

func (f *field) click(x int) {
	shown := f.masked()
	f.input.SetCursor(utf8.RuneCountInString(shown[:cellUnder(shown, f.window.left+x).offset]))
	f.selected = false
}

func (f *field) draw(width int, focused bool, placeholder string) text.Row {
	shown := f.masked()
	f.window.width, f.window.cursor = width, noCursor
	if focused {
		f.window.cursor = len(string([]rune(shown)[:f.input.Position()]))
		f.window.left = min(f.window.left, max(0, cellAt(shown, len(shown)).column+5-width))
		f.window.reveal(cellAt(shown, f.window.cursor))
	} else {
		f.window.left = 0
	}
	surface := themes.Base
	if f.selected && focused {
		surface = themes.Selected
	}
	row := f.window.draw(shown, func(int) (themes.Role, themes.Surface) { return themes.Strong, surface })
	if shown == "" {
		row = append(row, text.Dim(placeholder)).Clip(width)
	}
	return row
}
