package store

import (
	"context"
	"slices"

	"benchwatch/internal/bench"
)

// RuledWatches gives, by model, the distinct sizes of request and rules of the channels that have rules.
func (r reader) RuledWatches(ctx context.Context) (map[string][]bench.RuledWatch, error) {
	channels, err := r.subscribers(ctx, `WHERE body -> 'rules' IS NOT NULL ORDER BY platform, id`)
	ruled := map[string][]bench.RuledWatch{}
	for _, c := range channels {
		for _, w := range c.Watches {
			size := w.Workload.Size()
			same := func(other bench.RuledWatch) bool { return other.Workload == size && other.Rules.Key() == c.Rules.Key() }
			if !slices.ContainsFunc(ruled[w.Model], same) {
				ruled[w.Model] = append(ruled[w.Model], bench.RuledWatch{Workload: size, Rules: c.Rules})
			}
		}
	}
	return ruled, err
}
