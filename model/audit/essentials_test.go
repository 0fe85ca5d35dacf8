package audit

import (
	"strings"
	"testing"

	"github.com/crawlwhy/crawlwhy/engine"
)

func TestEssentialURLsAreRecognised(t *testing.T) {
	for want, urls := range map[Essential]string{
		Rendering: "/a.js /a.CSS?v=2 /f/a.woff2 /css/site /_next/static/abc",
		Image:     "/a.JPG /a.webp?v=1 /media/7?width=300 /_next/image?url=%2Fa.png&q=75 /images/77",
		Pagination: "/s?page=2 /s?sort=up&Page=12 /s?p=3 /blog/page/2/ /blog/page/2 /blog/page-3.html /page2 " +
			"/s?start=20",
		notEssential: "/ /a.json /a.jsp /s?p=shoes /s?page=about /p/123 /homepage/2 /s?width=wide /node.js/ /2024/ " +
			"/images/ /images/terms.html /s?q=a.js",
	} {
		for url := range strings.FieldsSeq(urls) {
			if got := readURL(url).kind; got != want {
				t.Errorf("%s is of kind %d, and not %d", url, got, want)
			}
		}
	}
}

func TestWhatARuleLoses(t *testing.T) {
	before := engine.Parse("User-agent: *\nDisallow: /old/\n", engine.Crawler)
	known := []string{"/s/?page=2&sort=up", "/tag/a/page/2/", "/files/a.png", "/old/a.js"}
	for rule, want := range map[string]string{
		"/files/":     "/files/a.png",
		"/*?page=":    "/s/?page=2&sort=up",
		"/*?p=":       "/page?p=2",
		"/*?width=":   "/page?width=400",
		"/blog/page":  "/blog/page/2/",
		"/static/":    "/static/app.js",
		"/images/":    "/images/photo.jpg",
		"/a.css$":     "/a.css",
		"/*?ver=":     "/app.js?ver=1",
		"/*?":         "/app.js?v=1 /page?page=2",
		"/*?variant=": "/page?variant=",
		"/?p=":        "",
		"/cart.js":    "",
		"/*sort=":     "",
		"/tag/":       "",
		"/cart/":      "",
		"/old/a":      "",
		"/":           "",
	} {
		after := engine.Parse(before.Text()+"Disallow: "+rule, engine.Crawler)
		var got []string
		for _, loss := range lossesOf(t.Context(), before.Matcher(engine.Agent{Name: "Googlebot"}), after, known, nil) {
			got = append(got, loss.Example)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s loses %q, want %q", rule, got, want)
		}
	}
}

func TestOnlyAPageThatMattersLosesItsLaterPages(t *testing.T) {
	before := engine.Parse("User-agent: *\n", engine.Crawler)
	for rule, want := range map[string]int{"/wp-login.php?": 0, "/shoes?": 1, "/shop/*?": 1} {
		after := engine.Parse(before.Text()+"Disallow: "+rule, engine.Crawler)
		rules := before.Matcher(engine.Agent{Name: "Googlebot"})
		losses := lossesOf(t.Context(), rules, after, nil, []string{"https://example.com/shoes"})
		if len(losses) != want {
			t.Errorf("%s loses %+v", rule, losses)
		}
	}
}
