package engine_test

import (
	"fmt"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
)

const robots = `User-agent: Googlebot
Disallow: /shop/
Allow: /shop/*.jpg$
`

func Example() {
	file := engine.Parse(robots, engine.Crawler)
	matcher := file.Matcher(crawlers.Agent("Googlebot-Image", file.Mode()))
	fmt.Println(matcher.Check("https://example.com/shop/hat"))
	fmt.Println(matcher.Check("/shop/hat.jpg"))
	// Output:
	// {false 2 disallow-rule}
	// {true 3 allow-rule}
}

func ExampleMatcher_Explain() {
	agent := engine.Agent{Name: "Applebot", Fallbacks: []string{"Googlebot"}}
	e := engine.Parse(robots, engine.Crawler).Matcher(agent).Explain("/shop/hat.jpg?v=2")
	fmt.Println(e.Selection.Choice, e.Selection.Token, e.Allowed, e.Line)
	fmt.Println(e.NearMisses)
	// Output:
	// fallback Googlebot false 2
	// [{3 query-after-dollar ?v=2}]
}

func ExampleFile_WithStatus() {
	file := engine.Parse(robots, engine.Crawler)
	for _, status := range []int{403, 503} {
		fmt.Println(status, file.WithStatus(status).Matcher(engine.Agent{Name: "Googlebot"}).Check("/shop/").Allowed)
	}
	// Output:
	// 403 true
	// 503 false
}
