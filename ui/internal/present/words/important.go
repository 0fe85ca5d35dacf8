package words

import (
	"fmt"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/lint"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
)

func importantPages(n int) string { return Count(n, "important page") }

// Are writes "none is", "1 is" or "2 are".
func Are(n int) string {
	if n == 0 {
		return "none is"
	}
	return Number(n) + plural(n, " is", " are")
}

// thatHad writes " that had 900 clicks", or nothing if there were none.
func thatHad(clicks float64, unit string) string {
	switch amount := Weight(clicks); {
	case clicks <= 0 || unit == "":
		return ""
	case amount == "1" && unit == "clicks":
		return " that had 1 click"
	default:
		return " that had " + amount + " " + shorten(unit, 20)
	}
}

func namesOf(agents []engine.Agent) string { return Series(agentNames(agents), 4) }

// Important says how many important pages are blocked, if there are any, and how many blocks are intended.
func Important(s audit.Summary) (rows []text.Row) {
	if all, blocked := s.Important.All, s.Important.Blocked; all.URLs > 0 {
		count := text.In(Word(blocked.URLs == 0).Role, Are(blocked.URLs))
		rows = append(rows, text.Say("Of {}, {} blocked.", text.Plain(importantPages(all.URLs)), count))
	}
	if s.OnPurpose > 0 {
		pages := countAre(s.OnPurpose, "page")
		rows = append(rows, text.Say("{} blocked on purpose.", text.Plain(pages)))
	}
	return rows
}

// Harm says in two sentences what harm a change does.
func Harm(h audit.Harm) text.Row {
	var lost []string
	if h.Pages.URLs > 0 {
		lost = append(lost, importantPages(h.Pages.URLs)+thatHad(h.Pages.Weight, h.ClickUnit))
	}
	if len(h.Patterns) > 0 {
		first := h.Patterns[0]
		lost = append(lost, "URLs that the expectation "+first.Pattern.Value()+" allows, such as "+first.URL)
	}
	return text.Say("{} It blocks {} from {}.",
		text.In(themes.Blocked, "This change does harm."), text.Plain(namesOf(h.Harmed)), text.Plain(Series(lost, 2)))
}

func patternLoss(loss audit.PatternLoss) text.Row {
	return text.Say("{} now blocks {} from URLs like {}, which {} says are allowed.",
		text.Plain(Capital(blocker(loss.Line))), Agent(loss.Agent.Name), Path(loss.URL), Code(loss.Pattern.Value()))
}

// HarmedPages names the harmed pages with the most clicks.
func HarmedPages(h audit.Harm) (rows []text.Row) {
	for _, page := range h.Examples {
		rows = append(rows, text.Say("{} now blocks {} from the page {}{}.", text.Plain(Capital(blocker(page.Line))),
			Agent(page.Agent.Name), Path(engine.Crawler.Path(page.URL)), text.Plain(thatHad(page.Clicks, h.ClickUnit))))
	}
	for _, loss := range h.Patterns[:min(len(h.Patterns), 5)] {
		rows = append(rows, patternLoss(loss))
	}
	return rows
}

func blocker(line int) string {
	if line == 0 {
		return "the server's answer"
	}
	return Lines(line).String()
}

func doubtOf(h audit.Harm, doubt audit.Doubt) text.Row {
	row := text.Say("It is not known whether this change does harm, because " + doubts[doubt] + ".")
	if doubt == audit.PageMiswritten {
		return row.Then("Correct {}. Patterns belong in an --expect file.", Code(shorten(h.Miswritten, 2*maxQuote)))
	}
	if doubt == audit.PageRespelt {
		return row.Then("If the site spells it {}, correct the list. If not, add {} to an --expect file.",
			Path(h.Respelt.URL), Code("Blocked: "+h.Respelt.URL))
	}
	return row
}

// HarmVerdict says whether a change does harm, and what that answer rests on. The home page counts.
func HarmVerdict(h audit.Harm, doubt audit.Doubt) (rows []text.Row) {
	judged := text.Plain(namesOf(h.Judged))
	if len(h.HomePage) > 0 {
		rows = append(rows, text.Say("{} It blocks the home page for {}.",
			text.In(themes.Blocked, "This change does harm."), text.Plain(namesOf(h.HomePage))))
	}
	switch {
	case h.Found():
		rows = append(append(rows, Harm(h)), HarmedPages(h)...)
	case len(h.HomePage) > 0:
	case doubt != audit.NoDoubt:
		rows = append(rows, doubtOf(h, doubt))
	case h.CheckedPatterns > 0:
		const sentence = "This change does no harm for {}. It was checked on the home page, {} and every URL of {}."
		rows = append(rows, text.Say(sentence,
			judged, text.Plain(importantPages(h.Checked)), text.Plain(Count(h.CheckedPatterns, "pattern"))))
	case h.Checked > 0:
		rows = append(rows, text.Say("This change does no harm for {}. It was checked on the home page and {}.",
			judged, text.Plain(importantPages(h.Checked))))
	default:
		rows = append(rows, text.Say("This change does not block the home page for {}. "+
			"No other page was checked for harm, because none counts as important. A page counts if it is in a "+
			"--keep list or a sitemap, has clicks in a --urls list, or is allowed by --expect. "+
			"--min-clicks leaves out the pages with fewer clicks.", judged))
	}
	if h.OnPurpose > 0 {
		pages := text.Plain(countAre(h.OnPurpose, "listed page"))
		rows = append(rows, text.Say("{} left out, because the expectations say that the block is intended.", pages))
	}
	if lost := h.IntendedLoss; lost.URL != "" {
		rows = append(rows, text.Say("Check that this is still intended: {} now blocks {}{}.",
			text.Plain(blocker(lost.Line)), Path(lost.URL), text.Plain(thatHad(lost.Clicks, h.ClickUnit))))
	}
	if h.BlockedAlready > 0 {
		pages := importantPages(h.BlockedAlready) + either(h.BlockedAlready == 1, " is", " are")
		rows = append(rows, text.Say("{} blocked before and after the change.", text.Plain(pages)))
	}
	return rows
}

// StillBlocked warns that a change allows URLs for one search crawler and not for the other.
func StillBlocked(file *engine.File, blocked []audit.BlockedURL) (rows []text.Row) {
	for _, url := range blocked[:min(len(blocked), 3)] {
		row := text.Say("{} is still blocked from URLs like {}, by {}",
			Agent(url.Agent.Name), Path(engine.Crawler.Path(url.URL)), text.Plain(blocker(url.Line)))
		if url.Line != 0 {
			row = append(row, text.Say(" in its group: {}", Code(file.Line(url.Line).Directive()))...)
		}
		rows = append(rows, row)
	}
	return rows
}

// BlockingFindings words at most so many of the rules that block important pages.
func BlockingFindings(j *audit.Judgement, limit int) (findings []lint.Finding) {
	for _, loss := range j.Harm.Patterns[:min(limit, len(j.Harm.Patterns))] {
		if rule, isListed := j.BlockingRule(loss.Line); !isListed || rule.Harmed == 0 {
			findings = append(findings, loss.Finding("This change does harm. "+patternLoss(loss).String()))
		}
	}
	for _, rule := range j.BlockingRules[:min(limit, len(j.BlockingRules))] {
		subject := either(rule.Line == 0, "The server's answer", "This rule")
		message := fmt.Sprintf("%s blocks %s from %s%s, such as %s.", subject, Agent(rule.Agent.Name),
			importantPages(rule.Pages.URLs), thatHad(rule.Pages.Weight, j.Summary.ClickUnit),
			shorten(engine.Readable(rule.Example), maxQuote))
		switch {
		case rule.Harmed == rule.Pages.URLs:
			message = "This change does harm. " + message
		case rule.Harmed > 0:
			message = "This change does harm. " + message + " Before the change, " + Number(rule.Harmed) +
				plural(rule.Harmed, " of them was", " of them were") + " allowed."
		}
		findings = append(findings, rule.Finding(message, "Allow the pages, or mark the block as intended"))
	}
	return findings
}

// MarkedIntended confirms that the blocks of some pages are now taken to be intended.
func MarkedIntended(pages int, saveKey text.Span) text.Row {
	subject := countAre(pages, "page")
	return text.Say("{} now blocked on purpose. Use {} to save that as a test.", text.Plain(subject), saveKey)
}

var doubts = map[audit.Doubt]string{
	audit.FileUnread:     "the server sent a login, a challenge or an error in place of the new file",
	audit.BaselineFailed: "the old file could not be fetched, so there is nothing to compare with",
	audit.SitemapUnread:  "a sitemap could not be read, so some important pages are missing",
	audit.RowsUnread:     "a list of important pages has rows that could not be read as URLs",
	audit.PagesElsewhere: "all the important pages are on another origin",
	audit.ListUnranked: "it blocks listed URLs, and their list has no clicks to show which are important. " +
		"If all of them are, give the list with --keep",
	audit.ExpectationsUnclear: "an expectation may not check what it was meant to, as the warning says",
	audit.PageMiswritten:      "an important page is not written as one URL",
	audit.PageRespelt:         "it blocks another spelling of an important page",
	audit.PartUnread: "a list of important pages has more URLs in another sheet or column. " +
		"Choose one with --sheet or --column",
	audit.PatternsUnproven: "the rules have too many wildcards to check every URL of an expected pattern",
}

// HarmLeavesOut says what a verdict on harm does not cover. It names the files, so that one who swapped them sees it.
func HarmLeavesOut(h audit.Harm, old, recent model.Source) (rows []text.Row) {
	if len(h.HomePageBlockedAlready) > 0 {
		rows = append(rows, text.Say("The old file ({}) already blocks the home page for {}.",
			text.Plain(old.Name), text.Plain(namesOf(h.HomePageBlockedAlready))))
	}
	if h.NewlyAllowed > 0 {
		rows = append(rows, text.Say("The new file ({}) allows {} that the old file ({}) blocks.",
			text.Plain(recent.Name), text.Plain(importantPages(h.NewlyAllowed)), text.Plain(old.Name)))
	}
	if len(h.SearchNotJudged) > 0 {
		rows = append(rows, text.Say("Because of --agent, harm was not checked for {}.",
			text.Plain(namesOf(h.SearchNotJudged))))
	}
	if h.Unread.Unranked > 0 && !h.BlocksListedURLs {
		rows = append(rows, text.Say("A --urls list has no clicks, so its URLs do not count as important. "+
			"If they are, give it with --keep."))
	}
	return rows
}

// BelowThreshold says which pages a minimum of clicks kept out of a check that found no harm.
func BelowThreshold(h audit.Harm, minimum audit.Threshold) []text.Row {
	clicks, _ := minimum.Clicks()
	if clicks == 0 || h.Found() || h.Checked == 0 {
		return nil
	}
	const sentence = "Because of --min-clicks, pages with fewer than {} were not checked."
	return []text.Row{text.Say(sentence, text.Plain(Count(clicks, "click")))}
}
