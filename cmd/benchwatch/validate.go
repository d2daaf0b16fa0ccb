package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/pipeline"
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
				return usageError{fmt.Errorf("config: %w", err)}
			}
			s, err := p.OwnBoards(command.Context())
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

// ownBoards lists each source's boards, and below them what it could not read.
func ownBoards(s *bench.Snapshot) []message.Block {
	var blocks []message.Block
	for _, src := range s.Sources {
		for _, b := range s.Boards {
			if b.Source == src.ID {
				blocks = append(blocks, ownBoard(b))
			}
		}
		var skipped []message.Line
		for _, problem := range src.Problems {
			skipped = append(skipped, message.Text("Skipped: "+strings.TrimPrefix(problem, src.ID+": ")))
		}
		if len(skipped) > 0 {
			blocks = append(blocks, message.Block{Lines: skipped})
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
