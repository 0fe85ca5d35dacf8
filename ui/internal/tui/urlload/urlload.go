// Package urlload brings lists of URLs and expectations into the workspace.
package urlload

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/urllist"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/model/expect"
	"github.com/crawlwhy/crawlwhy/model/state"
	"github.com/crawlwhy/crawlwhy/model/traffic"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/words"
	"github.com/crawlwhy/crawlwhy/ui/internal/tui/dialog"
	"github.com/crawlwhy/crawlwhy/ui/internal/tui/job"
	"github.com/crawlwhy/crawlwhy/ui/internal/tui/keymap"
	"github.com/crawlwhy/crawlwhy/ui/internal/tui/pane"
	"github.com/crawlwhy/crawlwhy/ui/internal/tui/workspace"
)

// Host is what the loader needs of the explorer.
type Host interface {
	pane.Reader
	Jobs() *job.Runner
	Warn(sentence string)
	Open(dialog.Dialog)
	Show(pane.Title)
}

// Workspace names the changes that the loader may ask for.
type Workspace interface {
	// Snapshot is never masked.
	Snapshot() *workspace.Snapshot
	SetLists([]*audit.List)
	SetSitemaps(*audit.Sitemaps)
	SetExpectations([]expect.Expectation)
}

// A Loader reads lists, and remembers how, so that one can be read again in another way.
type Loader struct {
	host   Host
	work   Workspace
	inputs *model.Inputs
	loaded map[string]request // by name

	restoring    []state.List // those that are still on their way
	restoringFor workspace.DocumentID
}

type request struct {
	audit.Input
	options audit.ReadOptions
	source  string // by which it is remembered, or ""
	// isColumn is set for one of several lists from one table, each of which is named after its column.
	isColumn bool
	restores *state.List // if it is loaded because it was remembered
}

// New returns the component.
func New(host Host, work Workspace, inputs *model.Inputs) *Loader {
	return &Loader{host: host, work: work, inputs: inputs, loaded: map[string]request{}}
}

// Bindings returns its keys.
func (l *Loader) Bindings() []keymap.Binding {
	namesSitemaps := func() bool { return len(l.host.Snapshot().File.Records("Sitemap")) > 0 }
	hasSitemaps := keymap.Needs(namesSitemaps, "This file names no sitemap.")
	return []keymap.Binding{
		{
			Scope: pane.NotTyping, Menu: pane.URLs.Scope(), Keys: "l", Action: pane.LoadList,
			Title:    "Load URLs from an export, a sitemap or an access log",
			Also:     "list gsc excel screaming frog search console clicks csv import server requests traffic",
			Disabled: pane.NeedsFile(l.host),
			Run:      l.prompt,
		},
		{
			Scope: pane.NotTyping, Menu: pane.URLs.Scope(), Action: pane.LoadSitemaps,
			Title: "Fetch the sitemaps that the file names", Also: "load xml",
			Disabled: hasSitemaps,
			Run:      l.loadSitemaps,
		},
		{
			Scope: pane.URLs.Scope(), Keys: "i", Action: pane.ShowReading,
			Title:    "Show information about how the list was read",
			Disabled: pane.NeedsList(l.host),
			Run:      l.showReading,
		},
	}
}

func (l *Loader) prompt() {
	const help = "Type the name or address of a Search Console export, a crawl, a sitemap, an access log, a folder " +
		"of logs or an expectations file."
	l.host.Open(dialog.AskFor("Load URLs", help, "", func(source string) {
		if !l.OpenIfList(source) {
			l.Open([]audit.Source{{Argument: source}}, audit.ReadOptions{})
		}
	}))
}

// OpenIfList opens a source that is not a robots.txt file, and reports whether it was one of those.
func (l *Loader) OpenIfList(source string) bool {
	if !l.host.Snapshot().Loaded() {
		return false
	}
	location, err := model.Locate(source)
	if err != nil { // a folder of logs or a wildcard is not one file
		location = model.Location{Kind: model.Local, Name: source}
	}
	switch audit.HoldingOf(location) {
	case model.HoldsURLs:
		l.Open([]audit.Source{{Argument: source}}, audit.ReadOptions{})
	case model.HoldsExpectations:
		l.openExpectations(location)
	default:
		return false
	}
	return true
}

func (l *Loader) openExpectations(location model.Location) {
	all, err := location.Expectations(nil)
	if err != nil {
		l.host.Open(dialog.Ask("No expectations", words.Failure(err)))
		return
	}
	l.work.SetExpectations(all)
	l.host.Show(pane.URLs)
}

// Open adds lists to those that are loaded.
func (l *Loader) Open(sources []audit.Source, options audit.ReadOptions) {
	var requests []request
	for _, source := range audit.ExpandWildcards(sources) {
		input, err := audit.Locate(l.inputs, source)
		if err != nil {
			another := dialog.Choice{Key: "o", Does: "open another", Run: l.prompt}
			l.host.Open(dialog.Ask("No list", words.Failure(err), another))
			continue
		}
		requests = append(requests, request{Input: input, options: options, source: sourceOf(input)})
	}
	l.load(requests...)
}

type visitor = func(urllist.Entry) error

// Paste loads pasted lines.
func (l *Loader) Paste(pasted string) {
	read := func(ctx context.Context, options urllist.Options, visit visitor) (urllist.Report, error) {
		return urllist.Read(ctx, strings.NewReader(pasted), options, visit)
	}
	l.load(request{Input: audit.ListInput("pasted", read)})
}

func (l *Loader) loadSitemaps() {
	l.load(request{Input: sitemapsInput(), source: state.SitemapsSource})
}

// sitemapsInput stands for the sitemaps that the file names.
func sitemapsInput() audit.Input {
	return audit.Input{Name: state.SitemapsSource, Role: audit.Role{Important: audit.ImportantAll}}
}

// A result is what a request gave.
type result struct {
	list     *audit.List
	sitemaps *audit.Sitemaps // if the list is theirs
}

func (r request) read(ctx context.Context, file *engine.File, options audit.ReadOptions) (result, error) {
	if r.source != state.SitemapsSource {
		list, err := audit.Load(ctx, r.input(), options)
		return result{list: list}, err
	}
	sitemaps, err := audit.LoadSitemaps(ctx, r.Name, file, options)
	if err != nil {
		return result{}, err
	}
	return result{list: sitemaps.List.WithRole(r.Role), sitemaps: sitemaps}, nil
}

// load reads the lists one after another, so that they keep their order and one that fails loses no other.
func (l *Loader) load(requests ...request) {
	if len(requests) == 0 {
		return
	}
	r := requests[0]
	var done, known atomic.Int32
	options := r.options
	options.Client = l.inputs.Client
	if !options.Site.IsKnown() {
		options.Site = l.host.Snapshot().Site
	}
	options.Sitemaps = func(d, k int) {
		done.Store(int32(d))
		known.Store(int32(k))
	}
	options.Progress = &traffic.Progress{}
	progress := func() string {
		if read, _ := options.Progress.Bytes(); read > 0 {
			return ": " + words.ReadSoFar(options.Progress)
		}
		if known.Load() < 2 {
			return ""
		}
		return fmt.Sprintf(": %d of %d sitemaps", done.Load(), known.Load())
	}
	file := l.work.Snapshot().File
	job.Start(l.host.Jobs(), job.Spec{Lifetime: job.Document, Label: "Loading URLs", Progress: progress},
		func(ctx context.Context) (result, error) { return r.read(ctx, file, options) },
		func(got result, err error) {
			was := r.restores
			r.restores = nil
			if was != nil && !slices.Contains(l.restoring, *was) {
				return // the user has started clean meanwhile
			}
			if was != nil {
				l.restored(*was)
			}
			if err == nil {
				err = l.take(got, r)
			}
			if err != nil {
				l.refuse(r, err)
			} else if was == nil {
				l.show(got)
			}
			l.load(requests[1:]...)
		})
}

// take puts a result in the workspace. Sitemaps have findings even if they gave no URL.
func (l *Loader) take(got result, r request) error {
	if got.sitemaps == nil {
		return l.add(got.list, r)
	}
	defer l.work.SetSitemaps(got.sitemaps)
	if got.sitemaps.Err == nil {
		return l.add(got.list, r)
	}
	isEarlier := func(list *audit.List) bool { return l.loaded[list.Name].source == state.SitemapsSource }
	l.work.SetLists(slices.DeleteFunc(slices.Clone(l.work.Snapshot().Lists), isEarlier))
	return nil
}

func (l *Loader) refuse(r request, err error) {
	title := "No list"
	choices := []dialog.Choice{{Key: "ctrl+r", Does: "try again", Run: func() { l.load(r) }}}
	if columns, found := errors.AsType[urllist.ColumnsError](err); found {
		title = "Which column?"
		choices = l.columnChoices(r, columns)
	}
	l.host.Open(dialog.Ask(title, words.Failure(err), append(choices, l.otherReadings(r)...)...))
}

func (l *Loader) show(got result) {
	list := got.list
	if got.sitemaps != nil && got.sitemaps.Err != nil {
		l.host.Show(pane.Problems)
		return
	}
	if list.Log == nil {
		l.host.Show(pane.URLs)
		return
	}
	l.host.Show(pane.Crawlers)
	if faults := words.LogFaults(list.Log.ReadReport); faults != nil {
		l.host.Warn(faults[0].String())
	}
}

// add puts a list in the place of any other of its name or source.
func (l *Loader) add(list *audit.List, r request) error {
	lists := slices.Clone(l.work.Snapshot().Lists)
	isSame := func(other *audit.List) bool {
		return other.Name == list.Name || r.replaces(l.loaded[other.Name])
	}
	if at := slices.IndexFunc(lists, isSame); at >= 0 {
		lists[at] = list
	} else {
		lists = append(lists, list)
	}
	if err := audit.CheckSize(lists); err != nil {
		return err
	}
	l.loaded[list.Name] = r
	l.work.SetLists(lists)
	return nil
}

func (l *Loader) otherReadings(r request) []dialog.Choice {
	askFor := func(title string, option *string) func() {
		return func() {
			l.host.Open(dialog.AskFor(title, "Type its name as the message showed it.", "", func(typed string) {
				*option = typed
				l.load(r)
			}))
		}
	}
	return []dialog.Choice{
		{Key: "1", Does: "choose the column", Run: askFor("Column", &r.options.Column)},
		{Key: "2", Does: "choose the sheet", Run: askFor("Sheet", &r.options.Sheet)},
	}
}

func (l *Loader) showReading() {
	lists := l.host.Snapshot().Lists
	if len(lists) == 1 {
		l.describe(lists[0])
		return
	}
	picker := &dialog.Picker{Title: "How was it read?", Placeholder: "a list"}
	for _, list := range lists {
		picker.Options = append(picker.Options, dialog.Option{
			Name: list.Label(), Detail: func() text.Doc { return reading(list) }, Run: func() { l.describe(list) },
		})
	}
	l.host.Open(picker)
}

func (l *Loader) describe(list *audit.List) {
	choices := l.otherReadings(l.loaded[list.Name])
	if other := list.Report.OtherColumn; other != "" {
		r := l.loaded[list.Name]
		both := func() { l.load(r.ofColumn(list.Report.Column), r.ofColumn(other)) }
		choices = append(choices, dialog.Choice{Key: "3", Does: "load both columns", Run: both})
	}
	if list.Log != nil || list.IsInspected() {
		choices = nil
	}
	if list.Log != nil && len(list.Log.Hosts) > 1 {
		choices = []dialog.Choice{{Key: "1", Does: "choose the host", Run: func() { l.pickHost(list) }}}
	}
	l.host.Open(dialog.Ask("How the list was read", reading(list), choices...))
}

func (l *Loader) pickHost(list *audit.List) {
	picker := &dialog.Picker{Title: "Count the requests to", Placeholder: "a host"}
	for _, host := range list.Log.Hosts {
		r := l.loaded[list.Name]
		r.options.Host = host
		option := dialog.Option{Name: host, Run: func() { l.load(r) }}
		if host == list.Log.Host {
			option = option.InUse()
		}
		picker.Options = append(picker.Options, option)
	}
	l.host.Open(picker)
}

func reading(list *audit.List) text.Doc {
	var section text.Section
	if list.Log != nil {
		section.Add(words.LogReading(list.Log.ReadReport))
		section.List(words.LogFaults(list.Log.ReadReport)...)
		return text.Doc{section}
	}
	from := text.Say("{} from {}. ", text.Plain(words.Count(list.Report.URLs, "URL")), words.Code(list.Name))
	section.Add(append(from, words.Reading(list.Report)...))
	section.List(append(words.Doubts(list.Report), words.LeftOut(list.Report)...)...)
	return text.Doc{section}
}
