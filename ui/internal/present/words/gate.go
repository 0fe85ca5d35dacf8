package words

import (
	"slices"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/model/expect"
	"github.com/crawlwhy/crawlwhy/model/watch"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
)

// NoFileRead says why a fetch gave nothing to check. It has no capital and no last full stop, to serve as an error.
func NoFileRead(source model.Source) string {
	const logIn = ". If the site needs a login, give it with --basic-auth or --header"
	cause := "answered " + Status(source.Status())
	switch source.Obstacle() {
	case model.Challenged:
		cause = "showed a bot challenge from " + string(source.Challenge()) + ". A real crawler may get the file"
	case model.LoginPage:
		cause = "answered with a login page" + logIn
	case model.Refused:
		cause += logIn
	case model.NoObstacle:
	}
	return "no robots.txt file was read, so its rules were not checked: " + source.Name + " " + cause
}

// UngovernedExpectation says why an expectation about another origin fails.
func UngovernedExpectation(e expect.Expectation, site audit.Site) text.Row {
	const sentence = "{} was not checked, because this file applies only to {}. " +
		"Write only the path, or test that site's own file"
	return text.Say(sentence, Code(fetch.WithoutCredentials(e.URL)), SiteName(site))
}

// StarExpectations warns that Agent: * leaves out the crawlers that a file names, or returns nil.
func StarExpectations(all []expect.Expectation, file *engine.File) []text.Row {
	isStar := func(e expect.Expectation) bool { return e.Agent == engine.Unnamed }
	if !slices.ContainsFunc(all, isStar) || len(file.Names()) == 0 {
		return nil
	}
	const sentence = "Agent: * checks only the crawlers that have no group of their own, so it does not check {}."
	return []text.Row{text.Say(sentence, text.Plain(Series(file.Names(), 4)))}
}

const maxGapsShown = 5

// ExpectationGaps warns of verdicts that no expectation checks, and says how to check them.
func ExpectationGaps(gaps []expect.Gap) (rows []text.Row) {
	for _, gap := range gaps[:min(len(gaps), maxGapsShown)] {
		rows = append(rows, gapWarning(gap))
	}
	if more := len(gaps) - len(rows); more > 0 {
		rows = append(rows, text.Say("{} not shown.", text.Plain(countAre(more, "more warning"))))
	}
	return rows
}

func gapWarning(gap expect.Gap) text.Row {
	line, expected := Lines(gap.ExpectationLine), Code(gap.Expected)
	verdict, agent := Word(gap.Allowed), Agent(gap.Agent)
	switch gap.Kind {
	case expect.HomePage:
		return text.Say("The home page is blocked for {} by {}, and no expectation checks that. "+
			"If that is intended, add {} for that crawler.", agent, text.Plain(blocker(gap.Line)), Code("Blocked: /*"))
	case expect.OtherCrawler:
		return text.Say("The expectation on {} does not check {}, and {} is {} for it. "+
			"Give that crawler an expectation for this URL.", line, agent, Path(gap.URL), verdict)
	case expect.OtherSpelling:
		return text.Say("The expectation on {} is about {}, but {} of robots.txt blocks {} for {}. "+
			"Letter case and a final slash count, so check how the site spells it. If it is right, write {}.",
			line, expected, Lines(gap.Line), Code(gap.URL), agent, Code(gap.Expected+"$"))
	case expect.UnlikelyURL:
		return text.Say("The expectation on {} is about {}, which does not look like a real URL. "+
			"Correct it, or end it with $ if it is right.", line, expected)
	case expect.InsideFolder:
	}
	return text.Say("The expectation on {} does not check the other URLs in {}, and {} is {} for {}. "+
		"If that is intended, add a line such as {}. If not, write {} to check them all.",
		line, Path(gap.Folder), Path(gap.URL), verdict, agent,
		Code(either(gap.Allowed, "Allowed: ", "Blocked: ")+gap.URL), Code(gap.Folder+"*"))
}

// gapPhrase is for a watched site's row.
func gapPhrase(gap expect.Gap) text.Row {
	if gap.Kind == expect.UnlikelyURL {
		return text.Say("the expectation for {} does not look like a real URL", Code(gap.Expected))
	}
	subject := either(gap.Kind == expect.HomePage, text.Plain("the home page"), Path(gap.URL))
	row := withRule(text.Say("{} is {} for {}", subject, Word(gap.Allowed), Agent(gap.Agent)), gap.Line, "")
	return append(row, text.Plain(", which no expectation covers"))
}

// UnmetBlocks warns that a file allows what expectations say is blocked. That is no harm, but it may be a leak.
func UnmetBlocks(results []expect.Result) []text.Row {
	for _, r := range results {
		if !r.Allowed && !r.Met() && r.Example() != "" {
			const sentence = "The expectations say that {} is blocked, but the new file allows {} for {}. " +
				"That does not count as harm; 'crawlwhy test' fails on it."
			url := Code(fetch.WithoutCredentials(r.URL))
			return []text.Row{text.Say(sentence, url, Code(fetch.WithoutCredentials(r.Example())), Agent(r.Agent))}
		}
	}
	return nil
}

// ReplacedExpectations says that a site's earlier expectations are no longer checked.
func ReplacedExpectations(earlier watch.ExpectationKind) text.Row {
	if earlier == watch.AllBlocked {
		return text.Say("This site was expected to block every URL. That is no longer checked.")
	}
	return text.Say("These expectations take the place of those that the site had.")
}
