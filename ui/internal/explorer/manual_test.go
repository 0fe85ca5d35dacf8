package explorer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crawlwhy/crawlwhy/testdata/testkit"
)

func TestTheManualListsEveryKey(t *testing.T) {
	var tables strings.Builder
	for scope := range scopeCount {
		fmt.Fprintf(&tables, "\n### %s\n\n| Keys | Action |\n|---|---|\n", scopeNames[scope])
		for _, b := range allBindings() {
			if keys := "`" + strings.Join(b.keys, "` `") + "`"; b.scope == scope {
				fmt.Fprintf(&tables, "| %s | %s |\n", strings.Replace(keys, "``", "palette only", 1), b.title)
			}
		}
	}
	testkit.GeneratedDoc(t, "docs/explorer.md", tables.String())
}
