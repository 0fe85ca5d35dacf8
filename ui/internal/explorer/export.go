package explorer

import (
	"bufio"
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine/urllist"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/ui/internal/report"
	"github.com/crawlwhy/crawlwhy/ui/internal/words"
)

// promptWrite asks for a file name, and before overwriting, then writes in the background.
func (a *app) promptWrite(title, help, name string, content func(ctx context.Context, path string) string) {
	again := choice{"a", "use another name", func() { a.promptWrite(title, help, name, content) }}
	a.promptFor(title, help, name, func(path string) {
		path = model.ExpandHome(path)
		write := func() {
			start(a, writeJob, "Writing "+path, func(ctx context.Context) (string, error) {
				text := content(ctx, path)
				if ctx.Err() != nil {
					return path, ctx.Err()
				}
				return path, model.WriteFile(path, text)
			}, func(path string, err error) {
				if err != nil {
					a.ask("Not written", words.Failure(err), again)
					return
				}
				a.say("Wrote {}.", words.Code(path))
			})
		}
		if _, err := os.Stat(path); err != nil {
			write()
			return
		}
		a.ask("Overwrite?", prose("{} exists already.", words.Code(path)), choice{"y", "overwrite it", write}, again)
	})
}

func nothingToExport(a *app) string {
	if a.listing.list != nil && a.jobs.running[judgeJob] != nil {
		return "The list is still being judged."
	}
	if count, _ := a.urlEntries(); count == 0 {
		return "There are no URLs to export."
	}
	return ""
}

type weightedRecord struct {
	report.Record
	Weight float64 `json:"weight"`
}

// promptExport writes the list as it is shown or, with no list, the panel's other URLs.
func (a *app) promptExport() {
	matcher, list, rows := a.session.Matcher(), a.listing.list, a.listing.rows
	var others []urllist.Entry
	for count, at := a.urlEntries(); list == nil && len(others) < count; {
		others = append(others, urllist.Entry{URL: at(len(others)).url})
	}
	a.promptWrite("Export", "The URLs shown, with their verdicts. End the name with .csv, .tsv or .json.", "verdicts.csv", func(_ context.Context, path string) string {
		var text strings.Builder
		out := bufio.NewWriter(&text)
		var table *report.Table
		switch strings.ToLower(filepath.Ext(path)) {
		case ".json", ".jsonl":
		case ".tsv":
			table = report.NewTable(out, "\t", "weight")
		default:
			table = report.NewTable(out, ",", "weight")
		}
		write := func(e urllist.Entry) {
			matched := matcher.File().Mode().Path(e.URL)
			if verdict := matcher.Match(matched); table == nil {
				report.JSON(out, weightedRecord{report.RecordOf(matcher, e.URL, matched, verdict), e.Weight})
			} else {
				table.Write(matcher, e.URL, matched, verdict, strconv.FormatFloat(e.Weight, 'f', -1, 64))
			}
		}
		for _, row := range rows {
			if _, isHeading := row.Heading(); !isHeading {
				write(list.Entry(int(row)))
			}
		}
		for _, e := range others {
			if e.URL != "" {
				write(e)
			}
		}
		_ = out.Flush() // a Builder cannot fail
		return text.String()
	})
}
