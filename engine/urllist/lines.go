package urllist

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine/internal/ascii"
)

// readLines reads a list with one URL to a line, which may have a header.
func (r *reader) readLines(text io.Reader, sample string) error {
	// Only a list that starts with some separators in it is searched for stray cells.
	mayHaveCells := strings.ContainsAny(sample, ",;|") && r.report.Unsplit == "" && !r.takesWhole()
	// One string for many lines saves an allocation for each.
	runs := bufio.NewScanner(text)
	runs.Buffer(make([]byte, 0, 2*MaxURL), 2*MaxURL)
	runs.Split(scanWholeLines)
	row := 0
	urlsBefore := r.report.URLs
	hasColumn := r.Column == "" || r.Column == "1" || r.takesWhole()
	for runs.Scan() {
		for line := range strings.Lines(withNewlines(runs.Text())) {
			row++
			cell := unquote(trimCell(line))
			switch atTop := r.report.URLs == urlsBefore; {
			case isEmptyRow(cell):
			case atTop && !isURL(cell) && (rankOfURLHeader(cell) > 0 || strings.EqualFold(cell, r.Column)):
				r.report.Column = cell
				hasColumn = hasColumn || strings.EqualFold(cell, r.Column)
			case !hasColumn && isURL(cell):
				return fmt.Errorf("it has one URL to a line, and no column %q", r.Column)
			default:
				if mayHaveCells && endsInCell(cell) && isBareURL(cell) {
					r.doubt(row, "is taken as one URL, though its end may be a status or a title: {}", cell)
				}
				if err := r.offerLine(row, cell); err != nil {
					return err
				}
			}
		}
	}
	if errors.Is(runs.Err(), bufio.ErrTooLong) {
		return fatalError{fmt.Errorf("row %d: %w", row+1, ErrLongURL)}
	}
	return runs.Err()
}

func isEmptyRow(cell string) bool {
	for i := range len(cell) {
		if c := cell[i]; c != ',' && c != ';' && c != '\t' && c != '"' {
			return false
		}
	}
	return true
}

func isBareURL(line string) bool {
	return len(line) <= MaxURL && ascii.IsPrintable(line) && isURL(line)
}

// offerLine passes on a line's URL, without any status, comment or title after it.
func (r *reader) offerLine(row int, line string) error {
	if isBareURL(line) {
		return r.accept(line, 0)
	}
	if !r.takesWhole() {
		if url, tail := r.cutTail(line); tail != "" {
			r.doubt(row, tailCause(tail), url, tail)
			line = url
		}
	}
	return r.offer(row, line, 0)
}

func unquote(cell string) string {
	if last := len(cell) - 1; last > 0 && cell[0] == '"' && cell[last] == '"' {
		return strings.TrimSpace(strings.ReplaceAll(cell[1:last], `""`, `"`))
	}
	return cell
}

// scanWholeLines gives all the whole lines at hand. A CR at the very end may be half of a CRLF.
func scanWholeLines(data []byte, atEOF bool) (advance int, lines []byte, err error) {
	end := len(data)
	if !atEOF {
		end = bytes.LastIndexAny(bytes.TrimSuffix(data, []byte("\r")), "\r\n") + 1
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

func withNewlines(lines string) string {
	if !strings.Contains(lines, "\r") {
		return lines
	}
	return strings.ReplaceAll(strings.ReplaceAll(lines, "\r\n", "\n"), "\r", "\n")
}
