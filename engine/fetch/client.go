package fetch

import (
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/crawlwhy/crawlwhy/engine"
)

const (
	// DefaultTimeout bounds one request, with its redirects and its body.
	DefaultTimeout = 15 * time.Second
	// DefaultUserAgent is the header sent unless another is chosen.
	DefaultUserAgent = "Mozilla/5.0 (compatible; crawlwhy)"

	maxRedirects = 5
)

// A Client fetches documents. Its zero value is ready to use.
type Client struct {
	Timeout   time.Duration
	UserAgent string
	// Transport carries the requests. The default honours the proxy variables.
	Transport http.RoundTripper

	private map[Origin]http.Header
}

// WithHeaders returns a client that also sends these headers, to this origin
// only and never after a redirect from another.
func (c Client) WithHeaders(origin Origin, headers http.Header) Client {
	merged := http.Header{}
	maps.Copy(merged, c.private[origin])
	maps.Copy(merged, headers)
	private := map[Origin]http.Header{}
	maps.Copy(private, c.private)
	private[origin], c.private = merged, private
	return c
}

// A Hop is one request of a redirect chain, and the status it got.
type Hop struct {
	URL    string
	Status int
}

// A Response is how a fetch ended. Nothing in it is a credential of the user's.
type Response struct {
	Hops      []Hop  // every request, the final one last
	Abandoned string // the redirect target that was not followed, if any
	Header    http.Header
	UserAgent string   // as sent
	Private   []string // the names of the extra headers that were sent
	Body      string   // read only with a 2xx status
}

// Status returns the final HTTP status.
func (r *Response) Status() int { return r.Hops[len(r.Hops)-1].Status }

// URL returns the address that gave the final status.
func (r *Response) URL() string { return r.Hops[len(r.Hops)-1].URL }

// Loops reports whether the redirects came back to an address already tried.
func (r *Response) Loops() bool {
	return slices.ContainsFunc(r.Hops, func(hop Hop) bool { return hop.URL == r.Abandoned })
}

// Get fetches an http or https address and follows five redirects. Any status
// is an answer; an error means there was none, or a body of over limit bytes.
func (c Client) Get(ctx context.Context, address string, limit Limit) (*Response, error) {
	timeout := cmp.Or(c.Timeout, DefaultTimeout)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	target, first, err := requestURL(address)
	if err != nil {
		return nil, err
	}
	private := c.private[first]
	result := &Response{UserAgent: cmp.Or(private.Get("User-Agent"), c.UserAgent, DefaultUserAgent), Private: slices.Sorted(maps.Keys(private))}
	for {
		reply, err := c.send(ctx, target, first)
		if err != nil {
			return nil, unreachable(ctx, target, timeout, err)
		}
		result.Hops, result.Header = append(result.Hops, Hop{target.String(), reply.StatusCode}), reply.Header
		// The status decides before any decoding.
		if reply.StatusCode/100 == 2 {
			result.Body, err = readBody(reply, limit)
		}
		_ = reply.Body.Close()
		if err != nil {
			return nil, unreachable(ctx, target, timeout, err)
		}

		location := reply.Header.Get("Location")
		if reply.StatusCode/100 != 3 || location == "" {
			return result, nil
		}
		next, _, err := requestURL(Resolve(target.String(), location))
		if err != nil || len(result.Hops) > maxRedirects {
			result.Abandoned = WithoutCredentials(Resolve(target.String(), location))
			return result, nil
		}
		target = next
	}
}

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

func (c Client) send(ctx context.Context, target *url.URL, first Origin) (*http.Response, error) {
	request := (&http.Request{Method: http.MethodGet, URL: target, Header: http.Header{
		"User-Agent":      {cmp.Or(c.UserAgent, DefaultUserAgent)},
		"Accept":          {"*/*"},
		"Accept-Encoding": {"gzip"}, // set by hand, so that net/http leaves the body alone
	}}).WithContext(ctx)
	if first.Governs(target.String()) {
		maps.Copy(request.Header, c.private[first])
		request.Host = request.Header.Get("Host")
	}
	reply, err := cmp.Or(c.Transport, http.DefaultTransport).RoundTrip(request)
	if err == nil && reply.StatusCode == http.StatusProxyAuthRequired {
		_ = reply.Body.Close()
		return nil, errProxyLogin // the proxy's answer, not the site's
	}
	return reply, err
}

func readBody(reply *http.Response, limit Limit) (string, error) {
	var body io.Reader = reply.Body
	if strings.EqualFold(reply.Header.Get("Content-Encoding"), "gzip") && reply.ContentLength != 0 {
		unzipped, err := gzip.NewReader(body)
		if err != nil {
			return "", err
		}
		body = unzipped
	}
	return limit.ReadAll(body)
}
