package explorer

import (
	"strconv"

	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

type panelID uint8

const (
	whyPanel panelID = iota
	crawlersPanel
	urlsPanel
	changesPanel
	problemsPanel
	sourcePanel
	panelCount
)

func (id panelID) key() string { return "F" + strconv.Itoa(int(id)+2) }

type panel struct {
	name  string
	scope scope
	page  func(a *app, width int) page
	badge func(*app) string // optional: a count beside the name
}

// A page is text that scrolls, or text that stays above a list.
type page struct {
	doc  text.Doc
	list list
}

type sidePane struct {
	panels        [panelCount]panel
	views         [panelCount]viewport
	active        panelID
	cameFrom      area // had the focus before the panel did
	crawlerFilter string
	textDiff      bool // the Changes panel shows text and not verdicts
}

func newSidePane() sidePane {
	return sidePane{panels: [panelCount]panel{
		whyPanel:      {name: "Why", scope: inSide, page: (*app).whyPage},
		urlsPanel:     {name: "URLs", scope: inURLs, page: (*app).urlsPage, badge: (*app).urlsBadge},
		changesPanel:  {name: "Changes", scope: inChanges, page: (*app).changesPage, badge: (*app).changesBadge},
		problemsPanel: {name: "Problems", scope: inProblems, page: (*app).problemsPage, badge: (*app).problemsBadge},
		crawlersPanel: {name: "Crawlers", scope: inCrawlers, page: (*app).crawlersPage},
		sourcePanel:   {name: "Source", scope: inSource, page: (*app).sourcePage},
	}}
}

func (s *sidePane) panel() *panel   { return &s.panels[s.active] }
func (s *sidePane) view() *viewport { return &s.views[s.active] }

func sideBindings() []binding {
	turn := func(by panelID) func(*app) { return func(a *app) { a.showPanel((a.side.active + by) % panelCount) } }
	shown := onlyIf(func(a *app) bool { return !a.hidden() })
	canChoose := onlyIf(func(a *app) bool { l := a.page().list; return l.count > 0 && l.choose != nil })
	return append([]binding{
		{scope: inSide, keys: keys("enter"), title: "Look into the row: its crawler, URL or line", hint: "look into it", motion: true, disabled: canChoose, run: (*app).chooseRow},
		{scope: inSide, keys: keys("esc"), title: "Back to where you were", motion: true, disabled: onlyIf(func(a *app) bool { _, busy := a.jobs.visible(); return !busy }), run: func(a *app) { a.setFocus(a.side.cameFrom) }},
		{scope: inSide, keys: keys("right", "l"), title: "Next panel", hint: "next panel", motion: true, disabled: shown, run: turn(1)},
		{scope: inSide, keys: keys("left", "h"), title: "Previous panel", motion: true, disabled: shown, run: turn(panelCount - 1)},
	}, motions(inSide, func(a *app) int { return a.layout().side.height / 2 }, (*app).moveSide)...)
}

// showPanel leaves the focus where it is, so that typing can go on.
func (a *app) showPanel(id panelID) { a.side.active = id }

// callPanel shows a panel and gives it the focus. An editor keeps the focus, and
// so does any pane beside Why, until the key is pressed again.
func (a *app) callPanel(id panelID) {
	again := a.side.active == id
	if a.showPanel(id); again || id != whyPanel && !a.file.editing {
		a.setFocus(sideArea)
	}
}

func (a *app) page() page {
	if !a.opening.loaded {
		return page{doc: prose("The reasons appear here once a file is open.")}
	}
	width := a.layout().side.width - 2
	if _, classPage := a.classPage(); classPage != nil && a.side.active == whyPanel {
		return classPage(width)
	}
	return a.side.panel().page(a, width)
}

func (a *app) moveSide(rows int) {
	view, l := a.side.view(), a.page().list
	if l.count == 0 {
		view.top = clamp(view.top+rows, 0, toTheEnd)
		return
	}
	if view.move(l, rows); l.visit != nil {
		l.visit(view.cursor)
	}
}

func (a *app) chooseRow() {
	view, l := a.side.view(), a.page().list
	view.move(l, 0)
	l.choose(view.cursor)
}

func (a *app) sideBox(inside rect) box {
	focused := a.focus == sideArea && a.dialog == nil
	a.screen.zones = append(a.screen.zones, zone{rect: inside, click: func(int, int) { a.setFocus(sideArea) }, wheel: a.moveSide})
	b := box{title: a.tabs(inside, focused), focused: focused}
	p, view := a.page(), a.side.view()
	if p.list.count == 0 {
		b.body, b.foot = view.scroll(inset(p.doc.Layout(inside.width-2, inside.height)), inside.height)
		return b
	}

	// The detail keeps its room as the cursor moves, so that the list stays still.
	view.move(p.list, 0)
	var detail []text.Row
	detailRoom, roomy := 0, inside.height > 16
	if p.list.detail != nil && (focused || roomy) {
		detailRoom = inside.height * 2 / 5
		detail = inset(p.list.detail(view.cursor).Layout(inside.width-2, detailRoom-1))
		detailRoom = min(detailRoom, max(8, len(detail)+1))
	}
	headRoom := max(0, inside.height-detailRoom-min(p.list.count, 3))
	b.body = inset(p.doc.Layout(inside.width-2, headRoom))
	if b.body = b.body[:min(len(b.body), headRoom)]; roomy && len(b.body) < headRoom {
		b.body = append(b.body, nil)
	}
	listed := view.draw(p.list, inside.width, inside.height-len(b.body)-detailRoom, focused)
	top := view.top
	a.screen.onClick(rect{inside.x, inside.y + len(b.body), inside.width, len(listed)}, func(_, y int) { a.clickRow(top + y) })
	b.body = append(b.body, listed...)
	if len(detail) > 0 {
		b.body = append(append(b.body, text.Row{text.Repeat(themes.Border, "╌", inside.width)}), detail...)
	}
	b.foot = view.position(p.list, len(listed))
	return b
}

// clickRow moves to a row, and chooses it if the cursor was there already.
func (a *app) clickRow(i int) {
	again := a.focus == sideArea && a.side.view().cursor == i
	a.setFocus(sideArea)
	if l := a.page().list; again && i < l.count && l.choose != nil {
		a.chooseRow()
		return
	}
	a.moveSide(i - a.side.view().cursor)
}
