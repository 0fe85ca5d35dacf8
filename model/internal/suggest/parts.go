package suggest

import (
	"slices"
	"strings"
)

// pageOf returns a path without its query.
func pageOf(path string) string {
	bare, _, _ := strings.Cut(path, "?")
	return bare
}

func queryOf(path string) string {
	_, query, _ := strings.Cut(path, "?")
	return query
}

// nameOf returns the last segment of a page.
func nameOf(page string) string {
	page = strings.TrimSuffix(page, "/")
	return page[strings.LastIndexByte(page, '/')+1:]
}

func pageNameOf(path string) string { return nameOf(pageOf(path)) }

func hasNoQuery(path string) bool { return !strings.Contains(path, "?") }

// folderOf returns the folder that a page is straight below, or nothing for a variant of a page.
func folderOf(path string) string {
	if strings.ContainsAny(path, "?;") {
		return ""
	}
	return path[:strings.LastIndexByte(strings.TrimSuffix(path, "/"), '/')+1]
}

// lastingFolderOf cuts a path before the first folder that is named for a date or a release, and so will change.
func lastingFolderOf(path string) string {
	const leastDigits = 4
	digits := 0
	for at := range len(path) {
		digits++
		if !isNumber(path[at : at+1]) {
			digits = 0
		}
		if digits == leastDigits {
			path = path[:at]
			break
		}
	}
	return path[:strings.LastIndexByte(path, '/')+1]
}

func firstSegment(rest string) string {
	first, _, _ := strings.Cut(pageOf(rest), "/")
	return first
}

// pageEndings say how a site is built, and nothing about what a URL is.
var pageEndings = strings.Fields(".html .htm .shtml .php .asp .aspx .jsp .cfm .cgi .do")

// extensionOf returns a page's file type with its dot, or nothing.
func extensionOf(page string) string {
	dot := strings.LastIndexAny(page, "./")
	if dot < 0 || page[dot] != '.' {
		return ""
	}
	found := page[dot:]
	if len(found) > 6 || isNumber(found[1:]) || slices.Contains(pageEndings, found) {
		return ""
	}
	return found
}

// firstWord returns the start of a name up to a separator, with it, or up to the number that ends it.
func firstWord(name string) string {
	at := strings.IndexAny(name, "-_.~:=,[%0123456789")
	switch {
	case at < 2:
		return ""
	case strings.HasPrefix(name[at:], "%5B"):
		return name[:at+3]
	case name[at] == '%':
		return ""
	case !isNumber(name[at : at+1]):
		return name[:at+1]
	}
	if digits, _, _ := strings.Cut(name[at:], "."); at > 3 && isNumber(digits) {
		return name[:at]
	}
	return ""
}

// isNumber is also true of nothing.
func isNumber(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// topOf returns the top folder of a path, or the page if it is in none.
func topOf(path string) string {
	bare := pageOf(path)
	return bare[:min(len(bare), len(firstSegment(bare[1:]))+2)]
}

func firstParameterOf(path string) string {
	name, _, _ := strings.Cut(queryOf(path), "=")
	return name
}

// separators join the choices of a filter in a path, as in /shirts/red+large.
var separators = []string{"+", ",", "%2B", "%2C", "%7C", "|", "~", ":", "--", "__"}

func separatorsIn(page string) (found []string) {
	for _, mark := range separators {
		if strings.Contains(page, mark) {
			found = append(found, mark)
		}
	}
	return found
}

type set map[string]bool

// startOf returns what every match of a pattern starts with.
func startOf(pattern string) string {
	start, _, _ := strings.Cut(strings.TrimSuffix(pattern, "$"), "*")
	return start
}
