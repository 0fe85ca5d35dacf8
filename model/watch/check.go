package watch

import (
	"context"
	"errors"
	"regexp"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/internal/store"
	"github.com/crawlwhy/crawlwhy/model/internal/visit"
	"github.com/crawlwhy/crawlwhy/model/state"
)

// maxBytesAtWork bounds the text that is parsed, linted and compared at once, which takes many times its size.
// A site with more is worked on alone.
const maxBytesAtWork = 2 << 20

// A Checker says how to check sites.
type Checker struct {
	// Store keeps each site's versions between checks.
	Store state.Store
	// Client fetches the files.
	Client fetch.Client
	// Agent is the crawler for which each row's State is given.
	Agent engine.Agent
	// Mode is how the files are read. It is required.
	Mode engine.Mode
	// Scope says which changes are reported.
	Scope Scope
	// Expect, if it is not nil, replaces the expectations of each site that is checked, for later checks too.
	Expect *Expectations
}

func (c Checker) comparer() Comparer { return Comparer{Agent: c.Agent, Mode: c.Mode, Scope: c.Scope} }

// expectationsOf returns those to go by, even with an error.
func (c Checker) expectationsOf(origin fetch.Origin) (Expectations, error) {
	if c.Expect != nil {
		earlier, _ := loadExpectations(c.files(), origin) // saving reports a file that cannot be used
		given := c.Expect.after(earlier)
		return given, given.save(c.files(), origin)
	}
	return loadExpectations(c.files(), origin)
}

func (c Checker) files() store.Store { return store.Store(c.Store) }

// A result is a row, with whatever went wrong in storing it. It holds no part of a file's text.
type result struct {
	Row
	err      error
	version  versionID // zero if there was no answer
	baseline versionID // what it was compared with
}

// Check fetches the origins' files, and adds the origins to the watched sites. If emit is not nil, it is given each
// row in order, as soon as that is ready. The error is that of ctx, and the report then has the rows so far.
func (c Checker) Check(ctx context.Context, origins []fetch.Origin, emit func(Row)) (Report, error) {
	r := run{
		Checker: c,
		fetcher: visit.NewFetcher(c.Client),
		atWork:  semaphore.NewWeighted(maxBytesAtWork),
		added:   map[fetch.Origin]time.Time{},
	}
	now := time.Now().UTC()
	for i, origin := range origins {
		r.added[origin] = now.Add(time.Duration(i))
	}
	check := func(origin fetch.Origin) (checked result) {
		r.fetcher.Lend(ctx, origin, func(fetched *visit.File) { checked = r.check(ctx, fetched) })
		return checked
	}
	report := Report{checker: c}
	err := visit.InOrder(ctx, origins, visit.ManyHosts, check, func(checked result) {
		report.results = append(report.results, checked)
		if emit != nil {
			emit(checked.Row)
		}
	})
	return report, err
}

// A run is what the workers of one check share.
type run struct {
	Checker
	fetcher *visit.Fetcher
	atWork  *semaphore.Weighted
	added   map[fetch.Origin]time.Time // keeps new sites in the order given, whichever answers first
}

// A redirect's query may hold a key.
var queryPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\?\S*[^\s:]`) })

// check stores nothing once ctx has ended, since the result may then be false.
func (r run) check(ctx context.Context, fetched *visit.File) (checked result) {
	checked.Row = Row{
		Origin:    fetched.Origin.String(),
		State:     Unreachable,
		Agent:     r.Agent.Name,
		Flips:     []Flip{},
		Lines:     []Line{},
		CheckedAt: time.Now().UTC().Truncate(time.Second),
	}
	expectations, expectationsErr := r.expectationsOf(fetched.Origin)
	if expectations.kind != "" {
		checked.Expected = expectations.kind
		checked.ExpectationsMet = new(false)
		checked.Replaced = expectations.replaced
	}
	if fetched.Err != nil {
		checked.Failure = queryPattern().ReplaceAllString(fetched.Err.Error(), "")
		if ctx.Err() == nil {
			checked.err = errors.Join(expectationsErr, r.storeRow(checked))
		}
		return checked
	}
	size := min(maxBytesAtWork, int64(len(fetched.Text))+largestVersionSize(r.files(), fetched.Origin))
	if r.atWork.Acquire(ctx, size) != nil {
		return checked
	}
	defer r.atWork.Release(size)
	file := fetched.Parse(r.Mode)
	r.judge(ctx, &checked.Row, fetched.Source, file, &expectations)
	// Expectations that this check gives have only just been read from their file.
	if r.Expect == nil && checked.WasRead() && expectations.areOutdated() {
		checked.EditedExpectations = expectations.file
	}
	r.compare(ctx, &checked, fetched.Source, file)
	if ctx.Err() != nil {
		return checked
	}
	if expectations.areFirst && len(expectations.accepted) > 0 && expectationsErr == nil {
		expectationsErr = expectations.save(r.files(), fetched.Origin)
	}
	// The baseline is stored first. A new site's is its latest version, which recording replaces.
	rowErr := r.storeRow(checked)
	historyErr := record(r.files(), fetched.Source, checked.CheckedAt)
	checked.err = errors.Join(expectationsErr, rowErr, historyErr)
	return checked
}

func (r run) storeRow(checked result) error {
	return updateSite(r.files(), checked.Site(), r.added[checked.Site()], func(site *siteFile) {
		site.Last = checked.Row
		if checked.baseline != "" {
			site.start(r.Checker, checked.baseline)
		}
	})
}

// compare says how a site's file differs from the version that was last reported.
func (c Checker) compare(ctx context.Context, r *result, source model.Source, file *engine.File) {
	r.version = idOf(r.Status, source.Text)
	r.baseline = c.baseline(source.Origin, r.version)
	r.Changed = r.baseline != r.version
	if !r.Changed {
		r.IsFirst = largestVersionSize(c.files(), source.Origin) == 0
		return
	}
	before := findVersion(c.files(), source.Origin, r.baseline)
	if before == nil {
		r.Uncompared = true
		r.VerdictsChanged = true
		return
	}
	change := c.comparer().compare(ctx, before.parse(c.Mode), file)
	r.VerdictsChanged = change.VerdictsChanged
	r.Flips = change.Flips
	r.Lines = change.Lines
	r.MoreLines = change.MoreLines
}
