package explorer

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/engine/edit"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
)

type noNetwork struct{}

func (noNetwork) RoundTrip(*http.Request) (*http.Response, error) { return nil, errors.ErrUnsupported }

// Nothing here is a path that leads out of the test's own folder.
var monkeyTexts = []string{"a*b$", "é日น้ำ", "e\u0301", "\x1b[2J", "User-agent: x\rDisallow: *\r", "a.com\nb.com", "Allow", "12", "\t", "robots.txt", "Sitemap: x"}

func randomMessage(random *rand.Rand, keys []string, s screen) tea.Msg {
	switch roll := random.IntN(100); {
	case roll < 3:
		return tea.WindowSizeMsg{Width: 1 + random.IntN(1+random.IntN(200)), Height: 1 + random.IntN(1+random.IntN(60))}
	case roll < 5:
		return tea.WindowSizeMsg{Width: 80 + 60*random.IntN(2), Height: 24}
	case roll < 17:
		button := []tea.MouseButton{tea.MouseButtonLeft, tea.MouseButtonLeft, tea.MouseButtonWheelUp, tea.MouseButtonWheelDown}[random.IntN(4)]
		return tea.MouseMsg{X: random.IntN(s.width + 1), Y: random.IntN(s.height + 1), Action: tea.MouseActionPress, Button: button}
	case roll < 25:
		return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(monkeyTexts[random.IntN(len(monkeyTexts))]), Paste: true}
	case roll < 45:
		return keyMsg([]string{"enter", "enter", "esc", "tab", "down"}[random.IntN(5)])
	}
	return keyMsg(keys[random.IntN(len(keys))])
}

// CRAWLWHY_MONKEY_RUNS makes it go on for longer.
func TestRandomInputBreaksNothing(t *testing.T) {
	var keys []string
	for _, b := range allBindings() {
		// E would start another program.
		keys = append(keys, slices.DeleteFunc(slices.Clone(b.keys), func(key string) bool { return key == "E" })...)
	}
	runs, _ := strconv.Atoi(os.Getenv("CRAWLWHY_MONKEY_RUNS"))
	for seed := range uint64(max(runs, 24)) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			t.Chdir(t.TempDir())
			original := []string{"", twoRules, "\xEF\xBB\xBFUser-agent: a\r\nCrawl-delay: 1\rUser-agent: *\nDisalow /\xE9\tน้ำ*\r\nAllow: x", "\xFF\xFEa\x00\n\x00"}[seed%4]
			if err := os.WriteFile("robots.txt", []byte(original), 0o644); err != nil {
				t.Fatal(err)
			}
			u := launch(t, Options{Source: "robots.txt", Client: fetch.Client{Transport: noNetwork{}}})
			u.app.options.copy = func(string) {}
			rampage(u, rand.New(rand.NewPCG(seed, 9309)), keys)
		})
	}
}

func rampage(u *user, random *rand.Rand, keys []string) {
	for range 600 {
		msg := randomMessage(random, keys, u.app.screen)
		key, _ := msg.(tea.KeyMsg)
		if _, naming := u.app.dialog.(*boxPrompt); naming && strings.Contains(key.String(), "/") {
			continue // it could name a file outside the test's folder
		}
		before, wasUnsaved := u.app.session.File().Text(), u.app.unsaved()
		asked, isAsked := u.app.dialog.(*question)
		discards := isAsked && asked.title == "Unsaved edits" && strings.TrimPrefix(key.String(), "alt+") == "d"
		u.send(msg).seesASoundFrame()
		if now := u.app.session.File().Text(); now != before && !isRetraceable(u.app.session, before) && wasUnsaved && !discards && !isOnDisk(before) {
			u.Fatalf("%v lost %q, leaving %q", msg, before, now)
		}
	}
}

// isRetraceable reports whether one undo or redo takes back the change from
// before. Trying it closes the step, so that every keystroke is one of its own.
func isRetraceable(session *model.Session, before string) bool {
	for _, pair := range [][2]func() (edit.Edit, bool){{session.Undo, session.Redo}, {session.Redo, session.Undo}} {
		if _, stepped := pair[0](); stepped {
			back := session.File().Text() == before
			if pair[1](); back {
				return true
			}
		}
	}
	return false
}

func isOnDisk(text string) bool {
	entries, _ := os.ReadDir(".")
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		data, _ := os.ReadFile(entry.Name())
		return string(data) == text
	})
}
