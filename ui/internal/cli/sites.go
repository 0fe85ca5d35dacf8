package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlwhy/crawlwhy/engine"
	"github.com/crawlwhy/crawlwhy/engine/crawlers"
	"github.com/crawlwhy/crawlwhy/engine/fetch"
	"github.com/crawlwhy/crawlwhy/model"
	"github.com/crawlwhy/crawlwhy/model/audit"
	"github.com/crawlwhy/crawlwhy/model/state"
	"github.com/crawlwhy/crawlwhy/model/watch"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/records"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/text"
	"github.com/crawlwhy/crawlwhy/ui/internal/present/words"
)

type board struct {
	*settings
	agent  string
	scope  watch.Scope
	list   listFlags
	forget bool
	expect string
	since  time.Time
	format format
	failOn failure

	asksSince  bool
	namesPages bool // some of the URLs that name the sites have a path
}

const sitesHelp = `Fetch each site's robots.txt, store it if it is new, and give a row each. With no
SITE, check those that were checked before.

Exits 0 if each is open to Googlebot and bingbot or has no file, and no verdict
changed; 1 otherwise. A site with expectations passes only while it meets them,
and its home page has not become blocked since they were first given.
Other errors, and changed lines such as Sitemap, are marked with !. They fail only
with --fail-on warning, which is the safer choice in cron.`

const sitesExamples = `  crawlwhy sites example.com shop.example.com
  crawlwhy sites
  crawlwhy sites staging.example.com --expect blocked
  crawlwhy sites --since 2026-12-12
  crawlwhy sites --forget shop.example.com`

func newSites(s *settings) *cobra.Command {
	b := &board{settings: s}
	command := &cobra.Command{
		Use:     "sites [SITE...]",
		Short:   "Check many sites, and say what changed since last time",
		Long:    sitesHelp,
		Example: sitesExamples,
		RunE: func(command *cobra.Command, args []string) error {
			if err := refuseSeveralAgents(b.agent); err != nil {
				return err
			}
			// A misspelt name must not take the watch off Googlebot and bingbot.
			if command.Flag("agent").Changed && refuseMisspeltAgents(b.agent) == nil {
				b.scope = watch.OneCrawler
			}
			b.asksSince = command.Flag("since").Changed
			if b.forget && b.asksSince || b.expect != "" && (b.forget || b.asksSince) {
				return errors.New("use only one of --expect, --forget and --since")
			}
			return b.run(command.Context(), args)
		},
	}
	agentFlag(command, &b.agent)
	b.list.register(command)
	command.Flags().BoolVar(&b.forget, "forget", false, "delete what is stored about these sites, and fetch nothing")
	command.Flags().Var(onlyOnce(&b.expect), "expect",
		"remember what these sites must do: blocked, none, or an expectations `file`")
	command.Flags().Var(dateFlag{&b.since, parseStart}, "since",
		"list the stored changes from this date on, and fetch nothing")
	choiceFlag(command, &b.failOn, "fail-on", "what makes the command exit with 1",
		[]failure{failOnAlarm, failOnWarning})
	formatFlag(command, &b.format, formatCSV, formatJSON)
	return command
}

func (b *board) run(ctx context.Context, arguments []string) error {
	out := b.output()
	store := state.Open()
	origins, err := b.origins(ctx, arguments, out)
	if err != nil {
		return out.finish(err)
	}
	if b.forget {
		return out.finish(forget(store, origins, out))
	}
	if b.asksSince {
		return out.finish(b.listChanges(ctx, store, origins, out))
	}
	return out.finish(b.check(ctx, store, origins, out))
}

// expectations returns nil if each site is to keep those that it has.
func (b *board) expectations(origins []fetch.Origin) (*watch.Expectations, error) {
	switch {
	case b.expect == "":
		return nil, nil
	case len(origins) == 0:
		return nil, errors.New("--expect takes the sites that it is for, " +
			"as in: crawlwhy sites staging.example.com --expect blocked")
	case b.expect == "none":
		return &watch.Expectations{}, nil
	case b.expect == "blocked":
		return new(watch.ExpectBlocked()), nil
	}
	location, all, err := b.readExpectations(b.expect)
	if err != nil {
		return nil, fmt.Errorf("--expect takes blocked, none or an expectations file: %w", err)
	}
	expectations := watch.Expect(all)
	if location.Kind == model.Local {
		expectations = expectations.CopiedFrom(model.ExpandHome(location.Name))
	}
	return &expectations, nil
}

func (b *board) check(ctx context.Context, store state.Store, origins []fetch.Origin, out *output) error {
	expectations, err := b.expectations(origins)
	if err != nil {
		return err
	}
	var storeErr error
	if len(origins) == 0 {
		var rows []watch.Row
		rows, storeErr = watch.Sites(store)
		origins = watch.Origins(rows)
	}
	if len(origins) == 0 {
		out.warnOf(storeErr)
		return errors.New("no site has been checked yet; name some, as in: crawlwhy sites example.com")
	}
	checker := watch.Checker{
		Store:  store,
		Client: b.inputs.Client,
		Agent:  crawlers.Agent(b.agent, b.mode),
		Mode:   b.mode,
		Scope:  b.scope,
		Expect: expectations,
	}
	isWorthOpening := false
	hasWarning := false
	write := b.writer(out, origins)
	report, err := checker.Check(ctx, origins, func(row watch.Row) {
		write(row)
		_ = out.Flush()
		if row.Replaced != "" {
			out.notes("note: "+row.Origin+": ", words.ReplacedExpectations(row.Replaced))
		}
		hasWarning = hasWarning || !row.HasNothingToReport()
		isWorthOpening = isWorthOpening || row.Errors > 0 || row.VerdictsChanged
	})
	// A watched site whose file cannot be read is not checked, so it is not known to be well.
	isWell := storeErr == nil && report.Passes() && (b.failOn != failOnWarning || !hasWarning)
	if isWorthOpening && b.format == formatText && out.isTerminal {
		out.notes("", text.Say("To see a site's errors and history, run 'crawlwhy SITE' and open Problems or Source."))
	}
	b.noteScope(out)
	out.warnOf(errors.Join(storeErr, report.StoreErr(), markIfDelivered(report, store, out)))
	return cmp.Or(err, noIf(!isWell))
}

func (b *board) noteScope(out *output) {
	out.warnOf(refuseMisspeltAgents(b.agent))
	if b.namesPages && b.expect == "" {
		out.notes("note: ", text.Say("Only the sites of these URLs are watched. "+
			"To check that a page stays allowed, put it in an --expect file."))
	}
	if b.scope == watch.OneCrawler && b.format == formatText {
		out.notes("note: ", text.Say("Changes were looked for only for {}.", words.Agent(b.agent)))
	}
}

// markIfDelivered leaves the changes new unless the whole output reached its reader.
func markIfDelivered(report watch.Report, store state.Store, out *output) error {
	if !report.HasChanges() || !store.IsWritable() {
		return nil
	}
	if out.Flush() == nil && out.wasRead() {
		return report.MarkReported()
	}
	out.notes("note: ", text.Say("The results were not read to the end, so the changes will be reported again."))
	return nil
}

func (b *board) origins(ctx context.Context, arguments []string, out *output) (origins []fetch.Origin, err error) {
	seen := map[fetch.Origin]bool{}
	hostless := 0
	add := func(url string) {
		origin, _ := fetch.OriginOf(url)
		if !origin.IsWeb() {
			hostless++
			return
		}
		_, path := engine.SplitURL(url)
		b.namesPages = b.namesPages || path != "/" && path != "/robots.txt"
		if slices.Contains(arguments, url) {
			b.authorize(url)
		} else {
			b.useLoginIn(url)
		}
		if !seen[origin] {
			seen[origin] = true
			origins = append(origins, origin)
		}
	}
	for _, argument := range arguments {
		if isAFile(argument) {
			name := fetch.WithoutCredentials(argument)
			return nil, fmt.Errorf("%s is not a site; for a list of them, use --urls", name)
		}
		add(argument)
	}
	if !b.list.hasURLs() {
		return origins, nil
	}
	stream, err := b.streamOf(b.list, audit.Site{}, out)
	if err != nil {
		return nil, err
	}
	err = stream.Rows(ctx, add)
	if hostless > 0 {
		out.notes("note: ", text.Say("Left out {} without a host.", text.Plain(words.Count(hostless, "URL"))))
	}
	if err == nil && len(origins) == 0 {
		err = errors.New("the list names no site")
	}
	return origins, err
}

// isAFile is true of a mistyped name too, which must not be looked up on the network.
func isAFile(argument string) bool {
	location, err := model.Locate(argument)
	return err != nil || location.Kind != model.Site
}

func forget(store state.Store, origins []fetch.Origin, out *output) error {
	if len(origins) == 0 {
		return errors.New("--forget takes the sites to forget")
	}
	for _, origin := range origins {
		if err := watch.Forget(store, origin); err != nil {
			return err
		}
		out.notes("", text.Say("Nothing is stored about {} now.", words.Code(origin.String())))
	}
	return nil
}

func (b *board) writer(out *output, origins []fetch.Origin) func(watch.Row) {
	switch b.format {
	case formatJSON:
		return func(row watch.Row) { records.JSON(out.Writer, row) }
	case formatCSV:
		columns := []string{"origin", "status", "state", "changed", "verdicts_changed", "errors", "note"}
		sheet := records.NewSheet(out.Writer, ",", columns...)
		return func(row watch.Row) { sheet.Row(siteCells(row)...) }
	}
	width := 0
	for _, origin := range origins {
		width = max(width, len(origin.String()))
	}
	return func(row watch.Row) { writeWithPhrases(out, words.SiteHead(row, width), words.SitePhrases(row)) }
}

// writeWithPhrases keeps a row on one line for grep. In a terminal, phrases that do not fit go below it.
func writeWithPhrases(out *output, head text.Row, phrases []text.Row) {
	if len(phrases) == 0 {
		out.rows(head)
		return
	}
	whole := slices.Concat(head, text.Row{text.Gap(2)}, words.InOneRow(phrases))
	if !out.isTerminal || whole.Width() <= out.width {
		out.rows(whole)
		return
	}
	out.rows(head)
	for _, phrase := range phrases {
		out.rows(text.Hang(text.Row{text.Gap(2 * text.Indent)}, phrase, out.width)...)
	}
}

func siteCells(r watch.Row) []string {
	return []string{
		r.Origin,
		strconv.Itoa(r.Status),
		string(r.State),
		strconv.FormatBool(r.Changed),
		strconv.FormatBool(r.VerdictsChanged),
		strconv.Itoa(r.Errors),
		words.InOneRow(words.SiteNews(r)).String(),
	}
}
