package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/engine/urllist"
	"github.com/crawlwhy/crawlwhy/model/expect"
)

// A ListReader streams a list of URLs from somewhere.
type ListReader func(context.Context, urllist.Options, func(urllist.Entry) error) (urllist.Report, error)

// ListName is Name for a list, where a site's address means that very document.
func (l Location) ListName() string { return cmp.Or(l.Page, l.Name) }

// ListReader reads the location as a list of URLs.
func (l Location) ListReader(stdin io.Reader) ListReader {
	return func(ctx context.Context, options urllist.Options, visit func(urllist.Entry) error) (report urllist.Report, err error) {
		source := stdin
		switch l.Kind {
		case Site:
			if l.Page == "" {
				return report, fmt.Errorf("%s is a site, not a list; give the address of a sitemap", l.Origin)
			}
			return urllist.Fetch(ctx, []string{l.Page}, options, visit)
		case Local:
			file, err := os.Open(l.Name)
			if err != nil {
				return report, fileError(l.Name, err)
			}
			defer func() { _ = file.Close() }()
			source = file
		}
		if report, err = urllist.Read(ctx, source, options, visit); err != nil {
			err = fileError(l.Name, err)
		}
		return report, err
	}
}

// Holding is what a file turns out to be.
type Holding uint8

// The things that can be opened.
const (
	HoldsRobots Holding = iota
	HoldsURLs
	HoldsExpectations
)

// Holds guesses what is at the location, without using the network.
func (l Location) Holds() Holding {
	switch ending := strings.ToLower(filepath.Ext(l.ListName())); {
	case ending == ".xml" || ending == ".gz", l.Kind == Local && slices.Contains([]string{".csv", ".tsv", ".xlsx", ".zip"}, ending):
		return HoldsURLs
	case l.Kind != Local:
		return HoldsRobots
	}
	if info, err := os.Stat(l.Name); err != nil || !info.Mode().IsRegular() {
		return HoldsRobots // a pipe can be read only once
	}
	text, err := readRobots(l.Name)
	if _, mistake := expect.Parse(text); mistake == nil {
		return HoldsExpectations
	}
	start := strings.TrimLeft(text, "\uFEFF \t\r\n")
	if err == nil && (strings.HasPrefix(start, "http") || strings.HasPrefix(start, "/")) && len(engine.Parse(text, engine.Crawler).Groups()) == 0 {
		return HoldsURLs
	}
	return HoldsRobots
}

const (
	mostURLs     = 2_000_000
	mostURLBytes = 256 << 20
	blockSize    = 1 << 20
)

var (
	errManyURLs = errors.New("it is over the explorer's limit of 2 million URLs; the check command has no limit")
	errBulky    = errors.New("it is over the explorer's limit of 256 MiB of URLs; the check command has no limit")
)

// A URLList is a whole list, held in memory. It does not change once loaded.
type URLList struct {
	Name   string
	Report urllist.Report

	// The URLs lie in a few large strings, which the garbage collector need not search.
	blocks   []string
	spans    []urlSpan
	weights  []float64
	byWeight func() []int32
}

type urlSpan struct {
	start       uint32
	block, size uint16
}

// LoadList reads a whole list.
func LoadList(ctx context.Context, name string, read ListReader, options urllist.Options) (*URLList, error) {
	l := &URLList{Name: name}
	block := make([]byte, 0, blockSize)
	var err error
	l.Report, err = read(ctx, options, func(e urllist.Entry) error {
		url := fetch.WithoutCredentials(e.URL)
		if len(block)+len(url) > blockSize {
			l.blocks, block = append(l.blocks, string(block)), block[:0]
		}
		switch {
		case len(l.spans) == mostURLs:
			return errManyURLs
		case len(l.blocks)*blockSize >= mostURLBytes:
			return errBulky
		}
		l.spans = append(l.spans, urlSpan{uint32(len(block)), uint16(len(l.blocks)), uint16(len(url))})
		block, l.weights = append(block, url...), append(l.weights, e.Weight)
		return nil
	})
	l.blocks = append(l.blocks, string(block))
	l.byWeight = sync.OnceValue(func() []int32 {
		order := l.inOrder()
		slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(l.weights[b], l.weights[a]), cmp.Compare(a, b)) })
		return order
	})
	return l, err
}

func (l *URLList) inOrder() []int32 {
	order := make([]int32, l.Len())
	for i := range order {
		order[i] = int32(i)
	}
	return order
}

// Len returns the number of URLs, repeats included.
func (l *URLList) Len() int { return len(l.spans) }

// Entry returns the URL at an index, with its weight.
func (l *URLList) Entry(i int) urllist.Entry {
	s := l.spans[i]
	return urllist.Entry{URL: l.blocks[s.block][s.start : s.start+uint32(s.size)], Weight: l.weights[i]}
}

// Expectations reads a local or piped expectations file.
func (l Location) Expectations(stdin io.Reader) ([]expect.Expectation, error) {
	source, err := l.Load(context.Background(), fetch.Client{}, stdin)
	if err != nil {
		return nil, err
	}
	expectations, err := expect.Parse(source.Text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.Name, err)
	}
	return expectations, nil
}
