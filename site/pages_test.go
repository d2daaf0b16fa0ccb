package site_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"benchwatch/internal/bench"
)

func TestLeaderboardShowsTiesMovesAndEfforts(t *testing.T) {
	w := newWorld(t, func(w *world) {
		s := w.snapshot
		a, b, c := s.ByIndex[0], s.ByIndex[1], s.ByIndex[2]
		low := new(*a)
		a.Index, b.Index, low.Index, c.Index = bench.Some(70), bench.Some(69), bench.Some(65), bench.Some(60)
		low.Effort = bench.EffortLow
		s.ByIndex = []*bench.Configuration{a, b, low, c}
		s.Since, s.Before = today.Add(-7), map[string]bench.Point{a.Model.ID: {Index: bench.Some(40)}, b.Model.ID: {Index: bench.Some(70)}, "gone-1": {Index: bench.Some(60)}, "gone-2": {Index: bench.Some(50)}}
	})
	best, all := w.page("/rankings/index/"), w.page("/rankings/index/all/")
	same(t, []string{"=1", "=1", "3"}, texts(best, "td.rank"))
	same(t, []string{"▲3", "", "new"}, texts(best, "td.move"))
	contains(t, texts(best, "tbody tr")[0], "70.0", "$3.50", "$2 in / $8 out", "Teapot")
	same(t, []string{"Fictional data"}, texts(best, ".notice"))
	same(t, []string{"=1", "=1", "3", "4"}, texts(all, "td.rank"))
	same(t, []string{"low"}, texts(all, "tbody .effort"))
}

func TestBoardTiesGoByScoreAndInterval(t *testing.T) {
	w := newWorld(t, func(w *world) {
		b := w.snapshot.Board("board5")
		b.Results = b.Results[:4]
		for i, score := range []float64{90, 90, 80, 78} {
			b.Results[i].Score, b.Results[i].Low, b.Results[i].High = score, bench.Some(score-3), bench.Some(score+3)
		}
	})
	same(t, []string{"=1", "=1", "=3", "=3"}, texts(w.page("/boards/board5/"), "td.rank"))
}

func TestQualityNeedsItsInputs(t *testing.T) {
	w := newWorld(t)
	contains(t, w.body("/rankings/quality/"), "Artificial Analysis Pro key")
	same(t, []string{"Calibrated score", "Index"}, texts(w.page("/"), `[aria-label="Overall rankings"] a`))

	w = newWorld(t, func(w *world) { w.leader.Configurations[0].Quality = bench.Some(72.5) })
	same(t, []string{"72.5"}, texts(w.page("/rankings/quality/"), "td.key"))
}

func TestModelPageLinksEveryResultAndPricesEachWorkload(t *testing.T) {
	w := newWorld(t)
	doc := w.page("/models/" + w.leader.ID + "/")
	var want []string
	for _, r := range w.leader.Configurations[0].Results {
		want = append(want, "https://"+r.Board.ID+".example/")
	}
	got := doc.Find(".results td.label > a").Map(func(_ int, s *goquery.Selection) string { return s.AttrOr("href", "") })
	same(t, slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)))
	// 400 × $2 + 300 × $8 per million; cached, 300 of the 400 are at $0.20.
	contains(t, texts(doc, `tr:has(th:contains("chat"))`)[0], "$0.0032", "$0.00266")
}

func TestCaveatsStandWhereverTheFigureDoes(t *testing.T) {
	var board *bench.Board
	w := newWorld(t, func(w *world) {
		board = w.leader.Configurations[0].Results[0].Board
		board.Stale, w.leader.Price.Disputed = true, true
	})
	row := `tr:has(a[href$="/` + w.leader.ID + `/"]) .mark`
	for address, selector := range map[string]string{
		"/": row, "/categories/" + string(w.leader.Configurations[0].Rollups[0].Category) + "/": row,
		"/boards/" + board.ID + "/": "h1 .mark, " + row, "/models/" + w.leader.ID + "/": ".facts .mark",
	} {
		contains(t, address+strings.Join(texts(w.page(address), selector), " "), "stale", "disputed")
	}
}

func TestArchiveGoesByMonthAndHidesWatchersNews(t *testing.T) {
	w := newWorld(t)
	newest := w.page("/digests/")
	same(t, []string{"2030-06-30", "2030-06-29"}, texts(newest, ".summary h2"))
	same(t, "../digests/month/2030-01/", newest.Find("[rel=next]").AttrOr("href", ""))
	oldest := w.page("/digests/month/2030-01/")
	same(t, []any{[]string{"2030-01-15"}, 0}, []any{texts(oldest, ".summary h2"), oldest.Find("[rel=next]").Length()})

	for _, address := range []string{"/digests/", "/digests/2030-06-30/", "/feed.json", "/api/events.json"} {
		if body := w.body(address); strings.Contains(body, "cheaper_equal") || !strings.Contains(body, "rank") {
			t.Errorf("%s should have the public news alone:\n%s", address, body)
		}
	}
}
