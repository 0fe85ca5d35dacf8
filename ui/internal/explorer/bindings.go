package explorer

import (
	"slices"
	"strconv"
)

func allBindings() []binding {
	return slices.Concat(classBindings(), urlBindings(), problemBindings(), editorBindings(), whatIfBindings(), fileBindings(), changesBindings(),
		crawlerBindings(), sourceBindings(), sideBindings(), urlListBindings(), panelBindings(), generalBindings())
}

func generalBindings() []binding {
	busy := onlyIf(func(a *app) bool { _, busy := a.jobs.visible(); return busy })
	telling := []binding{
		{scope: anywhere, keys: keys("ctrl+x"), title: "Copy the explanation as text", disabled: needsFile, run: func(a *app) { a.copyExplanation(asText) }},
		{scope: anywhere, title: "Copy the explanation as Markdown", disabled: needsFile, run: func(a *app) { a.copyExplanation(asMarkdown) }},
		{scope: notTyping, keys: keys("y"), title: "Copy the explanation as text", disabled: needsFile, run: func(a *app) { a.copyExplanation(asText) }},
	}
	return append(discreet([]binding{
		{scope: anywhere, keys: keys("esc"), title: "Cancel the fetch", hint: "cancel", disabled: busy, run: (*app).cancelVisibleJob},
		{scope: anywhere, keys: keys("ctrl+g"), title: "Pick a crawler (agent)", hint: "agent", disabled: questionIsSet, run: (*app).pickAgent},
		{scope: anywhere, keys: keys("tab"), title: "Next pane", hint: "next pane", run: func(a *app) { a.setFocus(a.focus + 1) }},
		{scope: anywhere, keys: keys("shift+tab"), title: "Previous pane", run: func(a *app) { a.setFocus(a.focus + areaCount - 1) }},
		{scope: anywhere, keys: keys("ctrl+o"), title: "Open a file or site", hint: "open", run: (*app).promptOpen},
		{scope: anywhere, keys: keys("ctrl+r"), title: "Reload", disabled: cannotReload, run: func(a *app) { a.guard("reload", a.reload) }},
		{scope: anywhere, keys: keys("ctrl+t"), title: "Change the theme", run: (*app).pickTheme},
		{scope: anywhere, keys: keys("f8"), title: "Change the mode: crawler, parser or rfc", disabled: questionIsSet, run: (*app).pickMode},
		{scope: anywhere, keys: keys("ctrl+c"), title: "Quit", run: (*app).quit},
		{scope: anywhere, keys: keys("ctrl+p"), title: "Command palette", hint: "commands", motion: true, run: (*app).showPalette},
		{scope: anywhere, keys: keys("f1"), title: "Help", hint: "help", run: (*app).showHelp},
		{scope: notTyping, keys: keys("m"), title: "Change the mode: crawler, parser or rfc", disabled: questionIsSet, run: (*app).pickMode},
		{scope: notTyping, keys: keys("?"), title: "Help", run: (*app).showHelp},
		{scope: notTyping, keys: keys("q"), title: "Quit", run: (*app).quit},
	}), telling...)
}

func discreet(bindings []binding) []binding {
	for i := range bindings {
		bindings[i].discreet = true
	}
	return bindings
}

func panelBindings() (bindings []binding) {
	for i, panel := range newSidePane().panels {
		title, show := "Show the "+panel.name+" panel", func(a *app) { a.callPanel(panelID(i)) }
		bindings = append(bindings,
			binding{scope: anywhere, keys: keys("f" + strconv.Itoa(i+2)), title: title, run: show},
			binding{scope: notTyping, keys: keys(strconv.Itoa(i + 1)), title: title, run: show})
	}
	return bindings
}

// Far enough to reach either end of any file or list.
const toTheEnd = 1 << 30

// motions are the keys that move through a pane by rows and pages.
func motions(scope scope, pageSize func(*app) int, move func(a *app, rows int)) []binding {
	by := func(rows, pages int) func(*app) { return func(a *app) { move(a, rows+pages*max(1, pageSize(a)-1)) } }
	return []binding{
		{scope: scope, keys: keys("down", "j"), title: "Down", motion: true, run: by(1, 0)},
		{scope: scope, keys: keys("up", "k"), title: "Up", motion: true, run: by(-1, 0)},
		{scope: scope, keys: keys("pgdown", "ctrl+d"), title: "Down a page", motion: true, run: by(0, 1)},
		{scope: scope, keys: keys("pgup", "ctrl+u"), title: "Up a page", motion: true, run: by(0, -1)},
		{scope: scope, keys: keys("g", "ctrl+home", "home"), title: "To the top", motion: true, run: by(-toTheEnd, 0)},
		{scope: scope, keys: keys("G", "ctrl+end", "end"), title: "To the bottom", motion: true, run: by(toTheEnd, 0)},
	}
}
