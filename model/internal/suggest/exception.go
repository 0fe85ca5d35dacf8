package suggest

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/pattern"
)

const maxExceptions = 15 // to one rule

// An exception is a rule of the opposite kind that keeps a new rule from some guards.
type exception struct {
	first string // the path of the first of them
	// general is optional. It is a pattern for a folder or a file type, which is written if it has several guards.
	general   string
	hasOthers bool
}

func (x exception) pattern() string {
	if x.hasOthers {
		return x.general
	}
	return x.first + "$"
}

func (x exception) cost() cost {
	if x.hasOthers {
		return generalException
	}
	return exactException
}

func (x exception) covers(path string) bool {
	scope, fileType, _ := strings.Cut(x.general, "*")
	rest, isUnder := strings.CutPrefix(path, scope)
	return x.general != "" && isUnder && strings.Contains(rest, fileType)
}

// spare makes an exception to a candidate for a guard that one of its patterns turns. It reports whether it could.
func (e *evidence) spare(ctx context.Context, c *candidate, path string, priority int32) bool {
	if e.Allow {
		return e.keepBlocked(ctx, c, path)
	}
	if !e.canBeExact(path, engine.Allow, priority) {
		return false
	}
	for i := range c.exceptions {
		x := &c.exceptions[i]
		if x.first == path {
			return true
		}
		if x.covers(path) {
			x.hasOthers = true
			return true
		}
	}
	if len(c.exceptions) >= min(maxExceptions, len(c.targets)-1) {
		return false
	}
	c.exceptions = append(c.exceptions, exception{first: path, general: e.generalException(c, path)})
	return true
}

// keepBlocked makes the only exception that an Allow may have. Where ?page= is allowed, ?page=2&color=red can stay
// blocked.
func (e *evidence) keepBlocked(ctx context.Context, c *candidate, path string) bool {
	hasMore := func(path string) bool { return strings.Contains(queryOf(path), "&") }
	if c.kind != parameter || !c.firstOnly || !hasMore(path) || strings.Count(path, "?") > 1 {
		return false
	}
	if len(c.exceptions) > 0 {
		return true
	}
	longer := c.patterns()[0] + "*&"
	// It must block no target, and nothing that is allowed today.
	if slices.ContainsFunc(e.pathsOf(c), hasMore) || !e.isAllBlocked(ctx, longer) {
		return false
	}
	c.exceptions = append(c.exceptions, exception{first: path, general: longer, hasOthers: true})
	return true
}

func (s *site) isAllBlocked(ctx context.Context, text string) bool {
	p, err := pattern.ParseValue(text)
	return err == nil && pattern.NewJudge(s.Rules).Ask(ctx, p).Result == pattern.Blocked
}

// generalException returns the widest folder, or else the file type, that has a guard and nothing to be blocked.
func (e *evidence) generalException(c *candidate, path string) string {
	if c.kind != folder && c.kind != stem {
		return ""
	}
	start := c.scope + c.text
	bare := pageOf(path)
	for at := len(start) + 1; at < len(bare); at++ {
		if below := bare[:at+1]; bare[at] == '/' && len(e.under(e.pending, below)) == 0 {
			return e.ifHarmless(below)
		}
	}
	fileType := extensionOf(bare[len(start):])
	hasType := func(id int32) bool { return strings.Contains(e.urls[id].path[len(start):], fileType) }
	if fileType == "" || slices.ContainsFunc(e.under(e.pending, start), hasType) {
		return ""
	}
	return e.ifHarmless(start + "*" + fileType)
}

// ifHarmless returns an Allow's pattern, unless it cannot be written or might beat a Disallow that the file has.
func (e *evidence) ifHarmless(allow string) string {
	scope, fileType, _ := strings.Cut(allow, "*")
	if !e.canWrite(shape{kind: folder, scope: scope, text: fileType}) || e.folderOpenedBy(allow) != "" {
		return ""
	}
	priority := int(priorityOf(allow, engine.Allow))
	for _, rule := range e.Rules.Rules() {
		if rule.Allow || rule.Pattern == "" || rule.Priority() > priority {
			continue
		}
		start := startOf(rule.Pattern)
		if strings.HasPrefix(scope, start) || strings.HasPrefix(start, scope) {
			return ""
		}
	}
	return allow
}
