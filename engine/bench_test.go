package engine_test

import (
	"testing"

	"github.com/temoto/robotstxt"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/testdata/testkit"
)

var googlebot = engine.Agent{Name: "Googlebot"}

// BenchmarkVerdict gives both libraries the same paths, and each its group chosen beforehand.
func BenchmarkVerdict(b *testing.B) {
	for _, input := range testkit.BenchInputs(b) {
		paths := make([]string, len(input.URLs))
		for i, url := range input.URLs {
			paths[i] = engine.Crawler.Path(url)
		}
		b.Run(input.Name+"/crawlwhy", func(b *testing.B) {
			matcher := engine.Parse(input.Robots, engine.Crawler).Matcher(googlebot)
			matcher.Match("/") // builds the index
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if i == len(paths) {
					i = 0
				}
				matcher.Match(paths[i])
			}
		})
		b.Run(input.Name+"/temoto", func(b *testing.B) {
			group := theirs(b, input.Robots).FindGroup(googlebot.Name)
			for i := 0; b.Loop(); i++ {
				if i == len(paths) {
					i = 0
				}
				group.Test(paths[i])
			}
		})
	}
}

func theirs(b *testing.B, text string) *robotstxt.RobotsData {
	robots, err := robotstxt.FromString(text)
	if err != nil {
		b.Fatal(err)
	}
	return robots
}

func BenchmarkParseAndCompile(b *testing.B) {
	for _, input := range testkit.BenchInputs(b) {
		b.Run(input.Name+"/crawlwhy", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				engine.Parse(input.Robots, engine.Crawler).Matcher(googlebot).Match("/") // the first verdict builds the index
			}
		})
		b.Run(input.Name+"/temoto", func(b *testing.B) {
			for b.Loop() {
				theirs(b, input.Robots).FindGroup(googlebot.Name)
			}
		})
	}
}
