package urllist

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/crawlwhy/crawlwhy/engine"
)

// isURL accepts a whole URL, a path, or a host with or without a path.
func isURL(cell string) bool {
	if strings.HasPrefix(cell, "https://") || strings.HasPrefix(cell, "/") {
		return true
	}
	site, _ := engine.SplitURL(cell)
	if scheme, _, found := strings.Cut(site, "://"); found {
		return strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "ftp")
	}
	host, port, hasPort := strings.Cut(site, ":")
	if _, err := strconv.Atoi(port); hasPort && err != nil {
		return false
	}
	ending := host[strings.LastIndexByte(host, '.')+1:]
	notInHost := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && r != '.' && r != '-'
	}
	isName := len(ending) >= 2 && len(ending) < len(host) && !strings.ContainsAny(ending[:1], "0123456789")
	return (isName || host == "localhost" || strings.Count(host, ".") == 3) && !strings.ContainsFunc(host, notInHost)
}

// isSimple reports whether s is printable ASCII with no space.
func isSimple(s string) bool {
	for i := range len(s) {
		if s[i]-'!' > '~'-'!' {
			return false
		}
	}
	return true
}

// tidy trims a cell, and the byte order mark that joining two files leaves in one.
func tidy(cell string) string { return strings.TrimSpace(strings.TrimPrefix(cell, "\uFEFF")) }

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

func isNumeric(cell string) bool {
	_, ok := parseNumber(strings.Trim(cell, "%-+ "), "")
	return ok
}
