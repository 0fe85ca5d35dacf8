package urllist

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// wholeLine is the Column that turns off the search for a separator.
const wholeLine = "whole"

// No row of a real export comes near this; one with an unclosed quote does.
const longestRow = 4 << 20

func (r *reader) readText(text io.Reader, sample string) error {
	rows, err := r.textRows(text, sample)
	switch {
	case err != nil:
		return err
	case rows != nil:
		return r.readTable(rows)
	}
	return r.readLines(text)
}

// textRows returns the rows of a table, or nil for a plain list.
func (r *reader) textRows(text io.Reader, sample string) (*table, error) {
	if strings.EqualFold(r.Column, wholeLine) {
		return nil, nil
	}
	if strings.Count(sample, "\r") > 2*strings.Count(sample, "\n") {
		text, sample = returnsAsNewlines{text}, strings.ReplaceAll(sample, "\r", "\n")
	}
	var best *table
	var doubt error
	for _, separator := range "\t,;|" {
		if !strings.ContainsRune(sample, separator) {
			continue
		}
		t := sampleTable(csvRows(strings.NewReader(sample), separator), separator)
		switch certain, possible := t.isSplitRight(); {
		case certain || possible && r.Column != "":
			if best == nil || t.width() > best.width() {
				best = t
			}
		case t.broken != nil:
			doubt = t.broken
		case possible:
			doubt = fmt.Errorf("%w: there is no header, and each %q could be part of the URL or end it. Use --column 1 to take the first cell, or --column whole to take whole lines", errAmbiguous, separator)
		}
	}
	if best == nil {
		return nil, doubt
	}
	best.rows = csvRows(text, best.separator)
	return best, nil
}

// isSplitRight judges whether a separator divides cells, or is only a part of the URLs.
func (t *table) isSplitRight() (certain, possible bool) {
	width, urlRows, cleanRows := t.width(), 0, 0
	urlLater, restEmpty, restData := false, true, true
	for _, row := range t.body() {
		if !slices.ContainsFunc(row.cells, isURL) {
			continue
		}
		if urlRows++; len(row.cells) != width {
			continue
		}
		cleanRows++
		urlLater = urlLater || !isURL(row.cells[0]) || row.quoted
		restEmpty = restEmpty && strings.Join(row.cells[1:], "") == ""
		restData = restData && slices.ContainsFunc(row.cells[1:], func(cell string) bool { return isNumeric(cell) || strings.Contains(cell, "://") })
	}
	switch {
	case width < 2:
		return false, false
	case t.header != noHeader && len(t.sample[t.header].cells) >= width:
		return true, true
	}
	regular := cleanRows == urlRows && urlRows > 1
	return t.separator == '\t' || urlLater && 2*cleanRows > urlRows || regular && restEmpty, regular && restData
}

func csvRows(text io.Reader, separator rune) func() (row, error) {
	counted := &countingReader{Reader: text}
	records := csv.NewReader(counted)
	records.Comma, records.LazyQuotes, records.FieldsPerRecord = separator, true, -1
	records.TrimLeadingSpace = separator != '\t'
	return func() (row, error) {
		counted.read = 0
		cells, err := records.Read()
		if err != nil {
			return row{}, err
		}
		line, _ := records.FieldPos(0)
		next := row{number: line, cells: cells}
		if len(cells) > 1 {
			_, column := records.FieldPos(1)
			next.quoted = column-1 > len(cells[0])+2
		}
		for i, cell := range cells {
			if swallowsRows(cell, separator) {
				return row{}, fmt.Errorf("row %d has a quotation mark that is never closed, so the rows after it cannot be told apart", line)
			}
			cells[i] = tidy(cell)
		}
		return next, nil
	}
}

// swallowsRows tells a cell of several lines from one that ran on into the next rows.
func swallowsRows(cell string, separator rune) bool {
	_, rest, several := strings.Cut(cell, "\n")
	if !several {
		return false
	}
	for line := range strings.Lines(rest) {
		if cells := strings.Split(strings.ReplaceAll(line, `"`, ""), string(separator)); len(cells) > 1 && slices.ContainsFunc(cells, isURL) {
			return true
		}
	}
	return false
}

type countingReader struct {
	io.Reader
	read int
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if r.read += n; r.read > longestRow {
		return 0, fmt.Errorf("a row has no end, or a quotation mark is never closed: %w", ErrLongURL)
	}
	return n, err
}

// returnsAsNewlines lets encoding/csv read the line ends of Excel's Macintosh CSV.
type returnsAsNewlines struct{ io.Reader }

func (r returnsAsNewlines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	return n, err
}

// readLines reads a list with one URL to a line, which may have a header.
func (r *reader) readLines(text io.Reader) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(make([]byte, 0, 64<<10), 2*MaxURL)
	lines.Split(scanLines)
	row, named := 1, r.Column == "" || r.Column == "1" || strings.EqualFold(r.Column, wholeLine)
	for before := r.report.URLs; lines.Scan(); row++ {
		cell := unquote(tidy(lines.Text()))
		switch atTop := r.report.URLs == before; {
		case cell == "" || strings.Trim(cell, ",;\t\"") == "":
		case atTop && !isURL(cell) && (rankOfURLHeader(cell) > 0 || strings.EqualFold(cell, r.Column)):
			r.report.Column, named = cell, named || strings.EqualFold(cell, r.Column)
		case !named && isURL(cell):
			return fmt.Errorf("it has one URL to a line, and no column %q", r.Column)
		default:
			if err := r.offer(row, cell, 0); err != nil {
				return err
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return refusal{fmt.Errorf("row %d: %w", row, ErrLongURL)}
	}
	return lines.Err()
}

func unquote(cell string) string {
	if last := len(cell) - 1; last > 0 && cell[0] == '"' && cell[last] == '"' {
		return strings.TrimSpace(strings.ReplaceAll(cell[1:last], `""`, `"`))
	}
	return cell
}

// scanLines is bufio.ScanLines for LF, CRLF and CR alike.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, c := range data {
		switch {
		case c > '\r':
		case c == '\r' && i+1 == len(data) && !atEOF:
			return 0, nil, nil
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		case c == '\r' || c == '\n':
			return i + 1, data[:i], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}
