package urllist

import (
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
