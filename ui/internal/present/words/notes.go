package words

import (
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/content"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
)

// unknownOperator is the catalogue's word for one that is not known, or for a tool that anyone can run.
const unknownOperator = "unknown"

// Warn sets a paragraph behind a warning mark.
func Warn(row text.Row) text.Block {
	return text.Block{Row: row, Bullet: text.In(themes.Warning, "! ")}
}

// urlWarnings are reasons not to take this one verdict at face value.
func (c Case) urlWarnings() []text.Row {
	var rows []text.Row
	if site := audit.SiteOf(c.Source.Location, c.Baseline); !site.Governs(c.URL) {
		row := OtherOrigin(site, c.URL)
		if origin, _ := fetch.OriginOf(c.URL); origin.IsWeb() && c.LoadKey.Width() > 0 {
			row = row.Then("{} loads that file.", c.LoadKey)
		}
		rows = append(rows, row)
	}
	if !c.Allowed && content.ManagedBlocks(c.file()).Has(c.Line) {
		rows = append(rows, c.managed())
	}
	name := c.Matcher.Agent().Name
	if row := Disobedience(name); row != nil && (!c.Allowed || crawlers.IsPreference(name)) {
		rows = append(rows, row)
	}
	return rows
}

// OtherOrigin says that a file does not govern a URL.
func OtherOrigin(own audit.Site, url string) text.Row {
	row := text.Say("This file does not apply to that URL. It applies only to {}.", SiteName(own))
	if other, ok := fetch.OriginOf(url); ok {
		row = row.Then("For that URL, crawlers read {}.", Code(other.Robots()))
	}
	return row
}

// remarks are particular to this verdict, and leave it as it is.
func (c Case) remarks() []text.Row {
	var rows []text.Row
	if c.Path == "/robots.txt" && c.Line != 0 && !c.Allowed {
		const remark = "Crawlers always fetch /robots.txt, even if a rule blocks it. Google's parser reports it as " +
			"blocked, and RFC 9309 as allowed."
		rows = append(rows, text.Say(remark))
	}
	if c.Allowed && content.ManagedBlocks(c.file()).Has(c.Line) {
		rows = append(rows, c.managed())
	}
	if c.Line != 0 {
		if quirk := quirkOf(c.file().Line(c.Line)); quirk != nil {
			rows = append(rows, append(text.Say("{}: ", openingLines(c.Line)), quirk...))
		}
	}
	crawler, known := crawlers.Find(c.Matcher.Agent().Name)
	assumesStar := c.Selection.Choice == engine.ByStar && crawler.IgnoresStar == crawlers.Unknown
	if known && !crawler.Retired && assumesStar && !c.Allowed {
		const remark = "We found no statement by {} on whether this crawler follows the {} group. The verdict " +
			"assumes that it does, as the standard requires."
		operator := either(crawler.Operator == unknownOperator, "its operator", crawler.Operator)
		rows = append(rows, text.Say(remark, text.Plain(operator), token("*")))
	}
	if !known && crawler.Token != engine.Unnamed && c.file().Mode() == engine.Crawler {
		rows = append(rows, text.Say("crawlwhy does not know {}, so it assumes that this crawler follows the "+
			"standard.", c.agent()))
	}
	return rows
}

// generalRemarks would hold for any URL that has this verdict.
func (c Case) generalRemarks() (rows []text.Row) {
	if !c.Allowed {
		rows = append(rows, text.Say("A blocked URL is not crawled, but it can still be indexed if other pages link "+
			"to it. Search Console then shows “Indexed, though blocked by robots.txt”."))
	}
	if c.needsModernCrawler() {
		rows = append(rows, text.Say("Some crawlers understand neither wildcards nor Allow, so they may ignore {}. "+
			"Google and Bing understand both.", Lines(c.Line)))
	}
	if crawler, known := crawlers.Find(c.Matcher.Agent().Name); known {
		if row := Disobedience(crawler.Token); row != nil && c.Allowed {
			rows = append(rows, row)
		}
		rows = append(rows, About(crawler))
	}
	return rows
}

// needsModernCrawler reports whether the winning rule uses something that the standard of 1994 lacks.
func (c Case) needsModernCrawler() bool {
	if c.Line == 0 {
		return false
	}
	line := c.file().Line(c.Line)
	return line.Kind == engine.Allow || strings.ContainsAny(line.Value(), "*$")
}

// matchedAs shows the URL as it is matched, if that is not what was typed.
func (c Case) matchedAs() text.Row {
	if c.Path == "/" && !strings.Contains(c.URL, "#") || strings.HasSuffix(c.URL, c.Path) {
		return nil
	}
	row := text.Say("The URL is matched as {}", Code(c.Path))
	if readable := engine.Readable(c.Path); readable != c.Path {
		row = row.Then("(which reads {})", Code(readable))
	}
	if strings.Contains(c.URL, "#") {
		return append(row, text.Plain(". The part from # on is never sent to a server."))
	}
	return row
}
