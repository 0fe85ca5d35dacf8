package explorer

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"
)

// A scope is a state in which some keys apply.
type scope uint8

const (
	anywhere scope = iota
	inURL
	notTyping
	inFile
	editing
	inSide
	inCrawlers
	inURLs
	inChanges
	inProblems
	inSource
	inLesson
	inQuiz
	inReplay
	scopeCount
)

var scopeNames = [scopeCount]string{
	anywhere: "Anywhere", inURL: "URL field", notTyping: "When not typing", inFile: "File pane", inSide: "Side panel",
	editing: "Editing", inURLs: "URLs panel", inChanges: "Changes panel",
	inCrawlers: "Crawlers panel", inProblems: "Problems panel", inSource: "Source panel",
	inLesson: "In a lesson", inQuiz: "While predicting", inReplay: "While stepping through",
}

// A binding is an action with its keys. Dispatch, the footer, the palette, the
// help and the manual all read it.
type binding struct {
	scope    scope
	keys     []string // none for an action that is only in the palette
	title    string
	also     string // more words that find it in the palette
	hint     string // its word in the footer, if it earns a place there
	motion   bool   // a movement, too small for the palette
	discreet bool   // gives no hidden answer away, as no motion does
	// disabled returns why the action cannot run now, or "".
	disabled func(*app) string
	run      func(*app)
}

func keys(names ...string) []string { return names }

func (b *binding) whyNot(a *app) string {
	if a.hidden() && !b.motion && !b.discreet {
		return notNow
	}
	if b.disabled == nil {
		return ""
	}
	return b.disabled(a)
}

func (a *app) perform(b *binding) {
	if reason := b.whyNot(a); reason == "" {
		b.run(a)
	} else if reason != notNow {
		a.warn(reason)
	}
}

// notNow disables a binding silently, and lets the next one have its key.
const notNow = "Not now."

func onlyIf(condition func(*app) bool) func(*app) string {
	return func(a *app) string {
		if condition(a) {
			return ""
		}
		return notNow
	}
}

// scopes returns the scopes that apply now, the narrowest first.
func (a *app) scopes() []scope {
	switch a.focus {
	case fileArea:
		if a.file.editing {
			return []scope{editing, anywhere}
		}
		return append(a.classScopes(), inFile, notTyping, anywhere)
	case sideArea:
		if a.side.active != whyPanel {
			return []scope{a.side.panel().scope, inSide, notTyping, anywhere}
		}
		return append(a.classScopes(), inSide, notTyping, anywhere)
	}
	return []scope{inURL, anywhere}
}

func (a *app) bindingFor(name string) *binding {
	for _, scope := range a.scopes() {
		for i := range a.bindings {
			if b := &a.bindings[i]; b.scope == scope && slices.Contains(b.keys, name) && b.whyNot(a) != notNow {
				return b
			}
		}
	}
	return nil
}

// keys splits what arrived in one read. Left whole, typed text such as "up"
// would be taken for the key of that name.
func (a *app) keys(msg tea.KeyMsg) {
	a.notice = nil
	if msg.Type != tea.KeyRunes || msg.Paste || len(msg.Runes) == 1 {
		a.key(msg)
		return
	}
	for i, r := range msg.Runes {
		a.key(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: msg.Alt && i == 0})
	}
}

func (a *app) key(msg tea.KeyMsg) {
	name := keyName(msg)
	// Esc with another key hard behind it arrives as Alt and that key.
	if msg.Alt && !slices.Contains(wordKeys, name) {
		a.key(tea.KeyMsg{Type: tea.KeyEsc})
		msg.Alt = false
		name = keyName(msg)
	}
	if a.dialog != nil && name != "ctrl+c" {
		a.dialog.key(a, msg)
	} else if b := a.bindingFor(name); b != nil {
		a.perform(b)
	} else if a.focus == urlArea {
		a.typeURL(msg)
	} else if a.focus == fileArea {
		a.typeInFile(msg)
	}
}

// wordKeys are the Alt keys that text fields use.
var wordKeys = keys("alt+left", "alt+right", "alt+up", "alt+down", "alt+b", "alt+f", "alt+d", "alt+backspace", "alt+delete")

func keyName(msg tea.KeyMsg) string {
	if name := msg.String(); name != " " {
		return name
	}
	return "space"
}
