package lint

import (
	"slices"
	"strings"
	"testing"

	"github.com/crawlwhy/crawlwhy/engine"
)

// longhand spells out a file that is written on one line.
var longhand = strings.NewReplacer("; ", "\n", "UA:", "User-agent:", "D:", "Disallow:").Replace

// local reads a file whose site is not known.
func local(short string) Input { return Input{File: engine.Parse(longhand(short), engine.Crawler)} }

const notReported Severity = ""

func TestEachKindIsAsLoudAsItsHarm(t *testing.T) {
	const joomla = "UA: *; D: /components/; D: /modules/; D: /plugins/"
	const withExceptions = "UA: *; D: /administrator/; D: /components/; Allow: /components/*.js; " +
		"Allow: /components/*.css"
	for code, files := range map[Code]map[string]Severity{
		"name-hits-another": {
			"UA: SISTRIX; UA: SISTRIX Crawler; D: /":           Info,
			"UA: Googlebot; D: /a; UA: Googlebot Smart; D: /a": Info,
			"UA: Googlebot; D: /a; UA: Googlebot Smart; D: /":  Error,
			"UA: Baiduspider bot; D: /":                        Info,
			"UA: Googlebot Image; D: /":                        Error,
		},
		"long-delay": {
			"UA: bingbot; Crawl-delay: 20; UA: Yandex; Crawl-delay: 300": notReported,
			"UA: Yandex; Crawl-delay: 300; UA: bingbot; Crawl-delay: 20": notReported,
			"UA: *; Crawl-delay: 5; UA: AhrefsBot; Crawl-delay: 300":     notReported,
			"UA: Yandex; Crawl-delay: 20; UA: bingbot; Crawl-delay: 300": Warning,
			"UA: bingbot; UA: Yandex; Crawl-delay: 300":                  Warning,
		},
		"noindex": {
			"UA: *; D: /old; Noindex: /old":               Info,
			"UA: *; Noindex: /old/*.pdf$; D: /old/":       Info,
			"UA: *; D: /old$; Noindex: /old":              Warning,
			"UA: a; D: /old; UA: *; D: /b; Noindex: /old": Warning,
		},
		"assets-blocked": {
			"UA: *; D: /static/":    Info,
			"UA: *; D: /Scripts/":   Info,
			"UA: *; D: /static/js/": Info,
			"UA: *; D: /_nuxt/":     Warning,
			joomla:                  Warning,
			"UA: *; D: /administrator/; D: /components/": Warning,
			// These are shorter than the rules that they were meant to beat.
			joomla + "; Allow: /*.js; Allow: /*.css": Warning,

			withExceptions: notReported,
			"UA: *; D: /modules/; D: /profiles/; D: /scripts/": notReported,
			"UA: *; D: /; Allow: /$; Allow: /*/*":              notReported,
			"UA: *; D: /components/":                           notReported,
		},
		"dollar-inside": {
			"UA: *; D: /sim-$30-plan": Info,
			"UA: *; D: /cart$/":       Warning,
		},
		"sitemap-unreachable": {
			"UA: *; D:; Sitemap: http://sitemap.xml":       Warning,
			"UA: *; D:; Sitemap: http://a.com/sitemap.xml": notReported,
		},
		"previews-blocked": {
			"UA: GPTBot; UA: facebookexternalhit; D: /":         Warning,
			"UA: Twitterbot; D: /*":                             Warning,
			"UA: *; D: /; UA: Googlebot; UA: bingbot; Allow: /": Info,
			"UA: *; D: /": notReported,
			"UA: Twitterbot; Crawl-delay: 5; UA: a; D: /": notReported,
			"UA: meta-externalagent; D: /":                notReported,
		},
		"host-in-path": {
			"UA: *; D: /www.example.com/old/":                                     Warning,
			"UA: *; D: //www.example.co.uk/old":                                   Warning,
			"UA: *; D: /shop.example.de/old/; Sitemap: https://shop.example.de/s": Warning,
			"UA: *; D: /www.other.com/old/; Sitemap: https://example.com/s":       Info,
			"UA: *; D: /www.example.com/":                                         Info,
			"UA: *; D: /www.example.com/old/; D: /old/":                           notReported,
			"UA: *; D: /index.php/old/":                                           notReported,
		},
		"joined-groups": {
			"UA: bingbot; Crawl-delay: 5; UA: a; D: /":              Error,
			"UA: bingbot; UA: MJ12bot; Crawl-delay: 5; UA: a; D: /": Error,
			"UA: MJ12bot; Crawl-delay: 5; UA: a; D: /":              Info,
		},
		"no-leading-slash": {
			"UA: *; D: cart/":                          Error,
			"UA: *; D: cart/; D: /cart/":               Info,
			"UA: a; UA: *; D: cart/; UA: a; D: /cart/": Error,
			"UA: *; Allow: .js; D: /js/":               Error,
			"UA: *; Allow: .js; D: /checkout/":         Info,
			"UA: *; Allow: shop/hats":                  Info,
			"UA: *; Allow: shop/hats; D: /shop/":       Error,
		},
		"group-opens-star": {
			"UA: *; D: /one; UA: Googlebot; D: /two":                             Warning,
			"UA: *; D: /one; UA: Googlebot; Allow: /":                            Warning,
			"UA: *; D: /one; UA: Googlebot; D:":                                  notReported,
			"UA: *; D: /one; D: /two; D: /six; UA: Googlebot; Allow: /; D: /six": notReported,
			"UA: *; D: /one; UA: Googlebot; D: /two; D: /four":                   notReported,
		},
		"stray-markup": {
			"<!-- cache: no head tag found -->; UA: *":                                              Info,
			"UA: *; <!DOCTYPE html>; <style>; p { color: red }; </style>; Hello there you; </html>": Info,
		},
		"unknown-field":         {"UA: *; Colour: blue": Info, "UA: *; Block: /a": Warning},
		"not-a-directive":       {"UA: *; // a remark here": Info, "UA: *; /cart/": Warning},
		"sitemap-relative":      {"Sitemap:": Info, "Sitemap:; https://example.com/s": Warning},
		"missing-colon":         {"UA: *; Allow /": Info, "UA: *; Disallow /abc": Warning},
		"short-prefix":          {"UA: *; D: /de": Info},
		"crawl-delay":           {"UA: *; Crawl-delay: 5": Info},
		"known-extension":       {"Clean-param: ref": Info},
		"duplicate-rule":        {"UA: *; D: /abc; D: /abc": Info},
		"name-read-differently": {"UA: MJ12bot; D: /": Info},
	} {
		for file, want := range files {
			var got []Severity
			for _, f := range Run(t.Context(), local(file)) {
				if f.Code == code {
					got = append(got, f.Severity)
				} else if want == Info && f.Severity != Info {
					t.Errorf("%s: %s is louder than its cause", file, f.Code)
				}
			}
			if want == notReported && got != nil || want != notReported && !slices.Equal(got, []Severity{want}) {
				t.Errorf("%s: %s is %q, want %q", file, code, got, want)
			}
		}
	}
}

func TestNotesAreNotFoldedIntoAWarning(t *testing.T) {
	findings := Run(t.Context(), local("UA: *; D: /old"+strings.Repeat("; Noindex: /old", 4)+"; Noindex: /new"))
	if got := listed(findings); got != "noindex@7 noindex@3" || len(findings[1].Repeats) != 3 {
		t.Errorf("got %s", got)
	}
}

func TestTheLineThatJoinsGroupsIsNamed(t *testing.T) {
	for file, want := range map[string]string{
		"UA: *; D: /; UA: *; Crawl-delay: 5; UA: Googlebot; Allow: /":   "The Crawl-delay on line 4",
		"UA: *; D: /; UA: *; Sitemap: https://a.com/s; UA: b; Allow: /": "The Sitemap on line 4",
		"UA: a; D: /abc; UA: a; Crawl-delay: 5; UA: b; Allow: /abc":     "The Crawl-delay on line 4",
		"UA: *; D: /; UA: *; Allow: /":                                  "Remove the one",
	} {
		got := Run(t.Context(), local(file))[0].Message
		if !strings.Contains(got, want) || strings.Contains(got, "CDN") {
			t.Errorf("%s: got %q", file, got)
		}
	}
}

func TestWhatIsPlainlyMeantOrHarmlessIsANote(t *testing.T) {
	const pages = "Allow: /login; Allow: /help/; Allow: /shop/"
	for _, c := range []struct {
		code          Code
		note, warning string
	}{
		{"previews-blocked", "UA: Pinterestbot; D: /", "UA: facebookexternalhit; D: /"},
		{"search-blocked", "UA: *; D: /; " + pages, "UA: *; D: /; Allow: /*.js; Allow: /*.css; Allow: /images/"},
		{"search-blocked", "UA: bingbot; D: /; " + pages, "UA: *; D: /; Allow: /a; UA: bingbot; D: /; " + pages},
		{"assets-blocked", "UA: *; D: /; Allow: /$; " + pages, "UA: *; D: /; Allow: /$"},
		{"router-placeholder", "UA: *; D: /:preview/*", "UA: *; D: /:lang/cart/*"},
		{"hash-in-path", "UA: *; D: /shop/a; D: /shop/a#", "UA: *; D: /shop/a#"},
		{"hash-in-path", "UA: *; D: /shop/admin#", "UA: *; D: /search#results"},
		{"html-entity", "UA: *; D: /*&amp;badge", "UA: *; D: /a?b=1&amp;c=2"},
		{"name-misspelt", "UA: Googlebot; UA: Google_InspectionTool; D: /a", "UA: Google_InspectionTool; D: /a"},
	} {
		for file, want := range map[string]Severity{c.note: Info, c.warning: Warning} {
			if got := severityOf(t, file, c.code); got != want {
				t.Errorf("%s: %s is %q, want %q", file, c.code, got, want)
			}
		}
	}
	for file, want := range map[string]Severity{
		"UA: *; D: /a; UA: Yandex; Crawl-delay: 5":               notReported,
		"UA: *; D: /a; D: /b; D: /c; UA: Yandex; Crawl-delay: 5": Warning,
		"UA: *; D: /a; UA: bingbot; Crawl-delay: 5":              Warning,
		"UA: *; D: /a; UA: ChatGPT-User; Allow: /":               notReported,
		"UA: *; D: /a; UA: Google-Extended; D: /b":               notReported,
		"UA: *; D: /a; UA: GPTBot{*}; D: /{*}":                   notReported,
	} {
		if got := severityOf(t, file, "group-opens-star"); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
	for code, file := range map[Code]string{
		"no-leading-slash": "UA: *; D: .svn", "several-on-one-line": "UA: MyBot Disallow: /",
	} {
		if got := severityOf(t, file, code); got != Info {
			t.Errorf("%s: %s is %q, want a note", file, code, got)
		}
	}
	if got := severityOf(t, "UA: *; D: */[object Object]", "template-text"); got != notReported {
		t.Errorf("a rule for links that a script broke is %q", got)
	}
}

func severityOf(t *testing.T, file string, code Code) Severity {
	for _, finding := range Run(t.Context(), local(file)) {
		if finding.Code == code {
			return finding.Severity
		}
	}
	return notReported
}
