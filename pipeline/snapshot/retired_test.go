package snapshot_test

import (
	"testing"

	"benchwatch/internal/bench"
	st "benchwatch/internal/testkit/snapshottest"
)

// ladder is six models in order, from the first named on.
func ladder(first int) []bench.Row {
	var rows []bench.Row
	for i := range 6 {
		rows = append(rows, st.Row(st.Name(first+i), float64(10+i)))
	}
	return rows
}

func wantRetired(t *testing.T, s *bench.Snapshot, id, onlyThere string) {
	t.Helper()
	if b := s.Board(id); b == nil || !b.Retired || !b.Fitted || b.Counted || b.Weight != 0 {
		t.Fatalf("%s is %+v, want it retired, in the fit and out of the index", id, b)
	}
	if s.Model(onlyThere).CalibratedRank == 0 {
		t.Errorf("%s has lost its score", onlyThere)
	}
}

func TestABoardIsRetiredByItsSuccessorOrItsPublisher(t *testing.T) {
	d := st.New(t)
	old, waiting, listed := st.Counted("old", bench.Math), st.Counted("waiting", bench.Math), st.Counted("listed", bench.Math)
	old.SupersededBy, waiting.SupersededBy, listed.Retired = "new", "absent", true
	d.Board(old, ladder(0)...)
	d.Board(st.Counted("new", bench.Math), ladder(3)...)
	d.Board(waiting, ladder(3)...)
	d.Board(listed, ladder(6)...)
	d.Board(st.Counted("archived", bench.Math), ladder(9)...).Retired = true
	s := d.Build()
	wantRetired(t, s, "old", st.Name(0))
	wantRetired(t, s, "listed", st.Name(10))
	wantRetired(t, s, "archived", st.Name(14))
	if !s.Board("waiting").Counted || !s.Board("new").Counted {
		t.Error("a board with no successor present has left the index")
	}
}

func TestADroppedVersionOrBoardStaysInTheFit(t *testing.T) {
	d := st.New(t)
	d.Board(st.Counted("quiz", bench.Math), ladder(3)...).Version = "2.0"
	d.Boards = append(d.Boards, st.Counted("gone", bench.Coding))
	d.Endpoints[0].Earlier = []bench.Endpoint{{Source: "quiz", Reading: &bench.Reading{Tables: []bench.Table{
		{Board: "quiz", Version: "1.0", Rows: ladder(0)},
		{Board: "quiz", Version: "2.0", Rows: ladder(20)}, // which it still serves
		{Board: "gone", Rows: ladder(6)},
	}}}}
	s := d.Build()
	wantRetired(t, s, "quiz-1-0", st.Name(0))
	wantRetired(t, s, "gone", st.Name(11))
	if len(s.Boards) != 3 || !s.Board("quiz").Counted || s.Model(st.Name(20)) != nil {
		t.Errorf("there are %d boards, and quiz is %+v", len(s.Boards), s.Board("quiz"))
	}
}

func TestAnUndatedBoardIsAsOldAsItsNewestModel(t *testing.T) {
	for seen, want := range map[bench.Day]bench.Day{st.Today: "2029-02-05", "2030-01-01": st.Today} {
		d, rows := st.New(t), ladder(0)
		for i := range rows {
			rows[i].Released, rows[i].Seen = "2028-01-01", st.Today
		}
		rows[2].Released, rows[3].Seen = "2029-02-05", seen
		d.Board(st.Counted("dormant", bench.Math), rows...)
		if got := d.Build().Board("dormant").Date; got != want {
			t.Errorf("with a row first seen on %s, its date is %s, want %s", seen, got, want)
		}
	}
}
