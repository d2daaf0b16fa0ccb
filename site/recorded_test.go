package site_test

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/testenv"
)

// timeline is a data folder after every recorded day up to one.
func timeline(t testing.TB, last bench.Day) *benchtest.World {
	recording := testenv.Shared(t, "recordings/full")
	filled := benchtest.New(t, config.Default())
	filled.Replay(t, recording, "", last)
	return filled
}

func TestAfterTheFullTimeline(t *testing.T) {
	t.Parallel()
	filled := timeline(t, "9999")
	w := worldOf(t, filled)

	t.Run("no link or anchor is dead", func(t *testing.T) {
		found := crawl(t, w.url, w.url, "Epoch AI")
		t.Logf("%d addresses", len(found))
		contains(t, found["/models/ling-3-tiny/"].body, "Ling 3.0 Tiny")
	})
	t.Run("nor in the export", func(t *testing.T) {
		t.Logf("%d files", len(crawl(t, w.exported().url, w.url, "Epoch AI")))
	})
	t.Run("search", func(t *testing.T) {
		for typed, want := range map[string]string{"o3": "o3", "gpt-5": "GPT-5", "opus 5": "Claude Opus 5", "gpt5": "GPT-5"} {
			same(t, want, texts(w.page("/?q="+url.QueryEscape(typed)), names)[0])
		}
		same(t, w.body("/table.csv?price=2"), w.body("/table.csv?q=%3C2"))
	})
	t.Run("evidence outlasts its board", func(t *testing.T) {
		item := w.page("/digests/2026-08-13/").Find(`[id^="rank:livebench-instruction-following:gemini-3.7-flash"]`)
		contains(t, item.Find("tr.leads").Text(), "Gemini 3.7 Flash", "79.9%")
		same(t, "https://livebench.ai/", item.Find("tr.leads a").AttrOr("href", ""))
	})
	t.Run("a restricted source that is turned off is gone", func(t *testing.T) {
		cfg := config.Default()
		cfg.Sources[bench.OpenRouter] = config.Source{Enabled: new(false)}
		filled.Configure(t, cfg)
		dir := t.TempDir()
		must(t, worldOf(t, filled).site.Export(t.Context(), dir))
		// The list of sources still names it. Other catalogues list it as a seller, by other addresses than its own.
		same(t, []string{"api/export.json", "sources/index.html"}, filesWith(t, dir, "https://openrouter.ai/models"))
		same(t, []string(nil), filesWith(t, dir, "Listed by OpenRouter"))
	})
}

func TestTheNewestLaunchCanBeFoundFromTheFrontPage(t *testing.T) {
	t.Parallel()
	w := worldOf(t, benchtest.Recorded(t, "2026-08-20", "2026-08-20", false))
	same(t, "/models/glm-5.3/", w.link("/?q=glm+5.3", "#found a, "+names))
	if size := compressedFrontPage(w); size > 150_000 {
		t.Errorf("the front page takes %d bytes", size)
	}
}

// compressedFrontPage counts the page with all that it loads.
func compressedFrontPage(w *world) int {
	var packed bytes.Buffer
	for _, address := range []string{"/", "/static/site.css", "/static/site.js", "/static/icon.svg"} {
		packer := gzip.NewWriter(&packed)
		_, err := packer.Write([]byte(w.body(address)))
		must(w.t, err)
		must(w.t, packer.Close())
	}
	return packed.Len()
}

// BenchmarkPages renders every page of the site once, as for its first visitor after a run.
func BenchmarkPages(b *testing.B) {
	w := worldOf(b, timeline(b, "9999"))
	pages := []string{"/"}
	for i := 0; i < len(pages); i++ {
		for _, link := range w.page(pages[i]).Find("main a[href], nav a[href], footer a[href]").EachIter() {
			here, err := url.Parse(pages[i])
			must(b, err)
			target, err := here.Parse(link.AttrOr("href", ""))
			must(b, err)
			if target.Host == "" && strings.HasSuffix(target.Path, "/") && !slices.Contains(pages, target.EscapedPath()) {
				pages = append(pages, target.EscapedPath())
			}
		}
	}
	var times, front []time.Duration
	for b.Loop() {
		w.snapshot = new(*w.snapshot)
		for _, page := range pages {
			start := time.Now()
			w.site.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, page, nil))
			times = append(times, time.Since(start))
		}
		front = append(front, times[len(times)-len(pages)])
	}
	slices.Sort(times)
	slices.Sort(front)
	b.ReportMetric(float64(len(pages)), "pages")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(front[len(front)/2].Seconds()*1000, "first-front-page-ms")
	b.ReportMetric(float64(compressedFrontPage(w))/1000, "front-page-kB")
}
