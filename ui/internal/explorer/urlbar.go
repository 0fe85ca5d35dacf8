package explorer

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/engine/urllist"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

type urlBar struct {
	field
	draft string // what was typed before stepping through the pins
}

func urlBindings() []binding {
	hasPins := onlyIf(func(a *app) bool { return len(a.session.Pins()) > 0 && questionIsSet(a) == "" })
	return []binding{
		{scope: inURL, keys: keys("enter"), title: "Pin the URL", hint: "pin URL", run: (*app).pinURL},
		{scope: inURL, keys: keys("up"), title: "Previous pinned URL", hint: "pinned", motion: true, disabled: hasPins, run: func(a *app) { a.stepPins(-1) }},
		{scope: inURL, keys: keys("down"), title: "Next pinned URL", motion: true, disabled: hasPins, run: func(a *app) { a.stepPins(1) }},
		{scope: inURL, keys: keys("pgdown"), title: "Scroll the side panel down", motion: true, run: func(a *app) { a.moveSide(a.layout().side.height - 1) }},
		{scope: inURL, keys: keys("pgup"), title: "Scroll the side panel up", motion: true, run: func(a *app) { a.moveSide(1 - a.layout().side.height) }},
	}
}

func (a *app) typeURL(msg tea.KeyMsg) {
	if reason := questionIsSet(a); reason != "" {
		a.warn(reason)
		return
	}
	if msg.Paste {
		// The field would turn the line breaks between URLs into spaces.
		pasted := strings.TrimSpace(string(msg.Runes))
		if strings.ContainsAny(pasted, "\r\n") {
			a.pasteURLs(pasted)
			return
		}
		msg.Runes = []rune(pasted)
	}
	if len(a.url.value())+len(string(msg.Runes)) > urllist.MaxURL {
		a.warn("Not added: " + urllist.ErrLongURL.Error() + ".")
		return
	}
	before := a.url.value()
	if a.url.key(msg); a.url.value() != before {
		a.session.SetURL(a.url.value())
	}
}

func (a *app) setURL(url string) {
	a.url.set(url)
	a.session.SetURL(url)
}

func (a *app) pinURL() {
	url := strings.TrimSpace(a.session.URL())
	if url == "" {
		a.warn("Type a URL first.")
		return
	}
	a.session.Pin(url)
	a.setURL(url)
	a.url.draft, a.url.selected = "", true
	a.say("{} pinned. Type the next; Up and Down step through them.", text.Plain(words.Count(len(a.session.Pins()), "URL")))
}

// stepPins moves through the pins as through a shell's history.
func (a *app) stepPins(by int) {
	pins := a.session.Pins()
	at := slices.Index(pins, a.session.URL())
	if at < 0 {
		at, a.url.draft = len(pins), a.session.URL()
	}
	if at = clamp(at+by, 0, len(pins)); at == len(pins) {
		a.setURL(a.url.draft)
		return
	}
	a.setURL(pins[at])
}
