package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"benchwatch/bot/discord"
	"benchwatch/bot/slack"
	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/plaintext"
)

var snowflake = regexp.MustCompile(`^[0-9]{5,20}$`)

func (c *cli) setup() *cobra.Command {
	var public string
	forSlack := &cobra.Command{
		Use: "slack", Short: "Print the Slack app manifest", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			manifest, err := slack.Manifest(strings.TrimRight(public, "/"))
			if err != nil {
				return app.UsageError{Err: err}
			}
			fmt.Fprintln(c.stdout, strings.TrimSpace(string(manifest)))
			fmt.Fprintln(c.stderr, "Paste this at https://api.slack.com/apps, under Create New App, From a manifest. docs/chat.md has the rest.")
			return nil
		},
	}
	forSlack.Flags().StringVar(&public, "http", "", "take commands at this public `URL`, not through Socket Mode")

	forDiscord := &cobra.Command{
		Use: "discord [APPLICATION_ID]", Short: "Print the Discord invite link", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			cfg, err := c.config(command.Context())
			switch {
			case err != nil:
				return err
			case len(args) == 1 && snowflake.MatchString(args[0]):
				fmt.Fprintln(c.stdout, discord.InviteURL(args[0]))
				return nil
			case len(args) == 1 || cfg.Discord.BotToken == "":
				return app.UsageError{Err: errors.New("set DISCORD_BOT_TOKEN, or give the Application ID from https://discord.com/developers/applications")}
			}
			b, err := discord.New(cfg.Discord, nil, c.baseOptions().Log)
			if err != nil {
				return app.UsageError{Err: err}
			}
			link, err := b.InviteURL(command.Context())
			if err == nil {
				fmt.Fprintln(c.stdout, link)
			}
			return err
		},
	}
	command := &cobra.Command{
		Use: "setup", Short: "Print what Slack or Discord needs to install the bot", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return app.UsageError{Err: errors.New("name the platform: `benchwatch setup slack` or `benchwatch setup discord`")}
		},
	}
	command.AddCommand(forSlack, forDiscord)
	return command
}

func (c *cli) doctor() *cobra.Command {
	var send bool
	command := &cobra.Command{
		Use: "doctor", Short: "Check the config, database, sources, tokens and channels", Args: cobra.NoArgs,
		RunE: c.withWritableApp(func(ctx context.Context, a *app.App, _ []string) error {
			checks, err := a.Doctor(ctx, send)
			for _, check := range checks {
				verdict := "ok  "
				if !check.OK {
					verdict, err = "FAIL", errShown
				}
				fmt.Fprintln(c.stdout, verdict, plaintext.Clean(check.Name+": "+check.Detail))
				if check.Fix != "" {
					fmt.Fprintln(c.stdout, "     fix:", plaintext.Clean(check.Fix))
				}
			}
			return err
		}),
	}
	command.Flags().BoolVar(&send, "send", false, "post a test message to every channel, and resume paused ones that take it")
	return command
}
