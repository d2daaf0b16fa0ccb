package snapshot_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"benchwatch/internal/bench"
	st "benchwatch/internal/testkit/snapshottest"
)

// busyDay is a field with repeated runs and other efforts, some of them tied.
func busyDay(t testing.TB, seed uint64, models int) *st.Day {
	rng := rand.New(rand.NewPCG(seed, 1))
	d := st.New(t)
	d.Field(rng, models)
	for _, p := range d.Endpoints {
		for i := range p.Reading.Tables {
			table := &p.Reading.Tables[i]
			for _, row := range table.Rows {
				row.Note = "another scaffold"
				row.Effort = bench.Efforts[rng.IntN(3)]
				row.Score -= float64(rng.IntN(2))
				row.SelfReported = rng.IntN(20) == 0
				table.Rows = append(table.Rows, row)
			}
		}
	}
	return d
}

func shuffle[T any](rng *rand.Rand, list []T) {
	rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

func TestOrderNeverMatters(t *testing.T) {
	for seed := range uint64(10) {
		want := busyDay(t, seed, 40).Build()
		d, rng := busyDay(t, seed, 40), rand.New(rand.NewPCG(seed, 2))
		shuffle(rng, d.Boards)
		shuffle(rng, d.Endpoints)
		for _, p := range d.Endpoints {
			shuffle(rng, p.Reading.Offers)
			shuffle(rng, p.Reading.Speeds)
			for _, table := range p.Reading.Tables {
				shuffle(rng, table.Rows)
			}
		}
		if len(want.ByIndex) == 0 || !reflect.DeepEqual(want, d.Build()) {
			t.Errorf("seed %d: the shuffled snapshot differs, or nothing is ranked", seed)
		}
	}
}

func TestInputIsNotChanged(t *testing.T) {
	d := busyDay(t, 1, 40)
	d.AssignedIDs = map[string]string{}
	encode := func() []byte {
		all := []any{d.Boards, d.Endpoints, d.AssignedIDs}
		for _, p := range d.Endpoints {
			all = append(all, p.Reading)
		}
		data, err := json.Marshal(all)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	before := encode()
	d.Build()
	if !bytes.Equal(before, encode()) {
		t.Error("Build changed its input")
	}
}

func TestNothingRead(t *testing.T) {
	d := st.New(t)
	d.Endpoints = []bench.Endpoint{{Source: "down", Failure: "503"}}
	if s := d.Build(); len(s.Models)+len(s.Boards)+len(s.ByIndex) != 0 || s.Date != st.Today || s.Method != "1.1" {
		t.Errorf("got %+v", s)
	}
}

func TestCopies(t *testing.T) {
	for _, tc := range []struct {
		name          string
		copyOf        map[string]string
		present, want []string
	}{
		{"the original wins", map[string]string{"a": "b"}, []string{"a", "b", "c"}, []string{"b", "c"}},
		{"the copy stands in", map[string]string{"a": "b"}, []string{"a"}, []string{"a"}},
		{"through an absent link", map[string]string{"a": "b", "b": "c"}, []string{"a", "c"}, []string{"c"}},
		{"the nearer copy", map[string]string{"a": "b", "b": "c"}, []string{"a", "b"}, []string{"b"}},
		{"two copies count once", map[string]string{"a": "c", "b": "c"}, []string{"a", "b"}, []string{"a"}},
		{"a ring", map[string]string{"a": "b", "b": "c", "c": "b"}, []string{"a", "b", "c"}, []string{"b"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			d := st.New(t)
			for _, id := range []string{"c", "b", "a"} {
				info := st.Counted(id, bench.Math)
				info.CopyOf = tc.copyOf[id]
				if table := d.Board(info); slices.Contains(tc.present, id) {
					table.Rows = []bench.Row{st.Row("alder", 1)}
				}
			}
			var got []string
			for _, r := range d.Build().Model("alder").Configurations[0].Results {
				got = append(got, r.Board.ID)
			}
			if !slices.Equal(got, tc.want) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestBoardDate(t *testing.T) {
	for _, tc := range []struct {
		name             string
		table, run, want bench.Day
	}{
		{"the publisher's", "2030-01-10", "2030-02-10", "2030-01-10"},
		{"else the newest run's", "", "2030-02-10", "2030-02-10"},
		{"else the last change", "", "", st.Today},
	} {
		t.Run(tc.name, func(t *testing.T) {
			d := st.New(t)
			table := d.Board(st.Counted("board", bench.Math), st.Row("alder", 1), st.Row("birch", 2))
			table.Date, table.Rows[1].Date = tc.table, tc.run
			if got := d.Build().Board("board").Date; got != tc.want {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
	}
}

func TestUnknownBoardIsShownNotCounted(t *testing.T) {
	d := st.New(t)
	d.Sources = []*bench.Source{{SourceInfo: bench.SourceInfo{ID: "hub", URL: "https://hub.example"}}}
	d.Read("hub", bench.Reading{Tables: []bench.Table{{Board: "new", Name: "New Suite", Rows: []bench.Row{st.Row("alder", 1)}}}})
	b := d.Build().Board("new")
	if b.Name != "New Suite" || b.Weight != 0 || b.Source != "hub" || b.Results[0].Link() != "https://hub.example" {
		t.Errorf("got %+v", b)
	}
}

func TestStaleValuesAreMarked(t *testing.T) {
	d := st.New(t)
	rows := []bench.Row{st.Row("alder", 1)}
	d.Read("hub", bench.Reading{Tables: []bench.Table{{Board: "held", Rows: rows}, {Board: "fresh", Rows: rows}}})
	d.Read(bench.ModelsDev, bench.Reading{Offers: []bench.Offer{sold("alder", "host")}})
	d.Endpoints[0].Held, d.Endpoints[1].Failure = []bench.Hold{{Board: "held"}}, "503"
	s := d.Build()
	if held, fresh, price := s.Board("held").Stale, s.Board("fresh").Stale, s.Model("alder").Price.Stale; !held || fresh || !price {
		t.Errorf("stale: held board %v, fresh board %v, price %v", held, fresh, price)
	}
}

func TestWhichRunCounts(t *testing.T) {
	for _, tc := range []struct {
		name  string
		lower bool
		claim float64 // the score that is self-reported
		want  string
	}{
		{"the highest", false, 0, "30 [20 10]"},
		{"the lowest, where that is better", true, 0, "10 [20 30]"},
		{"an independent run before a better claim", false, 30, "20 [30 10]"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			info := st.Counted("board", bench.Math)
			info.LowerIsBetter = tc.lower
			d := st.New(t)
			table := d.Board(info, st.Row("alder", 10), st.Row("alder", 30), st.Row("alder", 20))
			for i := range table.Rows {
				table.Rows[i].SelfReported = table.Rows[i].Score == tc.claim
			}
			results := d.Build().Board("board").Results
			var others []float64
			for _, run := range results[0].Others {
				others = append(others, run.Score)
			}
			if got := fmt.Sprint(results[0].Score, others); got != tc.want || len(results) != 1 {
				t.Errorf("got %s in %d results, want %s in one", got, len(results), tc.want)
			}
		})
	}
}

func TestATablesScaleOverridesTheBoards(t *testing.T) {
	d := st.New(t)
	d.Board(st.Counted("told", bench.Math), st.Row("alder", 1)).Scale = bench.Percent
	d.Board(st.Counted("silent", bench.Math), st.Row("alder", 1))
	s := d.Build()
	if told, silent := s.Board("told").Scale, s.Board("silent").Scale; told != bench.Percent || silent != bench.Points {
		t.Errorf("got %q and %q", told, silent)
	}
}
