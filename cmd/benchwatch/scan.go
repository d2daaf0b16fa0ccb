package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/message"
	"benchwatch/internal/scan"
	"benchwatch/internal/stack"
)

// errEndsSoon is scan's finding that a model has ended or soon will. It has its own exit status.
var errEndsSoon = errors.New("a model ends soon")

const (
	defaultWithin = 30 // days
	oldData       = 7  // days
)

func (c *cli) scan() *cobra.Command {
	var asJSON bool
	var within uint16
	command := &cobra.Command{
		Use: "scan PATH…", Short: "Find the model ids in a repository or a gateway's config; exit 3 if one ends soon",
		Long:    scanHelp,
		Example: "  benchwatch scan .\n  benchwatch scan --within 90 litellm/config.yaml",
		Args:    cobra.MatchAll(cobra.MinimumNArgs(1), pathsExist),
		RunE: c.withApp(func(ctx context.Context, a *app.App, paths []string) error {
			catalogue, err := c.catalogue(ctx, a)
			if err != nil {
				return err
			}
			result, err := scan.New(catalogue.Snapshot, catalogue.Offers).Scan(ctx, paths)
			if err != nil {
				return err
			}
			return c.showScan(stack.Scan{Catalogue: catalogue, Result: result, Within: int(within)}, asJSON)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "answer in JSON")
	command.Flags().Uint16Var(&within, "within", defaultWithin, "exit 3 if a model has ended or ends within so many `DAYS`")
	return command
}

func pathsExist(_ *cobra.Command, paths []string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
		}
	}
	return nil
}

// catalogue gives the newest snapshot or, without one, the catalogues as they are now.
func (c *cli) catalogue(ctx context.Context, a *app.App) (stack.Catalogue, error) {
	s, err := a.Pipeline.SnapshotOrCatalogues(ctx)
	if err != nil {
		return stack.Catalogue{}, err
	}
	if age := a.Config.Today(a.Now()).Sub(s.Date); age > oldData {
		c.note(fmt.Sprintf("the prices and dates are those of %s, %d days ago: `benchwatch run` renews them", s.Date, age))
	}
	return stack.NewCatalogue(s), nil
}

func (c *cli) showScan(s stack.Scan, asJSON bool) error {
	const mostNamed = 5
	if len(s.TooLarge) > 0 {
		c.note(fmt.Sprintf("not read, being over %d MiB: %s", scan.MaxFile>>20, message.ListFirst(mostNamed, s.TooLarge)))
	}
	if len(s.Unreadable) > 0 {
		c.note("cannot be read: " + message.ListFirst(mostNamed, s.Unreadable))
	}
	if !asJSON {
		c.show(s.Message())
	} else if err := c.printJSON(s.Document()); err != nil {
		return err
	}
	if s.Fails() {
		return errEndsSoon
	}
	return nil
}
