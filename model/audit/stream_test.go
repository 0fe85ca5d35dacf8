package audit

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
)

// bothWays returns the summary of a stream, after checking that a survey gives the same.
func bothWays(t *testing.T, request CheckRequest) Summary {
	t.Helper()
	request.Verdict = func(*Verdict) {}
	streamed, err := Check(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	survey, err := request.Survey(t.Context(), request.OriginFile)
	if err != nil {
		t.Fatal(err)
	}
	j, err := survey.Judge(t.Context(), Question{Rules: request.Rules[0]})
	if err != nil || j.Summary != streamed.Summaries[0] {
		t.Fatalf("held: %+v, error %v\nstreamed: %+v", j.Summary, err, streamed.Summaries[0])
	}
	return j.Summary
}

func important(urls ...string) Input {
	input := URLInput("important", urls)
	input.Role = keepOnly
	return input
}

func TestAnotherOriginsURLNeverHidesAnImportantPage(t *testing.T) {
	origin, _ := fetch.OriginOf("https://a.example")
	stream := Stream{
		Scope:  Scope{Site: SiteOf(model.Location{Origin: origin}, model.Location{})},
		Inputs: []Input{URLInput("links", []string{"http://a.example/x", "https://b.example/y"})},
	}
	stream.Inputs = append(stream.Inputs, important("https://a.example/x", "/y"))
	summary := bothWays(t, CheckRequest{Stream: stream, Rules: []*engine.Matcher{rules("Disallow: /")}})
	if summary.Important.Blocked.URLs != 2 || summary.Ungoverned != 2 {
		t.Errorf("got %+v", summary)
	}
}

func TestEachOriginGetsItsLoginAndAFailureHasNoVerdict(t *testing.T) {
	guarded := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "secret" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.WriteString(w, "User-agent: *\nDisallow: /\n")
	}))
	defer guarded.Close()
	broken := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		panic(http.ErrAbortHandler)
	}))
	defer broken.Close()
	withLogin := strings.Replace(guarded.URL, "//", "//bob:secret@", 1)
	summary := bothWays(t, CheckRequest{
		Stream:     Stream{Inputs: []Input{important("/a", withLogin+"/a", broken.URL+"/a")}},
		Rules:      []*engine.Matcher{rules("")},
		OriginFile: func(OriginFile) {},
	})
	if summary.All.URLs != 2 || summary.Blocked.URLs != 1 || summary.Unanswered != 1 || summary.Unchecked != 1 {
		t.Errorf("got %+v", summary)
	}
}

func TestSpellingsThatAModeTellsApartAreTwoURLs(t *testing.T) {
	file := engine.Parse("User-agent: *\nDisallow: /é\n", engine.Parser)
	summary := bothWays(t, CheckRequest{
		Stream: Stream{Scope: Scope{Mode: engine.Parser}, Inputs: []Input{URLInput("list", []string{"/é", "/%C3%A9"})}},
		Rules:  []*engine.Matcher{file.Matcher(engine.Agent{Name: "a"})},
	})
	if summary.All.URLs != 2 || summary.Blocked.URLs != 1 {
		t.Errorf("got %+v", summary)
	}
}

func TestManyHostsWithOnePathAreManyURLs(t *testing.T) {
	var urls []string
	for n := range 3 * firstSeenPages {
		urls = append(urls, fmt.Sprintf("https://site%d.example/", n))
	}
	stream := Stream{Inputs: []Input{URLInput("hosts", urls), URLInput("again", urls)}}
	summary := bothWays(t, CheckRequest{Stream: stream, Rules: []*engine.Matcher{rules("")}})
	if summary.All.URLs != len(urls) {
		t.Errorf("got %+v", summary)
	}
}

func TestAStreamThatIsTooLongToRememberStillCountsEveryImportantPage(t *testing.T) {
	seen := newSeenPages()
	count := func(path string) row {
		r := row{path: path, place: anywhereOnSite, isImportant: true}
		seen.count(&r, seen.index.keyOf(path), 5)
		return r
	}
	for n := range maxSeenPages {
		count("/" + fmt.Sprint(n))
	}
	if early := count("/0"); early.urls != 0 || seen.hasForgotten {
		t.Errorf("an early URL counts again: %+v", early)
	}
	if late := count("/late"); late.important() != (model.Tally{URLs: 1, Weight: 5}) || !seen.hasForgotten {
		t.Errorf("a late URL gives %+v", late)
	}
}
