package explorer

import (
	"path/filepath"
	"slices"
	"strconv"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
)

func (a *app) fileBox(inside rect) box {
	name := "robots.txt"
	if source := a.session.Source(); source.Kind == model.Local {
		name = filepath.Base(source.Name)
	}
	focused := a.focus == fileArea && a.dialog == nil
	b := box{title: text.Row{label(name, focused)}, focused: focused}
	if a.file.editing {
		b.title = append(b.title, text.In(themes.Key, " editing "))
	}
	if a.isUTF16() {
		b.title = append(b.title, text.In(themes.Warning, " UTF-16, decoded: f converts "))
	}
	a.screen.zones = append(a.screen.zones, zone{
		rect:  inside,
		click: a.clickFile,
		wheel: func(rows int) { a.scrollFileTo(a.file.top + rows) },
	})
	if doc := a.emptyFileDoc(); doc != nil {
		b.body = inset(doc.Layout(inside.width-2, inside.height))
		return b
	}
	last := a.lastLine()
	if a.focus == fileArea || last > inside.height {
		b.corner = text.Row{text.Dim(" " + strconv.Itoa(a.file.line) + "/" + strconv.Itoa(last) + " ")}
	}
	for n := a.file.top; n <= last && n < a.file.top+inside.height; n++ {
		b.body = append(b.body, a.fileRow(a.shownFile().Line(n), inside.width))
	}
	return b
}

func (a *app) emptyFileDoc() text.Doc {
	var section text.Section
	switch {
	case !a.opening.loaded:
		return a.openingDoc()
	case a.session.File().Text() != "" || a.file.editing || a.hidden():
		return nil
	case a.session.File().Access() == engine.Served:
		section.Say("The file is empty, so everything is allowed.")
	default:
		section.Say("The server sent no robots.txt file that a crawler would read.")
	}
	section.Add(keyRow(hint{"e", "in this pane writes one"}, hint{"ctrl+r", "reload"}, hint{"ctrl+o", "open another"}))
	return text.Doc{section}
}

func (a *app) clickFile(x, y int) {
	line := a.shownFile().Line(clamp(a.file.top+y, 1, a.lastLine()))
	a.focus = fileArea
	a.moveTo(place{line.Number, cellUnder(line.Text, a.file.left+x-a.gutterWidth()).offset})
}

func (a *app) fileRow(line engine.Line, width int) text.Row {
	standing := a.standingOf(line)
	atCursor := (a.focus == fileArea || a.class.replay != nil && a.class.replay.frame().Line != 0) && line.Number == a.file.line
	row := a.gutter(line, standing, atCursor)
	room := width - row.Width()
	w := window{left: a.file.left, width: room, cursor: noCursor}

	remark, ghost := standing.remark, ""
	if atCursor && (a.file.editing || a.file.offset > 0) {
		if w.cursor, ghost = a.file.offset, a.ghost(); ghost != "" {
			w.cursor = noCursor
		}
	}
	// The remark gives way to the text that the cursor is in.
	if remark.Width()+12 > room || w.cursor != noCursor && len(line.Text)+remark.Width()+3 > room {
		remark = nil
	} else if remark != nil {
		remark = append(remark, text.Gap(1))
		w.width -= remark.Width() + 1
	}
	content := a.highlight(line, w, standing.dim && !atCursor)
	if ghost != "" {
		content = append(content, text.In(themes.Cursor, ghost[:1]), text.Dim(ghost[1:])).Clip(w.width)
	}
	row = slices.Concat(row, content, text.Row{text.Gap(room - content.Width() - remark.Width())}, remark)
	switch {
	case standing.surface != themes.Base:
		return row.On(standing.surface)
	case atCursor:
		return row.On(themes.Selected)
	}
	return row
}

func (a *app) highlight(line engine.Line, w window, dim bool) text.Row {
	tokens, end, role := themes.Tokens(line), 0, themes.Text
	isHit := hitsIn(line.Text, a.file.search)
	return w.draw(line.Text, func(offset int) (themes.Role, themes.Surface) {
		for offset >= end {
			role, end, tokens = themes.RoleOf(tokens[0].Type), end+len(tokens[0].Value), tokens[1:]
		}
		switch {
		case isHit(offset):
			return themes.Strong, themes.Found
		case dim && role != themes.Comment:
			return themes.Dim, themes.Base
		}
		return role, themes.Base
	})
}
