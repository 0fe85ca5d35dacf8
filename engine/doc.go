// Package engine decides what a crawler would do with a robots.txt file, and
// says why.
//
// [Parse] reads any bytes into an immutable [File] that keeps every one of
// them. [File.Matcher] selects the groups for one [Agent] and compiles their
// rules. [Matcher.Check] then gives a [Verdict] for a URL, and
// [Matcher.Explain] gives the same verdict with its reasons.
//
// A verdict walks a tree of the rules' literal prefixes once and never
// backtracks: each candidate rule costs one substring search for each * in it.
// Files and matchers are safe for concurrent use. The slices that they return
// are shared and must not be changed. The package does no input or output.
package engine
