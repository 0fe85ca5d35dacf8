package audit

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A list that a person typed may name a page that the site does not have. Checking that page proves nothing.

const maxTypedPages = 1000

// noteSpelling passes over a page with clicks, which is a real one.
func (c *harmCounter) noteSpelling(page pageShare) {
	if page.Weight > 0 || len(c.typed) == maxTypedPages {
		return
	}
	c.typed = append(c.typed, page.path)
	if c.harm.Miswritten == "" && isMiswritten(page.path) {
		c.harm.Miswritten = page.url()
	}
}

func isMiswritten(path string) bool {
	page, _, _ := strings.Cut(path, "?")
	before, _, holdsURL := strings.Cut(strings.Replace(page, "https://", "http://", 1), "http://")
	// An archive or an image service has a URL after a slash.
	isRunTogether := holdsURL && !strings.HasSuffix(before, "/")
	return isRunTogether || strings.HasSuffix(page, "/*") || strings.HasPrefix(page, "//")
}

func (c *harmCounter) findRespelt(pairs []rulePair, intentions *intentions) {
	isUnchanged := func(pair rulePair) bool { return pair.before.File() == pair.now.File() }
	changed := slices.DeleteFunc(slices.Clone(pairs), isUnchanged)
	if len(changed) == 0 {
		return
	}
	for _, path := range c.typed {
		for _, other := range otherSpellings(path) {
			for _, pair := range changed {
				verdict, agent := pair.now.Match(other), pair.now.Agent()
				isLost := !verdict.Allowed && pair.before.Match(other).Allowed && pair.now.Match(path).Allowed
				if isLost && !blockedOnPurpose(intentions.of(anywhereOnSite, other), agent) {
					c.harm.Respelt = BlockedURL{URL: other, Agent: agent, Line: verdict.Line}
					return
				}
			}
		}
	}
}

// pasteSlips undo what copying does to a URL: a separator, a host or an escape too many.
var pasteSlips = sync.OnceValue(func() []pasteSlip {
	return []pasteSlip{
		{regexp.MustCompile(`[,;]$`), ""},
		{regexp.MustCompile(`^.*[,;|]/`), "/"},
		{regexp.MustCompile(`[,;|]/.*`), ""},
		{regexp.MustCompile(`^/(?:https?://)?[\w-]+(?:\.[\w-]+)+/`), "/"},
		{regexp.MustCompile(`&amp;`), "&"},
		{regexp.MustCompile(`%2F`), "/"},
	}
})

type pasteSlip struct {
	shape *regexp.Regexp
	meant string
}

func otherSpellings(path string) (others []string) {
	for _, slip := range pasteSlips() {
		if slip.shape.MatchString(path) {
			others = append(others, slip.shape.ReplaceAllLiteralString(path, slip.meant))
		}
	}
	if strings.ContainsAny(path, "?%.") {
		return others // nobody types such a URL from memory
	}
	if !strings.HasSuffix(path, "/") {
		others = append(others, path+"/")
	}
	if lower := strings.ToLower(path); lower != path {
		others = append(others, lower)
	}
	return others
}
