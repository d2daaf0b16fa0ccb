package pipeline

import (
	"slices"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source"
)

func TestWhichMissingBoardsAreHeld(t *testing.T) {
	v := &view{catalogue: &source.Catalogue{Boards: []bench.BoardInfo{{ID: "copy", CopyOf: "original"}}}}
	reading := func(version string, boards ...string) *bench.Reading {
		r := &bench.Reading{}
		for _, id := range boards {
			r.Tables = append(r.Tables, bench.Table{Board: id, Version: version, Rows: []bench.Row{{Score: 1}}})
		}
		return r
	}
	unreadable := func() *bench.Reading {
		r := reading("1", "b", "c", "copy")
		r.Problems = []bench.Problem{{Board: "a", Lost: true, Text: "no score column"}}
		return r
	}
	for name, c := range map[string]struct {
		next         func() *bench.Reading
		first, third []string // held on that day
	}{
		"a board":               {func() *bench.Reading { return reading("1", "b", "c", "copy") }, []string{"a"}, nil},
		"a copy":                {func() *bench.Reading { return reading("1", "a", "b", "c") }, nil, nil},
		"a copy and a board":    {func() *bench.Reading { return reading("1", "b", "c") }, []string{"a", "copy"}, nil},
		"a board of an old set": {func() *bench.Reading { return reading("2", "b") }, nil, nil},
		"an unreadable board":   {unreadable, []string{"a"}, []string{"a"}},
	} {
		t.Run(name, func(t *testing.T) {
			endpoint := bench.Endpoint{Reading: reading("1", "a", "b", "c", "copy")}
			for i, want := range [][]string{c.first, c.first, c.third} {
				endpoint = v.accept(endpoint, claim{reading: c.next(), origins: []bench.Origin{{}}, date: bench.Day("2030-01-01").Add(i)})
				var held []string
				for _, h := range endpoint.Held {
					if held = append(held, h.Board); findTable(endpoint.Reading, h.Board) == nil {
						t.Errorf("%s has lost its values", h.Board)
					}
				}
				if !slices.Equal(held, want) {
					t.Errorf("on day %d %v are held, want %v", i+1, held, want)
				}
			}
		})
	}
}

func TestEachDroppedVersionIsKeptOnce(t *testing.T) {
	v := &view{catalogue: &source.Catalogue{}}
	var endpoint bench.Endpoint
	for i, day := range []struct {
		version string
		earlier []string
	}{{"1", nil}, {"1", nil}, {"2", []string{"1"}}, {"2", []string{"1"}}, {"3", []string{"2", "1"}}, {"2", []string{"3", "1"}}} {
		reading := &bench.Reading{Tables: []bench.Table{{Board: "a", Version: day.version, Rows: []bench.Row{{Score: 1}}}}}
		endpoint = v.accept(endpoint, claim{reading: reading, origins: []bench.Origin{{}}, date: bench.Day("2030-01-01").Add(i)})
		var got []string
		for _, e := range endpoint.Earlier {
			got = append(got, e.Reading.Tables[0].Version)
		}
		if !slices.Equal(got, day.earlier) {
			t.Errorf("on day %d the earlier versions are %v, want %v", i+1, got, day.earlier)
		}
	}
}
