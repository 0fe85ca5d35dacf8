package lint

// withinEdits reports whether at most so many insertions, deletions, changes or
// swaps of neighbours turn a into b.
func withinEdits(a, b string, most int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case a == "" || b == "":
		return len(a)+len(b) <= most
	case most == 0:
		return false
	case len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && withinEdits(a[2:], b[2:], most-1):
		return true
	}
	return withinEdits(a[1:], b, most-1) || withinEdits(a, b[1:], most-1) || withinEdits(a[1:], b[1:], most-1)
}
