package audit

import (
	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/urllist"
	"github.com/crawlwhy/crawlwhy/model"
)

// Unread counts what could not be read of the lists, so that important pages may be missing.
type Unread struct {
	// Sitemaps counts the sitemaps that failed.
	Sitemaps int
	// Rows counts the skipped rows that seem to hold a URL, in lists that can have important pages. Where most rows
	// of such a list are skipped, it counts them all.
	Rows int
	// Parts counts the lists of important pages that have another sheet or column of URLs.
	Parts int
	// Unranked counts the lists that do not say which of their URLs matter, since they have no clicks.
	// A log is not one.
	Unranked int
}

func (u *Unread) add(report urllist.Report, role Role) {
	u.Sitemaps += len(report.Failures)
	if role.Important.resolved(report) != ImportantNone {
		u.Rows += report.SkippedURLs
		if len(report.UnreadSheets) > 0 || report.OtherColumn != "" {
			u.Parts++
		}
		if others := report.Skipped - report.SkippedURLs; others > report.URLs {
			u.Rows += others // it is a list of something else, such as queries, and a few look like URLs
		}
	} else if !report.HasClicks && report.WeightColumn != RequestsUnit {
		u.Unranked++
	}
}

// A Doubt is why it cannot be said that a change does no harm. It is "" for none.
type Doubt string

// These are the doubts. The values are stable codes.
const (
	// NoDoubt means that nothing stood in the way of the check.
	NoDoubt Doubt = ""
	// FileUnread means that a login, a challenge or an error stood in front of the file.
	FileUnread Doubt = "file-unread"
	// BaselineFailed means that the baseline's server failed, so that nothing counts as allowed before.
	BaselineFailed Doubt = "baseline-failed"
	// SitemapUnread means that a sitemap failed, so that some important pages are not known.
	SitemapUnread Doubt = "sitemap-unread"
	// RowsUnread means that rows of a list were skipped, so that some important pages are not known.
	RowsUnread Doubt = "rows-unread"
	// PagesElsewhere means that all the important pages are on other origins.
	PagesElsewhere Doubt = "pages-elsewhere"
	// PageMiswritten means that an important page is not written as one URL.
	PageMiswritten Doubt = "page-miswritten"
	// PageRespelt means that another spelling of an important page becomes blocked.
	PageRespelt Doubt = "page-respelt"
	// PartUnread means that nobody chose between the sheets or columns of a list of important pages.
	PartUnread Doubt = "part-unread"
	// ListUnranked means that listed URLs become blocked, and nothing says whether any of them is important.
	ListUnranked Doubt = "list-unranked"
	// ExpectationsUnclear means that an expectation may not check what it was meant to.
	ExpectationsUnclear Doubt = "expectations-unclear"
	// PatternsUnproven means that the proof for a pattern ran out of its budget.
	PatternsUnproven Doubt = "patterns-unproven"
)

// Doubt says why finding no harm proves nothing, given the two sources that were compared.
func (h Harm) Doubt(file, baseline model.Source) Doubt {
	switch {
	case !file.WasRead():
		return FileUnread
	case engine.Crawler.Access(baseline.Status()) == engine.Unreachable:
		return BaselineFailed
	case h.Unread.Sitemaps > 0:
		return SitemapUnread
	case h.Unread.Rows > 0:
		return RowsUnread
	case h.UnprovenPatterns > 0:
		return PatternsUnproven
	case h.Checked+h.CheckedPatterns == 0 && h.Unchecked > 0:
		return PagesElsewhere
	case h.Miswritten != "":
		return PageMiswritten
	case h.BlocksListedURLs && h.Unread.Unranked > 0:
		return ListUnranked
	}
	return NoDoubt
}
