package diff

import (
	"maps"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/testenv"
)

// indexOnly leaves out the news of single boards.
func indexOnly(t *testing.T) *world {
	w := newWorld(t)
	w.news.BoardTop = 0
	w.expect()
	return w
}

func TestAnUnchangedDayMakesNoNews(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.expect()
}

func TestAnOvertakeOnTheIndexSaysWhy(t *testing.T) {
	t.Parallel()
	w := indexOnly(t)
	w.boards["b0"].scores[nth(10)] += 27 // 4.5 on average: past the ninth by 1.4 index points, the eighth by 0.3, and 0.9 short of the seventh, which is a tie
	e := w.expect(rank(nth(10), "index"))[0]
	if e.From != bench.Some(10) || e.To != bench.Some(7) {
		t.Errorf("from %v to %v, want 10 to 7", e.From, e.To)
	}
	says(t, e, "from #10 to joint #7", "ahead of "+nth(9), "revised result on b0")
	w.expect()
}

func TestANewLeaderIsNewsAboutThatModelAlone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.everywhere("heron", 95)
	want := []string{"new_model heron", rank("heron", "index")}
	for id := range w.boards {
		want = append(want, rank("heron", id))
	}
	e := w.expect(want...)[1]
	says(t, e, "takes the lead on the index", "ahead of "+nth(1))
	if e.Over != nth(1) {
		t.Errorf("it displaced %q", e.Over)
	}
	w.expect()
}

func TestThePoolMovingEveryScoreMakesNoRankNews(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.news.BoardTop = 0
	w.boards["b0"].scores[nth(15)] += 47 // a specialist, who loses its edge when b0's spread grows
	w.boards["b1"].scores[nth(15)] -= 47
	w.expect()
	var launches []string
	for i := range 40 {
		w.boards["b0"].scores[nth(200+i)] = float64(i) / 10
		launches = append(launches, "new_model "+nth(200+i))
	}
	w.expect(launches...)
	if w.before.Model(nth(15)).At(bench.EffortDefault).Index.V >= w.before.Model(nth(16)).At(bench.EffortDefault).Index.V {
		t.Error("the pool did not move the specialist, so this test shows nothing")
	}
}

func TestADepartedLeaderMakesOneEventAndSoDoesItsReturn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	for _, b := range w.boards {
		delete(b.scores, nth(1))
	}
	says(t, w.expect(rank(nth(2), "index"))[0], "takes the lead", nth(1)+" is no longer ranked")
	w.expect()
	for _, b := range w.boards {
		b.scores[nth(1)] = 80
	}
	says(t, w.expect(rank(nth(1), "index"))[0], "is back in the lead")
	w.expect()
}

func TestRowsThatGoAndComeBackAreNotNewResults(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.boards["b0"].scores[nth(12)] = 79 // second there
	w.boards["b1"].scores[nth(6)] = 10
	w.expect()
	delete(w.boards["b0"].scores, nth(12))
	delete(w.boards["b1"].scores, nth(6))
	w.expect()
	w.boards["b0"].scores[nth(12)], w.boards["b1"].scores[nth(6)] = 79, 10
	w.expect()
}

func TestALeaderThatLosesTheLeadWithAResultIsNews(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.news.BoardTop = 0
	w.everywhere(nth(1), -4)
	w.boards["b0"].scores[nth(1)] = 100
	w.expect()
	delete(w.boards["b0"].scores, nth(1))
	says(t, w.expect(rank(nth(2), "index"))[0], "takes the lead", nth(1)+" is no longer on b0")
}

func TestABoardThatHasShrunkForGoodStartsAfresh(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	b := w.boards["b0"]
	whole := maps.Clone(b.scores)
	for place := 1; place <= 18; place++ {
		delete(b.scores, nth(place))
	}
	w.expect()
	b.scores = whole
	w.expect()
}

func TestALeaderThatLeavesOneBoardMakesOneEvent(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	delete(w.boards["b0"].scores, nth(1))
	w.expect(rank(nth(2), "b0"))
	w.expect()
}

func TestSwappingInsideTheMarginMakesNoNews(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w := newWorld(t)
	w.everywhere(nth(2), 1.6) // 0.4 behind
	w.expect()
	for step, day := 0.8, 0; day < 10; step, day = -step, day+1 {
		w.everywhere(nth(2), step)
		w.expect()
	}
}

func TestASlowOvertakeMakesOneEvent(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w := indexOnly(t)
	events := 0
	for range 14 {
		w.everywhere(nth(2), 0.3)
		for _, e := range w.run() {
			events++
			says(t, e, nth(2)+" takes the lead on the index")
		}
	}
	if events != 1 {
		t.Errorf("got %d events, want 1", events)
	}
}

func TestAFallIsOneEventAboutTheModelThatFell(t *testing.T) {
	t.Parallel()
	w := indexOnly(t)
	w.everywhere(nth(4), -13) // to tenth, 0.6 index points behind the ninth
	says(t, w.expect(rank(nth(4), "index"))[0], "falls from #4 to joint #9", "behind "+nth(5))
}

func TestALeaderThatFallsMakesOneEvent(t *testing.T) {
	t.Parallel()
	w := indexOnly(t)
	w.everywhere(nth(1), -9)
	says(t, w.expect(rank(nth(2), "index"))[0], "takes the lead", nth(1)+" has revised results")
}

func TestOnlyTheTopIsNews(t *testing.T) {
	t.Parallel()
	w := indexOnly(t)
	w.everywhere(nth(29), 9) // to 25th
	w.expect()
	w.everywhere(nth(29), 14) // to 18th, 0.6 index points behind the 17th
	says(t, w.expect(rank(nth(29), "index"))[0], "joint #17")
}

func TestTiedModelsAreBothKept(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.boards["b0"].scores["heron"] = 80
	events := w.expect("new_model heron", rank("heron", "b0"))
	if e := events[1]; e.To != bench.Some(1) || e.Over != "" {
		t.Errorf("a tie for first is %+v", e)
	}
}

func TestARatingNeedsItsIntervalToOvertakeAndItsRefitIsNoRescoring(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	arena := w.addBoard("arena", bench.Preference)
	arena.Scale, arena.interval = bench.Rating, 6
	w.expect()
	for model := range arena.scores {
		arena.scores[model]++
	}
	arena.scores[nth(2)] += 4 // two ahead, and within the interval
	w.expect()
	arena.scores[nth(2)] += 5
	says(t, w.expect(rank(nth(2), "arena"))[0], "takes the lead on arena")
}

// twoPublishers has one publisher's six boards, and one called "other". Single boards make no news.
func twoPublishers(t *testing.T) *world {
	w := newWorld(t)
	w.news.BoardTop = 0
	for _, b := range w.boards {
		b.Publisher = "one"
	}
	w.addBoard("other", bench.Math)
	return w
}

func TestOnePublishersWordMakesNoIndexNews(t *testing.T) {
	t.Parallel()
	w := twoPublishers(t)
	w.expect()
	w.everywhere("heron", 95)
	delete(w.boards["other"].scores, "heron")
	w.expect("new_model heron")
	w.boards["other"].scores["heron"] = 95
	says(t, w.expect(rank("heron", "index"), "follow_up heron")[0], "a new result on other")
}

func TestAnEffortOnOnePublishersWordLendsItsModelNoRank(t *testing.T) {
	t.Parallel()
	w := twoPublishers(t)
	w.everywhere(nth(10)+" (high)", 95)
	delete(w.boards["other"].scores, nth(10)+" (high)")
	w.expect()
	if top := w.before.ByIndex[0]; top.Model.ID != nth(10) {
		t.Fatalf("%s leads the table", top.Model.ID)
	}
	w.everywhere(nth(10), 4.5) // past the ninth and the eighth
	says(t, w.expect(rank(nth(10), "index"))[0], "from #10 to joint #7")
}

func TestNewsCanFollowTheCalibratedScore(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.news.BoardTop, w.news.Ranking = 0, bench.Calibrated
	w.expect()
	w.everywhere(nth(3), 12)
	w.expect(rank(nth(3), "calibrated"))
}

func TestALowerScoreCanBeBetter(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	b := w.addBoard("errors", bench.Math)
	b.LowerIsBetter, b.Weight = true, 0
	w.expect()
	b.scores[nth(28)] = 5
	says(t, w.expect(rank(nth(28), "errors"))[0], "takes the lead", "5.0%", "was 26.0%")
}

func TestAWatchedModelsLargeMoveIsToldAtAnyRank(t *testing.T) {
	t.Parallel()
	w := indexOnly(t)
	w.watch(nth(30))
	for range 2 {
		w.everywhere(nth(30), 1.7)
		w.expect()
	}
	w.everywhere(nth(30), 1.7)
	e := w.expect(rank(nth(30), "index"))[0]
	if says(t, e, "from #30 to joint #27"); e.Audience != bench.Watchers {
		t.Errorf("its audience is %q", e.Audience)
	}
}

func TestAMoveInTheCalibratedRankingReadsOverallAndCreditsItsSources(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.news.Ranking, w.news.BoardTop = bench.Calibrated, 0
	w.addBoard("other-effort", bench.Math).scores[nth(9)+" (high)"] = 64
	w.expect()
	for _, b := range w.boards {
		if b.ID != "other-effort" {
			b.scores[nth(9)] += 9 + float64(b.ID[1]-'0')/10
		}
	}
	e := w.expect(rank(nth(9), "calibrated"))[0]
	says(t, e, "rises from #9 to", " overall with ")
	if strings.Contains(e.Text+e.Brief, "calibrated") || len(e.Credits) != len(w.boards) {
		t.Errorf("%q, or %q, credits %v", e.Text, e.Brief, e.Credits)
	}
}
