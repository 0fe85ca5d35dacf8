package edit

import (
	"slices"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/content"
)

// IdenticalGroups are groups that have the same rules, in any order, and the same fields such as Crawl-delay.
type IdenticalGroups struct {
	// Groups has at least two groups, in file order.
	Groups []engine.Group

	file   *engine.File
	bodies []body
}

// A body is the lines of a group, with the comments that belong to it.
type body struct {
	engine.Group
	top, bottom int
}

// FindIdenticalGroups returns the sets of groups that can be combined, in file order. Cloudflare's groups are left out,
// and so are groups whose fields would mean something else in another place.
func FindIdenticalGroups(file *engine.File) (all []IdenticalGroups) {
	if len(file.Groups()) < 2 {
		return nil
	}
	managed := content.ManagedBlocks(file)
	at := map[string]int{}
	// Reading a long group is slow, and one whose last pattern in the alphabet is its own can have no twin.
	groupsWith := map[string]int{}
	for _, group := range file.Groups() {
		groupsWith[greatestPattern(group)]++
	}
	for i, group := range file.Groups() {
		if groupsWith[greatestPattern(group)] < 2 {
			continue
		}
		b := bodyOf(file, i, managed)
		key, canMove := b.key(file)
		if !canMove || managed.Has(group.First) || managed.Has(b.bottom) {
			continue
		}
		if _, seen := at[key]; !seen {
			at[key] = len(all)
			all = append(all, IdenticalGroups{file: file})
		}
		twins := &all[at[key]]
		twins.Groups = append(twins.Groups, group)
		twins.bodies = append(twins.bodies, b)
	}
	return slices.DeleteFunc(all, func(twins IdenticalGroups) bool { return len(twins.Groups) < 2 })
}

func bodyOf(file *engine.File, index int, managed content.Blocks) body {
	groups := file.Groups()
	b := body{Group: groups[index], top: groups[index].First, bottom: groups[index].Last}
	isOwnComment := func(n int) bool { return file.Line(n).Kind == engine.Comment && !managed.Has(n) }
	for isOwnComment(b.top - 1) {
		b.top--
	}
	next := file.LineCount() + 1
	if index+1 < len(groups) {
		next = groups[index+1].First
	}
	for n := b.bottom + 1; n < next && !file.Line(n).Has(engine.PastCut); n++ {
		if file.Line(n).IsGroupField() {
			b.bottom = n
		}
	}
	// Comments right below are the group's, unless they lead into another line.
	below := b.bottom
	for isOwnComment(below + 1) {
		below++
	}
	if file.Line(below+1).Kind == engine.Blank {
		b.bottom = below
	}
	return b
}

func (b body) lastAgent() int { return b.Agents[len(b.Agents)-1] }

// key is equal for groups that tell their crawlers the same.
func (b body) key(file *engine.File) (key string, canMove bool) {
	var rules, fields []string
	for n := b.First; n <= b.bottom; n++ {
		switch line := file.Line(n); {
		case line.Has(engine.AtCut), line.IsGroupField() && n < b.lastAgent():
			return "", false // such a field is for only some of the names
		case line.Kind.IsRule():
			rules = append(rules, meaningOf(line))
		case line.IsGroupField():
			fields = append(fields, meaningOf(line))
		case line.Kind == engine.Invalid:
			return "", false // it may be a rule that was meant for this group alone
		}
	}
	// Of a crawler's several delays the first counts, so their order must stay.
	hasOtherGroups := func(line int) bool { return isNamedTwice(file, file.Line(line).Value()) }
	if len(rules) == 0 || len(fields) > 0 && slices.ContainsFunc(b.Agents, hasOtherGroups) {
		return "", false
	}
	slices.Sort(rules)
	return strings.Join(append(slices.Compact(rules), fields...), "\n"), true
}

func isNamedTwice(file *engine.File, value string) bool {
	name, _ := file.Mode().Name(value)
	return slices.ContainsFunc([]string{name, engine.Token(value)}, func(name string) bool {
		selection := file.Select(engine.Agent{Name: name})
		return len(selection.Groups) > 1 && (selection.Choice == engine.ByName || name == engine.Unnamed)
	})
}

func meaningOf(line engine.Line) string { return strings.ToLower(line.Field()) + ":" + line.Value() }

// Combine returns the edits that move every name into the first group, and remove the other groups. Comments go with
// their name or their rule, and one that the first group has at that rule already is not repeated. Lines about the
// whole file, such as Sitemap, stay where they are. The edits of different sets can be applied together.
func (t IdenticalGroups) Combine() []Edit {
	home := t.bodies[0]
	c := combiner{
		file: t.file, home: home,
		places: map[string]int{}, below: map[int][]string{}, said: map[remark]bool{},
	}
	c.walk(home, func(line engine.Line, comments []string) {
		if _, known := c.places[meaningOf(line)]; !known && line.Number != 0 {
			c.places[meaningOf(line)] = line.Number
		}
		for _, comment := range comments {
			c.said[remark{meaningOf(line), comment}] = true
		}
	})
	names := map[string]bool{}
	for _, n := range home.Agents {
		names[strings.ToLower(t.file.Line(n).Value())] = true
	}
	var edits []Edit
	for _, twin := range t.bodies[1:] {
		c.takeNames(twin, names)
		edits = append(edits, c.removal(twin))
	}
	for _, twin := range t.bodies[1:] {
		c.walk(twin, c.takeComments)
	}
	for n := home.lastAgent(); n <= home.bottom; n++ {
		if lines := c.below[n]; len(lines) > 0 {
			// Inserting before the line's end keeps clear of a removal that starts on the next line.
			line := t.file.Line(n)
			end := engine.Span{Start: len(line.Text), End: len(line.Text)}
			edits = append(edits, Span(line, end, line.Ending+strings.Join(lines, line.Ending)))
		}
	}
	return edits
}

// A remark is a comment on a rule or a field.
type remark struct{ about, comment string }

type combiner struct {
	file   *engine.File
	home   body
	places map[string]int   // the line of each rule and field in home
	below  map[int][]string // what is added below each line of home
	said   map[remark]bool
}

// walk visits each rule and field with the comments above and beside it, and then a zero Line with the last comments.
func (c *combiner) walk(b body, visit func(line engine.Line, comments []string)) {
	var comments []string
	for n := b.lastAgent() + 1; n <= b.bottom; n++ {
		line := c.file.Line(n)
		if line.Comment() != "" && !line.IsFileField() {
			comments = append(comments, line.Comment())
		}
		if line.Kind.IsRule() || line.IsGroupField() {
			visit(line, comments)
			comments = nil
		}
	}
	visit(engine.Line{}, comments)
}

func (c *combiner) takeComments(line engine.Line, comments []string) {
	after := c.home.bottom
	if place, found := c.places[meaningOf(line)]; found {
		after = place - 1
	}
	for _, comment := range comments {
		if key := (remark{meaningOf(line), comment}); !c.said[key] {
			c.said[key] = true
			c.below[after] = append(c.below[after], comment)
		}
	}
}

func (c *combiner) takeNames(twin body, names map[string]bool) {
	after := c.home.lastAgent()
	for n := twin.top; n <= twin.lastAgent(); n++ {
		switch line := c.file.Line(n); {
		case line.Kind == engine.UserAgent && !names[strings.ToLower(line.Value())]:
			names[strings.ToLower(line.Value())] = true
			c.below[after] = append(c.below[after], line.Text)
		case line.Comment() != "" && !line.IsFileField():
			c.below[after] = append(c.below[after], line.Comment())
		}
	}
}

// removal takes a group away with the blank lines above it.
func (c *combiner) removal(twin body) Edit {
	top := twin.top
	for top > 1 && c.file.Line(top-1).Kind == engine.Blank {
		top--
	}
	var kept strings.Builder
	for n := twin.top; n <= twin.bottom; n++ {
		if line := c.file.Line(n); line.IsFileField() {
			kept.WriteString(line.Text + line.Ending)
		}
	}
	if kept.Len() > 0 || c.file.Line(twin.bottom+1).Kind != engine.Blank {
		top = twin.top // what is left still needs the space above it
	}
	return Edit{c.file.Line(top).Offset, c.file.Line(twin.bottom).End(), kept.String()}
}

func greatestPattern(group engine.Group) (greatest string) {
	for i := range group.Rules {
		greatest = max(greatest, group.Rules[i].Pattern)
	}
	return greatest
}
