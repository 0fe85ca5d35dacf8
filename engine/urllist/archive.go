package urllist

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine/fetch"
)

// A sheet is a sheet of a workbook or a member of an archive.
type sheet struct {
	name  string
	worth candidate
	read  func() error
}

// Enough for any export, and few enough to look into each.
const maxSheets = 200

func (r *reader) readArchive(raw io.Reader, layers int) error {
	// A zip is read from its end, and may come from a pipe.
	file, err := newSpool("crawlwhy-*.zip")
	if err != nil {
		return err
	}
	defer file.discard()
	size, err := io.Copy(file, fetch.DocumentLimit.Reader(raw))
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return fmt.Errorf("it is a damaged archive: %w", err)
	}
	var total uint64
	for _, member := range archive.File {
		// archive/zip fails a member that is longer than it claims.
		total += member.UncompressedSize64
		if member.UncompressedSize64 > uint64(fetch.DocumentLimit) {
			return fmt.Errorf("%s: %w", member.Name, fetch.DocumentLimit)
		}
	}
	holds := func(name string) bool {
		return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == name })
	}
	switch {
	case holds("META-INF/manifest.xml") || holds("Index/Document.iwa"):
		return errors.New("it is an OpenDocument or Numbers file; save it as .xlsx or CSV")
	case !holds("[Content_Types].xml"):
		return r.readBestSheet(r.members(archive, layers))
	case total > uint64(fetch.DocumentLimit):
		return fetch.DocumentLimit
	}
	return r.readWorkbook(archive)
}

func (r *reader) members(archive *zip.Reader, layers int) (sheets []sheet) {
	for _, member := range archive.File {
		if member.FileInfo().IsDir() || strings.HasPrefix(path.Base(member.Name), ".") || len(sheets) == maxSheets {
			continue
		}
		readWith := func(r *reader) error {
			content, err := member.Open()
			if err != nil {
				return err
			}
			defer func() { _ = content.Close() }()
			return r.read(content, layers)
		}
		sheets = append(sheets, r.sampleSheet(member.Name, readWith))
	}
	return sheets
}

var errSampled = errors.New("the sample is complete")

// sampleSheet reads the start of a sheet, to see what it is worth.
func (r *reader) sampleSheet(name string, readWith func(*reader) error) sheet {
	found := &table{header: noHeader}
	scout := &reader{Options: r.Options, ctx: r.ctx, visit: func(e Entry) error {
		found.sample = append(found.sample, row{cells: []string{e.URL}})
		if len(found.sample) == sampleRows {
			return errSampled
		}
		return nil
	}}
	scout.Start = nil
	scout.Image = nil
	scout.Alternate = nil
	err := readWith(scout)
	worth := found.candidate(0, r.Origin)
	worth.rank = rankOfURLHeader(scout.report.Column)
	if worth.onOneOrigin == 0 && (len(scout.children) > 0 || mayHideURLs(err)) {
		worth.onOneOrigin = 1 // reading it in earnest will fetch its children, or say what is wrong
	}
	return sheet{name, worth, func() error { return readWith(r) }}
}

func mayHideURLs(err error) bool {
	return errors.Is(err, errAmbiguous) || errors.Is(err, ErrLongURL) || errors.Is(err, errManyLinks)
}

func (r *reader) readBestSheet(sheets []sheet) error {
	names := make([]string, len(sheets))
	for i, s := range sheets {
		names[i] = s.name
	}
	sheets = slices.DeleteFunc(sheets, func(s sheet) bool {
		if r.Sheet != "" {
			return !strings.EqualFold(s.name, r.Sheet)
		}
		return s.worth.onOneOrigin == 0 && len(names) > 1
	})
	slices.SortStableFunc(sheets, func(a, b sheet) int { return a.worth.compare(b.worth) })
	switch {
	case len(sheets) == 0 && (r.Sheet != "" || r.Column != ""):
		return fmt.Errorf("nothing in it fits that --sheet or --column. It holds: %s", strings.Join(names, ", "))
	case len(sheets) == 0:
		return fmt.Errorf("%w in %s", errNoURLs, strings.Join(names, ", "))
	case len(sheets) > 1 && sheets[0].worth.compare(sheets[1].worth) == 0:
		return fmt.Errorf("%q and %q could both be the list. Choose one with --sheet, or by its header with --column",
			sheets[0].name, sheets[1].name)
	}
	r.report.Sheet = sheets[0].name
	for _, other := range sheets[1:] {
		r.report.UnreadSheets = append(r.report.UnreadSheets, other.name)
	}
	if err := sheets[0].read(); err != nil {
		return fmt.Errorf("%s: %w", sheets[0].name, err)
	}
	return nil
}
