package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/bench"
	"benchwatch/internal/demo"
	"benchwatch/internal/message"
	"benchwatch/pipeline"
)

func (c *cli) run() *cobra.Command {
	var o pipeline.Options
	command := &cobra.Command{
		Use: "run", Short: "Take today's snapshot, print the digest and deliver it", Long: runHelp, Args: cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error {
			if o.Date != "" && o.Replay == "" {
				return app.UsageError{Err: errors.New("--date chooses a day of a recording: add --replay DIR")}
			}
			return nil
		},
		RunE: c.withWritableApp(func(ctx context.Context, a *app.App, _ []string) error { return a.Run(ctx, o, c.show) }),
	}
	command.Flags().StringVar(&o.Record, "record", "", "also write the sources' answers to the recording in `DIR`")
	command.Flags().StringVar(&o.Replay, "replay", "", "read the recording in `DIR`, not the network")
	command.Flags().Var(dayFlag{&o.Date}, "date", "the day of the recording (default its last)")
	command.Flags().BoolVar(&o.DryRun, "dry-run", false, "print the digest, but store and send nothing")
	return command
}

func (c *cli) replay() *cobra.Command {
	var from, to bench.Day
	command := &cobra.Command{
		Use: "replay DIR", Short: "Run each date of a recording that is not yet past, without delivering", Long: replayHelp, Args: cobra.ExactArgs(1),
		RunE: c.withWritableApp(func(ctx context.Context, a *app.App, args []string) error {
			ran, err := a.Replay(ctx, args[0], from, to, func(m message.Message) {
				c.show(m)
				fmt.Fprintln(c.stdout)
			})
			if err == nil && ran == 0 {
				fmt.Fprintln(c.stderr, "Nothing to replay: no date in that range is after the newest snapshot.")
			}
			return err
		}),
	}
	command.Flags().Var(dayFlag{&from}, "from", "the first date")
	command.Flags().Var(dayFlag{&to}, "to", "the last date")
	return command
}

func (c *cli) recompute() *cobra.Command {
	return &cobra.Command{
		Use: "recompute", Short: "Bring history to changed weights or aliases now, not at the next run", Args: cobra.NoArgs,
		RunE: c.withWritableApp(func(ctx context.Context, a *app.App, _ []string) error {
			days, err := a.Recompute(ctx)
			if err == nil {
				fmt.Fprintf(c.stdout, "Recomputed %s; all history is by the current method.\n", message.Count(days, "day"))
			}
			return err
		}),
	}
}

func (c *cli) serve() *cobra.Command {
	var address string
	var noSchedule bool
	command := &cobra.Command{
		Use: "serve", Short: "Run the schedule, the bots, delivery, the site and the feeds", Args: cobra.NoArgs,
		RunE: c.withWritableApp(func(ctx context.Context, a *app.App, _ []string) error {
			return listen(ctx, a, address, app.ServeOptions{Schedule: !noSchedule, Backups: true})
		}),
	}
	command.Flags().StringVar(&address, "listen", "", "the `ADDR` to listen on (default 127.0.0.1:8080, or listen in config)")
	command.Flags().BoolVar(&noSchedule, "no-schedule", false, "read no sources: something else calls benchwatch run")
	return command
}

func listen(ctx context.Context, a *app.App, address string, o app.ServeOptions) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", cmp.Or(address, a.Config.Listen))
	if err != nil {
		return fmt.Errorf("%w: choose another HOST:PORT with --listen", err)
	}
	return a.Serve(ctx, listener, o)
}

func (c *cli) site() *cobra.Command {
	return &cobra.Command{
		Use: "site DIR", Short: "Write the pages and feeds as static files", Args: cobra.ExactArgs(1),
		RunE: c.opening(publishing, func(ctx context.Context, a *app.App, args []string) error { return a.Site(ctx, args[0]) }),
	}
}

func (c *cli) demo() *cobra.Command {
	var serve bool
	var address, record string
	var o askOptions
	command := &cobra.Command{
		Use: "demo [TEXT…]", Short: "Run the real pipeline over fictional days, with no network; or ask it something",
		Example: "  benchwatch demo\n  benchwatch demo top coding\n  benchwatch demo --serve",
		RunE: func(command *cobra.Command, args []string) error {
			if record != "" {
				return c.recordDemo(record)
			}
			ctx := command.Context()
			return app.Demo(ctx, c.baseOptions(), func(a *app.App, digest message.Message) error {
				switch {
				case serve || address != "":
					return listen(ctx, a, address, app.ServeOptions{Notice: app.DemoNotice})
				case len(args) > 0:
					fmt.Fprintln(c.stderr, app.DemoNotice)
					return c.answer(ctx, a, strings.Join(args, " "), o)
				}
				fmt.Fprint(c.stdout, app.DemoNotice, "\n\n")
				c.show(digest)
				fmt.Fprintln(c.stdout)
				err := c.answer(ctx, a, "top", o)
				fmt.Fprintln(c.stderr, "\nTry `benchwatch demo help` for more questions, `benchwatch demo --serve` for the site, and `benchwatch run` for real data.")
				return err
			})
		},
	}
	command.Flags().BoolVar(&serve, "serve", false, "serve the site and feeds of the fictional data")
	command.Flags().StringVar(&address, "listen", "", "serve on `ADDR` (default 127.0.0.1:8080)")
	command.Flags().StringVar(&record, "record", "", "only write the fictional days to a new `DIR`, as a recording for replay")
	o.register(command)
	return command
}

// recordDemo refuses a folder that is in use, since it would replace the index of a real recording.
func (c *cli) recordDemo(dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: name a new folder", dir)
	}
	if err := demo.Write(dir); err != nil {
		return err
	}
	c.note("wrote a fictional recording; replay it with --data and a new folder, to keep it out of your real history")
	return nil
}
