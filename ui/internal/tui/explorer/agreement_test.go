package explorer_test

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crawlwhy/crawlwhy/engine/lint"
	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/model/whatif"
	"github.com/crawlwhy/crawlwhy/testdata/testkit"
	"github.com/crawlwhy/crawlwhy/ui/internal/cli"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/words"
	"github.com/crawlwhy/crawlwhy/ui/internal/tui/explorer"
)

// Each front end is held to the oracle, and so to every other. The test is not parallel, since the commands share the
// default transport, whose connections another test's server would break as it closes.
func TestTheExplorerAndTheCommandsAgree(t *testing.T) {
	harmful := 0
	rounds := testkit.Rounds(200)
	for seed := range uint64(rounds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := randomSituation(t, seed)
			withoutBaseline := s
			withoutBaseline.baseline = ""
			withoutBaseline.baselineFile = s.file
			compared := newOracle(s)
			alone := newOracle(withoutBaseline)
			explorerAgrees(t, compared)
			reportAgrees(t, compared)
			checkAgrees(t, alone)
			suggestAgrees(t, alone)
			if s.baseline != "" {
				diffAgrees(t, compared)
			}
			if compared.harm().Found() {
				harmful++
			}
		})
	}
	if harmful < rounds/5 || harmful > rounds*4/5 {
		t.Errorf("%d of %d changes do harm, so one of the answers is hardly tested", harmful, rounds)
	}
}

func randomSituation(t *testing.T, seed uint64) situation {
	var s situation
	serve := func(robots *string) *httptest.Server {
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, *robots)
		}))
		t.Cleanup(server.Close)
		return server
	}
	live := serve(&s.baselineFile)
	staging := serve(&s.file)
	r := &inventor{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, folder: t.TempDir()}
	r.live = "http://" + live.Listener.Addr().String()
	r.staging = "http://" + staging.Listener.Addr().String()
	s = r.situation()
	live.Start()
	staging.Start()
	return s
}

// A run is a command line with all that it wrote.
type run struct {
	t              *testing.T
	line           []string
	stdout, stderr string
	code           int
}

func command(t *testing.T, arguments ...[]string) run {
	var stdout, stderr strings.Builder
	line := slices.Concat(arguments...)
	code := cli.Run(line, cli.Streams{Out: &stdout, Err: &stderr})
	return run{t: t, line: line, stdout: stdout.String(), stderr: stderr.String(), code: code}
}

func (r run) says(rows ...text.Row) {
	r.t.Helper()
	for _, row := range rows {
		if !strings.Contains(r.stderr, row.String()) && !strings.Contains(r.stdout, row.Markdown()) {
			r.t.Errorf("%q does not say %q:\n%s%s", r.line, row, r.stdout, r.stderr)
		}
	}
}

func (r run) exits(code int) {
	r.t.Helper()
	if r.code != code {
		r.t.Errorf("%q exits %d, and not %d:\n%s", r.line, r.code, code, r.stderr)
	}
}

var harmedPages = regexp.MustCompile(`It blocks .* from \d+ (important|pages? that)`)

func (r run) saysOfHarm(harm audit.Harm) {
	r.t.Helper()
	if harm.Found() {
		r.says(words.Harm(harm))
	} else if harmedPages.MatchString(r.stdout + r.stderr) {
		r.t.Errorf("%q finds harm:\n%s", r.line, r.stderr)
	}
}

func (o *oracle) chosen() string { return cmp.Or(o.agent, "Googlebot") }

func (o *oracle) explore(t *testing.T) (*audit.Judgement, []lint.Finding) {
	options := explorer.Options{Source: o.source, Baseline: o.baseline, Agent: o.agent, Expectations: o.expectations}
	options.Given.Agent = o.agent != ""
	if o.minClicks >= 0 {
		options.MinClicks = audit.AtLeast(o.minClicks)
	}
	for _, list := range o.lists {
		options.Lists = append(options.Lists, list.source())
	}
	return explorer.Explore(t, options)
}

func explorerAgrees(t *testing.T, o *oracle) {
	j, findings := o.explore(t)
	got := j.Summary
	harm := o.harm()
	got.Site = audit.Site{}
	if want := o.summary(o.chosen()); got != want {
		t.Errorf("the explorer counts\n%+v, and not\n%+v", got, want)
	}
	if got, want := words.Harm(j.Harm).String(), words.Harm(harm).String(); got != want {
		t.Errorf("the explorer says %q, and not %q", got, want)
	}
	isHarm := func(f lint.Finding) bool { return f.Code == audit.BlocksImportant && f.Severity == lint.Error }
	if slices.ContainsFunc(findings, isHarm) != harm.Found() {
		t.Errorf("the harm is %+v, and Problems has %+v", harm, findings)
	}
}

func summaryRows(s audit.Summary) []text.Row {
	return append(words.Important(s), words.Totals(s.Totals, s.Unit))
}

func reportAgrees(t *testing.T, o *oracle) {
	r := command(t, []string{"report", o.source, "--baseline", o.baseline}, o.flags(o.lists))
	summary := o.summary(o.chosen())
	harm := o.harm()
	r.says(summaryRows(summary)...)
	r.says(words.Impact(summary.Totals, summary.Unit))
	r.saysOfHarm(harm)
	advisesHarm := harm.Found() && strings.Contains(r.stdout, "Apply it")
	if strings.Contains(r.stdout, "does harm") != harm.Found() || advisesHarm {
		t.Errorf("the harm is %+v, and the report is:\n%s", harm, r.stdout)
	}
	if harm.Found() || summary.Important.Blocked.URLs > 0 {
		r.exits(1)
	}
}

func checkAgrees(t *testing.T, o *oracle) {
	named := o.situation
	named.agent = o.chosen() // without --agent, check counts every bot's requests
	summary := o.summary(o.chosen())
	for _, by := range [][]string{nil, {"--by", "rule"}, {"--by", "folder"}} {
		r := command(t, []string{"check", o.source}, by, named.flags(o.lists))
		r.says(summaryRows(summary)...)
		r.exits(min(1, summary.Blocked.URLs))
		if summary.Ungoverned > 0 {
			r.says(text.Say(words.Count(summary.Ungoverned, "URL")))
		}
	}
}

func diffAgrees(t *testing.T, o *oracle) {
	harm := o.harm()
	summary := o.summary(o.chosen())
	losesHome := slices.ContainsFunc(o.harmCrawlers(), func(agent string) bool { return o.loses(agent, "/") })
	for _, format := range []string{"text", "markdown"} {
		line := []string{"diff", o.baseline, o.source, "--fail-on", "harm", "--format", format}
		r := command(t, line, o.flags(o.lists))
		r.saysOfHarm(harm)
		switch {
		case harm.Found() || losesHome:
			r.exits(1)
		case o.cannotRank() || o.losesInsideExpectedFolder():
			r.exits(2)
		case summary.Unchecked == 0 || summary.Important.All.URLs > 0:
			r.exits(0)
		}
		if format == "markdown" {
			continue
		}
		r.says(words.RequestImpact(o.requests()))
		if o.agent != "" { // otherwise it counts for every crawler
			r.says(words.Impact(summary.Totals, summary.ClickUnit))
		}
	}
}

// suggestAgrees blocks the first list.
func suggestAgrees(t *testing.T, o *oracle) {
	r := command(t, []string{"suggest", o.source, "--block", o.lists[0].path}, o.flags(o.lists[1:]))
	agent := o.chosen()
	summary := o.summary(agent)
	r.says(words.Important(summary)...)
	for _, p := range o.pages {
		isProtected := p.important && p.onSite && !o.isIntended(p, agent) && allows(o.file, agent, p.path)
		if isProtected && !allows(r.stdout, agent, p.path) {
			t.Errorf("%q blocks the important page %s:\n%s", r.line, p.path, r.stdout)
		}
	}
	if summary.Important.Blocked.URLs > 0 {
		return // the command also mends those that --keep names
	}
	j, _ := o.explore(t)
	targets := j.Select(t.Context(), audit.Filter{Conditions: []audit.Condition{{List: o.lists[0].path}}})
	if suggestion, err := j.Suggest(t.Context(), targets, whatif.Block); err != nil || suggestion.Text != r.stdout {
		t.Errorf("the explorer suggests (%v)\n%s\nand %q\n%s", err, suggestion.Text, r.line, r.stdout)
	}
}
