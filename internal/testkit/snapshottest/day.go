// Package snapshottest makes fictional input for tests of snapshots and of what is computed from them.
package snapshottest

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/pipeline/snapshot"
)

// Today is the date of every Day.
const Today bench.Day = "2030-06-30"

// Day is the input of one snapshot.
type Day struct {
	snapshot.Input
}

// New starts a day without boards or offers.
func New(t testing.TB) *Day {
	t.Helper()
	resolver, err := names.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	return &Day{snapshot.Input{Date: Today, Names: resolver}}
}

// Counted describes a board of weight 1 that is its own source and publisher.
func Counted(id string, category bench.Category) bench.BoardInfo {
	return bench.BoardInfo{ID: id, Name: id, Source: id, Publisher: id, Category: category, Scale: bench.Points, Weight: 1}
}

// Row is a run under a label.
func Row(label string, score float64) bench.Row {
	return bench.Row{Subject: bench.Subject{Label: label}, Score: score}
}

// Rows makes a run of each label.
func Rows(scores map[string]float64) []bench.Row {
	var rows []bench.Row
	for _, label := range slices.Sorted(maps.Keys(scores)) {
		rows = append(rows, Row(label, scores[label]))
	}
	return rows
}

// Board adds a board as a part of its own, and returns its table for further changes.
func (d *Day) Board(info bench.BoardInfo, rows ...bench.Row) *bench.Table {
	reading := &bench.Reading{Tables: []bench.Table{{Board: info.ID, Rows: rows, Changed: Today}}}
	d.Boards = append(d.Boards, info)
	d.Endpoints = append(d.Endpoints, bench.Endpoint{Source: info.Source, ID: info.ID, Reading: reading})
	return &reading.Tables[0]
}

// Read adds a part of a source.
func (d *Day) Read(source string, reading bench.Reading) {
	d.Endpoints = append(d.Endpoints, bench.Endpoint{Source: source, ID: fmt.Sprint(len(d.Endpoints)), Reading: &reading})
}

// Build makes the snapshot.
func (d *Day) Build() *bench.Snapshot {
	s, _ := snapshot.Build(d.Input)
	return s
}

// Configuration finds a configuration, or fails the test.
func Configuration(t testing.TB, s *bench.Snapshot, model string, effort bench.Effort) *bench.Configuration {
	t.Helper()
	m := s.Model(model)
	if m == nil || m.At(effort) == nil {
		t.Fatalf("the snapshot has no %s at effort %s", model, effort)
	}
	return m.At(effort)
}

// Name is the label, and the id, of the i-th model of a Field.
func Name(i int) string {
	const letters = "bcdfghjklmnpqrstvwxz"
	name := []byte("wren")
	for range 4 {
		name, i = append(name, letters[i%len(letters)]), i/len(letters)
	}
	return string(name)
}

// Field adds random models, twelve boards of six publishers, offers and speeds, and returns the true
// abilities. Hard boards test only the abler models, as real ones do.
func (d *Day) Field(rng *rand.Rand, models int) map[string]float64 {
	abilities := make(map[string]float64, models)
	for i := range models {
		abilities[Name(i)] = rng.NormFloat64()
	}
	for b := range 12 {
		info := Counted(fmt.Sprint("board", b), bench.Categories[b%4])
		info.Publisher, info.Scale, info.Weight = fmt.Sprint("publisher", b%6), bench.Percent, 1-float64(b%2)/2
		difficulty := float64(b)/4 - 1.5
		var rows []bench.Row
		for i := range models {
			if ability := abilities[Name(i)]; math.Abs(ability-difficulty) < 1.5 && rng.IntN(5) > 0 {
				row := Row(Name(i), math.Round(1000/(1+math.Exp(difficulty-ability+0.3*rng.NormFloat64())))/10)
				row.Date = Today.Add(-rng.IntN(400))
				rows = append(rows, row)
			}
		}
		d.Board(info, rows...)
	}
	d.market(rng, models)
	return abilities
}

func (d *Day) market(rng *rand.Rand, models int) {
	for _, source := range []string{bench.ModelsDev, bench.LiteLLM, bench.OpenRouter} {
		var reading bench.Reading
		for i := range models {
			subject := bench.Subject{Label: Name(i)}
			for range rng.IntN(4) {
				seller, input := fmt.Sprint("seller", rng.IntN(5)), float64(1+rng.IntN(20))/10
				reading.Offers = append(reading.Offers, bench.Offer{Subject: subject, Provider: seller, Rates: bench.Rates{Input: input, Output: 4 * input}})
				if source == bench.OpenRouter {
					speed := bench.Speed{TokensPerSecond: bench.Some(20 + 100*rng.Float64())}
					reading.Speeds = append(reading.Speeds, bench.SpeedSample{Subject: subject, Provider: seller, Speed: speed})
				}
			}
		}
		d.Read(source, reading)
	}
}
