package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"benchwatch/bot"
	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/bench"
	"benchwatch/internal/score"
	"benchwatch/internal/taskcost"
	"benchwatch/site"
	"benchwatch/store"
	"benchwatch/templates"
)

type askOptions struct {
	json bool
	save string
}

func (o *askOptions) register(command *cobra.Command) {
	command.Flags().BoolVar(&o.json, "json", false, "answer in JSON")
	command.Flags().StringVar(&o.save, "save", "", "write the answer's chart to `FILE`, as PNG")
}

func (c *cli) ask() *cobra.Command {
	var o askOptions
	command := &cobra.Command{
		Use: "ask TEXT…", Short: "Answer a /bench command; `ask help` lists them",
		Example: "  benchwatch ask top 10 coding\n  benchwatch ask cost gpt-5 agent x 5k/day\n  benchwatch ask --save frontier.png chart",
		RunE: c.withApp(func(ctx context.Context, a *app.App, args []string) error {
			return c.answer(ctx, a, strings.Join(args, " "), o)
		}),
	}
	o.register(command)
	return command
}

func (c *cli) answer(ctx context.Context, a *app.App, text string, o askOptions) error {
	reply, err := a.Ask(ctx, bot.Request{Text: text, Undrawn: o.save == ""})
	if err != nil {
		return err
	}
	switch {
	case o.json:
		err = c.printReply(reply)
	case reply.Export != "":
		fmt.Fprint(c.stdout, reply.Export)
	default:
		// A model's page is where its evidence is, so there the links are worth their width.
		c.print(reply.Message, strings.HasPrefix(text, "model ") || strings.HasPrefix(text, "sources"))
	}
	switch {
	case reply.Failed:
		return errShown
	case o.save != "" && reply.Chart == nil:
		return errors.New("this answer has no chart to save: chart, trend, compare and media do")
	case o.save != "":
		return errors.Join(err, os.WriteFile(o.save, reply.Chart.PNG, 0o644))
	case reply.Chart != nil && !o.json:
		fmt.Fprintln(c.stderr, "Add --save FILE.png for the chart.")
	}
	return err
}

func (c *cli) events() *cobra.Command {
	var since bench.Day
	var all bool
	var scope scopeFlag
	command := &cobra.Command{
		Use: "events", Short: "Print the news as JSON lines, oldest first", Args: cobra.NoArgs,
		RunE: c.withApp(func(ctx context.Context, a *app.App, _ []string) error {
			events, err := listEvents(ctx, a.Store.For(scope.value()), a.Pipeline.Words, since, all)
			for _, e := range events {
				if err == nil {
					err = c.printJSON(e)
				}
			}
			return err
		}),
	}
	command.Flags().Var(dayFlag{&since}, "since", "the first date")
	scope.register(command)
	command.Flags().BoolVar(&all, "all", false, "also the news for watchers and of the other ranking, and what was kept silent and why")
	return command
}

// listEvents is everyone's news or, with all, every audience's and each day's silences after its events.
func listEvents(ctx context.Context, news *store.Store, words *templates.News, since bench.Day, all bool) ([]bench.PublicEvent, error) {
	events, err := news.Events(ctx, since)
	var list []bench.PublicEvent
	for _, e := range events {
		if all || e.Audience == bench.Everyone {
			list = append(list, e.Public())
		}
	}
	if err != nil || !all {
		return list, err
	}
	silences, err := news.Silences(ctx, since)
	for _, s := range silences {
		list = append(list, s.Public(words.Why(s.Reason)))
	}
	slices.SortStableFunc(list, func(a, b bench.PublicEvent) int { return cmp.Compare(a.Date, b.Date) })
	return list, err
}

// ofDay makes a command that prints something of one day's snapshot as JSON.
func (c *cli) ofDay(use, short string, document func(*bench.Snapshot) any) *cobra.Command {
	var date bench.Day
	var scope scopeFlag
	command := &cobra.Command{
		Use: use, Short: short, Args: cobra.NoArgs,
		RunE: c.withApp(func(ctx context.Context, a *app.App, _ []string) error {
			s, err := a.Pipeline.Snapshot(ctx, date, scope.value())
			if err != nil {
				return err
			}
			return c.printJSON(document(s))
		}),
	}
	command.Flags().Var(dayFlag{&date}, "date", "the day (default the newest)")
	scope.register(command)
	return command
}

func (c *cli) export() *cobra.Command {
	return c.ofDay("export", "Print a day's results and rankings as JSON", func(s *bench.Snapshot) any { return site.Export(s) })
}

func (c *cli) holdout() *cobra.Command {
	return c.ofDay("holdout", "Measure how well each ranking and task cost predict results that it was not given", func(s *bench.Snapshot) any {
		return struct {
			score.Validation
			OnePublisher []score.Coverage    `json:"one_publisher"`
			TaskCost     taskcost.Validation `json:"task_cost"`
		}{score.HoldOut(s), score.OnePublisher(s), taskcost.HoldOut(s)}
	})
}

func (c *cli) payload() *cobra.Command {
	return &cobra.Command{
		Use: "payload HASH", Short: "Print a source's answer as it was seen", Args: cobra.ExactArgs(1),
		RunE: c.withApp(func(ctx context.Context, a *app.App, args []string) error {
			body, err := a.Store.Payload(ctx, strings.ToLower(args[0]))
			if errors.Is(err, store.ErrNotFound) {
				return errors.New("no payload has that hash: `benchwatch ask model NAME on BOARD` gives one")
			} else if err != nil {
				return err
			}
			_, err = c.stdout.Write(body)
			return err
		}),
	}
}

func (c *cli) printReply(reply bot.Reply) error {
	object, err := reply.JSON()
	if err != nil {
		return err
	}
	return c.printJSON(object)
}
