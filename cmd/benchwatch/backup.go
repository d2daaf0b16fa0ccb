package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/store"
)

func (c *cli) backup() *cobra.Command {
	return &cobra.Command{
		Use: "backup FILE", Short: "Write a checked copy of the database, also while it is in use", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			dir, err := c.dataDir()
			if err != nil {
				return err
			}
			return store.Backup(command.Context(), dir, args[0])
		},
	}
}

func (c *cli) restore() *cobra.Command {
	return &cobra.Command{
		Use: "restore FILE", Short: "Check a backup and make it the database; stop serve first", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			dir, err := c.dataDir()
			if err != nil {
				return err
			}
			restored, err := store.Restore(command.Context(), args[0], dir)
			if err != nil {
				return err
			}
			fmt.Fprintf(c.stdout, "Restored %s to %s. The next run tells the news since then.\n", dir, restored.Day)
			if restored.Replaced != "" {
				fmt.Fprintf(c.stdout, "The database that was there is now %s; delete it when all is well.\n", restored.Replaced)
			}
			if err := c.rewriteFeeds(command.Context()); err != nil {
				c.note("the feeds are left to the next run: " + err.Error())
			}
			return nil
		},
	}
}

func (c *cli) rewriteFeeds(ctx context.Context) error {
	o, err := c.appOptions(ctx, false)
	if err != nil {
		return err
	}
	a, err := app.Open(ctx, o)
	if err != nil {
		return err
	}
	return errors.Join(a.Publish(ctx), a.Close())
}
