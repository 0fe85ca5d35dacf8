package expect

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crawlwhy/crawlwhy/engine/pattern"
)

// A slip is a way to write a value that would be judged as some other URL, which few rules match.
type slip struct {
	shape  *regexp.Regexp
	reason string
}

// These are compiled on first use, so that no command starts slower.
var slips = sync.OnceValue(compileSlips)

func compileSlips() []slip {
	return []slip{
		{regexp.MustCompile(`[\x{200B}\x{FEFF}]`), "the URL has an invisible character in it. Type it again"},
		{
			regexp.MustCompile(`(?i)[\s\p{Zs},;|](/|https?://)|[\s\p{Zs}]\*|[,;][\s\p{Zs}]|,\*`),
			"it seems to hold several URLs. Put each on a line of its own",
		},
		{regexp.MustCompile(`[,;]$`), "the URL ends with a comma or a semicolon. Remove that"},
		{
			regexp.MustCompile(`(?i)^\S*(/|\.[a-z0-9]{2,5})[\s\p{Zs}]|[\s\p{Zs}]\(.*\)$`),
			"there are words after the URL. Start a comment with #",
		},
		{
			regexp.MustCompile(`(?i)^(\.\.?/|[\\<'"“‘«\x60$^{\[(!:=\p{Cf}]|` +
				`https?(:/?[^/]|//)|[^/?]*[\s\p{Zs}])`),
			"the value does not start as a URL does. Start it with / or https://",
		},
		{regexp.MustCompile(`^//[^./:*]+(/|$)`), "the URL starts with two slashes, which name a host. Remove one"},
	}
}

var wordsForNoURL = strings.Fields("all any everything none nothing yes no true false")

// urlIn returns the URL or the pattern of an Allowed or Blocked line.
func urlIn(value string) (string, error) {
	url, isQuoted := unquoted(value)
	if !isQuoted {
		if err := refuseURL(url); err != nil {
			return "", fmt.Errorf("%w. %s", err, quoteIfMeant)
		}
	}
	if _, err := pattern.ParseValue(url); pattern.Is(url) && err != nil {
		return "", err
	}
	return url, nil
}

func refuseURL(value string) error {
	for _, s := range slips() {
		if s.shape.MatchString(value) {
			return errors.New(s.reason)
		}
	}
	words := strings.Fields(value)
	switch {
	case strings.Contains(value, "*") && hasPlaceholder().MatchString(value):
		return errors.New("a placeholder or a choice is read literally. Write * for any text, or one line for each")
	case slices.Contains(wordsForNoURL, strings.ToLower(value)):
		return fmt.Errorf("%q is not a URL. Write /* for every URL", value)
	case len(words) > 0 && isKnown(words[len(words)-1]):
		return errors.New("it names a crawler. Put that on an Agent: line above the URL")
	}
	return nil
}

var hasPlaceholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[^?]*/(:\w+/|\{\w+\}/|\([\w-]+\|[\w|-]+\)|\{[\w-]+,[\w,-]+\}|\[\w+\]/.*\*|` +
		`[^/?]*\[(0-9|a-z|A-Z)[\w-]*\])`)
})

// A host in the path, two URLs run together, or two slashes after the host.
var hasPasteSlip = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^/(www\.[\w.-]+\.[a-z]{2,}|[\w.-]+\.(com|org|net|co\.[a-z]{2}))/|` +
		`^https?://[^/]+/(([^?]*\w)?https?://|/)`)
})

// isUnlikely is true of a URL that is probably miswritten. It is not refused, since a few sites do have such URLs, and
// stored files name them.
func isUnlikely(url string) bool {
	mayHaveHostInPath := strings.HasPrefix(url, "/") && strings.Contains(url, ".")
	mayBe := strings.ContainsAny(strings.TrimPrefix(url, "https:"), ":{([") || mayHaveHostInPath ||
		strings.Count(url, "//") > 1
	hasRemark := strings.Contains(url, " ") && !strings.ContainsAny(path.Base(url), ".?") ||
		strings.HasSuffix(url, "...") || strings.HasSuffix(url, "…")
	isPasted := mayBe && (hasPlaceholder().MatchString(url) || hasPasteSlip().MatchString(url))
	return !pattern.Is(url) && (hasRemark || isPasted)
}
