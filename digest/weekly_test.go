package digest

import (
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
)

func TestStandingsShowNoMoveFromAProvisionalRank(t *testing.T) {
	s := &bench.Snapshot{Date: "2030-06-30", Since: "2030-06-23", Before: map[string]bench.Point{}}
	add := func(id string, now, was float64, provisional, hadIndex bool) {
		m := &bench.Model{ID: id, Name: id, Known: true, Rank: 1}
		m.Configurations = []*bench.Configuration{{Model: m, Effort: bench.EffortDefault, Calibrated: bench.Estimate{Score: bench.Some(now), Provisional: provisional}}}
		s.Models, s.ByCalibrated = append(s.Models, m), append(s.ByCalibrated, m.Configurations[0])
		if was > 0 {
			s.Before[id] = bench.Point{Calibrated: bench.Some(was), Index: bench.Num{V: was, OK: hadIndex}}
		}
	}
	add("a", 90, 40, false, false) // had few boards
	add("b", 80, 50, false, true)  // had one publisher
	add("c", 70, 60, true, true)
	add("d", 60, 70, false, true)
	add("e", 50, 0, true, false)
	settling := bench.Event{Kind: bench.FollowUp, Model: "b", Date: "2030-06-27", Facts: bench.Facts{Settled: true}}

	blocks := View{Snapshot: s, Ranking: bench.Calibrated, Events: []bench.Event{settling}}.standings()
	var got []string
	for _, row := range blocks[0].Table.Rows {
		got = append(got, strings.TrimSpace(strings.Join(row[1:], " ")))
	}
	if want := []string{"a 90.0", "b 80.0", "c 70.0§", "d 60.0 ▼3", "e 50.0§ new"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(blocks) != 2 || !strings.Contains(blocks[1].Lines[0].String(), "§ provisional") {
		t.Errorf("the mark is not explained: %+v", blocks)
	}
}
