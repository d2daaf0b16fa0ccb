package score_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	st "benchwatch/internal/testkit/snapshottest"
)

func withRole(role bench.Role) bench.BoardInfo {
	return bench.BoardInfo{ID: string(role), Source: string(role), Role: role}
}

func at(effort bench.Effort, row bench.Row) bench.Row {
	row.Effort = effort
	return row
}

func TestQualityValueAndReliability(t *testing.T) {
	none := math.NaN()
	for _, tc := range []struct {
		name                                    string
		intelligence, correct, incorrect, price float64
		quality, value, reliability             float64
	}{
		{"the worked example", 52, 50, 20, 1.125, 72.5, 50, 65},
		{"intelligence is capped", 80, 50, 50, 1.125, 75, 75 / 1.45, 50},
		{"shares that sum to exactly 1", 0, 93, 7, none, 46.5, none, 93},
		{"no price", 52, 50, 20, none, 72.5, none, 65},
		{"a price of zero", 52, 50, 20, 0, 72.5, none, 65},
		{"no intelligence", none, 50, 20, 1, none, none, 65},
		{"no incorrect share", 52, 50, none, 1, none, none, none},
		{"shares above 1", 52, 70, 40, 1, none, none, none},
		{"a negative share", 52, 50, -1, 1, none, none, none},
	} {
		t.Run(tc.name, func(t *testing.T) {
			d := st.New(t)
			d.Board(withRole(bench.RoleIntelligence), st.Row("alder", tc.intelligence))
			d.Board(withRole(bench.RoleCorrect), st.Row("alder", tc.correct))
			d.Board(withRole(bench.RoleIncorrect), st.Row("alder", tc.incorrect))
			d.Read(bench.ArtificialAnalysis, bench.Reading{Offers: []bench.Offer{{Subject: bench.Subject{Label: "alder"}, Blend721: bench.Some(tc.price)}}})
			c := plain(t, d.Build(), "alder")
			want := []bench.Num{bench.Some(tc.quality), bench.Some(tc.value), bench.Some(tc.reliability)}
			if diff := cmp.Diff(want, []bench.Num{c.Quality, c.Value, c.Reliability}, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestQualityNeverMixesTwoRuns(t *testing.T) {
	const spring, autumn = "alder-2029-03-14", "alder-2029-10-14"
	d := st.New(t)
	d.Board(withRole(bench.RoleIntelligence), st.Row(spring, 40), st.Row(autumn, 52))
	d.Board(withRole(bench.RoleCorrect), st.Row(spring, 55), st.Row(autumn, 50))
	d.Board(withRole(bench.RoleIncorrect), st.Row(spring, 45), st.Row(autumn, 20))
	near(t, "Quality", plain(t, d.Build(), "alder").Quality, 72.5)
}

func TestCrossChecks(t *testing.T) {
	high, low := bench.EffortHigh, bench.EffortLow
	claim := at(low, st.Row("alder", 9))
	claim.SelfReported = true
	d := st.New(t)
	d.Board(withRole(bench.RoleECI), st.Row("alder", 150), st.Row("birch", 140), st.Row("birch", 141))
	d.Board(withRole(bench.RoleCursorBench), at(high, st.Row("alder", 60)), claim, st.Row("birch", 30))
	d.Board(withRole(bench.RoleTerminalBench), at(high, st.Row("alder", 50)), at(high, st.Row("alder", 55)), at(low, st.Row("alder", 40)))
	d.Board(withRole(bench.RoleHermes), at(high, st.Row("alder", 70)))
	s := d.Build()
	for _, tc := range []struct {
		name   string
		config *bench.Configuration
		want   []string
	}{
		{"a duplicate match is absent", st.Configuration(t, s, "alder", high), []string{"eci: model-level; includes DeepSWE", "cursorbench: ", "hermes: "}},
		{"another effort", st.Configuration(t, s, "alder", low), []string{"eci: model-level; includes DeepSWE", "terminal-bench: ", "hermes: family reference"}},
		{"two model-level figures are none", plain(t, s, "birch"), []string{"cursorbench: "}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var got []string
			for _, check := range tc.config.CrossChecks {
				got = append(got, check.Result.Board.ID+": "+check.Note)
			}
			if !slices.Equal(got, tc.want) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func detailed(label string, score float64, kind bench.DetailKind, value float64) bench.Row {
	row := st.Row(label, score)
	row.Details = []bench.Detail{{Kind: kind, Value: value}}
	return row
}

func TestDeepSWECrossCheck(t *testing.T) {
	d := st.New(t)
	d.Board(withRole(bench.RoleDeepSWE),
		detailed("alder", 60, bench.Steps, 120), // first by passes, third by steps per pass
		detailed("birch", 40, bench.Steps, 20),  // joint second, first
		detailed("cedar", 40, bench.Steps, 40),  // joint second, second
		detailed("elm", 20, bench.Steps, 100),
		detailed("fir", 0, bench.Steps, 5),
		st.Row("oak", 90),
	)
	s := d.Build()
	for model, want := range map[string]float64{"alder": 87.5, "birch": 71.875, "cedar": 65.625, "elm": 25, "fir": 0} {
		near(t, model, plain(t, s, model).DeepSWE, want)
	}
	if got := plain(t, s, "oak").DeepSWE; got.OK {
		t.Errorf("without steps, got %v", got)
	}
}

func TestMediaTable(t *testing.T) {
	d := st.New(t)
	d.Board(bench.BoardInfo{ID: "arena-image", Source: "arena", Mode: bench.TextToImage}, st.Row("birch", 1300), st.Row("alder", 1200), st.Row("cedar-2029-03-14", 1100))
	d.Board(bench.BoardInfo{ID: "arena-video", Source: "arena", Mode: bench.TextToVideo}, st.Row("elm", 1000))
	d.Board(bench.BoardInfo{ID: "paid-image", Source: bench.ArtificialAnalysis, Mode: bench.TextToImage},
		detailed("alder", 1150, bench.PricePerImage, 40), detailed("birch", 1100, bench.PricePerImage, 0), st.Row("cedar", 1050))
	s := d.Build()

	images := leaderboard.RankMedia(s, bench.TextToImage)
	if images.Board.ID != "paid-image" || images.Arena.ID != "arena-image" || len(images.Rows) != 3 {
		t.Fatalf("got %+v", images)
	}
	if r := images.Rows[0]; r.Result.Label != "alder" || r.Arena.Score != 1200 || r.Price != bench.Some(40) || !r.Result.Configuration.Model.Media {
		t.Errorf("Arena must stand beside the order, not change it: %+v", r)
	}
	if r := images.Rows[1]; r.Price.OK {
		t.Errorf("zero is taken for a price: %+v", r)
	}
	if r := images.Rows[2]; r.Arena != nil {
		t.Errorf("another variant is matched: %+v", r.Arena)
	}
	if videos := leaderboard.RankMedia(s, bench.TextToVideo); videos.Board.ID != "arena-video" || videos.Arena != nil || len(videos.Rows) != 1 {
		t.Errorf("Arena alone gives %+v", videos)
	}
	if edits := leaderboard.RankMedia(s, bench.ImageEditing); edits.Board != nil || edits.Rows != nil {
		t.Errorf("an absent pool gives %+v", edits)
	}
}
