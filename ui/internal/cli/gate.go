package cli

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/expect"
)

// A failure is the least that makes a gate exit 1. Each gate has two to choose from.
type failure string

const (
	failOnChange  failure = "change"
	failOnHarm    failure = "harm"
	failOnUnmet   failure = "unmet"
	failOnAlarm   failure = "alarm"
	failOnWarning failure = "warning"
)

// These refuse the slips that would let a gate pass without checking what was meant.

// onlyOnce is for a flag whose second value would silently take the place of its first.
func onlyOnce(value *string) parsedFlag[string] {
	return parsed(value, func(next string) (string, error) {
		if *value != "" {
			return "", errors.New("it can be given only once; put all the expectations in one file")
		}
		return needsValue(next)
	})
}

func refuseMisspeltAgents(names ...string) error {
	for _, name := range names {
		if err := refuseSeveralAgents(name); err != nil {
			return err
		}
		if likely := expect.LikelyCrawler(crawlers.Identify(name)); likely != "" {
			return fmt.Errorf("no known crawler is named %.60q; the closest name is %s", name, likely)
		}
	}
	return nil
}

// refuseSeveralAgents knows the list that an expectations file takes. As one name, it would match no crawler.
func refuseSeveralAgents(value string) error {
	first, rest, isList := strings.Cut(value, ",")
	if _, isKnown := crawlers.Find(strings.TrimSpace(first)); isList && isKnown && rest != "" {
		return fmt.Errorf("--agent takes one crawler, and %.60q names several", value)
	}
	return nil
}

// refuseOtherKinds knows a file of another kind, which has no rules and so would allow everything.
func refuseOtherKinds(source model.Source) error {
	if name := path.Base(source.Page); strings.Contains(name, "robots") && strings.Contains(name, ".txt") {
		return fmt.Errorf("crawlers read only %s, so that was fetched in place of %s. "+
			"To check the other file, download it first", source.Name, source.Page)
	}
	if source.Kind != model.Local || len(source.Parse(engine.Crawler).Groups()) > 0 {
		return nil
	}
	switch source.Holds() {
	case model.HoldsURLs:
		return fmt.Errorf("%s is a list of URLs, and not a robots.txt file", source.Name)
	case model.HoldsExpectations:
		return fmt.Errorf("%s is an expectations file, and not a robots.txt file", source.Name)
	case model.HoldsRobots:
	}
	return nil
}

func refuseSameFile(old, recent model.Source) error {
	if old.Kind == model.Local && recent.Kind == model.Local && path.Clean(old.Name) == path.Clean(recent.Name) {
		return fmt.Errorf("OLD and NEW are both %s, so there is no change to check", old.Name)
	}
	return nil
}
