package site_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/pipeline"
	"benchwatch/site"
)

// item is the part of a digest's page to which a link leads.
func (w *world) item(link string) *goquery.Selection {
	w.t.Helper()
	address, err := url.Parse(strings.TrimPrefix(link, w.url))
	must(w.t, err)
	return w.page(address.Path).Find(".item").FilterFunction(func(_ int, s *goquery.Selection) bool { return s.AttrOr("id", "") == address.Fragment })
}

func TestEveryFeedItemLeadsToItsPlaceInADigest(t *testing.T) {
	w := newWorld(t)
	odd := w.event(bench.Retiring)
	odd.ID, odd.URL = `retiring:a/b c#d?é`, "https://lab.example/notice"
	w.tell(today, odd)
	items := w.feed("/feeds/lab/teapot.atom").Items
	same(t, 4, len(items))
	for _, it := range items {
		contains(t, w.item(it.Link).Text(), w.leader.Name+" has news")
	}
	contains(t, items[0].Content, `href="https://lab.example/notice"`)
	same(t, 1, w.item(items[0].Link).Find(`a[href="https://lab.example/notice"]`).Length())
}

// staged runs a day on a stage, and another after each change.
func staged(t *testing.T, stage *benchtest.Stage, moreConfig string, changes ...func()) *benchtest.World {
	filled := benchtest.New(t, stage.Config(t, moreConfig))
	filled.Pipeline.Now = stage.Now
	for _, change := range append([]func(){func() {}}, changes...) {
		change()
		_, err := filled.Pipeline.Run(t.Context(), pipeline.Options{})
		must(t, err)
		stage.Advance(24 * time.Hour)
	}
	return filled
}

func TestNewsLeadsToItsEvidenceAsItStoodThatDay(t *testing.T) {
	stage := benchtest.NewStage(t)
	w := worldOf(t, staged(t, stage, "", func() { stage.Score("/b0", "wren-4", 81) }, func() {
		stage.Score("/b0", "wren-4", 0)
		stage.Score("/b0", "wren-1", 79)
	}))
	evidence := w.page("/digests/2030-01-08/").Find(`.item[id^="rank:"]:contains("b0") details`).First()
	rows := evidence.Find("tr").Map(func(_ int, s *goquery.Selection) string { return strings.Join(strings.Fields(s.Text()), " ") })
	same(t, 3, len(rows))
	contains(t, rows[0], "4", "81.0% rank 1")
	contains(t, rows[1], "1", "78.0% rank 2")
}

func TestEvidenceHasNothingPrivate(t *testing.T) {
	stage := benchtest.NewStage(t)
	const rows = "model,score\nwren-1,90\nwren-2,70\nwren-3,60\nwren-4,50\nwren-5,40\n"
	board := benchtest.WriteFile(t, "board.csv", rows)
	private := fmt.Sprintf("  - {id: helpdesk, file: %q, category: coding, scale: percent}\nprices:\n  gpt-9.4: {input: 1.11, output: 2.22}\n", board)
	filled := staged(t, stage, private, func() {
		stage.Sell("gpt-9.4", 3)
		must(t, os.WriteFile(board, []byte(rows+"gpt-9.4,91.5\n"), 0o600))
	})

	ours, err := filled.Store.Events(t.Context(), "")
	must(t, err)
	contains(t, fmt.Sprint(ours), "91.5")
	page := worldOf(t, filled).body("/digests/2030-01-08/")
	contains(t, page, "as it stood that day", "$3 in / $12 out")
	for _, secret := range []string{"helpdesk", "91.5", "1.11"} {
		same(t, []any{secret, false}, []any{secret, strings.Contains(page, secret)})
	}
}

func TestADigestsPageLeavesNothingOut(t *testing.T) {
	w := newWorld(t)
	boards := []string{"Ash", "Birch", "Cedar", "Damson", "Elm"}
	w.tell(today.Add(1), bench.Event{
		ID: "rescored", Kind: bench.Rescored, Source: "board1", Subject: "Maker", Text: "Maker rescored Ash, Birch and 3 more.",
		Template: "rescored", Facts: bench.Facts{Boards: boards},
	})
	contains(t, texts(w.page("/digests/2030-07-01/"), ".item")[0], "Ash, Birch, Cedar, Damson and Elm")
}

func TestDigestsAndMonthsStepOverQuietDays(t *testing.T) {
	w := newWorld(t)
	w.tell("2030-08-03")
	w.tell("2030-08-04")
	w.tell("2030-10-01", bench.Event{ID: "late", Kind: bench.MissedRun, Text: "A run was missed."})
	w.snapshot.Date = "2030-10-01"
	for page, want := range map[string][]string{
		"/digests/2030-06-30/":    {"/digests/2030-06-29/", "/digests/2030-10-01/"},
		"/digests/2030-01-15/":    {"/no-such-link", "/digests/2030-06-29/"},
		"/digests/month/2030-06/": {"/digests/month/2030-01/", "/digests/month/2030-10/"},
		"/digests/month/2030-09/": {"/digests/month/2030-06/", "/digests/month/2030-10/"},
		"/digests/":               {"/digests/month/2030-06/", "/no-such-link"},
	} {
		for i, rel := range []string{"prev", "next"} {
			if link := w.link(page, "[rel="+rel+"]"); !strings.HasSuffix(link, want[i]) {
				t.Errorf("%s has %s as %s, want %s", page, link, rel, want[i])
			}
		}
	}
	contains(t, texts(w.page("/digests/month/2030-09/"), ".empty")[0], "not checked")
	contains(t, texts(w.page("/digests/month/2030-08/"), ".empty")[0], "checked on 2 days", "no news")
}

func TestTheArchiveNamesEveryLaunchAndHidesWatchersNews(t *testing.T) {
	w := newWorld(t)
	var launches []bench.Event
	for i := range 9 {
		launches = append(launches, bench.Event{ID: fmt.Sprint(i), Kind: bench.NewModel, Model: fmt.Sprint("kite-", i), Subject: fmt.Sprint("Kite ", i)})
	}
	w.tell(today, launches...)
	same(t, 9, w.page("/digests/").Find(`.summary a:contains("Kite")`).Length())
	for _, address := range []string{"/digests/", "/digests/2030-06-30/", "/feed.json", "/api/events.json", "/models/" + w.leader.ID + "/"} {
		if body := w.body(address); strings.Contains(body, "cheaper_equal") || !strings.Contains(body, "rank") {
			t.Errorf("%s should have the public news alone:\n%s", address, body)
		}
	}
}

func TestLinksToAModelOutliveItsID(t *testing.T) {
	testenv.Long(t)
	w := newWorld(t, func(w *world) {
		w.leader.Labels = append(w.leader.Labels, bench.Label{Text: "teapot/old-name-2"})
	})
	w.tell(today, bench.Event{ID: "old", Kind: bench.NewModel, Model: "old-name-2", Subject: "Old Name 2", Text: "Old Name 2 is new."})
	for _, id := range []string{"old-name-2", w.leader.ID} {
		same(t, 4, len(w.feed("/feeds/model/"+id+".atom").Items)) // the old id's launch, and three of the new one
		contains(t, w.body("/api/models/"+id+".json"), `"model":"`+w.leader.ID+`"`)
	}
	for _, host := range []*world{w, w.exported()} {
		dropped := host.page("/models/dodo/")
		same(t, []any{[]string{"Dodo"}, []string{"Dodo is new."}}, []any{texts(dropped, "h1"), texts(dropped, ".news a")})
		contains(t, host.link("/models/old-name-2/", ".verdict a"), "/models/"+w.leader.ID+"/")
		contains(t, strings.Join(texts(host.page("/models/"+w.leader.ID+"/"), ".news a"), ""), "Old Name 2 is new.")
	}
}

func TestALaunchsPageIsThereAsSoonAsItsNewsIs(t *testing.T) {
	var stored *bench.Snapshot // by another process
	w := newWorld(t, func(w *world) {
		stored = w.snapshot
		w.options = func(o *site.Options) {
			o.Refresh = func(context.Context) error {
				w.snapshot = stored
				return nil
			}
		}
	})
	same(t, http.StatusNotFound, w.get("/models/zebu-1/").status)
	stored = new(*stored)
	stored.Models = append(stored.Models, &bench.Model{ID: "zebu-1", Name: "Zebu 1", Context: 64_000, Listings: []bench.Listing{{}}})
	w.tell(today, bench.Event{ID: "zebu", Kind: bench.NewModel, Model: "zebu-1"})
	contains(t, w.body("/models/zebu-1/"), "64k")
}
