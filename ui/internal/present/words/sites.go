package words

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/state"
	"github.com/crawlwhy/crawlwhy/model/watch"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
)

// StoreTrouble says the first thing that went wrong with stored state.
func StoreTrouble(err error) string { return Capital(state.Errors(err)[0].Error()) + "." }

// OriginWidth is that of a column of the rows' origins.
func OriginWidth(rows []watch.Row, maxWidth int) (width int) {
	for _, row := range rows {
		width = max(width, len(row.Origin))
	}
	return min(width, maxWidth)
}

// SiteHead is the start of a site's row: its mark, origin and state.
func SiteHead(r watch.Row, originWidth int) text.Row { return siteHead(r, originWidth, nil) }

// DatedSiteRow is a site's whole row, with the day on which it was checked.
func DatedSiteRow(r watch.Row, originWidth int) text.Row {
	head := siteHead(r, originWidth, text.Row{text.Dim(" " + r.CheckedAt.Format("2 Jan"))})
	if r.State == "" {
		return head
	}
	return slices.Concat(head, text.Row{text.Gap(2)}, InOneRow(SitePhrases(r)))
}

func siteMark(r watch.Row) text.Span {
	switch {
	case r.HasNothingToReport():
		return text.In(themes.Allowed, "✓ ")
	case r.IsAsExpected():
		return text.In(themes.Warning, "! ")
	}
	return text.In(themes.Blocked, "✗ ")
}

func siteHead(r watch.Row, originWidth int, date text.Row) text.Row {
	origin := text.Row{text.Plain(r.Origin)}.Fit(originWidth)
	if r.State == "" {
		return slices.Concat(text.Row{text.Gap(2)}, origin, text.Row{text.Dim("  not checked")})
	}
	status := text.Row{text.Dim("  " + either(r.Status == 0, "   ", strconv.Itoa(r.Status)) + " ")}
	role := either(r.IsAsExpected(), themes.Allowed, themes.Blocked)
	state := text.Row{text.In(role, stateName(r.State))}.Fit(len(watch.Unreachable))
	row := slices.Concat(text.Row{siteMark(r)}, origin, status, state, date)
	if r.Errors > 0 {
		row = append(row, text.In(themes.Warning, "  "+Count(r.Errors, "error")))
	}
	return row
}

// stateName is for people. Scripts get the released codes.
func stateName(state watch.State) string {
	switch state {
	case watch.HomeAllowed:
		return "allowed"
	case watch.HomeBlocked:
		return "blocked"
	}
	return string(state)
}

// SitePhrases say all that is wrong or new at a site, the most urgent first, and then what its tick rests on.
func SitePhrases(r watch.Row) []text.Row {
	rows := SiteNews(r)
	for _, problem := range r.Problems {
		message := text.Plain(strings.TrimSuffix(problem.Message, "."))
		if r.Status/100 == 2 && problem.Line > 0 {
			rows = append(rows, text.Say("error on {}: {}", Lines(problem.Line), message))
		} else {
			rows = append(rows, text.Say("error: {}", message))
		}
	}
	if more := r.Errors - len(r.Problems); more > 0 && len(r.Problems) > 0 {
		rows = append(rows, text.Row{text.Dim("and " + Count(more, "more error"))})
	}
	if r.Expected != "" && r.IsAsExpected() {
		const allBlocked = "every URL is blocked for Googlebot, bingbot and unnamed crawlers, as expected"
		const allMet = "its stored expectations are met"
		rows = append(rows, text.Say(either(r.Expected == watch.AllBlocked, allBlocked, allMet)))
	}
	if r.IsFirst {
		rows = append(rows, text.Row{text.Dim("there is no earlier version to compare with")})
	}
	return rows
}

// SiteNews says why a site did not answer, which expectations it does not meet, and what changed.
func SiteNews(r watch.Row) (rows []text.Row) {
	if r.Failure != "" {
		_, cause, _ := strings.Cut(r.Failure, fetch.ErrUnreachable.Error()+": ")
		rows = append(rows, text.Row{text.Dim(cmp.Or(cause, r.Failure))})
	}
	switch r.Obstacle {
	case model.Challenged:
		rows = append(rows, text.Say("the site answered this tool with a bot challenge"))
	case model.LoginPage:
		rows = append(rows, text.Say("the site answered with a login page"))
	}
	if r.ExpectationsMet != nil && !*r.ExpectationsMet {
		rows = append(rows, unmetPhrases(r)...)
	}
	for _, gap := range slices.Concat(r.NewGaps, r.OldGaps) {
		rows = append(rows, gapPhrase(gap))
	}
	if len(r.NewGaps)+len(r.OldGaps) > 0 {
		rows = append(rows, text.Row{text.Dim("if that is intended, add an expectation that says so")})
	}
	if r.EditedExpectations != "" {
		const edited = "{} has been edited, and is not checked until you give it to --expect again"
		rows = append(rows, text.Say(edited, text.Plain(r.EditedExpectations)))
	}
	if len(r.HomeBlockedFor) > 0 && r.State != watch.HomeBlocked {
		rows = append(rows, text.Say("the home page is {} for {}", Word(false), token(Series(r.HomeBlockedFor, 2))))
	}
	switch {
	case r.Uncompared:
		rows = append(rows, text.Say("verdicts may have changed: the version to compare with cannot be read"))
	case r.Changed:
		rows = append(rows, VersionChange(r.Change())...)
	}
	return rows
}

func unmetPhrases(r watch.Row) (rows []text.Row) {
	needsLogin := r.Obstacle == model.Refused || r.Obstacle == model.LoginPage
	switch {
	case needsLogin && r.Expected == watch.AllBlocked:
		return []text.Row{
			text.Say("no file was read, so no rule blocks crawlers"),
			text.Say("a login may protect the pages, but that was not checked"),
		}
	case !r.WasRead():
		return []text.Row{text.Say("no file was read, so its expectations were not checked")}
	case len(r.Unmet) == 0:
		return []text.Row{text.Say("its stored expectations cannot be read, so they were not checked")}
	}
	var distinct []watch.Unmet
	agents := map[watch.Unmet][]string{} // crawlers that fail in the same way share a phrase
	for _, unmet := range r.Unmet {
		name := Agent(unmet.Agent).String()
		unmet.Agent = ""
		if agents[unmet] == nil {
			distinct = append(distinct, unmet)
		}
		agents[unmet] = append(agents[unmet], name)
	}
	for _, unmet := range distinct {
		rows = append(rows, unmetPhrase(unmet, agents[unmet]))
	}
	if r.MoreUnmet > 0 {
		rows = append(rows, text.Row{text.Dim(countAre(r.MoreUnmet, "more expectation") + " not met")})
	}
	return rows
}

func unmetPhrase(u watch.Unmet, agents []string) text.Row {
	subject := either(u.URL == "/*", text.Plain("every URL"), Code(u.URL))
	row := text.Say("{} should be {} for {}, but", subject, Word(u.Expected), token(Series(agents, len(agents))))
	if u.Example == "" {
		return row.Then("that could not be proven")
	}
	example := either(u.Example == u.URL, text.Plain("it"), Path(u.Example))
	return withRule(row.Then("{} is {}", example, Word(!u.Expected)), u.Line, u.Rule)
}

// EventHead is the start of the row for a stored change.
func EventHead(event watch.Event, originWidth int) text.Row {
	origin := text.Row{text.Plain(event.Origin)}.Fit(originWidth)
	status := text.Dim("  " + strconv.Itoa(event.Status))
	return slices.Concat(text.Row{text.Plain(Moment(event.Time)), text.Gap(2)}, origin, text.Row{status})
}

// JournalSummary says how many changes are stored, and what their times mean.
func JournalSummary(journal watch.Journal, since time.Time) text.Row {
	changes := either(len(journal.Events) == 0, "No change is", countAre(len(journal.Events), "change"))
	row := text.Say("{} stored for {} since {}.",
		text.Plain(changes), text.Plain(Count(len(journal.Periods), "site")), text.Plain(Moment(since)))
	if len(journal.Events) > 0 {
		row = row.Then("Each is dated when it was first seen.")
	}
	return row.Then("Nothing was fetched.")
}

// JournalGaps names the sites whose stored versions do not cover the time that was asked about.
func JournalGaps(journal watch.Journal, since time.Time) (rows []text.Row) {
	for _, period := range journal.Periods {
		site := Code(period.Origin.String())
		switch {
		case period.First.IsZero():
			rows = append(rows, text.Say("No version of {} is stored, so its changes are not known.", site))
		case period.First.After(since):
			const late = "The first stored version of {} is from {}, so earlier changes are not known."
			rows = append(rows, text.Say(late, site, text.Plain(Moment(period.First))))
		case period.Last.Before(since):
			const stale = "The file of {} was last seen at {}, so later changes are not known."
			rows = append(rows, text.Say(stale, site, text.Plain(Moment(period.Last))))
		}
	}
	return rows
}
