package suggest

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/pattern"
	"github.com/crawlwhy/crawlwhy/model/internal/rewrite"
)

// check puts the lines in the file, and reports what the real matcher then says.
func (s *site) check(ctx context.Context, lines []string) (Result, error) {
	file := s.Rules.File()
	result := Result{Text: file.Text()}
	after := s.Rules
	first := 0 // the line of the first new rule
	if len(lines) > 0 {
		added := rewrite.AddRules(s.Rules, lines)
		result = Result{Text: added.Text, For: added.For, NewGroup: added.NewGroup}
		after = engine.Parse(added.Text, file.Mode()).Matcher(s.Rules.Agent())
		first = after.File().LineAt(added.Offset)
	}
	for _, line := range lines {
		result.Rules = append(result.Rules, Rule{Directive: line})
	}
	deciding := make([]int32, len(s.urls))
	inParallel(ctx, len(s.urls), func(i int) {
		verdict := after.Match(s.urls[i].path)
		s.urls[i].open = verdict.Allowed
		deciding[i] = int32(verdict.Line)
	})
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	for i := range s.urls {
		u := &s.urls[i]
		if at := int(deciding[i]) - first; at >= 0 && at < len(lines) {
			result.Rules[at].URLs++
		}
		if u.roles&keep != 0 && u.wasOpen && !u.open {
			return Result{}, errUnsafe
		}
		if u.roles&target != 0 && u.open != u.wasOpen {
			result.Changed++
		}
		if u.roles&target != 0 && u.wasOpen == s.Allow && u.open == s.Allow {
			result.Already++
		}
	}

	result.Both = s.spellings(target, func(u *url) bool { return !s.Allow && u.roles&keep != 0 && u.open })
	result.Unmet = s.spellings(target|keep, func(u *url) bool { return u.open != s.wantsOpen(u) })
	result.Spilled = s.spellings(other, func(u *url) bool { return u.roles == other && u.open != u.wasOpen })
	if s.Allow && len(lines) > 0 {
		result.Overruled = s.overruledIn(ctx, after, first, len(lines))
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	return result, nil
}

// overruledIn finds the wildcard rules that blocked all of their URLs and no target, and now let some through.
// The new rules are count lines from first on.
func (s *site) overruledIn(ctx context.Context, after *engine.Matcher, first, count int) (lines []int) {
	const maxAsked = 100
	atFault := map[int]bool{}
	var targets []string
	for _, u := range s.urls {
		if u.roles&target != 0 {
			targets = append(targets, u.path)
		}
	}
	for _, path := range spaced(targets, maxFragmentPaths) {
		for _, match := range after.Explain(path).Matches {
			atFault[match.Line] = true
		}
	}
	judge := pattern.NewJudge(after)
	asked := 0
	for _, rule := range after.Rules() {
		isNew := first <= rule.Line && rule.Line < first+count
		if rule.Allow || isNew || atFault[rule.Line] || !strings.Contains(rule.Pattern, "*") || asked == maxAsked {
			continue
		}
		asked++
		p, err := pattern.ParseValue(rule.Pattern)
		if err == nil && judge.Ask(ctx, p).Result == pattern.Mixed && s.isAllBlocked(ctx, rule.Pattern) {
			lines = append(lines, rule.Line)
		}
	}
	slices.Sort(lines)
	return lines
}

// spellings returns the chosen URLs as the given lists have them.
func (s *site) spellings(lists role, chosen func(*url) bool) (found []string) {
	for start, end := 0, 0; start < len(s.mentions); start = end {
		id := s.mentions[start].url
		for end < len(s.mentions) && s.mentions[end].url == id {
			end++
		}
		if u := &s.urls[id]; u.roles&lists == 0 || !chosen(u) {
			continue
		}
		from := len(found)
		for _, m := range s.mentions[start:end] {
			if typed, list := s.typed(m.typed); list&lists != 0 {
				found = append(found, typed)
			}
		}
		slices.Sort(found[from:])
		found = found[:from+len(slices.Compact(found[from:]))]
	}
	return found
}
