package suggest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/crawlwhy/crawlwhy/engine"
)

const star = "User-agent: *\n"

func rulesOf(text string) *engine.Matcher {
	return engine.Parse(text, engine.Crawler).Matcher(engine.Agent{Name: "bot"})
}

func edited(r Request, result Result) *engine.Matcher {
	return engine.Parse(result.Text, r.Rules.File().Mode()).Matcher(r.Rules.Agent())
}

func find(t testing.TB, r Request) Result {
	t.Helper()
	result, err := Find(context.Background(), r)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func directives(result Result) string {
	var lines []string
	for _, rule := range result.Rules {
		lines = append(lines, rule.Directive)
	}
	return strings.Join(lines, ", ")
}

// list splits at spaces, and repeats a URL that has an @ with twenty different words.
func list(text string) (urls []string) {
	for _, u := range strings.Fields(text) {
		if !strings.Contains(u, "@") {
			urls = append(urls, u)
			continue
		}
		for i := range 20 {
			urls = append(urls, strings.ReplaceAll(u, "@", fmt.Sprintf("%cat", 'a'+i)))
		}
	}
	return urls
}

func TestRulesAreThoseAPersonWouldWrite(t *testing.T) {
	for _, c := range []struct{ name, file, block, keep, others, want string }{
		{name: "two URLs", block: "/a/1 /a/2?x=1", want: "Disallow: /a/1$, Disallow: /a/2?x=1$"},
		{
			name: "nothing shared", block: "/ /a /b /c",
			want: "Disallow: /$, Disallow: /a$, Disallow: /b$, Disallow: /c$",
		},
		{name: "the whole site", block: "/ /@ /@/x@", want: "Disallow: /"},
		{name: "a folder", block: "/cart/add /cart/view /cart/empty", want: "Disallow: /cart/"},
		{name: "the narrower folder", block: "/shop/old/@", want: "Disallow: /shop/old/"},
		{name: "a folder with its page", block: "/cart/ /cart/add?id=@", want: "Disallow: /cart/"},
		{
			name: "two names that start alike", block: "/catalog/@ /catalogsearch/@", keep: "/@.html /shop/@/@",
			want: "Disallow: /catalogsearch/, Disallow: /catalog/",
		},
		{
			name: "a parameter that images have too", block: "/search?q=@ /vendors?q=@", keep: "/@",
			want: "Disallow: /search?q=, Disallow: /search?*&q=, Disallow: /vendors?q=, Disallow: /vendors?*&q=",
		},
		{
			name: "not a folder that images are in too", keep: "/@.html",
			block: "/review/product/@ /wishlist/@/product/@ /cart/@/product/@",
			want:  "Disallow: /review/product/, Disallow: /cart/*/product/, Disallow: /wishlist/*/product/",
		},
		{
			name: "not the padding of a token", keep: "/@.html", block: "/login/@%2C/ /compare/@%2C/",
			want: "Disallow: /compare/, Disallow: /login/",
		},
		{name: "a segment", block: "/a/@/print/ /b/@/print/ /a/@/print/2", want: "Disallow: /*/print/"},
		{name: "a last segment", block: "/a/@/print/ /b/@/print/", want: "Disallow: /*/print/$"},
		{name: "an ending, not its folder", block: "/blog/@/feed", want: "Disallow: /blog/*/feed$"},
		{name: "a parameter, not its folder", block: "/c/@?sort=up", want: "Disallow: /*?sort=, Disallow: /*&sort="},
		{
			name: "a parameter on a few pages", block: "/c/a?s=1 /c/b?s=2 /c/c?s=3",
			want: "Disallow: /c/*?s=, Disallow: /c/*&s=",
		},
		{
			name: "a parameter in a folder", block: "/c/@?s=@", keep: "/blog/@?s=@",
			want: "Disallow: /c/*?s=, Disallow: /c/*&s=",
		},
		{name: "a parameter on a page", block: "/c?s=@", keep: "/c?p=@", want: "Disallow: /c?s=, Disallow: /c?*&s="},
		{name: "a value", block: "/@?v=print", others: "/@?v=full", want: "Disallow: /*?v=print, Disallow: /*&v=print"},
		{
			name: "a number", block: "/@?p=1", keep: "/@?p=12",
			want: "Disallow: /*?p=1$, Disallow: /*&p=1$, Disallow: /*?p=1&, Disallow: /*&p=1&",
		},
		{
			name: "not what comes along", block: "/@?page=2&s=1 /@?page=3&s=1 /@?c=1&page=2 /x@?s=1 /y@?c=1",
			want: "Disallow: /*?s=, Disallow: /*&s=, Disallow: /*?c=, Disallow: /*&c=",
		},
		{
			name: "related parameters", block: "/@?utm_a=1 /@?utm_b=1 /@?utm_c=1",
			want: "Disallow: /*?utm_, Disallow: /*&utm_",
		},
		{name: "a path parameter", block: "/@;sid=@", want: "Disallow: /*;sid="},
		{name: "any query", block: "/x@?@=1", want: "Disallow: /*?"},
		{name: "an extension", block: "/a/@.pdf /b/@.pdf", want: "Disallow: /*.pdf$"},
		{name: "a page", block: "/search?q=@ /search?page=2&q=@", want: "Disallow: /search?"},
		{
			name: "a page in locales", block: "/search?q=@ /de/search?q=@ /fr/search?q=@",
			want: "Disallow: /search?, Disallow: /*/search?",
		},
		{name: "a name prefix", block: "/blog/draft-@", keep: "/blog/@", want: "Disallow: /blog/draft-"},
		{
			name: "two causes in a folder", block: "/b/draft-@ /b/@/feed",
			want: "Disallow: /b/*/feed$, Disallow: /b/draft-",
		},
		{name: "pages and what is below them", block: "/tag/@ /tag/@/page/2 /tag/@?page=2", want: "Disallow: /tag/"},
		{
			name: "an exception", block: "/account/@", keep: "/account/login",
			want: "Disallow: /account/, Allow: /account/login$",
		},
		{
			name: "not many exceptions", block: "/a/x/@ /a/y/@ /a/z/@", keep: "/a/@",
			want: "Disallow: /a/x/, Disallow: /a/y/, Disallow: /a/z/",
		},
		{
			name: "an exception for a folder", block: "/api/@", keep: "/api/public/a /api/public/b /api/public/c/d",
			want: "Disallow: /api/, Allow: /api/public/",
		},
		{
			name: "no exception that beats an old rule", file: "Disallow: /*.zip\n", block: "/api/@",
			keep: "/api/public/a /api/public/b", want: "Disallow: /api/, Allow: /api/public/a$, Allow: /api/public/b$",
		},
		{
			name: "an exception for a file type", block: "/core/@", keep: "/core/@.css /core/x/@.css?v=1",
			want: "Disallow: /core/, Allow: /core/*.css",
		},
		{name: "an extension with a query", block: "/@.xmli /x/@.xmli?v=1", want: "Disallow: /*.xmli"},
		{
			name: "a separator", block: "/collections/@/red+large /collections/shirts/under-9+@",
			keep: "/collections/@ /collections/@/red", want: "Disallow: /collections/*+",
		},
		{
			name: "a separator in locales", keep: "/c/@ /fr/c/@",
			block: "/c/x/@+@ /fr/c/@/a+@ /de/c/@/@+b /search?q=@+x",
			want:  "Disallow: /c/*+, Disallow: /*/c/*+, Disallow: /search?",
		},
		{
			name: "not a name that folders share", block: "/a/product/@ /b/product/@ /c/product/@ /d/product/@",
			want: "Disallow: /a/product/, Disallow: /b/product/, Disallow: /c/product/, Disallow: /d/product/",
		},
		{name: "the first of two parameters", block: "/@?s=@&post_type=a", want: "Disallow: /*?s=, Disallow: /*&s="},
		{name: "a comma", block: "/c/@,red /c/@,blue", want: "Disallow: /c/*,"},
		{
			name: "half of a parameter", file: "Disallow: /*?s=\n", block: "/@?a=1&s=1 /@?b=1&s=2 /@?c=1&s=3",
			keep: "/@?a=1 /@?b=1 /@?c=1", want: "Disallow: /*&s=",
		},
		{
			name: "filters, not the pages that have them", block: "/a?c=@ /b?c=@ /d?c=@ /a?s=@ /b?s=@ /d?s=@",
			want: "Disallow: /*?c=, Disallow: /*&c=, Disallow: /*?s=, Disallow: /*&s=",
		},
		{name: "a locale with its home page", block: "/de/ /de/@", want: "Disallow: /de/"},
		{name: "blocked already", file: "Disallow: /a\n", block: "/a/@"},
		{name: "kept but blocked", file: "Disallow: /a\n", block: "/a/@", keep: "/a/b", want: "Allow: /a/b$"},
		{
			name: "against a longer Allow", file: "Allow: /products/\n", block: "/products/@?s=1",
			want: "Disallow: /products/*?s=, Disallow: /products/*&s=",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := find(t, Request{
				Rules:   rulesOf(star + c.file),
				Targets: list(c.block),
				Keep:    list(c.keep),
				Others:  list(c.others),
			})
			if got := directives(result); got != c.want || len(result.Unmet)+len(result.Spilled) > 0 {
				t.Errorf("got %s\nwant %s\nunmet %q, spilled %q", got, c.want, result.Unmet, result.Spilled)
			}
		})
	}
}

func TestOpeningReachesLittleElse(t *testing.T) {
	for _, c := range []struct{ open, others, want string }{
		{open: "/a/1 /a/2 /a/3", want: "Allow: /a/1$, Allow: /a/2$, Allow: /a/3$"},
		{open: "/a/help/@", others: "/a/x", want: "Allow: /a/help/"},
		{open: "/a/@.css", others: "/a/x", want: "Allow: /a/*.css$"},
	} {
		result := find(t, Request{
			Rules:   rulesOf(star + "Disallow: /a\n"),
			Allow:   true,
			Targets: list(c.open),
			Others:  list(c.others),
		})
		if got := directives(result); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	result := find(t, Request{
		Rules:   rulesOf(star + "Disallow: /a\n"),
		Allow:   true,
		Targets: list("/a/@"),
		Others:  list("/a/x"),
	})
	if len(result.Rules) != 20 || result.Spilled != nil {
		t.Errorf("one known URL forbids the folder: %+v", result)
	}
}

func TestResultAccountsForEveryURL(t *testing.T) {
	file := star + "Allow: /fixed$\nDisallow: /shut$\nDisallow: /x/\n"
	got := find(t, Request{
		Rules:   rulesOf(file),
		Targets: list("/static/@ https://example.com/static/aat /fixed /a*b /both /lib.js"),
		Keep:    list("/both /x/index.html"),
	})
	want := Result{
		Text:  file + "Disallow: /static/\nDisallow: /lib.js$\n",
		Rules: []Rule{{"Disallow: /static/", 20}, {"Disallow: /lib.js$", 1}},
		For:   []string{"*"}, Changed: 21,
		Both: list("/both"), Unmet: list("/a*b /fixed /x/index.html"),
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestRulesGoInTheCrawlersGroup(t *testing.T) {
	const managed = "# BEGIN Cloudflare Managed content\nUser-agent: *\nAllow: /\n# END Cloudflare Managed Content\n"
	for _, c := range []struct {
		before, after string
		ignoresStar   bool
	}{
		{before: "", after: star + "Disallow: /a$\n"},
		{before: "", after: "User-agent: bot\nDisallow: /a$\n", ignoresStar: true},
		{before: star + "Allow: /\n", after: star + "Allow: /\n\nUser-agent: bot\nDisallow: /a$\n", ignoresStar: true},
		{before: "User-agent: x\n", after: star + "Disallow: /a$\n\nUser-agent: x\n"},
		{
			before: "User-agent: bot\r\nAllow: /\r\n\r\nUser-agent: *",
			after:  "User-agent: bot\r\nAllow: /\r\nDisallow: /a$\r\n\r\nUser-agent: *",
		},
		{before: managed, after: managed + "\n" + star + "Disallow: /a$\n"},
		{before: managed + star + "Allow: /b\n", after: managed + star + "Allow: /b\nDisallow: /a$\n"},
	} {
		rules := engine.Parse(c.before, engine.Crawler).Matcher(engine.Agent{Name: "bot", IgnoresStar: c.ignoresStar})
		if got := find(t, Request{Rules: rules, Targets: list("/a")}).Text; got != c.after {
			t.Errorf("got %q, want %q", got, c.after)
		}
	}
}

func TestRulesStopAtTheSizeLimit(t *testing.T) {
	file := star + "#" + strings.Repeat("-", engine.SizeLimit-200) + "\nDisallow: /last\n"
	r := Request{Rules: rulesOf(file), Targets: list("/@")}
	result := find(t, r)
	partlyMet := result.Changed > 0 && len(result.Unmet) > 0 && result.Changed+len(result.Unmet) == 20
	if edited(r, result).File().Cut() != 0 || !partlyMet {
		t.Errorf("%d bytes, %d changed, unmet %q", len(result.Text), result.Changed, result.Unmet)
	}
}

func TestErrors(t *testing.T) {
	for want, rules := range map[string]*engine.Matcher{
		"HTTP status 503": engine.Parse(star, engine.Crawler).WithStatus(503).Matcher(engine.Agent{Name: "bot"}),
		"UTF-16":          rulesOf("\xff\xfeU\x00s\x00e\x00r\x00"),
		"500 KiB":         rulesOf(star + strings.Repeat("Disallow: /x\n", 40_000)),
	} {
		_, err := Find(context.Background(), Request{Rules: rules, Targets: list("/a")})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// A countdown is a context that is cancelled once it has been asked so often.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingAtAnyPointGivesNoResult(t *testing.T) {
	r := Request{Rules: rulesOf(star), Targets: list("/c/@?s=@ /cart/@ /x"), Keep: list("/c/@ /cart/help")}
	for asks := 0; ; asks++ {
		ctx := &countdown{context.Background(), asks}
		result, err := Find(ctx, r)
		if ctx.left >= 0 {
			return
		}
		if !errors.Is(err, context.Canceled) || result.Text != "" {
			t.Fatalf("after %d asks: %v, %+v", asks, err, result)
		}
	}
}

func TestRulesSpareWhatMerelyResemblesTheTargets(t *testing.T) {
	for _, c := range []struct{ block, keep, unlisted string }{
		{block: "/de/@ /de/x@ /de/y@", keep: "/@ /fr/@", unlisted: "/de/ /de/new"},
		{block: "/en-gb/@ /en-gb/x@", unlisted: "/en-gb/ /en-gb/new"},
		{block: "/p/@-under-1 /p/@-over /p/x@ /p/y@", keep: "/p/@", unlisted: "/p/new-under-2 /p/new"},
		{block: "/red-@ /blue-@ /old-@", unlisted: "/red-new"},
		{block: "/cart /cart?id=@ /cart/@", unlisted: "/cartoons"},
	} {
		r := Request{Rules: rulesOf(star), Targets: list(c.block), Keep: list(c.keep)}
		result := find(t, r)
		for _, u := range list(c.unlisted) {
			if !edited(r, result).Check(u).Allowed {
				t.Errorf("%s is blocked by %s", u, directives(result))
			}
		}
	}
}

func TestALoneTargetTakesInItsVariantsOnlyWhereTheListsShowThatIsSafe(t *testing.T) {
	var site []string
	for n := range 1000 {
		site = append(site, fmt.Sprintf("/product/p%d/", n))
	}
	targets := []string{"/checkout/", "/?wc-ajax=refresh", "/shop?id=1", "/de/"}
	const rest = "Disallow: /de/$, Disallow: /shop?id=1$"
	for want, keep := range map[string][]string{
		"Disallow: /?wc-ajax=, Disallow: /checkout/, ":          site,
		"Disallow: /?wc-ajax=refresh$, Disallow: /checkout/$, ": site[:10],
		"Disallow: /?wc-ajax=, Disallow: /checkout/$, ":         append(site, "/checkout/help"),
	} {
		if got := directives(find(t, Request{Rules: rulesOf(star), Targets: targets, Keep: keep})); got != want+rest {
			t.Errorf("with %d pages to keep, got %s", len(keep), got)
		}
	}
}
