package site_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mmcdole/gofeed"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/site"
)

func TestConditionalRequests(t *testing.T) {
	w := newWorld(t)
	for address, mediaType := range map[string]string{
		"/feed.rss": "application/rss+xml", "/feed.atom": "application/atom+xml", "/feed.json": "application/feed+json",
		"/": "text/html", "/api/leaderboard.json": "application/json", "/api/leaderboard.csv": "text/csv", "/static/site.css": "text/css",
	} {
		r := w.get(address)
		contains(t, r.header.Get("Content-Type"), mediaType)
		same(t, http.StatusNotModified, w.get(address, "If-None-Match", r.header.Get("ETag")).status)
		head := send(t, http.MethodHead, w.url+address)
		same(t, []any{http.StatusOK, "", r.header.Get("ETag")}, []any{head.status, head.body, head.header.Get("ETag")})
	}

	old := w.get("/feed.atom").header
	same(t, "Sun, 30 Jun 2030 06:00:00 GMT", old.Get("Last-Modified"))
	same(t, http.StatusNotModified, w.get("/feed.atom", "If-Modified-Since", old.Get("Last-Modified")).status)
	w.snapshot = field(t)
	same(t, http.StatusNotModified, w.get("/feed.atom", "If-None-Match", old.Get("ETag")).status)
	w.tell(today, w.event(bench.Retiring))
	same(t, http.StatusOK, w.get("/feed.atom", "If-None-Match", old.Get("ETag"), "If-Modified-Since", old.Get("Last-Modified")).status)
}

func (w *world) feed(address string, headers ...string) *gofeed.Feed {
	w.t.Helper()
	f, err := gofeed.NewParser().ParseString(w.get(address, headers...).body)
	must(w.t, err)
	return f
}

func TestFilteredFeeds(t *testing.T) {
	w := newWorld(t)
	for address, items := range map[string]int{
		"/feeds/new-models.rss": 2, "/feeds/kind/price.atom": 1, "/feeds/lab/teapot.json": 3, "/feeds/category/math.rss": 0,
		"/feeds/category/coding.rss": 3, // the leader's news, and not a launch without results
		"/feeds/model/dodo.atom":     1, "/feeds/model/" + w.leader.ID + ".rss": 3,
		"/feed.rss?kind=rank%2Cprice": 2, "/feed.atom?kind=new_model&lab=Teapot": 1,
		"/feeds/lab/teapot.json?kind=new_model": 1, "/feeds/lab/teapot/new-models.atom": 1, "/feeds/new-models.rss?lab=island": 1,
		"/feeds/lab/island.rss": 1, // whose only model has gone
	} {
		f := w.feed(address)
		same(t, []any{items, w.url + address}, []any{len(f.Items), f.FeedLink})
	}
}

func TestSelfLinksComeFromConfigAlone(t *testing.T) {
	for listen, self := range map[string]string{"127.0.0.1:8123": "http://127.0.0.1:8123/feed.atom", "0.0.0.0:8123": ""} {
		w := newWorld(t, func(w *world) { w.withoutBaseURL, w.config.Listen = true, listen })
		same(t, self, w.feed("/feed.atom?utm=1", "Host", "other.example").FeedLink)
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	w := newWorld(t)
	for _, c := range []struct {
		address string
		status  int
		says    string
	}{
		{"/nothing", 404, "nothing at this address"},
		{"/models/ease/", 404, "models/easel/"},
		{"/models/%3Cb%3E/", 404, "&lt;b&gt;"},
		{"/rankings/age/", 404, "calibrated, index"},
		{"/categories/cooking/", 404, "no category"},
		{"/boards/absent/", 404, "no board"},
		{"/media/radio/", 404, "no image or video board"},
		{"/digests/2030-06-01/", 404, "nothing was checked"},
		{"/digests/month/june/", 404, "YYYY-MM"},
		{"/charts/frontier/index/few.svg", 404, "no such chart"},
		{"/static/..%2Flayout.html", 404, "no such file"},
		{"/static/%2E", 404, "no such file"},
		{"/feed.txt", 404, ".rss, .atom or .json"},
		{"/feeds/colour/red.rss", 404, "kind, lab"},
		{"/feeds/lab/taepot.atom", 404, "No lab has the id"},
		{"/feed.atom?model=wernbbbb", 404, "No model has the id"},
		{"/feeds/lab/teapot.atom?lab=island", 400, "already chooses its lab"},
		{"/?sort=age", 400, "Choose from: rank, name, score"},
		{"/?price=cheap", 400, "amount in dollars"},
		{"/?price=NaN", 400, "amount in dollars"},
		{"/table.json?open=maybe", 400, `{"error":"open must be`},
		{"/cost/?cached=101", 400, "from 0 to 100"},
		{"/cost/?workload=poetry", 400, "Choose from: chat"},
		{"/cost/on/nobody/", 404, "No catalogue has prices"},
		{"/retiring/nobody/calendar.ics", 404, "No seller"},
		{"/compare/?model=a,b,c,d,e", 400, "at most 4"},
		{"/compare/ease/", 404, "No model has the id"},
		{"/feed.rss?kind=cheaper_equal", 400, "Choose from: new_model"},
		{"/feed.rss?lab=" + strings.Repeat("a,", 51), 400, "at most 50"},
		{"/api/models/ease.json", 404, `"suggestions":["easel"`},
		{"/api/leaderboard.json?by=age", 400, `{"error":"Nothing is ranked`},
		{"/api/leaderboard.csv?limit=-1", 400, "whole number"},
		{"/api/costs.json?in=1e99", 400, "whole number"},
		{"/api/events.json?since=June", 400, "YYYY-MM-DD"},
		{"/?" + strings.Repeat("a", 3000), 414, "2048"},
	} {
		if r := w.get(c.address); r.status != c.status || !strings.Contains(r.body, c.says) {
			t.Errorf("%.50s: got %d, want %d with %q\n%s", c.address, r.status, c.status, c.says, r.body)
		}
	}
	same(t, http.StatusMethodNotAllowed, send(t, http.MethodPost, w.url+"/").status)
	same(t, "", w.log.String())
}

func TestOtherSpellingsOfAnAddressRedirect(t *testing.T) {
	w := newWorld(t)
	for from, to := range map[string]string{"/models/easel": "/models/easel/", "/boards/index.html": "/boards/", "/index.html": "/", "/cost?per_day=5": "/cost/?per_day=5"} {
		r := w.get(from)
		same(t, []any{http.StatusOK, w.url + to}, []any{r.status, r.url})
	}
}

func TestBeforeTheFirstRun(t *testing.T) {
	w := newWorld(t, func(w *world) { w.snapshot = nil })
	contains(t, w.body("/"), "No snapshot yet", "benchwatch demo")
	contains(t, w.body("/feeds/"), "new-models.atom")
	same(t, 0, len(w.feed("/feed.rss").Items))
	same(t, http.StatusServiceUnavailable, w.get("/api/leaderboard.json").status)
	contains(t, fmt.Sprint(w.site.Export(t.Context(), t.TempDir())), "benchwatch run")

	w.snapshot = field(t)
	same(t, []string{"The best language models today"}, texts(w.page("/"), "h1"))
}

func TestADatabaseFailureGoesToTheLogAlone(t *testing.T) {
	w := newWorld(t)
	must(t, w.store.Close())
	r := w.get("/digests/")
	same(t, []any{http.StatusInternalServerError, false}, []any{r.status, strings.Contains(r.body, "closed")})
	contains(t, w.log.String(), "closed")
}

func TestPayloadsAreDownloadsAndOnlyOfOpenSources(t *testing.T) {
	w := newWorld(t, func(w *world) {
		w.snapshot.Source("board1").Restriction = "Internal use only."
		w.snapshot.Source("pictures").ID, w.snapshot.Board("pictures").Origin.Source = "own-pictures", "own-pictures"
	})
	of := func(board string) reply { return w.get("/payloads/" + w.snapshot.Board(board).Origin.Payload) }
	open := of("board0")
	same(t, []string{payload + "board0", "application/octet-stream"}, []string{open.body, open.header.Get("Content-Type")})
	contains(t, open.header.Get("Content-Disposition"), "attachment")
	same(t, []int{404, 404}, []int{of("board1").status, of("pictures").status})
	contains(t, w.body("/sources/"), "Internal use only.")
}

func overrides(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(dir, "pages", "static"), 0o755))
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(dir, "pages", name), []byte(text), 0o644))
	}
	return dir
}

func TestOverrides(t *testing.T) {
	w := newWorld(t, func(w *world) {
		w.config.Templates = overrides(t, map[string]string{
			"method.html":     `{{define "main"}}<h1>Ours, {{.Snapshot.Date}}</h1><img src="/static/logo.svg"><a href="//wiki.example/">wiki</a>{{end}}`,
			"static/logo.svg": "<svg/>",
		})
	})
	contains(t, w.body("/method/"), "Ours, 2030-06-30", `src="../static/logo.svg"`, `href="//wiki.example/"`)
	same(t, "<svg/>", w.body("/static/logo.svg"))
	contains(t, w.body("/static/site.css"), "prefers-color-scheme")

	_, err := site.New(site.Options{Config: &config.Config{Templates: overrides(t, map[string]string{"model.html": "\n{{if}}"})}})
	contains(t, fmt.Sprint(err), "model.html:2")
}

func TestVisitorsAtOnceGetTheSameBytes(t *testing.T) {
	w := newWorld(t)
	addresses := []string{"/", "/feed.atom", "/feeds/new-models.rss", "/api/events.json", "/models/" + w.leader.ID + "/"}
	bodies := make([]string, 8*len(addresses))
	var visitors sync.WaitGroup
	for i := range bodies {
		visitors.Go(func() {
			res := httptest.NewRecorder()
			w.site.ServeHTTP(res, httptest.NewRequest(http.MethodGet, addresses[i%len(addresses)], nil))
			bodies[i] = res.Body.String()
		})
	}
	visitors.Wait()
	w.snapshot = new(*w.snapshot) // so that they are rendered again
	for i, body := range bodies {
		same(t, w.body(addresses[i%len(addresses)]), body)
	}
}
