package model

import (
	"context"
	_ "embed"
	"io"
	"os"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
)

// A Source is a robots.txt file as it was loaded.
type Source struct {
	Location
	Text     string
	Response *fetch.Response // if it was fetched
}

//go:embed example.txt
var example string

// Example returns the built-in file.
func Example() Source {
	return Source{Location: Location{Kind: BuiltIn, Name: "built-in example"}, Text: example}
}

// Load reads or fetches the file. Any HTTP status is a result, not an error.
func (l Location) Load(ctx context.Context, client fetch.Client, stdin io.Reader) (Source, error) {
	source := Source{Location: l}
	var err error
	switch l.Kind {
	case BuiltIn:
		return Example(), nil
	case Local:
		source.Text, err = readRobots(l.Name)
	case Piped:
		source.Text, err = fetch.RobotsLimit.ReadAll(stdin)
	case Site:
		if source.Response, err = client.Get(ctx, l.Name, fetch.RobotsLimit); err == nil {
			source.Text = source.Response.Body
		}
		return source, err
	}
	if err != nil {
		return source, fileError(l.Name, err)
	}
	return source, nil
}

func readRobots(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	return fetch.RobotsLimit.ReadAll(file)
}

// Status returns the HTTP status, or 0 if the file was not fetched.
func (s Source) Status() int {
	if s.Response == nil {
		return 0
	}
	return s.Response.Status()
}

// Parse returns the file as a crawler would take it, status included.
func (s Source) Parse(mode engine.Mode) *engine.File {
	return engine.Parse(s.Text, mode).WithStatus(s.Status())
}

// OtherReadings returns a file as each other mode reads it.
func OtherReadings(file *engine.File) (others []*engine.File) {
	for _, mode := range engine.Modes() {
		if mode != file.Mode() {
			others = append(others, engine.Parse(file.Text(), mode).WithStatus(file.Status()))
		}
	}
	return others
}
