package explorer

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/crawlwhy/crawlwhy/themes"
	"github.com/crawlwhy/crawlwhy/ui/internal/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// More matching rules than this would bury the rest of the explanation.
const mostRulesShown = 30

func (a *app) answer() words.Case {
	answer := words.CaseOf(a.session)
	answer.Others = a.analysis.otherModes
	return answer
}

func (a *app) whyPage(width int) page {
	answer := a.answer()
	doc := answer.Why(width, mostRulesShown)
	if !answer.Source.Origin.Governs(answer.URL) && noOtherSite(a) == "" {
		doc[0].Blocks[0].Row = doc[0].Blocks[0].Row.Then("{} loads that file.", text.In(themes.Key, "ctrl+l"))
	}
	if a.focus == fileArea && a.emptyFileDoc() == nil && !a.isUTF16() {
		line := answer.LineSection(a.file.line)
		for _, finding := range a.problemsOn(a.file.line) {
			line.Blocks = append(line.Blocks, problemBlock(finding))
		}
		doc = append(text.Doc{line}, doc...)
	}
	return page{doc: doc}
}

func asText(doc text.Doc) string { return text.Paint(nil, doc.Layout(words.TicketWidth, 0)) + "\n" }

func asMarkdown(doc text.Doc) string { return doc.Markdown() }

func (a *app) copyExplanation(render func(text.Doc) string) {
	report, copyText := render(a.answer().Report(words.TicketWidth)), a.options.copy
	a.queue(func() tea.Msg {
		copyText(report)
		return nil
	})
	a.say("Copied the explanation to the clipboard.")
}
