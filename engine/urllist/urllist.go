// Package urllist reads lists of URLs as people bring them: plain text, CSV and
// TSV, workbooks, archives, sitemaps and feeds. It tells them apart by their content.
package urllist

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/engine/internal/ascii"
	"github.com/crawlwhy/crawlwhy/engine/internal/decompress"
)

// MaxURL is the most bytes that one URL may have.
const MaxURL = 32 << 10

// ErrLongURL refuses a URL of more than MaxURL bytes.
var ErrLongURL = errors.New("it is over the 32 KiB limit for one URL")

var (
	errNoURLs    = errors.New("it holds no URLs")
	errAmbiguous = errors.New("it is ambiguous")
)

// An Entry is one URL of a list.
type Entry struct {
	URL    string
	Weight float64 // its clicks or traffic, if the list has them
}

// Options guide the reading. All are optional.
type Options struct {
	// Column is a header, a number from 1, or "whole" to take each line as one URL.
	Column string
	Sheet  string       // of a workbook, or a member of an archive
	Origin fetch.Origin // whose URLs are expected
	Client fetch.Client
	// Progress is told how many sitemaps are done, of those known so far.
	Progress func(done, known int)
	// Start is told how the list is being read, just before its first entry.
	Start func(Report)
	// Image is told of each image that a sitemap or a product feed names. Images are not entries.
	Image func(url string)
	// Alternate is told of each xhtml:link to another version of a page. These are not entries either.
	Alternate func(url string)
	// Fetched is told how each fetched sitemap turned out, after its last entry.
	Fetched func(Sitemap)
	// Row is told a table's other columns, with their headers, just before the row's entry.
	Row func(header, cells []string)
}

// A Report says how a list was read, and all that was left out of it.
type Report struct {
	URLs         int
	Sheet        string
	Column       string   // if there was a choice, or a header
	WeightColumn string   // if there are weights
	Unsplit      string   // a separator that most lines have, and that was taken as a part of their URLs
	UnreadSheets []string // that also hold URLs
	Sitemaps     int      // that were fetched
	Failures     []error  // sitemaps that could not be used
	Repeated     int      // sitemaps named again, and read once
	Skips        []Skip   // the first thousand
	Skipped      int
	// SkippedURLs counts the skipped rows that seem to hold a URL, unlike a title or a total.
	SkippedURLs int
	IsSitemap   bool    // or a feed
	HasClicks   bool    // its weights are clicks or search traffic
	Doubts      []Doubt // one of each kind
	// OtherColumn names the column of a redirect map that was not read.
	OtherColumn string
	// Stopped is set if an error ended the reading before the end of the list.
	Stopped bool
}

// A Skip is a row that was not used, or whose weight was not.
type Skip struct {
	Sitemap string // if the row is in a fetched one
	Row     int
	Cause   string
}

const maxSkipsListed = 1000

// A reader is one run over a list and whatever it leads to.
type reader struct {
	Options
	ctx      context.Context
	visit    func(Entry) error
	report   Report
	sitemap  Sitemap        // being read, if it was fetched
	children []child        // named by the indexes read so far, and not yet fetched
	doubts   map[string]int // where each kind is in the report
}

// A fatalError ends the whole run, where another error would only fail one sitemap.
type fatalError struct{ error }

func (r fatalError) Unwrap() error { return r.error }

// Read calls visit with each URL in order, and stops at its first error. Text
// and CSV stream. The children of a sitemap index are fetched.
func Read(ctx context.Context, source io.Reader, options Options, visit func(Entry) error) (Report, error) {
	r := &reader{Options: options, ctx: ctx, visit: visit}
	err := r.read(source, 0)
	if err == nil {
		err = r.fetchChildren(1)
	}
	return r.finish(err)
}

// Fetch is Read for lists at http or https addresses.
func Fetch(ctx context.Context, addresses []string, options Options, visit func(Entry) error) (Report, error) {
	r := &reader{Options: options, ctx: ctx, visit: visit}
	for _, address := range addresses {
		r.children = append(r.children, child{address: address, root: address})
	}
	return r.finish(r.fetchChildren(0))
}

func (r *reader) finish(err error) (Report, error) {
	r.report.Stopped = err != nil
	if err != nil || r.report.URLs > 0 {
		return r.report, err
	}
	err = errNoURLs
	switch {
	case len(r.report.Failures) > 0:
		err = errors.Join(r.report.Failures[:min(3, len(r.report.Failures))]...)
	case r.report.Skipped > 0:
		err = fmt.Errorf("%w: row %d %s", err, r.report.Skips[0].Row, r.report.Skips[0].Cause)
	}
	return r.report, err
}

// The start of a list decides its form and its column.
const sampleSize = 256 << 10

// An archive may hold a compressed sitemap, and no more layers than that.
const maxLayers = 2

func (r *reader) read(source io.Reader, layers int) error {
	raw := bufio.NewReaderSize(source, 64<<10) // the decoder asks for little at a time
	magic, _ := raw.Peek(4)
	isGzip := bytes.HasPrefix(magic, []byte("\x1F\x8B"))
	isZip := string(magic) == "PK\x03\x04"
	switch {
	case (isGzip || isZip) && layers >= maxLayers:
		return errors.New("it is compressed several times over")
	case isZip:
		return r.readArchive(raw, layers+1)
	case isGzip:
		unzipped, err := decompress.ByName("gzip", raw)
		if err != nil {
			return err
		}
		return r.read(fetch.DocumentLimit.Reader(unzipped), layers+1)
	case string(magic) == "\xD0\xCF\x11\xE0":
		return errors.New("it is an old or password-protected Excel file; save it as .xlsx or CSV")
	}
	text, sample, err := sampled(raw)
	switch {
	case err != nil:
		return err
	case isMarkup(sample):
		r.report.IsSitemap = true
		return r.readSitemap(fetch.DocumentLimit.Reader(text))
	}
	return r.readText(text, sample)
}

// sampled decodes a list, and returns it with its first whole lines.
func sampled(raw io.Reader) (text io.Reader, sample string, err error) {
	buffered := bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)), sampleSize)
	start, err := buffered.Peek(sampleSize)
	if end := bytes.LastIndexAny(start, "\r\n"); err == nil && end > 0 {
		start = start[:end]
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, "", err
	}
	if bytes.Count(start, []byte{0}) > len(start)/20 {
		return nil, "", errors.New("it is binary, or UTF-16 without a byte order mark; save it as CSV UTF-8")
	}
	return buffered, string(start), nil
}

func isMarkup(sample string) bool { return strings.HasPrefix(strings.TrimSpace(sample), "<") }

// offer passes on a cell that should be a URL, or reports why it does not.
func (r *reader) offer(row int, url string, weight float64) error {
	switch {
	case len(url) > MaxURL:
		return fatalError{fmt.Errorf("row %d: %w", row, ErrLongURL)}
	case !isURL(url):
		r.skip(row, "is not a URL, or a path that starts with /: %s", quoted(url))
		if resemblesPath(url) || strings.Contains(url, "://") {
			r.report.SkippedURLs++
		}
	case ascii.IsPrintable(url):
		return r.accept(url, weight)
	case !utf8.ValidString(url):
		r.skip(row, "is not UTF-8, so its URL cannot be trusted; save the list as CSV UTF-8")
		r.report.SkippedURLs++
	case strings.ContainsAny(url, "\t\r\n") || hasSpace(url) && holdsAnother(url):
		r.skip(row, "holds more than one URL or cell")
		r.report.SkippedURLs++
	default:
		if hasSpace(url) && !r.takesWhole() {
			r.doubt(row, "has a space, and all of it is taken as the URL: {}; "+
				"in a plain list, --column 1 would end it there", url)
		}
		return r.accept(url, weight)
	}
	return nil
}

// resemblesPath is true of products/hat, and not of a date, a remark or n/a.
func resemblesPath(cell string) bool {
	isDate := strings.Trim(cell, "0123456789/-") == ""
	return strings.Contains(cell, "/") && !hasSpace(cell) && !isDate && !strings.EqualFold(cell, "n/a")
}

func (r *reader) accept(url string, weight float64) error {
	if r.report.URLs == 0 && r.Start != nil {
		r.Start(r.report)
	}
	r.report.URLs++
	err := r.visit(Entry{url, weight})
	if err == nil && r.report.URLs%4096 == 0 {
		err = r.ctx.Err()
	}
	if err != nil {
		return fatalError{err}
	}
	return nil
}

func (r *reader) skip(row int, cause string, args ...any) {
	r.report.Skipped++
	r.noteFault(row, func() string { return fmt.Sprintf(cause, args...) })
	if len(r.report.Skips) < maxSkipsListed {
		r.report.Skips = append(r.report.Skips, Skip{r.sitemap.Address, row, fmt.Sprintf(cause, args...)})
	}
}
