package crawlers

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/testdata/testkit"
)

func TestEveryEntryIsComplete(t *testing.T) {
	if len(byToken()) != len(All()) {
		t.Error("a token is listed twice")
	}
	for _, c := range All() {
		if c.Operator == "" || c.Note == "" || !strings.HasPrefix(c.Source, "https://") || !slices.Contains(Purposes(), c.Purpose) {
			t.Errorf("%s is incomplete: %+v", c.Token, c)
		}
		for _, answer := range []Answer{c.IgnoresStar, c.Obeys, c.CrawlDelay} {
			if !slices.Contains([]Answer{Yes, No, MayNot, Unknown}, answer) {
				t.Errorf("%s has the answer %q", c.Token, answer)
			}
		}
		if got := Identify(c.Header); c.Header != "" && got != c.Token {
			t.Errorf("the header of %s is identified as %s", c.Token, got)
		}
	}
}

func TestUnknownStaysUnknown(t *testing.T) {
	gpt, _ := Find("gptbot")
	google, _ := Find("Googlebot")
	if gpt.Fallbacks != nil || gpt.IgnoresStar != Unknown || google.Fallbacks == nil || google.IgnoresStar != No {
		t.Errorf("GPTBot: %+v\nGooglebot: %+v", gpt, google)
	}
}

func TestIdentify(t *testing.T) {
	for name, want := range map[string]string{
		"googlebot":                      "Googlebot",
		"Googlebot/2.1":                  "Googlebot",
		"User-Agent: GPTBot":             "GPTBot",
		"  ":                             engine.Unnamed,
		"My Own Bot":                     "My Own Bot",
		"Screaming Frog SEO Spider/21.0": "Screaming Frog SEO Spider",
		"TelegramBot (like TwitterBot)":  "TelegramBot",
		"Mozilla/5.0 (compatible; MJ12bot/v1.4.8; http://mj12bot.com/)":          "MJ12bot",
		"Mozilla/5.0 (compatible; NewBot/2; +https://example.com/googlebot/faq)": "NewBot",
		"Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/130.0":           engine.Unnamed,
	} {
		if got := Identify(name); got != want {
			t.Errorf("Identify(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestParserModeTakesTheNameAsGiven(t *testing.T) {
	if got := Agent("googlebot-image/1.0", engine.Parser); got.Name != "googlebot-image/1.0" || got.Fallbacks != nil {
		t.Errorf("got %+v", got)
	}
}

func TestTheManualListsEveryCrawler(t *testing.T) {
	table := "\n| Crawler | Operator | Purpose | Falls back to | Ignores `*` | Obeys | Crawl-delay | Second-hand |\n|---|---|---|---|---|---|---|---|\n"
	for _, c := range All() {
		table += fmt.Sprintf("| [%s](%s) | %s | %s | %s | %s | %s | %s | %s |\n", c.Token, c.Source, c.Operator, c.Purpose,
			strings.Join(c.Fallbacks, ", "), c.IgnoresStar, c.Obeys, c.CrawlDelay, map[bool]string{true: "yes"}[c.SecondHand])
	}
	testkit.GeneratedDoc(t, "docs/crawlers.md", table)
}
