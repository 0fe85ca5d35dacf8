package fetch

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
)

// Resolve makes a reference absolute, as a browser would. Its path is not left
// to net/url, which rejects /100% and rewrites /a%2fb|c.
func Resolve(base, reference string) string {
	site, basePath := engine.SplitURL(base)
	folder, _, _ := strings.Cut(basePath, "?")
	scheme, _, _ := strings.Cut(site, "//")
	switch colon := strings.IndexAny(reference, ":/?#"); {
	case colon > 0 && reference[colon] == ':':
		return strings.ToLower(reference[:colon]) + reference[colon:]
	case strings.HasPrefix(reference, "//"):
		return scheme + reference
	case reference == "" || reference[0] == '#':
		return site + basePath
	case reference[0] == '?':
		return site + folder + reference
	case reference[0] != '/':
		reference = folder[:strings.LastIndexByte(folder, '/')+1] + reference
	}
	end := strings.IndexAny(reference+"?", "?#")
	var kept []string
	segments := strings.Split(reference[1:end], "/")
	for i, segment := range segments {
		if segment == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
		if segment != "." && segment != ".." {
			kept = append(kept, segment)
		} else if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return site + "/" + strings.Join(kept, "/") + reference[end:]
}

func requestURL(address string) (*url.URL, Origin, error) {
	origin, ok := OriginOf(address)
	if ok && origin.IsWeb() && strings.HasPrefix(strings.ToLower(address), origin.scheme+"://") {
		path := engine.Crawler.Path(address)
		target, err := url.Parse(origin.String() + path)
		if err != nil { // a bare % must be escaped to be sent
			target, err = url.Parse(origin.String() + strings.ReplaceAll(path, "%", "%25"))
		}
		if err == nil {
			return target, origin, nil
		}
	}
	return nil, Origin{}, fmt.Errorf("%s is not an http or https address", WithoutCredentials(address))
}

// WithoutCredentials removes a user name and password from a URL.
func WithoutCredentials(url string) string {
	if strings.IndexByte(url, '@') < 0 {
		return url
	}
	start := 0
	if slashes := strings.Index(url, "//"); slashes >= 0 && !strings.ContainsAny(url[:slashes], "/?#") {
		start = slashes + 2
	}
	authority := url[start:]
	if end := strings.IndexAny(authority, "/?#"); end >= 0 {
		authority = authority[:end]
	}
	if start == 0 && !strings.Contains(authority, ":") {
		return url // logo@2x.png, not user:password@host
	}
	return url[:start] + url[start+strings.LastIndexByte(authority, '@')+1:]
}
