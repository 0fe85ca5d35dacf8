package words

import (
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/model/whatif"
)

// Offer names an edit, and the group that it goes in.
func Offer(offer whatif.Offer) (what, where string) {
	what = map[whatif.Reach]string{whatif.ThisURL: "This URL only", whatif.Folder: "Its folder", whatif.Parameter: "Its parameter"}[offer.Reach]
	if offer.Reach == whatif.DropRules {
		what = "Comment out " + Lines(offer.Dropped...).String()
	} else {
		what += strings.Repeat(" ", len("This URL only")+2-len(what)) + engine.Readable(offer.Rules[0])
		if len(offer.Dropped) > 0 {
			what += ", without " + Lines(offer.Dropped...).String()
		}
	}
	if !offer.NewGroup {
		return what, "in the group for " + Series(offer.For, 1)
	}
	return what, "new group, " + offer.For[0] + " only"
}
