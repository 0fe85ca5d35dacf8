package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/themes"
)

const defaultAgent = "Googlebot"

// settings are the flags that every command shares.
type settings struct {
	mode      engine.Mode
	theme     themes.Name
	client    fetch.Client
	status    int // to suppose, or 0
	stdinUsed bool

	// Kept as given until the flags are parsed, because a flag's error would show its value.
	headerLines []string
	login       string
	authorized  bool // some site has been given the headers
	headers     http.Header
}

func (s *settings) register(root *cobra.Command) {
	s.mode, s.theme, s.client.Timeout = engine.Crawler, themes.Auto, fetch.DefaultTimeout
	if theme, err := themes.ParseName(os.Getenv("CRAWLWHY_THEME")); err == nil {
		s.theme = theme
	}
	flags := root.PersistentFlags()
	flags.Var(parsed(&s.mode, engine.ParseMode), "mode", "how to read the file, by `name`: crawler, parser or rfc")
	flags.Var(parsed(&s.theme, themes.ParseName), "theme", "colours, by `name`: auto, dark, light, high-contrast, colour-blind or mono")
	flags.Var(parsed(&s.client.Timeout, parseTimeout), "timeout", "the `time` that one request may take, such as 30s")
	flags.StringVar(&s.client.UserAgent, "user-agent", fetch.DefaultUserAgent, "the User-Agent `header` to send")
	flags.StringArrayVarP(&s.headerLines, "header", "H", nil, "a `Name: value` header for the sites on the command line; repeat for more")
	flags.StringVar(&s.login, "basic-auth", "", "a `user:password` for the sites on the command line")
	complete(root, "mode", engine.Modes())
	complete(root, "theme", themes.Names())
}

func parseTimeout(value string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		value += "s"
	}
	timeout, err := time.ParseDuration(value)
	if err != nil || timeout <= 0 {
		return 0, errors.New("use a time above zero, such as 30s")
	}
	return timeout, nil
}

// parse reads a source in the chosen mode, and under any supposed status.
func (s *settings) parse(source model.Source) *engine.File {
	return source.Parse(s.mode).WithStatus(cmp.Or(s.status, source.Status()))
}

// load reads or fetches a SOURCE argument.
func (s *settings) load(ctx context.Context, argument string) (model.Source, error) {
	s.authorize(argument)
	location, err := s.locate(argument)
	if err != nil {
		return model.Source{}, err
	}
	source, err := location.Load(ctx, s.client, os.Stdin)
	if errors.Is(err, fetch.ErrUnreachable) {
		err = fmt.Errorf("%w\nThere is no verdict. A crawler that saw the same would treat it as a 5xx, and stop crawling", err)
	}
	return source, err
}

func (s *settings) locate(argument string) (model.Location, error) {
	location, err := model.Locate(argument)
	if location.Kind == model.Piped && s.stdinUsed {
		err = errors.New("standard input (-) can serve only one argument")
	}
	s.stdinUsed = s.stdinUsed || location.Kind == model.Piped
	s.client = location.Authorize(s.client, nil)
	return location, err
}
