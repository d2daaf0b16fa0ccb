package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/version"
)

// cli is one call of the program.
type cli struct {
	getenv         func(string) string
	stdin          io.Reader
	stdout, stderr io.Writer
	options        app.Options // what tests set beyond the flags

	configFile string
	started    bool // the command line was understood
}

// usageError is a fault in the command line or the config.
type usageError struct{ error }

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
	root.PersistentFlags().StringVar(&c.configFile, "config", "", "the config file (default $BENCHWATCH_CONFIG, else ./config.yaml if it exists)")
	root.AddCommand(
		c.demo(), c.run(), c.replay(), c.serve(), c.recompute(), c.site(),
		c.ask(), c.events(), c.export(), c.payload(), c.holdout(), c.resolve(), c.review(),
		c.setup(), c.validate(), c.doctor(), c.backup())
	root.SetArgs(args)
	root.SetOut(c.stdout)
	root.SetErr(c.stderr)

	command, err := root.ExecuteContextC(ctx)
	_, usage := errors.AsType[usageError](err)
	_, badConfig := errors.AsType[app.ConfigError](err)
	switch {
	case err == nil:
		return 0
	case !c.started:
		usage, err = true, fmt.Errorf("%s: see `%s --help`", strings.Join(strings.Fields(err.Error()), " "), command.CommandPath())
	case errors.Is(err, errShown):
		return 1
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted; what was stored is whole")
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(c.stderr, "benchwatch:", strings.TrimSpace(message.Clean(line)))
	}
	if usage || badConfig {
		return 2
	}
	return 1
}

func (c *cli) config() (*config.Config, error) {
	path := cmp.Or(c.configFile, c.getenv("BENCHWATCH_CONFIG"))
	if _, err := os.Stat("config.yaml"); path == "" && err == nil {
		path = "config.yaml"
	}
	cfg, err := config.Load(path, c.getenv)
	if err != nil {
		return nil, usageError{err}
	}
	return cfg, nil
}

func (c *cli) dataDir() (string, error) {
	if dir := cmp.Or(c.options.Data, c.getenv("BENCHWATCH_DATA")); dir != "" {
		return dir, nil
	} else if base := c.getenv("XDG_DATA_HOME"); base != "" {
		return filepath.Join(base, "benchwatch"), nil
	} else if home := c.getenv("HOME"); home != "" {
		return filepath.Join(home, ".local", "share", "benchwatch"), nil
	}
	return "", usageError{errors.New("there is no home folder: name a data folder with --data")}
}

func (c *cli) baseOptions() app.Options {
	o := c.options
	o.Log, o.Progress = slog.New(slog.NewTextHandler(c.stderr, nil)), c.progress()
	return o
}

// withApp makes a command's body of a function that needs the program open.
func (c *cli) withApp(body func(ctx context.Context, a *app.App, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) (err error) {
		o := c.baseOptions()
		if o.Config, err = c.config(); err != nil {
			return err
		}
		if o.Data, err = c.dataDir(); err != nil {
			return err
		}
		a, err := app.Open(command.Context(), o)
		if err != nil {
			return err
		}
		return errors.Join(body(command.Context(), a, args), a.Close())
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
