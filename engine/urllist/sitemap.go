package urllist

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
)

// No sitemap extension nests anywhere near this deep.
const deepestElement = 32

// readSitemap reads a urlset, or queues the children of a sitemapindex.
func (r *reader) readSitemap(text io.Reader) error {
	counted := &countingReader{Reader: text}
	decoder := xml.NewDecoder(counted)
	decoder.Strict = false // a bare & in a URL is the commonest slip
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf") {
			return input, nil // already decoded, by its byte order mark
		}
		return charset.NewReaderLabel(label, input)
	}
	var open []xml.Name
	var location []byte
	hasLocation := false
	// An image:loc is deeper than a page's, or in another namespace.
	inLocation := func() bool {
		return len(open) == 3 && strings.EqualFold(open[2].Local, "loc") && open[2].Space == open[1].Space
	}
	for {
		counted.read = 0 // encoding/xml holds a whole token in memory
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errEndless):
			_, tooLarge := io.Copy(io.Discard, text)
			return cmp.Or(tooLarge, fmt.Errorf("an element has no end: %w", ErrLongURL))
		case err != nil:
			return err
		}
		row, _ := decoder.InputPos()
		switch token := token.(type) {
		case xml.StartElement:
			if open = append(open, token.Name); len(open) > deepestElement {
				return fmt.Errorf("line %d: its elements nest too deeply for a sitemap", row)
			}
			if root := strings.ToLower(open[0].Local); root != "urlset" && root != "sitemapindex" {
				return fmt.Errorf("it starts with <%.20s>, so it is a web page or some other XML, and not a sitemap", root)
			}
		case xml.CharData:
			if inLocation() {
				location = append(location, token...)
			}
		case xml.EndElement:
			if inLocation() {
				if err := r.offerLocation(row, strings.TrimSpace(string(location)), open[0]); err != nil {
					return err
				}
				location, hasLocation = location[:0], true
			} else if len(open) == 2 {
				if !hasLocation {
					r.skip(row, "ends a <%.20s> that has no <loc>", open[1].Local)
				}
				hasLocation = false
			}
			open = open[:len(open)-1]
		}
	}
}

func (r *reader) offerLocation(row int, location string, root xml.Name) error {
	switch {
	case strings.EqualFold(root.Local, "urlset") || len(location) > MaxURL:
		return r.offer(row, location, 0)
	case len(r.children) >= mostChildren:
		return errManyChildren
	}
	r.children = append(r.children, location)
	return nil
}
