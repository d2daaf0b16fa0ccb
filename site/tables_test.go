package site_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"benchwatch/internal/bench"
)

// views are queries with the models that they leave of the market, in order. The export's script must agree.
var views = map[string][]string{
	"lab=teapot":                      {"Teapot 5", "Teapot 5 Mini", "Teapot 4.5"},
	"lab=teapot&price=1":              {"Teapot 5 Mini"}, // (3 × 0.40 + 1.60) / 4; an unpriced model meets no limit
	"lab=teapot&price=3.5":            {"Teapot 5", "Teapot 5 Mini"},
	"context=200000":                  {"Teapot 5", "Teapot 4.5"},
	"open=1":                          {"Teapot 5 Mini"},
	"lab=teapot&sort=price":           {"Teapot 5 Mini", "Teapot 5", "Teapot 4.5"},
	"lab=teapot&sort=-price":          {"Teapot 5", "Teapot 5 Mini", "Teapot 4.5"}, // absent values go last either way
	"lab=teapot&sort=context":         {"Teapot 5 Mini", "Teapot 4.5", "Teapot 5"}, // as text, 1M would come first
	"lab=teapot&sort=name":            {"Teapot 4.5", "Teapot 5", "Teapot 5 Mini"},
	"q=teapot+5+mini":                 {"Teapot 5 Mini"},
	"q=TEAPOT+4.5":                    {"Teapot 4.5"},
	"q=teapot+%3C2":                   {"Teapot 5 Mini"},
	"q=under+%241&lab=teapot":         {"Teapot 5 Mini"},
	"lab=teapot&context=999999":       {"Teapot 5"},
	"lab=Teapot&q=teapot+5+mini+high": {"Teapot 5 Mini"},
	"lab=nobody":                      {},
}

func TestAViewIsInItsAddress(t *testing.T) {
	w := newWorld(t, market)
	for query, want := range views {
		same(t, []any{query, want}, []any{query, texts(w.page("/?"+query), names)})
	}
	const view = "/?lab=teapot&open=1&price=1&q=mini&sort=-price"
	doc := w.page(view)
	same(t, []string{"Teapot", "Up to $1", "Any", "Price ↓"}, texts(doc, "#view option[selected]"))
	same(t, []any{"mini", 1}, []any{doc.Find("#view [name=q]").AttrOr("value", ""), doc.Find("#view [name=open][checked]").Length()})
	same(t, "/categories/reasoning/?lab=teapot&open=1&price=1&q=mini", w.link(view, `[aria-label=Categories] a`))
	same(t, "/?lab=teapot&open=1&price=1&q=mini&sort=price#table", w.link(view, "[aria-sort=descending] a"))
}

func TestSearchPutsTheExactMatchFirst(t *testing.T) {
	w := newWorld(t, market, func(w *world) { w.leader.Name, w.model(2).Name = "Teapot 5 Pro", "Teapot 5" })
	same(t, []string{"Teapot 5", "Teapot 5 Pro"}, texts(w.page("/?q=teapot+5"), names))
}

func TestSearchLeadsToAModelThatTheTableLacks(t *testing.T) {
	w := newWorld(t)
	same(t, "/models/easel/", w.link("/?q=easel", "#found a"))
}

func TestDownloadsHoldThePagesRowsAndMarks(t *testing.T) {
	w := newWorld(t, market, func(w *world) {
		w.leader.Price.Stale = true
		w.snapshot.Board("board5").Results[1].SelfReported = true
		low := new(*w.leader.Configurations[0])
		low.Effort = bench.EffortLow
		w.snapshot.ByCalibrated = append(w.snapshot.ByCalibrated, low)
	})
	for _, page := range []string{
		"/", "/all/", "/?lab=teapot&sort=price", "/rankings/index/", "/categories/coding/", "/categories/coding/roll-up/all/", "/boards/board5/",
		"/media/", "/models/?q=teapot", "/cost/?sort=month", "/retiring/",
	} {
		doc, rows := w.page(page), w.table(w.link(page, ".downloads a"))
		marks := doc.Find(".long tbody tr").Map(func(_ int, row *goquery.Selection) string {
			shown := row.Find(".mark").Map(func(_ int, mark *goquery.Selection) string { return mark.Text() })
			return strings.Join(slices.Compact(shown), "; ")
		})
		same(t, []any{page, texts(doc, names), marks}, []any{page, column(rows, "name"), column(rows, "marks")})
		same(t, texts(doc, ".long caption")[0], rows[0]["table"])

		if link := `.downloads a[href*=".json"]`; doc.Find(link).Length() > 0 {
			var file struct {
				Rows []struct {
					Name  string
					Marks []string
				}
			}
			w.decode(w.link(page, link), &file)
			same(t, len(rows), len(file.Rows))
			for i, row := range file.Rows {
				same(t, []string{rows[i]["name"], marks[i]}, []string{row.Name, strings.Join(row.Marks, "; ")})
			}
		}
	}
	same(t, 1+len(w.table("/table.csv")), len(w.table("/all/table.csv")))
	same(t, "true", w.table("/table.csv")[0]["stale"])
}

func TestACategorysCSVHasItsBandAndCount(t *testing.T) {
	w := newWorld(t)
	const page = "/categories/coding/roll-up/"
	row := w.table(page + "table.csv")[0]
	band, _ := w.snapshot.Model(row["model"]).Configurations[0].Rollup(bench.Coding)
	near(t, []float64{band.Low, band.High, float64(band.Boards)}, row["low"], row["high"], row["boards"])
	same(t, w.body(page+"table.csv"), w.body("/api/leaderboard.csv?"+url.Values{"by": {"coding"}, "ranking": {"index"}}.Encode()))
}

func TestABoardsCSVHasItsTiesIntervalsDatesAndLinks(t *testing.T) {
	w := newWorld(t, func(w *world) {
		b := w.snapshot.Board("board5")
		b.Results = b.Results[:3]
		for i, r := range b.Results {
			r.Score, r.Low, r.High = []float64{90, 88, 70}[i], bench.Some(87), bench.Some(93)
			r.Date, r.URL = "2030-05-05", "https://board5.example/run"
		}
	})
	rows := w.table("/boards/board5/table.csv")
	same(t, [][]string{{"1", "1", "3"}, {"true", "true", "false"}}, [][]string{column(rows, "rank"), column(rows, "tied")})
	same(t, []string{"87", "93", "2030-05-05", "https://board5.example/run"}, []string{rows[0]["low"], rows[0]["high"], rows[0]["result_date"], rows[0]["url"]})
}

func TestANewModelWithoutADateHeadsTheListOfModels(t *testing.T) {
	w := newWorld(t, func(w *world) { w.model(2).Released = "2030-06-01" })
	same(t, []string{w.leader.Name, w.model(2).Name}, texts(w.page("/models/"), names)[:2]) // launched on the 29th
}
