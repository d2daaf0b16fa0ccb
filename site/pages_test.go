package site_test

import (
	"fmt"
	"image/png"
	"net/http"
	"path"
	"slices"
	"strconv"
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
	same(t, []string{"=1 ▲3", "=1", "3 new"}, texts(best, "td.rank"))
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
		"/": row, "/categories/" + string(board.Category) + "/": row,
		"/boards/" + board.ID + "/": row, "/models/" + w.leader.ID + "/": ".facts .mark", "/compare/" + w.leader.ID + "/": "td .mark",
	} {
		contains(t, address+strings.Join(texts(w.page(address), selector), " "), "stale", "disputed")
	}
}

func TestTheFrontPageAnswersFirst(t *testing.T) {
	w := newWorld(t, market, func(w *world) {
		for n, usd := range map[int]float64{1: 0.5, 2: 0.1, 3: 0.05, 4: 0.01, 21: 0.001} {
			c := w.model(n).Configurations[0]
			c.TaskCost, c.Calibrated.Provisional = bench.TaskCost{USD: bench.Some(usd), Runs: []bench.CostRun{{Result: c.Results[0]}}}, false
		}
		w.model(4).Configurations[0].Calibrated.Provisional = true
	})
	front := w.page("/")
	// The fourth is cheaper but provisional, and the 21st is not among the best.
	same(t, []string{"Teapot 5", "Teapot 4.5", "Teapot 5 Mini"}, texts(front, ".answer .winner"))
	contains(t, texts(front, ".halves .card")[0], "Teapot 5", "2030-06-29")
	contains(t, texts(front, ".halves .card")[1], "Teapot 5 at Azure; next: Teapot 5 Mini", "2030-07-30")
	order := front.Find(".answers, .halves, .plot, .listing").Map(func(_ int, s *goquery.Selection) string { return s.AttrOr("class", "") })
	same(t, []string{"answers", "halves", "plot", "listing"}, order)
}

func TestAModelsPageLeadsWithItsVerdict(t *testing.T) {
	w := newWorld(t, market)
	doc := w.page("/models/" + w.leader.ID + "/")
	contains(t, texts(doc, "h1 + .verdict")[0], "#1 overall")
	contains(t, texts(doc, "#offers + details")[0], "Azure", "$3", "$12", "2030-07-30")
	same(t, []string{"Teapot 5: rank", "Teapot 5 has news: price", "Teapot 5: new_model"}, texts(doc, "#news + ul a"))
	contains(t, strings.Join(texts(doc, "h2"), "|"), "by effort", "History")
}

func TestAModelHasTheRankThatItsBoardsAndCategoriesShow(t *testing.T) {
	w := newWorld(t)
	checked := 0
	for _, m := range []*bench.Model{w.leader, w.model(17)} {
		page := "/models/" + m.ID + "/"
		w.page(page).Find(".results tbody tr, #tasks + table tbody tr").Each(func(_ int, row *goquery.Selection) {
			table := w.page(path.Join(page, row.Find("th a").AttrOr("href", "")) + "/")
			there := texts(table, `tr:has(a[href$="/`+m.ID+`/"]) td.rank`)[0]
			if row.Closest(".results").Length() > 0 {
				there += " of " + strconv.Itoa(len(texts(table, names)))
			}
			same(t, there, row.Find("td.number:not(.key)").First().Text())
			checked++
		})
	}
	same(t, true, checked > 8)
}

func TestAPublisherThatAnotherSourceCarriesIsNamedWithIt(t *testing.T) {
	w := newWorld(t, func(w *world) { w.snapshot.Board("board1").Publisher = "Maker of board1" })
	same(t, "publisher0, via Maker of board0", texts(w.page("/boards/board0/"), ".lead a")[0])
	same(t, "Maker of board1", texts(w.page("/boards/board1/"), ".lead a")[0])
}

func TestMediaPagesSpeakOfPricesOnlyWhereThereAreSome(t *testing.T) {
	unpriced := newWorld(t).page("/media/")
	same(t, []any{0, []string{}}, []any{unpriced.Find(".plot, [data-column=price]").Length(), texts(unpriced, "h2")})

	w := newWorld(t, func(w *world) {
		for i, r := range w.snapshot.Board("pictures").Results {
			r.Score, r.Details = 1200, []bench.Detail{{Kind: bench.PricePerImage, Value: float64(40 - 30*i)}}
		}
	})
	same(t, []string{"Quality against price"}, texts(w.page("/media/"), "h2"))
	contains(t, strings.Join(texts(w.page("/models/easel/"), ".facts div"), "|"), "Price per 1,000 images$40")
	rows := w.table(w.link("/media/", ".downloads a"))
	same(t, [][]string{{"1", "1"}, {"true", "true"}, {"40", "10"}}, [][]string{column(rows, "rank"), column(rows, "tied"), column(rows, "media_usd")})
}

func TestEveryPointOfAChartHasANameAndLeadsToItsModel(t *testing.T) {
	w := newWorld(t)
	doc := w.page("/charts/frontier/calibrated/all/")
	priced := slices.DeleteFunc(slices.Clone(w.snapshot.ByCalibrated), func(c *bench.Configuration) bool { return !c.TaskCost.USD.OK })
	same(t, len(priced), doc.Find(".point").Length())
	for _, c := range priced {
		contains(t, strings.Join(texts(doc, `a.point[href$="/models/`+c.Model.ID+`/"] .tip`), ""), c.Name(), "a task")
	}
}

func TestTermsAreExplainedWhereTheyStand(t *testing.T) {
	w := newWorld(t, market)
	meaning := func(page, heading string) string {
		doc := w.page(page)
		return doc.Find("#" + doc.Find(`thead th:contains("`+heading+`") .term`).AttrOr("popovertarget", "none")).Text()
	}
	contains(t, meaning("/", "Score"), "calibrated", "90% interval")
	contains(t, meaning("/", "Likely rank"), "interval")
	contains(t, meaning("/", "Model"), "told to think")
	contains(t, meaning("/models/"+w.leader.ID+"/", "Effect"), "would fall")
	contains(t, meaning("/", "Rank"), "too close to call")
	same(t, meaning("/", "Rank"), meaning("/boards/board5/", "Rank"))

	front := w.page("/")
	for _, mark := range texts(front, ".long .mark") {
		if texts(front, `.legend dt:contains("`+mark+`") + dd`)[0] == "" {
			t.Errorf("%s is not explained", mark)
		}
	}
}

func TestTheMethodPageIsEnoughToRecomputeTheIndex(t *testing.T) {
	contains(t, strings.Join(texts(newWorld(t).page("/method/"), "#index + ol li"), " "),
		"five distinct models", "every effort", "50 + 15z", "population standard deviation", "±3", "weighted mean", "n / (n + 3)")
}

func TestAStaleSourceSaysSinceWhenAndWhy(t *testing.T) {
	w := newWorld(t, func(w *world) {
		s := w.snapshot.Source("board1")
		s.State, s.Faults, s.Problems = bench.StateStale, []bench.Fault{{Cause: "its site is down"}}, []string{"row 7 has no score"}
	})
	for day, kind := range []bench.Kind{bench.SourceStale, bench.SourceRecovered, bench.SourceStale, bench.SourceStale} {
		w.tell(today.Add(day+1), bench.Event{ID: fmt.Sprint(day), Kind: kind, Source: "board1", Text: fmt.Sprint("Trouble ", day)})
	}
	contains(t, texts(w.page("/sources/"), "#board1")[0], "stale since 2030-07-03", "its site is down", "row 7 has no score", "Trouble 3")
}

func TestLinkPreviews(t *testing.T) {
	w := newWorld(t, market)
	for page, want := range map[string][]string{
		"/models/" + w.leader.ID + "/": {"Teapot 5", "#1 overall"},
		"/digests/2030-06-30/":         {"Model news, 2030-06-30", "Teapot 5 has news: price"},
	} {
		doc := w.page(page)
		og := func(name string) string { return doc.Find(`meta[property="og:`+name+`"]`).AttrOr("content", "") }
		same(t, []string{want[0], w.url + page}, []string{og("title"), og("url")})
		contains(t, og("description"), want[1])
		_, err := png.DecodeConfig(strings.NewReader(send(t, http.MethodGet, og("image")).body))
		must(t, err)
	}
}
