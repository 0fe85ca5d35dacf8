package watch

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/expect"
	"github.com/crawlwhy/crawlwhy/model/internal/store"
)

const (
	maxUnmet = 5
	everyURL = "/*"
)

// mainEngines are the crawlers that a site is taken to want, unless its expectations say otherwise.
var mainEngines = []string{"Googlebot", "bingbot"}

// An ExpectationKind says what kind of expectations a site has. The values are stable codes, and "" is for none.
type ExpectationKind string

// AllBlocked is the kind that [ExpectBlocked] returns, and AsInFile is the kind that [Expect] returns.
const (
	AllBlocked ExpectationKind = "blocked"
	AsInFile   ExpectationKind = "file"
)

// Expectations are what a site's file must do. The zero value expects nothing.
type Expectations struct {
	kind   ExpectationKind
	wanted []wanted
	file   string // the full path of the file that they were copied from, or ""
	// accepted are the gaps that the site had when it was first given a file of expectations.
	accepted []expect.Gap

	// These are known only to the check that gives the expectations.
	areFirst bool
	replaced ExpectationKind
}

// A wanted verdict is stored as it was understood, so a later release cannot refuse it or read it differently.
type wanted struct {
	Agent   string `json:"agent"`
	URL     string `json:"url"`
	Allowed bool   `json:"allowed"`
	Line    int    `json:"line"`
}

// ExpectBlocked expects every URL to be blocked for Googlebot, bingbot, the other search crawlers that the file names,
// and crawlers that it does not name.
func ExpectBlocked() Expectations {
	e := Expectations{kind: AllBlocked}
	for _, agent := range append(slices.Clone(mainEngines), engine.Unnamed) {
		e.wanted = append(e.wanted, wanted{Agent: agent, URL: everyURL})
	}
	return e
}

// Expect expects what an expectations file says. A login in a URL is left out.
func Expect(all []expect.Expectation) Expectations {
	var e Expectations
	for _, one := range all {
		e.kind = AsInFile
		url := fetch.WithoutCredentials(one.URL)
		e.wanted = append(e.wanted, wanted{Agent: one.Agent, URL: url, Allowed: one.Allowed, Line: one.Line})
	}
	return e
}

// CopiedFrom names the local file of the expectations, so that later checks can say when it has been edited.
func (e Expectations) CopiedFrom(path string) Expectations {
	e.file, _ = filepath.Abs(path) // without it, they are only not compared
	return e
}

// areOutdated is false if the file has gone, since the copy is there to do without it.
func (e Expectations) areOutdated() bool {
	if info, err := os.Stat(e.file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	current, err := model.Location{Kind: model.Local, Name: e.file}.Expectations(nil)
	isSame := func(a, b wanted) bool { return a.Agent == b.Agent && a.URL == b.URL && a.Allowed == b.Allowed }
	return err != nil || !slices.EqualFunc(Expect(current).wanted, e.wanted, isSame)
}

// A site's expectations have a file of their own, which no check and no older release rewrites.
type expectationsFile struct {
	Kind     ExpectationKind `json:"kind"`
	Wanted   []wanted        `json:"expectations"`
	Accepted []expect.Gap    `json:"accepted_gaps,omitempty"`
	File     string          `json:"file,omitempty"`
}

func expectationsFileName(origin fetch.Origin) string {
	return "expectations/" + fileNameOf(origin) + ".json"
}

// loadExpectations returns, with any error, expectations that cannot be met.
func loadExpectations(s store.Store, origin fetch.Origin) (Expectations, error) {
	name := expectationsFileName(origin)
	stored, _, err := store.Read[expectationsFile](s, name)
	switch {
	case err != nil:
		return Expectations{kind: AsInFile}, err
	case stored == nil:
		return Expectations{}, nil
	case stored.Kind == "" || len(stored.Wanted) == 0:
		return Expectations{kind: AsInFile}, s.Unusable(name, store.ErrDamaged)
	}
	return Expectations{kind: stored.Kind, wanted: stored.Wanted, file: stored.File, accepted: stored.Accepted}, nil
}

func (e Expectations) save(s store.Store, origin fetch.Origin) error {
	name := expectationsFileName(origin)
	if e.kind == "" && s.Stores() {
		return s.Remove(name)
	}
	stored := expectationsFile{Kind: e.kind, Wanted: e.wanted, Accepted: e.accepted, File: e.file}
	return store.Write(s, name, stored, "")
}

// after returns the expectations as they take the place of earlier ones. A job that gives them on every run must not
// accept the gaps that have opened meanwhile.
func (e Expectations) after(earlier Expectations) Expectations {
	e.accepted = earlier.accepted
	e.areFirst = earlier.kind != AsInFile
	if e.kind != "" && !slices.Equal(e.wanted, earlier.wanted) {
		e.replaced = earlier.kind
	}
	return e
}
