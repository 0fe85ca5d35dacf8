package audit

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/pattern"
	"github.com/crawlwhy/crawlwhy/engine/urllist"
	"github.com/crawlwhy/crawlwhy/model/expect"
)

// A Scope says how lists are to be understood. The zero value suits a local file that is read as crawlers read it.
type Scope struct {
	// Site is the origins that the file stands for.
	Site Site
	// Mode is how URLs are read. The zero value means [engine.Crawler].
	Mode engine.Mode
	// MinClicks is how many clicks make a row important.
	MinClicks Threshold
	// Expectations add the URLs that they say are allowed to the important pages. What they say is blocked is blocked
	// on purpose, and is never important. One about Googlebot holds for any crawler that has none for the page, and
	// one about * for any that they do not name. That does not hold for Googlebot or bingbot if they name either,
	// or if it is about every URL.
	// A pattern does the same for the listed URLs that match it, and harm is judged on all its URLs.
	Expectations []expect.Expectation
}

func (s Scope) mode() engine.Mode {
	if s.Mode == "" {
		return engine.Crawler
	}
	return s.Mode
}

// A Threshold is a number of clicks. With the zero Threshold, any clicks make a row important, and a list whose
// rows are all important needs none.
type Threshold struct {
	clicks int
	isSet  bool
}

// AtLeast returns the threshold by which a row of any list with clicks is important only with so many or more.
func AtLeast(clicks int) Threshold { return Threshold{clicks: clicks, isSet: true} }

// ParseThreshold reads a whole number of clicks.
func ParseThreshold(number string) (Threshold, error) {
	clicks, err := strconv.Atoi(strings.TrimSpace(number))
	if err != nil || clicks < 0 {
		return Threshold{}, errors.New("use a whole number of clicks, such as 10")
	}
	return AtLeast(clicks), nil
}

// Clicks returns the number, and whether one was set.
func (t Threshold) Clicks() (clicks int, isSet bool) { return t.clicks, t.isSet }

// Importance says which of a list's rows are important pages.
type Importance uint8

// These are the choices. A list that has been loaded never has ImportantByDefault.
const (
	// ImportantByDefault takes all rows of a sitemap, and otherwise the rows with clicks.
	ImportantByDefault Importance = iota
	// ImportantNone takes no row.
	ImportantNone
	// ImportantAll takes every row.
	ImportantAll
	// ImportantIfClicked takes the rows with clicks.
	ImportantIfClicked

	// importantAsTarget is for a list of URLs to block, which may well be a sitemap. Only clicks protect them.
	importantAsTarget
)

// resolved returns the choice that applies to a list, once its form is known.
func (i Importance) resolved(report urllist.Report) Importance {
	switch {
	case i != ImportantByDefault && i != importantAsTarget:
		return i
	case report.IsSitemap && i == ImportantByDefault:
		return ImportantAll
	case report.HasClicks:
		return ImportantIfClicked
	}
	return ImportantNone
}

// A form is what the counting needs to know of a list.
type form struct {
	Role
	unit      string // of its weights, or ""
	hasClicks bool
}

func formOf(role Role, report urllist.Report) form {
	role.Important = role.Important.resolved(report)
	return form{Role: role, unit: strings.ToLower(report.WeightColumn), hasClicks: report.HasClicks}
}

// makesImportant reports whether a row with some weight makes its URL an important page.
func (f *form) makesImportant(weight float64, threshold Threshold) bool {
	switch {
	case f.Important == ImportantNone:
		return false
	case threshold.isSet && f.hasClicks:
		return weight >= float64(threshold.clicks)
	}
	return f.Important == ImportantAll || weight > 0
}

// expectedInput returns the URLs that expectations say are allowed as a list, and whether there are any.
func (s Scope) expectedInput() (Input, bool) {
	var urls []string
	for _, e := range s.Expectations {
		if e.Allowed && !pattern.Is(e.URL) {
			urls = append(urls, e.URL)
		}
	}
	input := URLInput("expectations", urls)
	input.Role = Role{Important: ImportantAll, Uncounted: true}
	return input, len(urls) > 0
}

// withExpected returns the lists, and after them any that expectedInput gives.
func (s Scope) withExpected(lists []*List) []*List {
	if input, found := s.expectedInput(); found {
		// It fails only if it is over the size limit, which no expectations file reaches.
		if expected, err := Load(context.Background(), input, ReadOptions{}); err == nil {
			return append(slices.Clip(lists), expected)
		}
	}
	return lists
}
