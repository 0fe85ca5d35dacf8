package ascii

import "testing"

func TestEveryByteInEveryPlace(t *testing.T) {
	const letters = "/abcdefghijklmnopqrs"
	for length := range len(letters) + 1 {
		for at := range length {
			for c := range 256 {
				s := []byte(letters[:length])
				s[at] = byte(c)
				isPrintable := c > ' ' && c <= '~'
				if IsPrintable(string(s)) != isPrintable {
					t.Errorf("%q is taken for printable, or for not", s)
				}
				if HasStarOrEscape(string(s)) != (c == '*' || c == '%') {
					t.Errorf("%q is taken to have a star or an escape, or none", s)
				}
				shared := SharedStart(string(s), letters)
				if byte(c) != letters[at] && shared != min(at, length/wordSize*wordSize) {
					t.Errorf("%q shares %d bytes with %q", s, shared, letters)
				}
				if IsPlainURL(string(s)) != (isPrintable && c != '#' && c != '@' && c != '%') {
					t.Errorf("%q is taken for plain, or for not", s)
				}
			}
		}
	}
}
