package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/sheet"
)

const maxLabels = 1_000_000

func (c *cli) resolve() *cobra.Command {
	return &cobra.Command{
		Use: "resolve", Short: "Read labels on stdin; print label, model, effort, variant and status", Long: resolveHelp, Args: cobra.NoArgs,
		RunE: c.withApp(func(ctx context.Context, a *app.App, _ []string) error {
			labels, err := readLabels(c.stdin)
			if err != nil {
				return err
			}
			resolution, err := a.Pipeline.Resolve(ctx, labels)
			if err != nil {
				return err
			}
			out := bufio.NewWriter(c.stdout)
			for i, m := range resolution.Matches {
				status := "auto-detected"
				if resolution.Models[m.Model].Known {
					status = "known"
				}
				fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\n", labels[i], m.Model, m.Effort, m.Variant, status)
			}
			return out.Flush()
		}),
	}
}

func readLabels(input io.Reader) ([]string, error) {
	var labels []string
	lines := bufio.NewScanner(sheet.Text(input))
	for lines.Scan() {
		if label := strings.TrimSpace(plaintext.Clean(lines.Text())); label != "" {
			labels = append(labels, label)
		}
		if len(labels) > maxLabels {
			return nil, fmt.Errorf("more than %s: split the input", message.Count(maxLabels, "label"))
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("read the labels, one on each line of at most 64 KiB: %w", err)
	}
	return labels, nil
}

func (c *cli) review() *cobra.Command {
	return &cobra.Command{
		Use: "review", Short: "List auto-detected models, with config to accept or separate them", Args: cobra.NoArgs,
		RunE: c.withApp(func(ctx context.Context, a *app.App, _ []string) error {
			s, err := a.Pipeline.Snapshot(ctx, "", bench.Team)
			if err != nil {
				return err
			}
			return names.WriteReview(c.stdout, names.Review(s))
		}),
	}
}
