// Package ui is what a person sees: the explorer and the plain commands.
package ui

import "github.com/crawlwhy/crawlwhy/ui/internal/cli"

// Run runs one command line, given without the program's name, and returns its
// exit code: 0 for yes, 1 for no, and 2 when there is no answer.
func Run(args []string) int { return cli.Run(args) }
