// Package ascii has the quick tests that spare most URLs and rules any slower care.
package ascii

import (
	"encoding/binary"
	"math/bits"
)

// Every URL of a list passes through here, so the tests take eight bytes at a time. The last eight may overlap
// those before them, which is faster than taking the rest one by one.
const (
	wordSize = 8
	ones     = 0x0101010101010101
	topBits  = ones * 0x80
)

func wordAt(s string, at int) uint64 { return binary.LittleEndian.Uint64([]byte(s[at : at+wordSize])) }

// lastWord returns the last eight bytes. A shorter string is filled up with letters.
func lastWord(s string) uint64 {
	if len(s) >= wordSize {
		return wordAt(s, len(s)-wordSize)
	}
	word := uint64(ones * 'a')
	for i := range len(s) {
		word = word<<8 | uint64(s[i])
	}
	return word
}

// unprintable sets a top bit if a byte is below !, which borrows into it, or above ~, which has it or carries into it.
func unprintable(word uint64) uint64 { return (word - ones*'!') | (word + ones) | word }

// special sets a top bit for #, @ and % too. An equal byte becomes zero, which borrows into that bit.
func special(word uint64) uint64 {
	return unprintable(word) | ((word ^ ones*'#') - ones) | ((word ^ ones*'@') - ones) | ((word ^ ones*'%') - ones)
}

// IsPrintable reports whether s has only ASCII characters that can be seen, and so no space.
func IsPrintable(s string) bool {
	found := unprintable(lastWord(s))
	for at := 0; at+wordSize < len(s); at += wordSize {
		found |= unprintable(wordAt(s, at))
	}
	return found&topBits == 0
}

// IsPlainURL is IsPrintable for a string that also has no fragment, login or escape: no #, @ or %.
func IsPlainURL(s string) bool {
	found := special(lastWord(s))
	for at := 0; at+wordSize < len(s); at += wordSize {
		found |= special(wordAt(s, at))
	}
	return found&topBits == 0
}

// HasStarOrEscape reports whether s has a * or a %.
func HasStarOrEscape(s string) bool {
	either := func(word uint64) uint64 {
		stars := word ^ ones*'*'
		escapes := word ^ ones*'%'
		return (stars-ones)&^stars | (escapes-ones)&^escapes
	}
	found := either(lastWord(s))
	for at := 0; at+wordSize < len(s); at += wordSize {
		found |= either(wordAt(s, at))
	}
	return found&topBits != 0
}

// SharedStart returns how many bytes at the start of a and b are the same. It may leave out up to seven at the end of
// the shorter one.
func SharedStart(a, b string) (n int) {
	for ; n+wordSize <= min(len(a), len(b)); n += wordSize {
		if difference := wordAt(a, n) ^ wordAt(b, n); difference != 0 {
			return n + bits.TrailingZeros64(difference)/8
		}
	}
	return n
}
