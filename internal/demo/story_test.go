package demo_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
)

func TestPipelineTellsTheStory(t *testing.T) {
	w := benchtest.Demo(t)
	events, err := w.Store.Events(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range events {
		if e.Audience == bench.Everyone && (e.Kind != bench.RankChange || e.Board == string(bench.Calibrated)) {
			got = append(got, fmt.Sprint(e.Date[5:], " ", e.Kind, " ", e.Subject))
		}
	}
	slices.Sort(got)
	want := []string{
		"11-06 source_stale LiveBench",
		"11-10 price Doohickey 2 Flash",
		"11-10 source_recovered LiveBench",
		"11-13 new_model Doohickey 2.5 Pro",
		"11-13 rank Doohickey 2.5 Pro",
		"11-30 new_model Kettle 5",
		"11-30 new_model Mitten 4 8B",
		"11-30 new_version Kerfuffle 7",
		"11-30 price Crumpet 3",
		"11-30 rank Kerfuffle 7",
		"11-30 rank Kettle 5",
		"11-30 retiring Kettle 3",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	for _, s := range w.Snapshot.Sources {
		if s.State == bench.StateStale || len(s.Problems) > 0 {
			t.Errorf("%s is %s: %s %q", s.ID, s.State, s.Cause, s.Problems)
		}
	}
	if n := len(w.Snapshot.Models); n != 28+12 { // the rows of the two tables
		t.Errorf("%d models, so names were merged or split", n)
	}
	for _, m := range w.Snapshot.Models {
		if m.Known == (m.Name == "Mitten 4 8B") || m.Lab.Name == "" {
			t.Errorf("%s of %q is known: %v", m.Name, m.Lab.Name, m.Known)
		}
	}
}

func TestEachTestHasItsOwnCopyOfTheDemo(t *testing.T) {
	first, address := benchtest.Demo(t), bench.Address{Platform: bench.Slack, ID: "C1"}
	subscribe := func(c *bench.Channel) error {
		c.Digest = &bench.Subscription{}
		return nil
	}
	if err := first.Store.UpdateChannel(t.Context(), address, subscribe); err != nil {
		t.Fatal(err)
	}
	second := benchtest.Demo(t)
	if c, err := second.Store.Channel(t.Context(), address); err != nil || !c.Empty() {
		t.Errorf("the second copy has %+v, error %v", c, err)
	}
	if first.Snapshot != second.Snapshot {
		t.Error("the demo was replayed twice")
	}
}
