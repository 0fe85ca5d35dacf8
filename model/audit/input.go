package audit

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/engine/urllist"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/internal/accesslog"
	"github.com/crawlwhy/crawlwhy/model/traffic"
)

// A Role is the part that a list plays. With the zero Role, its URLs are counted and are [ImportantByDefault].
type Role struct {
	// Important says which of its rows are important pages.
	Important Importance
	// Uncounted leaves its URLs out of a breakdown's numbers of URLs, as suits a list that only says what is important.
	Uncounted bool
}

// A Source is a list as a person named it: a path, a wildcard, an address, or - for standard input.
type Source struct {
	// Argument is the name as it was typed.
	Argument string
	// Role is the part that the list is to play.
	Role Role
}

// ReadOptions guide the reading of a list or a log. All are optional.
type ReadOptions struct {
	// Column and Sheet say where a table has its URLs, as in [urllist.Options].
	Column, Sheet string
	// Host leaves out a log's requests to other hosts. Without it, the site's are counted if the log has any.
	Host string
	// Site is the site that the list is likely to be about. It guides the choice of a column and of a log's host.
	Site Site
	// Client fetches lists and sitemaps.
	Client fetch.Client
	// Sitemaps is told how many sitemaps are done, of those known so far.
	Sitemaps func(done, known int)
	// Progress counts the bytes of a log as they are read.
	Progress *traffic.Progress

	alternate func(url string) // for a stream, which keeps none
}

func (o ReadOptions) forList() urllist.Options {
	return urllist.Options{
		Column: o.Column, Sheet: o.Sheet, Origin: o.Site.live(), Client: o.Client, Progress: o.Sitemaps,
		Alternate: o.alternate,
	}
}

func (o ReadOptions) forLog() traffic.Scope {
	return traffic.Scope{Host: o.Host, Sites: o.Site.Origins(), Progress: o.Progress}
}

// A Reading says how a list or a log was read, and what was left out of it.
type Reading struct {
	// Name is the input's name.
	Name string
	// Report says what was found in it.
	Report urllist.Report
	// LogReport is nil unless the input was a log.
	LogReport *traffic.ReadReport
}

// An Input is a list or a log that is yet to be read. Only its content tells which.
type Input struct {
	// Name is what results and errors call it.
	Name string
	// Role is the part that it is to play.
	Role Role

	list  model.ListReader // if it can be no log
	local string
	stdin io.Reader
}

// Path returns its file, folder or wildcard, or "".
func (in Input) Path() string { return in.local }

// ListInput makes an input from a function that reads a list. It is never taken for a log.
func ListInput(name string, read model.ListReader) Input { return Input{Name: name, list: read} }

// URLInput makes an input from URLs or paths that are in memory.
func URLInput(name string, urls []string) Input {
	read := func(_ context.Context, _ urllist.Options, visit func(urllist.Entry) error) (urllist.Report, error) {
		for _, url := range urls {
			if err := visit(urllist.Entry{URL: url}); err != nil {
				return urllist.Report{}, err
			}
		}
		return urllist.Report{URLs: len(urls)}, nil
	}
	return ListInput(name, read)
}

// Locate works out what a source means, without reading it. A folder or a wildcard is taken for logs, so sources that
// may hold a wildcard for lists go through [ExpandWildcards] first.
func Locate(inputs *model.Inputs, source Source) (Input, error) {
	path := model.ExpandHome(source.Argument)
	isWildcard, err := locateWildcard(path)
	if err != nil {
		return Input{}, err
	}
	if isWildcard || isFolder(path) {
		return Input{Name: path, Role: source.Role, local: path}, nil
	}
	location, err := inputs.Locate(source.Argument)
	if err != nil {
		return Input{}, err
	}
	in := Input{Name: location.ListName(), Role: source.Role}
	switch location.Kind {
	case model.Piped:
		in.stdin = inputs.Stdin
	case model.Local:
		in.local = location.Name
	default:
		in.list = location.ListReader(nil)
	}
	return in, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// HoldingOf is [model.Location.Holds], but it also knows a log, which holds URLs. It does not use the network.
func HoldingOf(location model.Location) model.Holding {
	if location.Kind == model.Local && IsLog(model.ExpandHome(location.Name)) {
		return model.HoldsURLs
	}
	return location.Holds()
}

// IsLog reports whether a path is a folder, an ordinary file that starts as a log does, or a wildcard that matches one.
func IsLog(path string) bool {
	matches, _ := accesslog.Matches(path)
	return slices.ContainsFunc(matches, holdsLog)
}

func holdsLog(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return isFolder(path)
	}
	isLog := false
	asList := func(model.ListReader) error { return nil }
	asLog := func([]traffic.File) error {
		isLog = true
		return nil
	}
	_ = Input{local: path}.open(ReadOptions{}, asList, asLog)
	return isLog
}

// open calls one of two functions. It opens a file only once, since it may be a pipe.
func (in Input) open(
	options ReadOptions, asList func(model.ListReader) error, asLog func([]traffic.File) error,
) error {
	stream := in.stdin
	var size int64
	switch {
	case in.list != nil:
		return asList(in.list)
	case isFolder(in.local) || in.IsWildcard():
		files, err := traffic.Files(in.local)
		if err != nil {
			return err
		}
		return asLog(files)
	case in.local != "":
		file, err := os.Open(in.local)
		if err != nil {
			return asList(model.Location{Kind: model.Local, Name: in.local}.ListReader(nil)) // which says why
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil {
			size = info.Size()
		}
		stream = file
	}
	isLog, stream := traffic.Sniff(stream)
	if isLog && options.Column == "" {
		return asLog([]traffic.File{traffic.FileFrom(in.Name, stream, size)})
	}
	return asList(model.Location{Kind: model.Piped, Name: in.Name}.ListReader(stream))
}

func (in Input) needsBots(report urllist.Report, err error) error {
	if err == nil && report.URLs == 0 {
		return errors.New("cannot use " + in.Name + ": no bot asked for a page in it")
	}
	return err
}
