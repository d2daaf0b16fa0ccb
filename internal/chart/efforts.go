package chart

import (
	"errors"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

// Efforts plots each of a model's efforts by score and task cost, beside some other models' configurations.
func Efforts(s *bench.Snapshot, m *bench.Model, others []*bench.Configuration) (*Chart, error) {
	p := plane{x: leaderboard.TaskCost, y: leaderboard.OfRanking(leaderboard.Default)}
	own := p.dots(m.Configurations)
	dots := slices.Concat(own, p.dots(others))
	if len(own) == 0 || len(dots) < 2 {
		return nil, errors.New("it needs a score, a task cost and something to compare them with")
	}
	p.rank(dots)
	return p.scatterChart(s, dots, m.Name+": score against task cost", "Each effort, and the nearest models,", nil), nil
}
