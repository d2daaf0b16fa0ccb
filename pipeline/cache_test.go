package pipeline_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/pipeline"
)

const publicCache, teamCache = "snapshot-public.cache", "snapshot-team.cache"

// fromNewProcess asks a pipeline that has nothing in memory for a snapshot.
func fromNewProcess(t *testing.T, w *benchtest.World, date bench.Day, scope bench.Scope) *bench.Snapshot {
	t.Helper()
	p, err := pipeline.New(w.Config)
	if err != nil {
		t.Fatal(err)
	}
	p.Store = w.Store
	s, err := p.Snapshot(t.Context(), date, scope)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestACachedSnapshotEqualsABuiltOne(t *testing.T) {
	t.Parallel()
	w := benchtest.Demo(t)
	w.Pipeline.WarmCache(t.Context())
	path := filepath.Join(w.Dir, publicCache)
	written, err := os.Stat(path)
	if err != nil || written.Mode().Perm() != 0o600 {
		t.Fatalf("the cache is %v: %v", written, err)
	}
	if !reflect.DeepEqual(fromNewProcess(t, w, "", bench.Team), fromNewProcess(t, w, w.Snapshot.Date, bench.Team)) {
		t.Error("the cached snapshot differs from the built one")
	}
	if read, err := os.Stat(path); err != nil || !os.SameFile(written, read) {
		t.Errorf("the reader built the snapshot again: %v", err)
	}
}

func TestTheCacheNeverShows(t *testing.T) {
	r := newRig(t)
	path := filepath.Join(r.Dir, publicCache)
	check := func(after string) {
		t.Helper()
		for _, scope := range []bench.Scope{bench.Team, bench.Public} {
			if !reflect.DeepEqual(fromNewProcess(t, r.World, "", scope), fromNewProcess(t, r.World, r.Snapshot.Date, scope)) {
				t.Errorf("after %s, scope %d has a wrong snapshot", after, scope)
			}
		}
	}
	check("the first run")
	r.Score("/b0", "wren-9", 62.5)
	r.expect()
	check("a second run on that date")

	for _, input := range []string{"1", "1.5"} {
		r.restart("prices: {gpt-9.1: {input: " + input + ", output: 3}}\n")
		check("a negotiated price of " + input)
	}
	r.restart("models: {wren-1: {name: First Wren}}\n")
	check("a new name")
	if _, err := os.Stat(filepath.Join(r.Dir, teamCache)); err == nil {
		t.Error("the private price is gone from config, but not from the cache")
	}

	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	flipped := slices.Clone(whole)
	flipped[len(whole)/2] ^= 1
	for _, damaged := range [][]byte{nil, whole[:32], whole[:len(whole)-1], flipped} {
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		check("damage")
	}
	if err := errors.Join(os.Remove(path), os.Mkdir(path, 0o700)); err != nil {
		t.Fatal(err)
	}
	check("a folder in its place")
}
