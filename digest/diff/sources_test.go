package diff

import (
	"testing"

	"benchwatch/internal/bench"
)

// invert turns a board upside down, which moves nearly every model in the index.
func invert(b *board) {
	for model, score := range b.scores {
		b.scores[model] = 100 - score
	}
}

func TestARescoringIsOneEventForTheSourceAndNoCascade(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*board){
		"most scores change": invert,
		"a new version":      func(b *board) { b.version, b.scores[nth(30)], b.scores[nth(29)] = "2.0", 99, 98 },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.boards["b1"].Source = "b0"
			w.expect()
			change(w.boards["b0"])
			change(w.boards["b1"])
			says(t, w.expect("rescored b0")[0], "b0 and b1")
			w.expect()
		})
	}
}

func TestOneBoardsVersionIsNotItsSources(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.boards["b1"].Source = "b0"
	w.expect()
	w.boards["b1"].version = "1.1"
	says(t, w.expect("rescored b0")[0], "b0 has a new release of b1, 1.1. Ranks start afresh there.")
	w.boards["b0"].version, w.boards["b1"].version = "2", "2"
	says(t, w.expect("rescored b0")[0], "b0 has a new release, 2. Ranks start afresh on b0 and b1.")
}

func TestANewReleaseNamesItsLeaderAndItsNewcomers(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	b := w.boards["b0"]
	b.version, b.scores["heron"], b.scores["egret"] = "2.0", 99, 51
	says(t, w.expect("new_model heron", "new_model egret", "rescored b0")[2], "new release, 2.0", "Heron now leads b0")
}

func TestARescoringHidesNoOtherBoardsNews(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.news.BoardTop = 0
	w.expect()
	invert(w.boards["b0"])
	w.boards["b1"].scores[nth(12)] += 35
	says(t, w.expect("rescored b0", rank(nth(12), "index"))[0], "result on b1")
}

func TestABoardThatComesOrGoesMovesTheIndexSilently(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.addBoard("fresh", bench.Vision).scores[nth(15)] = 100
	w.expect()
	if got := w.before.Model(nth(15)).Rank; got >= 15 {
		t.Fatalf("the new board left the model at #%d, so this test shows nothing", got)
	}
	delete(w.boards, "fresh")
	w.expect()
}

func TestAStaleSourceIsToldOnceThenWeeklyThenRecovers(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.stale["b0"] = "HTTP 503"
	says(t, w.expect("source_stale b0")[0], "HTTP 503", "last good values")
	w.stale["b0"] = "another cause"
	for range 6 {
		w.expect()
	}
	says(t, w.expect("source_stale b0")[0], "still stale after 7 days", "another cause")
	delete(w.stale, "b0")
	w.expect("source_recovered b0")
	w.expect()
}

func TestANewMethodIsToldOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.formula = Formula{Version: "1.1", Boards: map[string]string{"b0": "weight 1"}}
	w.expect()
	w.formula = Formula{Version: "1.2", Boards: map[string]string{"b0": "weight 0.5", "b1": "weight 1"}}
	says(t, w.expect("rescored")[0], "method 1.2 replaces 1.1; b0 has weight 0.5 (was weight 1).")
	w.expect()
}

func TestMissedRunsAreTold(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.date = w.date.Add(2)
	says(t, w.expect("missed_run")[0], "missed 2 daily runs")
}
