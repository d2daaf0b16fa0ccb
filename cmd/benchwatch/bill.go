package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/usage"
)

func (c *cli) bill() *cobra.Command {
	var asJSON bool
	filesExist := func(command *cobra.Command, files []string) error {
		return pathsExist(command, slices.DeleteFunc(slices.Clone(files), func(name string) bool { return name == "-" }))
	}
	command := &cobra.Command{
		Use: "bill FILE…", Short: "Price usage exports, and say what ends and what would save most",
		Long:    billHelp,
		Example: "  benchwatch bill openrouter_activity.csv\n  benchwatch bill claude_api_tokens_2026_05.csv claude_api_cost_2026_05.csv",
		Args:    cobra.MatchAll(cobra.MinimumNArgs(1), filesExist),
		RunE: c.withApp(func(ctx context.Context, a *app.App, files []string) error {
			catalogue, err := c.catalogue(ctx, a)
			if err != nil {
				return err
			}
			ledger := usage.NewLedger(catalogue.Offers)
			for _, name := range files {
				if err := c.readUsage(ctx, ledger, name); err != nil {
					return err
				}
			}
			bill := catalogue.Bill(ledger)
			if !asJSON {
				c.show(bill.Message())
				return nil
			}
			for _, fault := range bill.Faults() {
				c.note(fault)
			}
			return c.printJSON(bill.Document())
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "answer in JSON")
	return command
}

func (c *cli) readUsage(ctx context.Context, ledger *usage.Ledger, name string) error {
	if name == "-" {
		return ledger.Read(ctx, "standard input", c.stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("read the usage: %w", err)
	}
	defer file.Close()
	return ledger.Read(ctx, name, file)
}
