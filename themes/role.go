// Package themes gives colours to roles, and highlights robots.txt.
package themes

// A Role is what a piece of text is for. A theme decides how it looks.
type Role uint8

// The roles. Those from Field on are the syntax of robots.txt.
const (
	Text Role = iota
	Strong
	Dim
	Border
	Accent
	Heading
	Key
	Code
	Allowed
	Blocked
	AllowedBadge
	BlockedBadge
	NeutralBadge
	Warning
	Placeholder
	Cursor

	Field
	AgentName
	AllowField
	DisallowField
	Pattern
	Wildcard
	Link
	Comment
	Ignored

	roleCount
)

// A Surface is the background behind a piece of text.
type Surface uint8

// The surfaces.
const (
	Base Surface = iota
	Bar
	Selected
	Found
	AllowedRow
	BlockedRow

	surfaceCount
)
