package model

import (
	"context"
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/diff"
)

// Changes are how a file differs from its baseline, in verdicts and in text.
type Changes struct {
	Baseline, File *engine.File
	Verdicts       diff.Result
	Hunks          []Hunk
}

// A Hunk replaces the baseline's lines from OldStart up to OldEnd with the
// file's lines from NewStart up to NewEnd.
type Hunk struct{ OldStart, OldEnd, NewStart, NewEnd int }

// Compare works out the changes for every crawler. It can take seconds.
func Compare(ctx context.Context, baseline, file *engine.File) *Changes {
	c := &Changes{Baseline: baseline, File: file, Verdicts: diff.Files(ctx, baseline, file)}
	if ctx.Err() == nil {
		for _, d := range lcs.DiffLines(lineTexts(baseline), lineTexts(file)) {
			c.Hunks = append(c.Hunks, Hunk{d.Start + 1, d.End + 1, d.ReplStart + 1, d.ReplEnd + 1})
		}
	}
	return c
}

// The text diff of a file with millions of lines would not fit in memory.
const mostLinesCompared = 1 << 20

func lineTexts(file *engine.File) []string {
	texts := make([]string, min(file.LineCount(), mostLinesCompared))
	for i := range texts {
		texts[i] = file.Line(i + 1).Text
	}
	return texts
}

// HunkAt returns the hunk that holds a line of the file, or that removed the
// lines just above it.
func (c *Changes) HunkAt(line int) (Hunk, bool) {
	at := sort.Search(len(c.Hunks), func(i int) bool { return max(c.Hunks[i].NewEnd, c.Hunks[i].NewStart+1) > line })
	if at == len(c.Hunks) || c.Hunks[at].NewStart > line {
		return Hunk{}, false
	}
	return c.Hunks[at], true
}
