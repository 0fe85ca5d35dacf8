package themes

import "github.com/alecthomas/chroma/v2"

var tokenTypes = [roleCount]chroma.TokenType{
	Field:         chroma.Keyword,
	AgentName:     chroma.NameClass,
	AllowField:    chroma.GenericInserted,
	DisallowField: chroma.GenericDeleted,
	Pattern:       chroma.LiteralString,
	Wildcard:      chroma.Operator,
	Link:          chroma.NameLabel,
	Comment:       chroma.Comment,
	Ignored:       chroma.Error,
}

// RoleOf returns the role of a token from Lexer.
func RoleOf(token chroma.TokenType) Role {
	for role := Field; role < roleCount; role++ {
		if tokenTypes[role] == token {
			return role
		}
	}
	return Text
}

func (p palette) syntaxStyle() *chroma.Style {
	return chroma.MustNewStyle("crawlwhy", chroma.StyleEntries{
		chroma.Keyword:         p.accent,
		chroma.NameClass:       "bold " + p.agent,
		chroma.GenericInserted: p.allowed,
		chroma.GenericDeleted:  p.blocked,
		chroma.LiteralString:   p.text,
		chroma.Operator:        "bold " + p.wildcard,
		chroma.NameLabel:       p.link,
		chroma.Comment:         "italic " + p.dim,
		chroma.Error:           p.dim,
	})
}
