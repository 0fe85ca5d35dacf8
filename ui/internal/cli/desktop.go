package cli

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"

	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/audit"
)

// RunFromDesktop is Run after a double-click, or with the files that were dropped on the program.
// Its window closes when it ends, so an error stays on the screen until Enter is pressed.
func RunFromDesktop(args []string, streams Streams) int {
	code := exitCode(runDropped(args, streams), args, streams)
	if code == noAnswer {
		_, _ = fmt.Fprintln(streams.Err, "Press Enter to close this window.")
		bufio.NewScanner(streams.In).Scan()
	}
	return code
}

func runDropped(args []string, streams Streams) error {
	sources, lists, wereDropped := sortDropped(args)
	if !wereDropped {
		return execute(args, streams)
	}
	if len(sources) != 1 {
		return fmt.Errorf("of the dropped files, exactly one must be a robots.txt file, and there are %d.\n"+
			"Drop an export or a log together with the site's robots.txt, or open it with Ctrl+O in the explorer",
			len(sources))
	}
	// A report is then written beside the file, and not in whichever folder Windows chose.
	if err := os.Chdir(filepath.Dir(sources[0])); err != nil {
		return err
	}
	return execute(append(lists, sources[0]), streams)
}

// sortDropped returns the robots.txt files, and a flag for each of the other files.
// Dropped files come as whole paths. Any other argument is from a shortcut, which is run as it is written.
func sortDropped(args []string) (sources, flags []string, wereDropped bool) {
	for _, path := range args {
		if !filepath.IsAbs(path) {
			return nil, nil, false
		}
		switch audit.HoldingOf(model.Location{Kind: model.Local, Name: path}) {
		case model.HoldsURLs:
			flags = append(flags, "--urls="+path)
		case model.HoldsExpectations:
			flags = append(flags, "--expect="+path)
		default:
			sources = append(sources, path)
		}
	}
	return sources, flags, len(args) > 0
}
