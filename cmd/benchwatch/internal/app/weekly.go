package app

import (
	"context"
	"sync"

	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/pipeline"
)

// weeklyChart draws the weekly digest's chart once for each snapshot, however many channels are sent it.
type weeklyChart struct {
	pipeline *pipeline.Pipeline

	mu    sync.Mutex
	of    bench.ByScope[*bench.Snapshot]
	drawn bench.ByScope[*message.Image]
}

func (w *weeklyChart) newest(ctx context.Context, scope bench.Scope) (*bench.Snapshot, *message.Image, error) {
	s, err := w.pipeline.Snapshot(ctx, "", scope)
	if err != nil {
		return nil, nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.of[scope] != s {
		w.of[scope] = s
		w.drawn[scope], err = drawFrontier(s)
	}
	return s, w.drawn[scope], err
}

func drawFrontier(s *bench.Snapshot) (*message.Image, error) {
	c, err := chart.Frontier(s, leaderboard.TaskCost, leaderboard.Calibrated, chart.Default)
	if err != nil {
		return nil, err
	}
	png, err := c.PNG()
	if err != nil {
		return nil, err
	}
	return &message.Image{Name: "frontier.png", Alt: c.Alt, PNG: png}, nil
}
