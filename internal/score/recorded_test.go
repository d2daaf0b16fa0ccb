package score_test

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/score"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/pipeline"
)

const (
	august   bench.Day = "2026-08-20" // the main boards are current
	november bench.Day = "2026-11-26" // only LiveBench and FrontierCode know the newest models
)

// run takes one day of the full timeline.
func run(t testing.TB, w *benchtest.World, day bench.Day) *bench.Snapshot {
	t.Helper()
	result, err := w.Pipeline.Run(t.Context(), pipeline.Options{Replay: filepath.Join(testenv.Shared(t, "recordings"), "full"), Date: day})
	if err != nil {
		t.Fatal(err)
	}
	return result.Snapshot
}

func TestTheRecordedDays(t *testing.T) {
	w := benchtest.New(t, config.Default())
	before, after := run(t, w, august), run(t, w, november)
	t.Run("agreement", func(t *testing.T) { checkAgreement(t, before) })
	t.Run("august", func(t *testing.T) { checkAugust(t, before) })
	t.Run("november", func(t *testing.T) { checkNovember(t, before, after) })
	for _, s := range []*bench.Snapshot{before, after} {
		t.Run("hold-out "+string(s.Date), func(t *testing.T) {
			if v := score.HoldOut(s); !(v.Calibrated.V >= 0.85 && v.OwnEffortOnly.V > v.Index.V) {
				t.Errorf("got %+v", v)
			}
		})
		t.Run("categories "+string(s.Date), func(t *testing.T) { checkCategories(t, s) })
	}
	t.Run("one publisher", func(t *testing.T) {
		if c := coverageOf(before, "LiveBench"); !(c.Held >= 0.8 && c.Width <= 12) {
			t.Errorf("got %+v", c)
		}
	})
}

func checkAugust(t *testing.T, s *bench.Snapshot) {
	if m := s.Model("smaug-agentic"); m.CalibratedRank <= 10 || !leaderboard.Efforts(m)[0].Calibrated.Provisional {
		t.Errorf("on one publisher's word, %s ranks %d", m.Name, m.CalibratedRank)
	}
	if !s.Model("gemini-3-pro").Ended(s.Date) {
		t.Error("Gemini 3 Pro has not retired")
	}
	for _, id := range []string{"scicode", "critpt"} {
		if b := s.Board(id); b.Publisher != "Artificial Analysis" || b.CopyOf != "aa-"+id {
			t.Errorf("%s is credited to %s", id, b.Publisher)
		}
	}
	rows := func(id string) (n int) {
		for _, r := range s.Board(id).Results {
			n += 1 + len(r.Others)
		}
		return n
	}
	if now, first := rows("metr-time-horizon"), rows("metr-time-horizon-v1"); now != 17 || first != 33 {
		t.Errorf("METR's suites have %d and %d rows, want 17 and 33", now, first)
	}
	if b := s.Board("weirdml"); !b.Retired || !b.Fitted || b.Counted {
		t.Errorf("WeirdML is %+v", b.BoardInfo)
	}
	if b := s.Board("arena-agent"); !b.Counted || len(b.Results) < 40 {
		t.Errorf("Agent Arena has %d results", len(b.Results))
	}
	if date := s.Board("cybench").Date; date != "2026-02-05" {
		t.Errorf("Cybench is dated %s, not by Opus 4.6", date)
	}
	if level := s.Board("eci").IntervalLevel(); level != 90 {
		t.Errorf("ECI's interval is %d%%", level)
	}
	for _, m := range s.Models {
		if strings.Contains(m.ID, "mathematician") {
			t.Errorf("%s is a product", m.ID)
		}
	}
}

func checkNovember(t *testing.T, before, s *bench.Snapshot) {
	for _, id := range []string{"livebench", "frontiercode"} {
		for _, r := range s.Board(id).Results {
			if !r.Configuration.Calibrated.Score.OK {
				t.Errorf("%s is on %s, and has no score", r.Configuration.Name(), id)
			}
		}
	}
	for _, r := range leaderboard.Overall(s, leaderboard.Default).Rows[:10] {
		if was := before.Model(r.Model.ID); was != nil && was.CalibratedRank > 0 {
			t.Errorf("%s, of August or before, ranks %d", r.Name(), r.Rank)
		}
	}
	for _, r := range leaderboard.Overall(before, leaderboard.Default).Rows[:20] {
		if now := leaderboard.Efforts(s.Model(r.Model.ID))[0].Calibrated; now.Boards < r.Boards {
			t.Errorf("%s had %d boards, and has %d", r.Name(), r.Boards, now.Boards)
		}
	}
	if advice.Best(s.Model("claude-opus-5")) == nil {
		t.Error("there is no advice on Opus 5")
	}
}

// checkCategories holds each category's table against pick, and against each model's own list of tasks.
func checkCategories(t *testing.T, s *bench.Snapshot) {
	for _, category := range bench.Categories {
		table := leaderboard.Rank(s, leaderboard.Query{By: leaderboard.CalibratedIn(category)})
		if len(table.Rows) < 10 && category != bench.Vision { // no live vision board was recorded
			t.Errorf("%s ranks %d models", category, len(table.Rows))
		}
		for _, r := range table.Rows {
			listed := func(task leaderboard.Task) bool { return task.Category == category && task.Rank == r.Rank }
			if !slices.ContainsFunc(leaderboard.Tasks(r.Model), listed) {
				t.Errorf("%s ranks %d in %s, which its tasks lack", r.Name(), r.Rank, category)
			}
		}
		for _, choice := range advice.Pick(s, advice.Limits{Category: category}) {
			if r, _ := table.Find(choice.Configuration.Model); r.Configuration != choice.Configuration || r.Score != choice.Score {
				t.Errorf("in %s, pick has %s at %v and top %v", category, choice.Configuration.Name(), choice.Score, r.Score)
			}
		}
	}
	coding := leaderboard.Rank(s, leaderboard.Query{By: leaderboard.CalibratedIn(bench.Coding)})
	newer, _ := coding.Find(s.Model("kimi-k3"))
	older, _ := coding.Find(s.Model("kimi-k2.6"))
	if opus, _ := coding.Find(s.Model("claude-opus-4.8")); newer.Rank >= older.Rank || opus.Effort == bench.EffortDefault {
		t.Errorf("in coding, Kimi K3 ranks %d and K2.6 %d, and Opus 4.8 is shown as %s", newer.Rank, older.Rank, opus.Name())
	}
}

// agreement is a ranking's Spearman correlation with an outside index, over all its models and its top forty.
type agreement struct{ all, top float64 }

// agreements are those of the index, and of the calibrated score: for every model, for those that
// have an index, and for those that are not provisional.
type agreements struct{ index, calibrated, indexed, settled agreement }

// agree holds each model's best score against its best Intelligence Index, which is no input.
func agree(t testing.TB, keyless *bench.Snapshot) agreements {
	cfg := config.Default()
	cfg.Sources[bench.ArtificialAnalysis] = config.Source{Key: "any"}
	keyed := run(t, benchtest.New(t, cfg), keyless.Date)
	compare := func(by bench.Ranking, admit func(leaderboard.Row) bool) agreement {
		var pairs [][2]float64
		ours := leaderboard.Overall(keyless, by)
		for _, theirs := range leaderboard.OnBoard(keyed.Board("aa-intelligence")).Rows {
			if r, ok := ours.Find(keyless.Model(theirs.Model.ID)); ok && admit(r) {
				pairs = append(pairs, [2]float64{theirs.Score, r.Score})
			}
		}
		return agreement{spearman(pairs), spearman(pairs[:40])}
	}
	every := func(leaderboard.Row) bool { return true }
	return agreements{
		index:      compare(bench.Index, every),
		calibrated: compare(bench.Calibrated, every),
		indexed:    compare(bench.Calibrated, func(r leaderboard.Row) bool { return r.Model.Rank > 0 }),
		settled:    compare(bench.Calibrated, func(r leaderboard.Row) bool { return !r.Calibrated.Provisional }),
	}
}

func checkAgreement(t *testing.T, keyless *bench.Snapshot) {
	a := agree(t, keyless)
	if !(a.calibrated.all > a.index.all+0.1 && a.calibrated.top > a.index.top+0.1 && min(a.indexed.all, a.settled.all) >= 0.96) {
		t.Errorf("agreement is below 0.96 on well-measured models, or no longer clearly above the index's: %+v", a)
	}
}

func spearman(pairs [][2]float64) float64 {
	var ranks [2][]float64
	for side := range ranks {
		for _, p := range pairs {
			rank := 0.0 // those below less those above, which gives ties their middle
			for _, other := range pairs {
				rank += float64(cmp.Compare(p[side], other[side]))
			}
			ranks[side] = append(ranks[side], rank)
		}
	}
	return stat.Correlation(ranks[0], ranks[1], nil)
}
