package urllist

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

type weights struct {
	found          bool
	column         int
	thousandsMarks string
}

func (t *table) weightColumn(urlColumn int) weights {
	header := t.headerRow().cells
	find := func(names []string) int {
		isName := func(word string) bool {
			// Some scripts do not set their words apart.
			return slices.ContainsFunc(names, func(name string) bool {
				return strings.HasPrefix(word, name) || !isSimple(name) && strings.Contains(word, name)
			})
		}
		best := -1
		for column, cell := range header {
			words := headerWords(cell)
			fits := slices.ContainsFunc(words, isName) && !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(notWeights, word) })
			if fits && (best < 0 || len(words) < len(headerWords(header[best]))) {
				best = column
			}
		}
		return best
	}
	if column := find(clickHeaders); column >= 0 && column != urlColumn {
		return weights{true, column, ".,"} // clicks are whole numbers
	}
	// Beside a Target URL, traffic is that of the linking page.
	if column := find(visitHeaders); column >= 0 && column != urlColumn && !slices.Contains(headerWords(header[min(urlColumn, len(header)-1)]), "target") {
		if t.separator == ';' { // which is used where the comma is the decimal mark
			return weights{true, column, "."}
		}
		return weights{true, column, ","}
	}
	// Search Console has this shape in every language.
	if urlColumn == 0 && len(header) == 5 && len(t.body()) > 0 && strings.HasSuffix(t.body()[0].cell(3), "%") {
		return weights{true, 1, ".,"}
	}
	return weights{}
}

func (w weights) of(r row) (float64, bool) {
	if cell := r.cell(w.column); w.found && cell != "" && cell != "-" {
		if number, ok := parseNumber(cell, w.thousandsMarks); ok {
			return number, true
		}
		return 0, false
	}
	return 0, true
}

// parseNumber reads a count as any locale writes it. A lone separator before
// three digits sets off thousands if it is among thousandsMarks.
func parseNumber(cell, thousandsMarks string) (float64, bool) {
	if whole, err := strconv.ParseUint(cell, 10, 53); err == nil {
		return float64(whole), true
	}
	cell, scale := strings.ToUpper(spacing.Replace(width.Fold.String(cell))), 1.0
	if digits, found := strings.CutSuffix(cell, "K"); found {
		cell, scale = digits, 1e3
	} else if digits, found := strings.CutSuffix(cell, "M"); found {
		cell, scale = digits, 1e6
	}
	if last := strings.LastIndexAny(cell, ".,"); last >= 0 {
		before, mark, after := cell[:last], cell[last:last+1], cell[last+1:]
		whole, point := separators.Replace(before), "."
		lone := whole == before && len(whole) <= 3 && whole != "0" && strings.Contains(thousandsMarks, mark)
		if strings.Contains(before, mark) || lone && len(after) == 3 {
			point = ""
		}
		cell = whole + point + after
	}
	number, err := strconv.ParseFloat(cell, 64)
	return number * scale, err == nil && number >= 0 && !math.IsInf(number*scale, 0)
}

var (
	spacing    = strings.NewReplacer(" ", "", "\u00A0", "", "\u202F", "", "'", "", "’", "")
	separators = strings.NewReplacer(",", "", ".", "")
)
