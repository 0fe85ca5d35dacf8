package words

import (
	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
)

var lossWords = map[audit.Essential]struct{ what, inSearch, elsewhere string }{
	audit.Rendering: {
		"scripts, styles or fonts",
		"search engines may not render your pages correctly",
		"{} may not render your pages correctly",
	},
	audit.Image: {"images", "they can disappear from image search", "{} cannot show or use them"},
	audit.FeedLink: {
		"product variants or campaign links",
		"Merchant Center may reject the products whose feed links to such a URL",
		"{} cannot check the products whose feed links to such a URL",
	},
	audit.Pagination: {
		"pagination",
		"search engines may not find the pages that only page 2 and later link to",
		"{} may not find the pages that only page 2 and later link to",
	},
}

// Losses says what is lost by blocking essential URLs, in one sentence for each kind.
func Losses(losses []audit.Loss) (rows []text.Row) {
	for _, loss := range losses {
		wording := lossWords[loss.Kind]
		lead := either(loss.IsGuess, "This would block ", "This blocks ") + wording.what + ", such as {}, so "
		if loss.AffectsSearch {
			rows = append(rows, text.Say(lead+wording.inSearch+".", Path(loss.Example)))
		} else {
			rows = append(rows, text.Say(lead+wording.elsewhere+".", Path(loss.Example), Agent(loss.Agent.Name)))
		}
	}
	return rows
}
