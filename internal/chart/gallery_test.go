package chart_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/testkit/benchtest"
)

// TestGallery draws every kind of chart from the pipeline's own snapshots. With -artifacts it keeps
// the pictures.
func TestGallery(t *testing.T) {
	t.Run("demo", func(t *testing.T) { gallery(t, benchtest.Demo(t)) })
	t.Run("keyless", func(t *testing.T) { gallery(t, benchtest.Recorded(t, "2026-08-20", "2026-08-20", false)) })
	t.Run("keyed", func(t *testing.T) { gallery(t, benchtest.Recorded(t, "2026-08-20", "2026-08-20", true)) })
}

func gallery(t *testing.T, w *benchtest.World) {
	s := w.Snapshot
	leaders := bench.BestOfEach(slices.DeleteFunc(slices.Clone(s.ByCalibrated), func(c *bench.Configuration) bool { return c.Publishers < 3 }))[:4]
	var series []chart.Series
	for _, c := range leaders {
		points, err := w.Store.Trend(t.Context(), c.Model.ID, "")
		if err != nil {
			t.Fatal(err)
		}
		series = append(series, chart.Series{Model: c.Model, Points: points})
	}
	charts := map[string]*chart.Chart{
		"top50":    must(frontier(s, "price", "index", chart.Top50)),
		"all":      must(frontier(s, "price", "index", chart.All)),
		"compare2": must(compare(s, leaders[:2])),
		"compare4": must(compare(s, leaders)),
		"trend1":   must(chart.Trend(s, series[1:2], bench.Calibrated)),
		"trend4":   must(chart.Trend(s, series, bench.Index)),
	}
	// The data may lack a measure or a mode.
	for _, axes := range [][2]string{
		{"price", "index"}, {"price", "calibrated"}, {"price", "quality"}, {"speed", "value"}, {"agent", "gpqa"}, {"steps", "deepswe"},
	} {
		x, _ := leaderboard.Find(s, axes[0])
		if y, ok := leaderboard.Find(s, axes[1]); ok && x.Available(s) && y.Available(s) {
			charts[axes[0]+"-"+axes[1]] = must(chart.Frontier(s, x, y, chart.Default))
		}
	}
	for _, mode := range bench.Modes {
		if table := leaderboard.RankMedia(s, mode); table.Board != nil {
			charts[string(mode)] = must(chart.Media(s, table))
		}
	}
	for name, c := range charts {
		look(t, c)
		if flag.Lookup("test.artifacts").Value.String() != "true" {
			continue
		}
		for extension, render := range map[string]func() ([]byte, error){".png": c.PNG, ".svg": c.SVG} {
			data, err := render()
			if err == nil {
				err = os.WriteFile(filepath.Join(t.ArtifactDir(), filepath.Base(t.Name())+"-"+name+extension), data, 0o600)
			}
			if err != nil {
				t.Error(err)
			}
		}
	}
}
