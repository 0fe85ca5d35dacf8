package text

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/crawlwhy/crawlwhy/testdata/testkit"
	"github.com/crawlwhy/crawlwhy/themes"
)

func TestSafe(t *testing.T) {
	for raw, want := range map[string]string{
		"/น้ำ 日本":          "/น้ำ 日本",
		"\x1b[2J\a":        "‹1B›[2J‹07›",
		"a\u202Eb\u200Bc":  "a‹U+202E›b‹U+200B›c",
		"\u009B\u00A0\xE9": "‹U+009B›‹U+00A0›‹E9›",
	} {
		if got := Safe(raw); got != want {
			t.Errorf("Safe(%q) = %q, want %q", raw, got, want)
		}
	}
}

func TestFitAndWrapKeepTheirWidth(t *testing.T) {
	words := testkit.Joined(12, "a", "word", " ", "日", "น้ำ", "e\u0301", "\x1b")
	testkit.Property(t, "2000", func(t *rapid.T) {
		row, width := Row{Plain(words.Draw(t, "a")), Dim(words.Draw(t, "b"))}, rapid.IntRange(2, 20).Draw(t, "width")
		if got := row.Fit(width).String(); Width(got) != width {
			t.Fatalf("Fit gives %q", got)
		}
		joined := ""
		for _, line := range Wrap(row, width) {
			if joined += line.String(); Width(line.String()) > width {
				t.Fatalf("Wrap gives %q", line)
			}
		}
		if strings.ReplaceAll(joined, " ", "") != strings.ReplaceAll(row.String(), " ", "") {
			t.Fatalf("Wrap lost text: %q", joined)
		}
	})
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	var section Section
	section.Say("<b> [x](y) {}", In(themes.Code, "a`b"))
	section.Table(Row{Plain("```")})
	if got, want := (Doc{section}).Markdown(), "\\<b\\> \\[x\\](y) `` a`b ``\n\n``````\n```\n``````\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestIsPlainForEveryByteInEveryPlace(t *testing.T) {
	const plain = " ~abcdefgh ~abcde"
	for length := range len(plain) + 1 {
		for at := range length {
			for c := range 256 {
				s := []byte(plain[:length])
				s[at] = byte(c)
				if IsPlain(string(s)) != (c >= ' ' && c <= '~') {
					t.Fatalf("%q", s)
				}
			}
		}
	}
}
