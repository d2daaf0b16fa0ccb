package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/pipeline"
	"benchwatch/store"
)

func (c *cli) validate() *cobra.Command {
	return &cobra.Command{
		Use: "validate", Short: "Check the config, and show your own boards as a run will rank them", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			cfg, err := c.config(command.Context())
			if err != nil {
				return err
			}
			p, err := pipeline.New(cfg)
			if err != nil {
				return app.UsageError{Err: fmt.Errorf("config: %w", err)}
			}
			s, err := c.readOwnBoards(command.Context(), cfg, p)
			var m message.Message
			if err == nil {
				m = message.Say("The config is valid.")
			}
			m.Blocks = append(m.Blocks, ownBoards(s)...)
			if len(m.Blocks) > 0 {
				c.show(m)
			}
			return err
		},
	}
}

// readOwnBoards sets them beside the data folder's newest snapshot, if there is one, since a run also
// knows the public sources' names and each board's last values.
func (c *cli) readOwnBoards(ctx context.Context, cfg *config.Config, p *pipeline.Pipeline) (*bench.Snapshot, error) {
	if c.options.Now != nil {
		p.Now = c.options.Now
	}
	dir, err := c.dataDir()
	if err != nil || len(cfg.OwnBoards) == 0 {
		return p.OwnBoards(ctx)
	}
	stored, err := store.OpenIfCurrent(ctx, dir)
	if err != nil {
		c.note("showing your boards as a first run would, since the data cannot be read: " + err.Error())
	} else if stored != nil {
		defer stored.Close()
		p.Store = stored.For(bench.Team)
	}
	return p.OwnBoards(ctx)
}

// ownBoards lists each own source's boards, and below them what a run would hold back or skip.
func ownBoards(s *bench.Snapshot) []message.Block {
	var blocks []message.Block
	for _, src := range s.Sources {
		if !strings.HasPrefix(src.ID, bench.OwnPrefix) {
			continue
		}
		for _, b := range s.Boards {
			if b.Source == src.ID && !b.Retired {
				blocks = append(blocks, ownBoard(b))
			}
		}
		var notes []message.Line
		for _, fault := range src.Faults {
			notes = append(notes, message.Textf("Held: %s. Its last values stand for %s.", fault, message.Count(fault.RunsLeft, "more run")))
		}
		for _, problem := range src.Problems {
			notes = append(notes, message.Text("Skipped: "+strings.TrimPrefix(problem, src.ID+": ")))
		}
		if len(notes) > 0 {
			blocks = append(blocks, message.Block{Lines: notes})
		}
	}
	return blocks
}

func ownBoard(b *bench.Board) message.Block {
	table := &message.Table{Columns: []message.Column{
		{Name: "Model"}, {Name: "Effort"}, {Name: "Score", Right: true}, {Name: "Date"}, {Name: "From"},
	}}
	for _, r := range b.Results {
		var effort string
		if r.Configuration.Effort != bench.EffortDefault {
			effort = string(r.Configuration.Effort)
		}
		table.Rows = append(table.Rows, []string{r.Configuration.Model.Name, effort, exactScore(b, r.Row), string(r.Date), madeFrom(r)})
	}
	return message.Block{Heading: b.ID + ": " + message.Count(len(b.Results), "row"), Table: table}
}

// exactScore is not rounded as in a ranking, so that it can be checked against the file.
func exactScore(b *bench.Board, row *bench.Row) string {
	text := fmt.Sprintf("%.6g", row.Score)
	if b.Scale == bench.Percent {
		return text + "%"
	}
	return text
}

// madeFrom gives a result's name in the file, how its score was made, and how many runs it has displaced.
func madeFrom(r *bench.Result) string {
	parts := []string{r.Label}
	if r.Note != "" {
		parts = append(parts, r.Note)
	}
	if len(r.Others) > 0 {
		parts = append(parts, message.Count(len(r.Others), "other run")+" not counted")
	}
	return strings.Join(parts, " · ")
}
