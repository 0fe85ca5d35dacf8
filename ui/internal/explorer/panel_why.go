package explorer

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// More matching rules than this would bury the rest of the explanation.
const mostRulesShown = 30

func (a *app) whyPage(width int) page {
	answer := words.CaseOf(a.session)
	doc := answer.Why(width, mostRulesShown)
	if a.focus == fileArea && a.emptyFileDoc() == nil {
		doc = append(text.Doc{answer.LineSection(a.file.line)}, doc...)
	}
	return page{doc: doc}
}

func asText(doc text.Doc) string { return text.Paint(nil, doc.Layout(words.TicketWidth, 0)) + "\n" }

func asMarkdown(doc text.Doc) string { return doc.Markdown() }

func (a *app) copyExplanation(render func(text.Doc) string) {
	report, copyText := render(words.CaseOf(a.session).Report(words.TicketWidth)), a.options.copy
	a.queue(func() tea.Msg {
		copyText(report)
		return nil
	})
	a.say("Copied the explanation to the clipboard.")
}
