package engine

import (
	"fmt"
	"strings"
)

// A Mode is one way of reading a robots.txt file.
type Mode string

const (
	// Crawler is what the real crawler does: Google's parser, with fallback
	// tokens, URL encoding and the size limit around it.
	Crawler Mode = "crawler"
	// Parser is Google's open-source parser and nothing else.
	Parser Mode = "parser"
	// RFC is RFC 9309, read strictly.
	RFC Mode = "rfc"
)

// Modes lists every mode, the default first.
func Modes() []Mode { return []Mode{Crawler, Parser, RFC} }

// ParseMode returns the mode with the given name, in any letter case.
func ParseMode(name string) (Mode, error) {
	for _, mode := range Modes() {
		if strings.EqualFold(name, string(mode)) {
			return mode, nil
		}
	}
	return "", fmt.Errorf("unknown mode %q: use crawler, parser or rfc", name)
}

const (
	// SizeLimit is how many bytes of a file a crawler reads: 500 KiB.
	SizeLimit = 512_000
	// LineLimit is how many bytes of a line Google's parser reads.
	LineLimit = 16_663
)
