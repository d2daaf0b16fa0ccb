// Package benchtest gives tests a store that the real pipeline has filled.
package benchtest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/demo"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/pipeline"
	"benchwatch/store"
)

// World is a data folder after some runs. It is removed when the test ends.
type World struct {
	Dir      string
	Config   *config.Config
	Store    *store.Store
	Pipeline *pipeline.Pipeline
	Snapshot *bench.Snapshot // the newest
}

// New makes a world in which nothing has run yet.
func New(t testing.TB, cfg *config.Config) *World {
	t.Helper()
	return open(t, filepath.Join(t.TempDir(), "data"), cfg)
}

func open(t testing.TB, dir string, cfg *config.Config) *World {
	t.Helper()
	w := &World{Dir: dir}
	public, err := store.Open(t.Context(), w.Dir)
	if err != nil {
		t.Fatal(err)
	}
	w.Store = public.For(bench.Team)
	t.Cleanup(func() { _ = w.Store.Close() })
	w.Configure(t, cfg)
	return w
}

// Configure starts the pipeline again with other settings.
func (w *World) Configure(t testing.TB, cfg *config.Config) {
	t.Helper()
	p, err := pipeline.New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	p.Store, w.Pipeline, w.Config = w.Store, p, cfg
}

// Replay runs a recording's dates between from and to, as history.
func (w *World) Replay(t testing.TB, recording string, from, to bench.Day) {
	t.Helper()
	days, err := pipeline.Days(recording)
	if err != nil {
		t.Fatal(err)
	}
	for _, day := range days {
		if day < from || day > to {
			continue
		}
		result, err := w.Pipeline.Run(t.Context(), pipeline.Options{Replay: recording, Date: day, History: true})
		if err != nil {
			t.Fatalf("run %s: %v", day, err)
		}
		w.Snapshot = result.Snapshot
	}
}

// DemoRecording writes the fictional recording, and returns its folder.
func DemoRecording(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if err := demo.Write(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Demo is the test's own copy of a world in which every fictional day has run.
func Demo(t testing.TB) *World {
	t.Helper()
	return replayOnce(t, "demo", demo.Config(), func(w *World) { w.Replay(t, DemoRecording(t), "", "9999") })
}

// DemoDay is Demo for a test that needs no history: only the last day has run.
func DemoDay(t testing.TB) *World {
	t.Helper()
	return replayOnce(t, "demo day", demo.Config(), func(w *World) { w.Replay(t, DemoRecording(t), slices.Max(demo.Days()), "9999") })
}

// Recorded is the test's own copy of a world in which the real recordings between two dates have
// run. It skips the test where they are absent.
func Recorded(t testing.TB, from, to bench.Day, withAA bool) *World {
	t.Helper()
	recording, cfg := testenv.Shared(t, "recordings"), config.Default()
	if withAA {
		cfg.Sources[bench.ArtificialAnalysis] = config.Source{Key: "any"}
	}
	name := fmt.Sprintf("recorded %s %s %t", from, to, withAA)
	return replayOnce(t, name, cfg, func(w *World) { w.Replay(t, recording, from, to) })
}

// WriteFile writes a temporary file, and returns its path.
func WriteFile(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
