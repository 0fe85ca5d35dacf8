package model

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/diff"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/engine/lint"
	"github.com/crawlwhy/crawlwhy/engine/urllist"
	"github.com/crawlwhy/crawlwhy/testdata/testkit"
)

// BenchmarkScaling runs each job at one size and at ten times that.
func BenchmarkScaling(b *testing.B) {
	agent := engine.Agent{Name: "Googlebot"}
	for _, rules := range []int{1600, 16000} {
		for _, wildEvery := range []int{0, 2} {
			input := testkit.Generated("", rules, wildEvery)
			parse := func(text string) *engine.File { return engine.Parse(text, engine.Crawler) }
			edited := strings.Replace(input.Robots, "Disallow", "Allow", 1)
			run := func(job string, work func()) {
				b.Run(fmt.Sprintf("%s/wildcards=%v/%d", job, wildEvery > 0, rules), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						work()
					}
				})
			}
			run("compile", func() { parse(input.Robots).Matcher(agent).Match("/") })
			run("lint", func() { lint.Run(b.Context(), lint.Input{File: parse(input.Robots)}) })
			run("diff", func() { diff.Files(b.Context(), parse(input.Robots), parse(edited)) })
			if matcher := parse(testkit.Generated("", 1600, 0).Robots).Matcher(agent); wildEvery == 0 {
				run("urls", func() {
					list, _ := LoadList(b.Context(), "", repeating(input.URLs, 60*rules), urllist.Options{})
					_, _ = Judge(b.Context(), list, fetch.Origin{}, matcher, matcher, nil)
				})
			}
		}
	}
}
