package suggest

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
)

// A draft is the new rules, as far as the file has room for them.
type draft struct {
	disallows, allows []string
	room              int // bytes
	newline           int // likewise
	full              bool
	obstacle          *Obstacle
}

func newDraft(m *engine.Matcher) *draft {
	file := m.File()
	d := &draft{room: engine.SizeLimit - len(file.Text()), newline: 1}
	if d.room < 0 && file.Mode() == engine.Parser {
		d.room = engine.SizeLimit // it reads everything
	}
	if strings.Contains(file.Text(), "\r\n") {
		d.newline = 2
	}
	d.room -= len("\r\nUser-agent: \r\n\r\n") + max(len(m.Agent().Name), len(m.Selection().Token))
	return d
}

// add takes all of the patterns, or none if they do not fit. The exceptions are rules of the opposite kind.
func (d *draft) add(kind engine.Kind, patterns, exceptions []string) bool {
	disallows, allows := patterns, exceptions
	if kind == engine.Allow {
		disallows, allows = exceptions, patterns
	}
	size := d.size(engine.Disallow.Field(), disallows) + d.size(engine.Allow.Field(), allows)
	if size > d.room {
		d.full = true
		return false
	}
	d.room -= size
	for _, pattern := range disallows {
		d.disallows = append(d.disallows, engine.Disallow.Field()+": "+pattern)
	}
	for _, pattern := range allows {
		d.allows = append(d.allows, engine.Allow.Field()+": "+pattern)
	}
	return true
}

func (d *draft) size(field string, patterns []string) (size int) {
	for _, pattern := range patterns {
		size += len(field) + len(": ") + len(pattern) + d.newline
	}
	return size
}

func (d *draft) lines() []string { return slices.Concat(d.disallows, d.allows) }

// write drafts the rules, the most important first in case room runs out.
func (s *site) write(ctx context.Context) *draft {
	d := newDraft(s.Rules)
	if !s.Allow {
		s.openKept(ctx, d)
	}
	e := s.newEvidence()
	if len(e.pending) == 0 {
		return d
	}
	l := e.learn(ctx)
	missed := l.missed
	if written := s.writeWide(d, l.chosen); len(written) < len(l.chosen) {
		missed = s.missedBy(ctx, written, e.pending)
	}
	general := len(d.lines())
	for pattern := range e.lonePatterns(ctx, missed) {
		if !d.add(s.field(), []string{pattern}, nil) {
			break
		}
	}
	if all := len(d.lines()); all > longAnswer {
		d.obstacle = e.obstacleTo(ctx, l, all-general)
	}
	return d
}

// openKept gives exact rules to the URLs to keep that the file blocks.
func (s *site) openKept(ctx context.Context, d *draft) {
	for i := range s.urls {
		if d.full || stopped(ctx, i) {
			return
		}
		u := &s.urls[i]
		if u.roles&keep == 0 || u.open {
			continue
		}
		exact := u.path + "$"
		if s.canBeExact(u.path, engine.Allow, u.bar) && d.add(engine.Allow, []string{exact}, nil) {
			u.open = true
			u.bar = priorityOf(exact, engine.Allow)
		}
	}
}

// writeWide adds the chosen rules with their exceptions, and returns those that fit.
func (s *site) writeWide(d *draft, chosen []*candidate) (written []*candidate) {
	spared := set{}
	for _, c := range chosen {
		var exceptions []string
		for _, x := range c.exceptions {
			if !spared[x.pattern()] {
				exceptions = append(exceptions, x.pattern())
			}
		}
		slices.Sort(exceptions)
		if d.add(s.field(), s.newPatterns(c.shape), exceptions) {
			written = append(written, c)
			for _, pattern := range exceptions {
				spared[pattern] = true
			}
		}
	}
	return written
}

// newPatterns returns those of a shape's patterns that the crawler does not have yet.
func (s *site) newPatterns(found shape) []string {
	return slices.DeleteFunc(found.patterns(), func(pattern string) bool { return s.existing[pattern] })
}
