package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/bench"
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
			return c.showScan(scanned{catalogue, result, int(within)}, asJSON)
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

// scanned is a scan with the dates to judge it by.
type scanned struct {
	stack.Catalogue
	*scan.Result
	within int
}

func (s scanned) endsSoon(p scan.Place) bool {
	return s.EndOf(p.Found).Within(s.within)
}

func (c *cli) showScan(s scanned, asJSON bool) error {
	const mostNamed = 5
	if len(s.TooLarge) > 0 {
		c.note(fmt.Sprintf("not read, being over %d MiB: %s", scan.MaxFile>>20, message.ListFirst(mostNamed, s.TooLarge)))
	}
	if len(s.Unreadable) > 0 {
		c.note("cannot be read: " + message.ListFirst(mostNamed, s.Unreadable))
	}
	if !asJSON {
		c.show(s.message())
	} else if err := c.printJSON(s.document()); err != nil {
		return err
	}
	if slices.ContainsFunc(s.Places, s.endsSoon) {
		return errEndsSoon
	}
	return nil
}

type scanDocument struct {
	Date   bench.Day      `json:"date"`
	Models []scannedModel `json:"models"`
}

type scannedModel struct {
	ID        string     `json:"id"`
	Model     *string    `json:"model"`
	Seller    *string    `json:"seller"`
	File      string     `json:"file"`
	Line      int        `json:"line"`
	Retires   *bench.Day `json:"retires"`
	Successor *string    `json:"successor"`
	Earliest  bool       `json:"earliest,omitempty"` // retires is only the first day on which it may end
}

func (s scanned) document() scanDocument {
	d := scanDocument{Date: s.Snapshot.Date, Models: []scannedModel{}}
	for _, p := range s.Places {
		row := scannedModel{ID: p.ID, File: p.File, Line: p.Line, Seller: stack.OrNull(p.Found.Asked.Seller)}
		if p.Found.Model != nil {
			row.Model = &p.Found.Model.ID
		}
		if o := p.Found.Offer; o != nil {
			row.Seller = cmp.Or(row.Seller, &o.Seller)
		}
		end := s.EndOf(p.Found)
		row.Retires, row.Successor, row.Earliest = stack.OrNull(end.Retires), stack.OrNull(end.Successor.Key()), end.Earliest
		d.Models = append(d.Models, row)
	}
	return d
}

func (s scanned) message() message.Message {
	files := message.Count(s.Files, "file")
	if len(s.Places) == 0 {
		return message.Say("No model id stands in " + files + ".")
	}
	items := stack.Scanned(s.Places)
	title := fmt.Sprintf("%s in %s, of %s", message.Count(len(items), "model"), message.Count(len(s.Places), "place"), files)
	return s.Ends(items).Message(title, slices.Concat(s.where(), stack.HowToWatch(items))...)
}

// where lists every place that fails the scan, and the first few of each other id.
func (s scanned) where() []message.Block {
	const mostPlaces = 3
	soon := message.Block{Heading: "Ended, or ending within " + message.Count(s.within, "day")}
	others := message.Block{Heading: "Where"}
	seen, more := map[string]int{}, 0
	for _, p := range s.Places {
		place := fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.ID)
		seen[p.ID]++
		switch {
		case s.endsSoon(p):
			soon.Lines = append(soon.Lines, message.Text(place+" "+s.EndOf(p.Found).When()))
		case seen[p.ID] > mostPlaces:
			more++
		case p.Why != "":
			others.Lines = append(others.Lines, message.Text(place+" is not checked: "+p.Why))
		default:
			others.Lines = append(others.Lines, message.Text(place))
		}
	}
	if more > 0 {
		others.Lines = append(others.Lines, message.Textf("--json lists %d more.", more))
	}
	if soon.Lines != nil {
		soon.Lines = append(soon.Lines, message.Text("To pass over a line, put "+scan.IgnoreLine+" in a comment on it."))
	}
	return []message.Block{others, soon}
}
