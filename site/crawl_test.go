package site_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/mmcdole/gofeed"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/site"
)

// crawl follows every link within root, checks what holds for all pages and files, and returns
// them by path.
func crawl(t *testing.T, root, credit string) map[string]reply {
	t.Helper()
	found := map[string]reply{}
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		address := queue[0]
		if _, seen := found[address]; seen {
			continue
		}
		r := send(t, http.MethodGet, root+address)
		found[address] = r
		switch ext := path.Ext(address); {
		case r.status != http.StatusOK:
			t.Errorf("%s: status %d", address, r.status)
		case strings.HasSuffix(address, "/"):
			queue = append(queue, checkPage(t, root, r, credit)...)
		case ext == ".json" && !json.Valid([]byte(r.body)):
			t.Errorf("%s: malformed JSON", address)
		case ext == ".svg" || ext == ".rss" || ext == ".atom":
			checkXML(t, r)
		}
		if strings.HasPrefix(address, "/feed") && address != "/feeds/" {
			if _, err := gofeed.NewParser().ParseString(r.body); err != nil {
				t.Errorf("%s: %v", address, err)
			}
		}
	}
	return found
}

func checkXML(t *testing.T, r reply) {
	var err error
	for d := xml.NewDecoder(strings.NewReader(r.body)); err == nil; {
		_, err = d.Token()
	}
	if !errors.Is(err, io.EOF) {
		t.Errorf("%s: %v", r.url, err)
	}
}

// checkPage returns the page's links within root.
func checkPage(t *testing.T, root string, r reply, credit string) (links []string) {
	doc := parseHTML(t, r.body)
	for selector, want := range map[string]int{
		"h1": 1, "script": 1, `link[rel=alternate][type="application/rss+xml"]`: 1,
		"img:not([alt]), [style], [onerror], iframe, object, embed": 0,
	} {
		if got := doc.Find(selector).Length(); got != want {
			t.Errorf("%s: %d of %s, want %d", r.url, got, selector, want)
		}
	}
	if !strings.Contains(doc.Find("footer").Text(), credit) {
		t.Errorf("%s does not credit %s", r.url, credit)
	}
	for _, slip := range []string{"ZgotmplZ", "%!", "NaN", "&lt;nil&gt;", "site.invalid"} {
		if strings.Contains(r.body, slip) {
			t.Errorf("%s shows %s", r.url, slip)
		}
	}
	here, err := url.Parse(r.url)
	must(t, err)
	doc.Find("[href], [src]").Each(func(_ int, s *goquery.Selection) {
		target, err := here.Parse(s.AttrOr("href", s.AttrOr("src", "")))
		must(t, err)
		target.Fragment = ""
		if local, ok := strings.CutPrefix(target.String(), root); ok {
			links = append(links, strings.TrimSuffix(local, "index.html"))
		} else if !s.Is("a") || target.Host == here.Host || !strings.HasPrefix(target.Scheme, "http") {
			t.Errorf("%s refers to %s", r.url, target)
		}
	})
	return links
}

func TestEveryLinkWorksUnderASubPath(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	found := crawl(t, w.url, "Maker of board3")
	for _, address := range []string{
		"/all/", "/rankings/index/all/", "/categories/coding/roll-up/all/", "/categories/coding/all/", "/boards/board1/all/", "/media/text-to-image/",
		"/models/", "/models/easel/", "/digests/2030-06-30/", "/digests/month/2030-01/", "/digests/2030-01-15/", "/sources/", "/method/",
		"/charts/frontier/index/top50.svg", "/charts/trend/" + w.leader.ID + ".svg", "/feeds/new-models.json", "/feeds/lab/teapot.rss",
		"/feeds/model/" + w.leader.ID + ".atom", "/api/leaderboard.csv", "/api/costs.json", "/api/events.json", "/api/export.json",
	} {
		if _, ok := found[address]; !ok {
			t.Errorf("nothing links to %s", address)
		}
	}
	same(t, "", w.log.String())
}

// The demo has been through the real pipeline, and has the Quality family and media prices.
func TestEveryLinkOfTheDemoWorks(t *testing.T) {
	t.Parallel()
	demo := benchtest.Demo(t)
	pages, err := site.New(site.Options{Snapshot: func() *bench.Snapshot { return demo.Snapshot }, Store: demo.Store, Config: demo.Config})
	must(t, err)
	server := httptest.NewServer(pages)
	defer server.Close()
	found := crawl(t, server.URL, "Source: Artificial Analysis")
	contains(t, found["/rankings/value/"].body, "7:2:1")
	contains(t, found["/charts/media/text-to-video.svg"].body, "<svg")
	contains(t, found["/feeds/new-models.atom"].body, "<entry>")
}

func TestTextFromSourcesStaysText(t *testing.T) {
	t.Parallel()
	const (
		shown   = `<script>a</script><img src="/x" onerror=b>]]>&amp;{{.}}`
		hostile = shown + "\x00\x1b\u202e\uffff"
		link    = "javascript:alert(1)"
	)
	w := newWorld(t, func(w *world) {
		m := w.leader
		m.Name, m.Lab.Name, m.Labels[0].Text, m.Price.Label, m.Price.URL = hostile, hostile, hostile, hostile, link
		for _, r := range m.Configurations[0].Results {
			r.Label, r.Note, r.Variant, r.URL = hostile, hostile, hostile, link
			r.Others = []*bench.Row{r.Row}
			b, s := r.Board, w.snapshot.Source(r.Board.Source)
			b.Name, b.Publisher, b.Version, b.Unit, b.Reason, b.URL = hostile, hostile, hostile, hostile, hostile, link
			s.Name, s.Licence, s.Cause, s.URL = hostile, hostile, hostile, link
		}
	})
	for address, r := range crawl(t, w.url, shown) {
		if !strings.Contains(address, ".json") && strings.ContainsAny(r.body, "\x00\x1b\u202e\uffff") {
			t.Errorf("%s has a control character", address)
		}
	}
	same(t, shown, texts(w.page("/"), "tbody th a")[0])
	same(t, shown, texts(w.page("/digests/2030-06-30/"), "article strong")[0])
	same(t, shown+" · benchwatch", w.page("/models/"+w.leader.ID+"/").Find("title").Text())
}
