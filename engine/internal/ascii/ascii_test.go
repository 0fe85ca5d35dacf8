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
				if IsPlainURL(string(s)) != (isPrintable && c != '#' && c != '@' && c != '%') {
					t.Errorf("%q is taken for plain, or for not", s)
				}
			}
		}
	}
}
