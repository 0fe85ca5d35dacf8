package audit

import (
	"context"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine/urllist"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/traffic"
)

const (
	batchesInHand = 4
	maxBatchRows  = 4096
	maxBatchBytes = 256 << 10
)

// A readAhead reads one input into batches, while another goroutine judges them.
type readAhead struct {
	*reader
	input Input

	list      int32
	form      form
	hasClicks bool // its weights are those by which important pages are weighed

	filling     []row
	size        int
	full, empty chan []row
}

func newReadAhead(r *reader, in Input) *readAhead {
	a := &readAhead{reader: r, input: in, list: int32(len(r.forms))}
	r.forms = append(r.forms, form{})
	a.full = make(chan []row, batchesInHand)
	a.empty = make(chan []row, batchesInHand)
	for range batchesInHand - 1 {
		a.empty <- nil
	}
	return a
}

func (a *readAhead) add(url string, weight float64) *row {
	if len(a.filling) == maxBatchRows || a.size > maxBatchBytes {
		a.send()
		a.filling = slices.Grow(<-a.empty, maxBatchRows)
		a.size = 0
	}
	a.size += len(url)
	a.filling = append(a.filling, row{})
	next := &a.filling[len(a.filling)-1]
	next.url = url
	next.path = a.Mode.Path(url)
	next.place = a.places.of(url)
	next.weight = weight
	next.list = a.list
	return next
}

// send counts a batch's rows first. Looking their URLs up in one go is faster than doing so as each is read.
func (a *readAhead) send() {
	for i, key := range a.pages.keysOf(a.filling) {
		next := &a.filling[i]
		next.isImportant = a.form.makesImportant(next.weight, a.MinClicks) ||
			a.intentions.makeImportant(next.place, next.path)
		if a.hasClicks {
			a.pages.count(next, key, next.weight)
		} else {
			a.pages.count(next, key, 0)
		}
	}
	a.full <- a.filling
}

func (a *readAhead) start(report urllist.Report) {
	a.form = formOf(a.input.Role, report)
	a.forms[a.list] = a.form
	a.hasClicks = slices.Contains(clicksIn(planUnits(a.forms)).lists, int(a.list))
}

func (a *readAhead) read(ctx context.Context) (Reading, error) {
	reading := Reading{Name: a.input.Name}
	a.start(urllist.Report{})
	asList := func(read model.ListReader) (err error) {
		options := a.Options.forList()
		options.Start = a.start
		options.Image = a.image
		reading.Report, err = read(ctx, options, func(e urllist.Entry) error {
			a.add(e.URL, e.Weight)
			return nil
		})
		return err
	}
	asLog := func(files []traffic.File) error {
		reading.Report.WeightColumn = RequestsUnit
		a.start(reading.Report)
		account, err := traffic.ListURLs(ctx, files, a.Options.forLog(), func(url traffic.RequestedURL) {
			reading.Report.URLs++
			a.add(url.URL, float64(url.Count())).requests = &url.Requests
		})
		reading.LogReport = &account
		return a.input.needsBots(reading.Report, err)
	}
	err := a.input.open(a.Options, asList, asLog)
	a.send()
	return reading, err
}
