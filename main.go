// Crawlwhy explores a robots.txt file in the terminal: which group applies,
// which line wins, and why.
package main

import (
	"os"

	"github.com/crawlwhy/crawlwhy/ui"
)

func main() { os.Exit(ui.Run(os.Args[1:])) }
