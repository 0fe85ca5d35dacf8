// Package urllist reads lists of URLs as people bring them.
package urllist

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// MaxURL is the most bytes that one URL may have.
const MaxURL = 32 << 10

// ErrLongURL refuses a URL of more than MaxURL bytes.
var ErrLongURL = errors.New("it is over the 32 KiB limit for one URL")

// Read calls visit with each URL of a list that has one to a line.
func Read(r io.Reader, visit func(url string) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, MaxURL)
	row := 1
	for ; lines.Scan(); row++ {
		if url := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\uFEFF")); url != "" {
			if err := visit(url); err != nil {
				return err
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("row %d: %w", row, ErrLongURL)
	}
	return lines.Err()
}
