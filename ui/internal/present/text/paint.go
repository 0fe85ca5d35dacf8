package text

import (
	"strings"

	"github.com/crawlwhy/crawlwhy/themes"
)

// Paint joins rows into terminal output. With no theme it is plain text.
func Paint(theme *themes.Theme, rows []Row) string {
	const reset = "\x1b[0m"
	var out strings.Builder
	spans := 0
	for _, row := range rows {
		spans += len(row)
	}
	const usualSpanBytes = 40 // with its colours
	out.Grow(spans * usualSpanBytes)
	for i, row := range rows {
		if i > 0 {
			out.WriteByte('\n')
		}
		if theme == nil {
			out.WriteString(strings.TrimRight(row.String(), " "))
			continue
		}
		open := ""
		for _, span := range row {
			if sequence := theme.Sequence(span.Role, span.Surface); sequence != open && span.text != "" {
				if open != "" {
					out.WriteString(reset)
				}
				out.WriteString(sequence)
				open = sequence
			}
			out.WriteString(span.text)
		}
		if open != "" {
			out.WriteString(reset)
		}
	}
	return out.String()
}
