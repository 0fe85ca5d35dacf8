package audit

import (
	"path"
	"strings"

	"github.com/crawlwhy/crawlwhy/model/internal/essential"
)

// An Essential is a kind of URL that gets no clicks of its own, but that search engines need.
type Essential uint8

// These are the kinds of essential URL.
const (
	notEssential Essential = iota
	// Rendering is a script, a style or a font.
	Rendering
	// Image is an image.
	Image
	// Pagination is a numbered page of a list, such as /hats?page=2.
	Pagination
	// FeedLink is a product's variant, or a URL with campaign tags. A product feed may link to it.
	FeedLink
)

// kinds maps each of some words to a kind.
func kinds(rendering, image, pagination string) map[string]Essential {
	all := map[string]Essential{}
	for kind, words := range map[Essential]string{Rendering: rendering, Image: image, Pagination: pagination} {
		for word := range strings.FieldsSeq(words) {
			all[word] = kind
		}
	}
	return all
}

var (
	extensionKinds = kinds(
		essential.RenderingExtensions,
		essential.ImageExtensions,
		"",
	)
	// These folders tell what a file without an extension is.
	folderKinds = kinds("js css fonts _next _nuxt _astro", "img imgs images thumbs thumbnails", "")
	// These parameters count when their value is a number.
	parameterKinds = kinds(
		"",
		"width height w h wid hei imwidth maxwidth maxheight resize dpr",
		essential.PageParameters,
	)
	// These go before the number of a page, as in /page/2/ and /page-2.html.
	pageWords = kinds("", "", "page paged seite pagina")
)

// A reading is what a URL's spelling says about it.
type reading struct {
	kind Essential
	// isFile is set if the extension says so. A folder or a parameter may mean something else.
	isFile bool
	// firstPage is, for pagination, the URL without its page number.
	firstPage string
}

// readURL takes a path with its query.
func readURL(url string) reading {
	page, query, _ := strings.Cut(url, "?")
	lower := strings.ToLower(page)
	extension := path.Ext(lower)
	if kind := extensionKinds[extension]; kind != notEssential && !isShopData(lower) {
		return reading{kind: kind, isFile: true}
	}
	var paging reading
	for parameter := range strings.SplitSeq(query, "&") {
		switch parameterKind(parameter) {
		case Image:
			return reading{kind: Image}
		case Pagination:
			if page != "/" || !strings.HasPrefix(parameter, "p=") { // which is WordPress's short link to a post
				paging = reading{kind: Pagination, firstPage: withoutParameter(page, query, parameter)}
			}
		}
	}
	if paging.kind != notEssential {
		return paging
	}
	if first, isNumbered := withoutPageNumber(page); isNumbered {
		return reading{kind: Pagination, firstPage: first + url[len(page):]}
	}
	if extension == "" && !strings.HasSuffix(lower, "/") {
		for folder := range strings.SplitSeq(path.Dir(lower), "/") {
			if kind := folderKinds[folder]; kind != notEssential {
				return reading{kind: kind}
			}
		}
	}
	return reading{}
}

// isShopData knows the addresses at which Shopify gives JSON, although they end as scripts do.
func isShopData(page string) bool {
	return page == "/cart.js" || path.Dir(page) == "/products" && path.Ext(page) == ".js"
}

// mayBeInFeed is apart from readURL, because such URLs are often worth blocking all the same.
func mayBeInFeed(url string) bool {
	_, query, _ := strings.Cut(url, "?")
	for parameter := range strings.SplitSeq(query, "&") {
		name, _, _ := strings.Cut(parameter, "=")
		if name == "variant" || name == "utm_source" || strings.HasPrefix(name, "attribute_") {
			return true
		}
	}
	return false
}

func parameterKind(parameter string) Essential {
	name, value, _ := strings.Cut(strings.ToLower(parameter), "=")
	if extensionKinds[path.Ext(value)] == Image && (name == "url" || name == "src") {
		return Image // as a service that resizes images is asked
	}
	if isNumber(value) {
		return parameterKinds[name]
	}
	return notEssential
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func withoutParameter(page, query, parameter string) string {
	rest := strings.Trim(strings.Replace("&"+query+"&", "&"+parameter+"&", "&", 1), "&")
	if rest == "" {
		return page
	}
	return page + "?" + rest
}

// withoutPageNumber takes /page/2/, /page-2 or /page2.html off the end of a path.
func withoutPageNumber(page string) (first string, isNumbered bool) {
	stem := strings.TrimSuffix(page, "/")
	stem = strings.TrimSuffix(stem, path.Ext(stem))
	unnumbered := strings.TrimRight(stem, "0123456789")
	if len(unnumbered) == len(stem) {
		return "", false
	}
	first, word := path.Split(strings.TrimRight(unnumbered, "/-_"))
	return first, pageWords[strings.ToLower(word)] == Pagination
}
