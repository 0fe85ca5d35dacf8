package explorer_test

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/model/expect"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/model/audit"
)

// An oracle works a situation out in the slowest and plainest way, from the manual's definitions.
type oracle struct {
	situation
	origins []string // of the site; none if it is not known
	pages   []*page
}

type page struct {
	host, path string
	onSite     bool
	important  bool
	clicks     float64
	requests   map[string]int
}

func newOracle(s situation) *oracle {
	o := &oracle{situation: s}
	for _, argument := range []string{s.source, s.baseline} {
		if strings.HasPrefix(argument, "http") {
			o.origins = append(o.origins, argument)
		}
	}
	for _, list := range s.lists {
		for _, row := range list.rows {
			o.add(list, row)
		}
	}
	for _, e := range s.expectations {
		if e.Allowed {
			o.page("", e.URL).important = true
		}
	}
	return o
}

func (o *oracle) add(list randomList, row randomRow) {
	p := o.page(row.host, row.path)
	switch list.kind {
	case accessLog:
		p.requests[row.bot]++
	case sitemap:
		p.important = true
	case clickList:
		p.clicks += row.weight
		needed := o.minClicks
		if needed < 0 && !list.inKeep {
			needed = 1
		}
		p.important = p.important || row.weight >= float64(needed)
	}
}

func (o *oracle) page(host, path string) *page {
	if slices.Contains(o.origins, host) {
		host = ""
	}
	onSite := host == "" || len(o.origins) == 0
	for _, p := range o.pages {
		if p.path == path && p.onSite == onSite && (p.host == host || p.host == "" || host == "") {
			p.host = cmp.Or(p.host, host)
			return p
		}
	}
	o.pages = append(o.pages, &page{host: host, path: path, onSite: onSite, requests: map[string]int{}})
	return o.pages[len(o.pages)-1]
}

func allows(robots, agent, path string) bool {
	return engine.Parse(robots, engine.Crawler).Matcher(crawlers.Agent(agent, engine.Crawler)).Scan(path).Allowed
}

func (o *oracle) isIntended(p *page, agent string) bool {
	says := func(wanted expect.Expectation) bool {
		return slices.ContainsFunc(o.expectations, func(e expect.Expectation) bool {
			return e.Agent == wanted.Agent && e.URL == p.path && e.Allowed == wanted.Allowed
		})
	}
	blocked := says(expect.Expectation{Agent: agent})
	allowed := says(expect.Expectation{Agent: agent, Allowed: true})
	blockedForGooglebot := says(expect.Expectation{Agent: "Googlebot"})
	return p.onSite && (blocked || blockedForGooglebot && !allowed)
}

func (o *oracle) has(kind listKind) bool {
	return slices.ContainsFunc(o.lists, func(list randomList) bool { return list.kind == kind })
}

// unit is that of the first list with weights, but requests come second.
func (o *oracle) unit() string {
	switch {
	case o.has(clickList):
		return "clicks"
	case o.has(accessLog):
		return audit.RequestsUnit
	}
	return ""
}

func (o *oracle) count(totals *audit.Totals, p *page, agent string, weight float64) {
	before := allows(o.baselineFile, agent, p.path)
	after := allows(o.file, agent, p.path)
	totals.All.Add(weight)
	if !after {
		totals.Blocked.Add(weight)
	}
	if before && !after {
		totals.NewlyBlocked.Add(weight)
	}
	if after && !before {
		totals.NewlyAllowed.Add(weight)
	}
}

// summary leaves the Site out.
func (o *oracle) summary(agent string) audit.Summary {
	s := audit.Summary{Unit: o.unit()}
	if o.has(clickList) {
		s.ClickUnit = "clicks"
	}
	for _, p := range o.pages {
		weight := p.clicks
		if s.Unit == audit.RequestsUnit {
			weight = float64(p.requests[agent])
		}
		o.count(&s.Totals, p, agent, weight)
		if !p.onSite {
			s.Ungoverned++
		}
		switch {
		case !p.important:
		case !p.onSite:
			s.Unchecked++
		case !o.isIntended(p, agent):
			o.count(&s.Important, p, agent, p.clicks)
		case !allows(o.file, agent, p.path):
			s.OnPurpose++
		}
	}
	return s
}

func (o *oracle) harmCrawlers() []string {
	if o.agent != "" {
		return []string{o.agent}
	}
	return []string{"Googlebot", "bingbot"}
}

func (o *oracle) loses(agent, path string) bool {
	return allows(o.baselineFile, agent, path) && !allows(o.file, agent, path)
}

// harm has only what the sentence about it needs.
func (o *oracle) harm() audit.Harm {
	harm := audit.Harm{ClickUnit: o.summary("Googlebot").ClickUnit}
	lost := map[*page]bool{}
	for _, agent := range o.harmCrawlers() {
		isHarmed := false
		for _, p := range o.pages {
			if p.important && p.onSite && !o.isIntended(p, agent) && o.loses(agent, p.path) {
				isHarmed = true
				lost[p] = true
			}
		}
		if isHarmed {
			harm.Harmed = append(harm.Harmed, engine.Agent{Name: agent})
		}
	}
	for p := range lost {
		harm.Pages.Add(p.clicks)
	}
	return harm
}

// requests judges each for the bot that made it.
func (o *oracle) requests() (totals audit.RequestTotals) {
	for _, p := range o.pages {
		for bot, count := range p.requests {
			if o.agent != "" && bot != o.agent {
				continue
			}
			totals.All += count
			if o.loses(bot, p.path) {
				totals.NewlyBlocked += count
			} else if allows(o.file, bot, p.path) && !allows(o.baselineFile, bot, p.path) {
				totals.NewlyAllowed += count
			}
		}
	}
	return totals
}

// cannotRank is true if a listed page is lost, and only a plain list could have said which pages matter.
func (o *oracle) cannotRank() bool {
	isLost := false
	for _, p := range o.pages {
		for _, agent := range o.harmCrawlers() {
			if p.onSite && p.important && !o.isIntended(p, agent) {
				return false
			}
			isLost = isLost || p.onSite && o.loses(agent, p.path)
		}
	}
	return isLost && o.has(plainList)
}

// losesInsideExpectedFolder is true if an expectation allows a folder's own page, and a rule for a part of that folder
// takes a page that no expectation is about.
func (o *oracle) losesInsideExpectedFolder() bool {
	for _, e := range o.expectations {
		if !e.Allowed || e.URL == "/" || !strings.HasSuffix(e.URL, "/") || !allows(o.file, e.Agent, e.URL) {
			continue
		}
		for line := range strings.Lines(o.file) {
			path, _ := strings.CutPrefix(strings.TrimSpace(line), "Disallow: ")
			p := &page{path: path, onSite: true}
			if strings.HasPrefix(path, e.URL) && o.loses(e.Agent, path) && !o.isIntended(p, e.Agent) {
				return true
			}
		}
	}
	return false
}
