package model

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/engine/urllist"
)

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
