package explorer

import (
	"log"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/tui/keymap"
)

// A user drives the explorer as Bubble Tea would, and reads its screen.
type user struct {
	testing.TB
	app       *app
	inbox     chan tea.Msg
	clipboard chan string
	hasQuit   bool
	impatient bool // does not wait for background work
	blind     bool // does not draw after each message
	holding   bool // keeps the results of jobs in held
	held      []tea.Msg
	clock     time.Time
}

var colourSequence = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Only a hang takes this long.
const maxWait = 2 * time.Minute

// TestMain keeps recovery files out of the user's own folder.
func TestMain(m *testing.M) {
	// Frames are much garbage on a small heap, which would otherwise be collected all the time.
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(512 << 20) // as Run does
	state, err := os.MkdirTemp("", "crawlwhy-test-")
	if err == nil {
		err = os.Setenv("XDG_STATE_HOME", state)
	}
	if err != nil {
		log.Fatal(err)
	}
	code := m.Run()
	_ = os.RemoveAll(state)
	os.Exit(code)
}

func launch(t testing.TB, options Options) *user {
	u := prepare(t, options)
	u.wait()
	return u
}

// prepare starts the explorer without waiting for the file.
func prepare(t testing.TB, options Options) *user {
	u := &user{TB: t, inbox: make(chan tea.Msg, 4096), clipboard: make(chan string, 64), clock: time.Unix(1e9, 0)}
	if options.Agent == "" {
		options.Agent = "Googlebot"
	}
	if options.Client.Transport == nil {
		options.Client.Transport = ownTransport(t)
	}
	options.Mode = engine.Crawler
	options.Theme = themes.Dark
	options.Terminal.Colours = termenv.TrueColor
	options.seed = func() uint64 { return 1 }
	options.now = func() time.Time { return u.clock }
	options.copy = func(s string) bool {
		select {
		case u.clipboard <- s:
		default:
		}
		return true
	}
	u.app = newApp(options)
	closeApp := u.app.close
	t.Cleanup(func() {
		closeApp()
		closeApp = nil // the testing package keeps this function, and would keep every explorer with it
	})
	u.run(u.app.Init())
	u.deliver(tea.WindowSizeMsg{Width: 140, Height: 40})
	return u
}

// ownTransport keeps a test off the default transport, whose connections any closing test server breaks.
func ownTransport(t testing.TB) http.RoundTripper {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	t.Cleanup(transport.CloseIdleConnections)
	return transport
}

func writeFile(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// openText opens a local file with the given content.
func openText(t testing.TB, robots string) *user {
	return launch(t, Options{Source: writeFile(t, "robots.txt", robots)})
}

func (u *user) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	if u.holding {
		u.runHeld(cmd)
		return
	}
	go u.runAside(cmd)
}

func (u *user) runAside(cmd tea.Cmd) {
	msg := cmd()
	batch, isBatch := msg.(tea.BatchMsg)
	for _, part := range batch {
		go u.runAside(part)
	}
	if !isBatch {
		u.inbox <- msg
	}
}

func (u *user) deliver(msg tea.Msg) {
	if _, quit := msg.(tea.QuitMsg); quit {
		u.hasQuit = true
	}
	_, cmd := u.app.Update(msg)
	if !u.blind {
		u.app.View()
	}
	u.run(cmd)
}

func (u *user) until(what string, done func() bool) {
	u.Helper()
	for !done() {
		u.deliver(u.next(what))
	}
}

func (u *user) next(what string) tea.Msg {
	u.Helper()
	select {
	case msg := <-u.inbox:
		return msg
	case <-time.After(maxWait):
		u.Fatalf("gave up waiting for %s:\n%s", what, u.screen())
		return nil
	}
}

func (u *user) wait() {
	u.until("background work", func() bool { return u.impatient || u.app.jobs.Idle() })
}

func (u *user) send(msg tea.Msg) *user {
	u.deliver(msg)
	u.wait()
	return u
}

var keyTypes = func() map[string]tea.KeyType {
	types := map[string]tea.KeyType{}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		types[key.String()] = key
	}
	return types
}()

func keyMsg(name string) tea.KeyMsg {
	name, alt := strings.CutPrefix(name, "alt+")
	if name == "space" {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	}
	if name == "ctrl+/" {
		return tea.KeyMsg{Type: tea.KeyCtrlUnderscore}
	}
	if key, named := keyTypes[name]; named {
		return tea.KeyMsg{Type: key, Alt: alt}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name), Alt: alt}
}

// presses takes time to read the screen first.
func (u *user) presses(names ...string) *user {
	for _, name := range names {
		u.clock = u.clock.Add(time.Second)
		u.send(keyMsg(name))
	}
	return u
}

func (u *user) types(s string) *user { return u.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(s)}) }

func (u *user) pastes(s string) *user {
	return u.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(s), Paste: true})
}

func (u *user) enters(s string) *user { return u.types(s).presses("enter") }

func (u *user) commands(title string) *user { return u.presses("ctrl+p").enters(title) }

func (u *user) resizes(width, height int) *user {
	return u.send(tea.WindowSizeMsg{Width: width, Height: height})
}

func (u *user) clicks(label string) *user {
	u.Helper()
	x, y := u.find(label)
	return u.send(tea.MouseMsg{X: x, Y: y, Action: tea.MouseActionPress, Button: tea.MouseButtonLeft})
}

func (u *user) text() string { return u.app.work.Snapshot().File.Text() }

func keys(names ...string) []string { return names }

func allBindings() []keymap.Binding { return newApp(Options{Mode: engine.Crawler}).keys.All() }

func (u *user) screen() string { return ansi.Strip(u.app.View()) }

// reads returns the screen with each pane's wrapped sentences joined up again.
func (u *user) reads() string {
	shown := strings.ReplaceAll(u.screen()+"\n"+u.readsPanes(), "│", " ")
	return strings.Join(strings.Fields(shown), " ")
}

// readsPanes returns the left of the screen, and then the right.
func (u *user) readsPanes() string {
	var left, right []string
	sideColumn := u.app.layout().side.X
	for _, row := range u.app.frame().Rows {
		column := sideColumn
		if u.app.dialogs.IsOpen() {
			room := u.app.dialogRoom()
			row, _ = row.Split(room.X + room.Width)
			column = room.X
		}
		before, after := row.Split(column)
		left = append(left, before.String())
		right = append(right, after.String())
	}
	return strings.Join(append(left, right...), "\n")
}

func (u *user) sees(phrases ...string) *user {
	u.Helper()
	shown := u.reads()
	for _, phrase := range phrases {
		if !strings.Contains(shown, phrase) {
			u.Fatalf("%q is not on the screen:\n%s", phrase, u.screen())
		}
	}
	return u
}

func (u *user) seesNo(phrases ...string) *user {
	u.Helper()
	shown := u.reads()
	for _, phrase := range phrases {
		if strings.Contains(shown, phrase) {
			u.Fatalf("%q is on the screen:\n%s", phrase, u.screen())
		}
	}
	return u
}

// seesASoundFrame checks the size of every row, and that the only control
// sequences are the theme's colours.
func (u *user) seesASoundFrame() *user {
	u.Helper()
	rows := strings.Split(colourSequence.ReplaceAllString(u.app.View(), ""), "\n")
	if len(rows) > u.app.height {
		u.Fatalf("%d rows in a window of %d", len(rows), u.app.height)
	}
	for _, row := range rows {
		if text.Safe(row) != row || text.Width(row) != u.app.width {
			u.Fatalf("bad row in a window of %d columns: %q", u.app.width, row)
		}
	}
	return u
}

func lists(arguments ...string) (sources []audit.Source) {
	for _, argument := range arguments {
		sources = append(sources, audit.Source{Argument: argument})
	}
	return sources
}
