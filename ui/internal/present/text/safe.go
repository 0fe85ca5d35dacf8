// Package text lays out and paints styled text. Every Span is made safe when
// it is made, so nothing from a file, URL or header can reach a terminal as
// anything but visible characters.
package text

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Hidden reports whether a character would act on a terminal or go unseen.
func Hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7F
	}
	// Latin, and our own punctuation, arrows and boxes.
	if 0xAE <= r && r < 0x300 || 0x2010 <= r && r <= 0x2027 || 0x2190 <= r && r <= 0x27BF {
		return false
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Z,
		unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Placeholder returns what is shown for the first character of s if that is
// hidden or is not UTF-8, or else "". It also returns the character's size.
func Placeholder(s string) (shown string, size int) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case size == 1 && (r == utf8.RuneError || Hidden(r)):
		return fmt.Sprintf("‹%02X›", s[0]), 1
	case Hidden(r):
		return fmt.Sprintf("‹U+%04X›", r), size
	}
	return "", size
}

// Safe replaces control, zero-width and bidi characters and invalid bytes with
// visible placeholders.
func Safe(s string) string {
	if IsPlain(s) {
		return s
	}
	var safe strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		shown, size := Placeholder(s[i:])
		if shown != "" {
			safe.WriteString(s[copied:i])
			safe.WriteString(shown)
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return s
	}
	return safe.String() + s[copied:]
}

// IsPlain reports whether s is printable ASCII, one cell to a byte.
func IsPlain(s string) bool {
	if len(s) < 8 {
		for i := range len(s) {
			if s[i] < ' ' || s[i] > '~' {
				return false
			}
		}
		return true
	}
	// Eight bytes at a time: one outside the range sets its high bit in a term. The last eight may overlap the others.
	const ones = 0x0101010101010101
	outside := func(eight string) uint64 {
		word := binary.LittleEndian.Uint64([]byte(eight))
		return word | (word - ones*' ') | (word + ones)
	}
	found := outside(s[len(s)-8:])
	for ; len(s) > 8; s = s[8:] {
		found |= outside(s[:8])
	}
	return found&(ones*0x80) == 0
}

// Width counts the cells that safe text takes. It is the only measure used,
// because Lip Gloss's own undercounts Thai and Hindi.
func Width(safe string) int {
	if IsPlain(safe) {
		return len(safe)
	}
	return ansi.StringWidthWc(safe)
}

// prefixWithin returns the longest start of safe text that fits a width.
func prefixWithin(safe string, width int) (prefix string, used int) {
	for i := 0; i < len(safe); {
		_, size := utf8.DecodeRuneInString(safe[i:])
		cells := Width(safe[i : i+size])
		if used+cells > width {
			return safe[:i], used
		}
		i += size
		used += cells
	}
	return safe, used
}
