package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/version"
)

// cli is one call of the program.
type cli struct {
	getenv         func(string) string
	stdin          io.Reader
	stdout, stderr io.Writer
	options        app.Options // what tests set beyond the flags

	configFile string
	width      int  // of the terminal that stdout is, or 0
	started    bool // the command line was understood
}

// errShown is a failure that the command has already explained.
var errShown = errors.New("failed")

// execute runs a command line and returns the exit status.
func (c *cli) execute(ctx context.Context, args []string) int {
	root := &cobra.Command{
		Use:     "benchwatch",
		Short:   "Follow LLM leaderboards and prices, and tell Slack, Discord and feeds what changed",
		Example: "  benchwatch demo\n  benchwatch run\n  benchwatch ask top coding",
		Version: version.String(), SilenceUsage: true, SilenceErrors: true,
		PersistentPreRun: func(*cobra.Command, []string) { c.started = true },
	}
	root.PersistentFlags().StringVar(&c.options.Data, "data", c.options.Data, "the data folder (default $BENCHWATCH_DATA, else ~/.local/share/benchwatch)")
	root.PersistentFlags().StringVar(&c.configFile, "config", "", "the config file (default $BENCHWATCH_CONFIG, else the one that the data was made with, else ./config.yaml)")
	root.AddCommand(
		c.demo(), c.run(), c.replay(), c.serve(), c.recompute(), c.site(),
		c.ask(), c.events(), c.export(), c.payload(), c.holdout(), c.resolve(), c.review(),
		c.scan(), c.bill(),
		c.setup(), c.validate(), c.doctor(), c.backup(), c.restore())
	root.SetArgs(args)
	out := &output{to: c.stdout}
	c.stdout, c.width = out, columns(out.to)
	root.SetOut(c.stdout)
	root.SetErr(c.stderr)

	command, err := root.ExecuteContextC(ctx)
	err = errors.Join(err, out.failure())
	_, usage := errors.AsType[app.UsageError](err)
	switch {
	case err == nil:
		return 0
	case !c.started:
		usage = true
		err = fmt.Errorf("%s: see `%s --help`", strings.Join(strings.Fields(err.Error()), " "), command.CommandPath())
	case errors.Is(err, errEndsSoon):
		return 3
	case errors.Is(err, errShown):
		return 1
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted; what was stored is whole")
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(c.stderr, "benchwatch:", strings.TrimSpace(plaintext.Clean(line)))
	}
	if usage {
		return 2
	}
	return 1
}

// note tells the operator something that stops nothing.
func (c *cli) note(text string) { fmt.Fprintln(c.stderr, "benchwatch:", plaintext.Clean(text)) }

func (c *cli) baseOptions() app.Options {
	o := c.options
	o.Log, o.Progress = slog.New(slog.NewTextHandler(c.stderr, nil)), c.progress()
	return o
}

// appBody is a command's work on the open program.
type appBody func(ctx context.Context, a *app.App, args []string) error

// access is what a command does with the data folder.
type access int

const (
	asking     access = iota // it prints an answer, so it can do without a config that is gone
	publishing               // it writes files elsewhere
	storing
)

// withApp makes a command of a body that only reads and prints. A signal ends it at once.
func (c *cli) withApp(body appBody) func(*cobra.Command, []string) error {
	return c.opening(asking, func(ctx context.Context, a *app.App, args []string) error {
		done := make(chan error, 1)
		go func() { done <- body(ctx, a, args) }()
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

// withWritableApp makes a command of a body that stores something, and itself stops on a signal.
func (c *cli) withWritableApp(body appBody) func(*cobra.Command, []string) error {
	return c.opening(storing, body)
}

func (c *cli) opening(use access, body appBody) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		o, err := c.appOptions(ctx, use == asking)
		if err != nil {
			return err
		}
		o.ReadOnly = use != storing
		a, err := app.Open(ctx, o)
		if err != nil {
			return err
		}
		return errors.Join(body(ctx, a, args), a.Close())
	}
}

// dayFlag is a flag that holds a date.
type dayFlag struct{ *bench.Day }

func (f dayFlag) String() string { return string(*f.Day) }
func (dayFlag) Type() string     { return "YYYY-MM-DD" }

func (f dayFlag) Set(text string) (err error) {
	*f.Day, err = bench.ParseDay(text)
	return err
}

// scopeFlag is --public. Without it the terminal shows the team's private data too.
type scopeFlag struct{ public bool }

func (f *scopeFlag) register(command *cobra.Command) {
	command.Flags().BoolVar(&f.public, "public", false, "leave out your private boards and prices, as the site does")
}

func (f *scopeFlag) value() bench.Scope {
	if f.public {
		return bench.Public
	}
	return bench.Team
}
