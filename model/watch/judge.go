package watch

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/lint"
	"github.com/crawlwhy/crawlwhy/model"
)

const maxProblems = 3

// judge says what a site's file does now.
func (c Checker) judge(ctx context.Context, row *Row, source model.Source, file *engine.File, e *Expectations) {
	findings := lint.Run(ctx, source.LintInput(file))
	row.Status = source.Status()
	row.State = c.stateOf(file, findings)
	row.Obstacle = source.Obstacle()
	var intended []int
	switch {
	case e.kind == "":
		row.HomeBlockedFor = c.closedTo(file)
		row.OldGaps = blocksBehindHomePage(ctx, file)
	case len(e.wanted) > 0 && row.WasRead():
		intended = e.judge(ctx, row, file)
	}
	for _, finding := range findings {
		if finding.Severity != lint.Error || isIntended(finding, intended) {
			continue
		}
		row.Errors++
		if len(row.Problems) < maxProblems {
			problem := Problem{Code: finding.Code, Line: finding.Line, Message: strings.Clone(finding.Message)}
			row.Problems = append(row.Problems, problem)
		}
	}
}

// WasRead is true if the site gave its file, or said that it has none.
func (r Row) WasRead() bool {
	return r.Obstacle == model.NoObstacle && (r.Status/100 == 2 || r.State == NoFile)
}

// closedTo leaves a check for one crawler to that crawler.
func (c Checker) closedTo(file *engine.File) (names []string) {
	if c.Scope == OneCrawler || file.Access() != engine.Served {
		return nil
	}
	for _, name := range mainEngines {
		if !file.Matcher(crawlers.Agent(name, c.Mode)).Scan("/").Allowed {
			names = append(names, name)
		}
	}
	return names
}

func (c Checker) stateOf(file *engine.File, findings []lint.Finding) State {
	isOther := func(f lint.Finding) bool {
		return slices.Contains([]lint.Code{"html", "binary", "utf-16", "not-robots"}, f.Code)
	}
	switch status := file.Status(); {
	case status == http.StatusNotFound || status == http.StatusGone:
		return NoFile
	case status >= 500 || status == http.StatusTooManyRequests:
		return Failing
	case status >= 400:
		return Refused
	case !file.Matcher(c.Agent).Scan("/").Allowed:
		return HomeBlocked
	case status/100 != 2 || slices.ContainsFunc(findings, isOther):
		return NotRobots
	}
	return HomeAllowed
}
