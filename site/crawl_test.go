package site_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/mmcdole/gofeed"
	"golang.org/x/sync/errgroup"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/testenv"
)

// crawler follows every link within root, in pages and in feeds, and checks what holds for all files.
type crawler struct {
	*testing.T
	root, base string // where the site is, and where its config says that it is
	credit     string // that every page must give

	mu      sync.Mutex
	found   map[string]reply
	ids     map[string]map[string]bool // by page
	anchors map[[2]string]string       // from a page and an id to where it is linked
	next    []string
}

// crawl returns all that it found, by path.
func crawl(t *testing.T, root, base, credit string) map[string]reply {
	t.Helper()
	c := &crawler{T: t, root: root, base: base, credit: credit, found: map[string]reply{}, ids: map[string]map[string]bool{}, anchors: map[[2]string]string{}}
	c.follow(root+"/", "the start")
	for len(c.next) > 0 {
		level := c.next
		c.next = nil
		var visits errgroup.Group
		visits.SetLimit(2)
		for _, address := range level {
			visits.Go(func() error { return c.visit(address) })
		}
		must(t, visits.Wait())
	}
	for anchor, from := range c.anchors {
		if !c.ids[anchor[0]][anchor[1]] {
			t.Errorf("%s links to %s#%s, which does not exist", from, anchor[0], anchor[1])
		}
	}
	return c.found
}

// follow queues an address, and reports whether it is on the site.
func (c *crawler) follow(address, from string) bool {
	local, ok := strings.CutPrefix(strings.Replace(address, c.base, c.root, 1), c.root+"/")
	if !ok {
		return false
	}
	local, anchor, _ := strings.Cut("/"+local, "#")
	local = strings.Replace(local, "index.html", "", 1)
	c.mu.Lock()
	defer c.mu.Unlock()
	if id, _ := url.PathUnescape(anchor); id != "" {
		c.anchors[[2]string{local, id}] = from
	}
	if _, seen := c.found[local]; !seen {
		c.found[local] = reply{}
		c.next = append(c.next, local)
	}
	return true
}

func (c *crawler) visit(address string) error {
	r, err := fetch(c.Context(), http.MethodGet, c.root+address)
	if err != nil {
		return err
	}
	ids := map[string]bool{}
	file, _, _ := strings.Cut(address, "?")
	switch ext := path.Ext(file); {
	case r.status != http.StatusOK:
		c.Errorf("%s: status %d", address, r.status)
	case strings.HasSuffix(file, "/"):
		ids, err = c.checkPage(r)
	case ext == ".json" && !json.Valid([]byte(r.body)):
		c.Errorf("%s: malformed JSON", address)
	case ext == ".svg" || ext == ".rss" || ext == ".atom":
		checkXML(c.T, r)
	}
	if strings.HasPrefix(file, "/feed") && file != "/feeds/" {
		err = c.checkFeed(r)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.found[address], c.ids[address] = r, ids
	return err
}

var hrefs = regexp.MustCompile(`href="([^"]*)"`)

func (c *crawler) checkFeed(r reply) error {
	f, err := gofeed.NewParser().ParseString(r.body)
	if err != nil {
		return fmt.Errorf("%s: %w", r.url, err)
	}
	for _, item := range f.Items {
		if !c.follow(item.Link, r.url) {
			c.Errorf("%s has an item that links to %s", r.url, item.Link)
		}
		for _, link := range hrefs.FindAllStringSubmatch(item.Content+item.Description, -1) {
			c.follow(html.UnescapeString(link[1]), r.url)
		}
	}
	return nil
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

// checkPage follows a page's links, and returns its ids.
func (c *crawler) checkPage(r reply) (map[string]bool, error) {
	doc, errPage := goquery.NewDocumentFromReader(strings.NewReader(r.body))
	here, errAddress := url.Parse(r.url)
	if err := errors.Join(errPage, errAddress); err != nil {
		return nil, err
	}
	for selector, want := range map[string]int{
		"h1": 1, `link[rel=alternate][type="application/rss+xml"]`: 1,
		"script:not([src]), img:not([alt]), [style], [onerror], iframe, object, embed": 0,
	} {
		if got := doc.Find(selector).Length(); got != want {
			c.Errorf("%s: %d of %s, want %d", r.url, got, selector, want)
		}
	}
	if !strings.Contains(doc.Find("footer").Text(), c.credit) {
		c.Errorf("%s does not credit %s", r.url, c.credit)
	}
	for _, slip := range []string{"ZgotmplZ", "%!", "NaN", "&lt;nil&gt;", "site.invalid"} {
		if strings.Contains(r.body, slip) {
			c.Errorf("%s shows %s", r.url, slip)
		}
	}
	ids := map[string]bool{}
	for _, s := range doc.Find("[id]").EachIter() {
		if id := s.AttrOr("id", ""); ids[id] {
			c.Errorf("%s has the id %s twice", r.url, id)
		}
		ids[s.AttrOr("id", "")] = true
	}
	for _, s := range doc.Find("[popovertarget]").EachIter() {
		if !ids[s.AttrOr("popovertarget", "")] {
			c.Errorf("%s does not explain %s", r.url, s.AttrOr("popovertarget", ""))
		}
	}
	// A table's other orders are all made alike, so only the front page's are followed.
	if r.url != c.root+"/" {
		doc.Find("th[data-column] a").Remove()
	}
	for _, s := range doc.Find("[href], [src], [action]").EachIter() {
		target, err := here.Parse(s.AttrOr("href", s.AttrOr("src", s.AttrOr("action", ""))))
		if err != nil {
			return nil, err
		}
		outward := s.Is("a") && target.Host != here.Host && strings.HasPrefix(target.Scheme, "http")
		if !c.follow(target.String(), r.url) && !outward {
			c.Errorf("%s refers to %s", r.url, target)
		}
	}
	return ids, nil
}

func TestEveryLinkWorksUnderASubPath(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w := newWorld(t, market)
	found := crawl(t, w.url, w.url, "Maker of board3")
	for _, address := range []string{
		"/all/", "/rankings/index/all/", "/categories/coding/roll-up/all/", "/categories/coding/all/", "/boards/board1/all/", "/media/text-to-image/",
		"/models/", "/models/easel/", "/digests/2030-06-30/", "/digests/month/2030-01/", "/digests/2030-01-15/", "/sources/", "/method/",
		"/charts/frontier/index/top50.svg", "/cost/on/azure/", "/cost/of/" + w.leader.ID + "/", "/retiring/azure/calendar.ics", "/models/dodo/",
		"/charts/trend/" + w.leader.ID + ".svg", "/feeds/new-models.json", "/feeds/lab/teapot.rss",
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
	testenv.Long(t)
	w := worldOf(t, benchtest.Demo(t))
	found := crawl(t, w.url, w.url, "Source: Artificial Analysis")
	contains(t, found["/rankings/value/"].body, "7:2:1")
	contains(t, found["/charts/media/text-to-video.svg"].body, "<svg")
	contains(t, found["/feeds/new-models.atom"].body, "<entry>")
}

func TestTextFromSourcesStaysText(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const (
		shown   = `<script>a</script><img src="/x" onerror=b>]]>&amp;{{.}}`
		hostile = shown + "\x00\x1b\u202e\uffff"
		link    = "javascript:alert(1)"
	)
	w := newWorld(t, market, func(w *world) {
		m := w.leader
		m.Offers[0].ID, m.Offers[0].Region, m.Offers[0].EndURL = hostile, hostile, link
		m.Name, m.Lab.Name, m.Labels[0].Text, m.Price.Label, m.Price.URL = hostile, hostile, hostile, hostile, link
		for _, r := range m.Configurations[0].Results {
			r.Label, r.Note, r.Variant, r.URL = hostile, hostile, hostile, link
			r.Others = []*bench.Row{r.Row}
			b, s := r.Board, w.snapshot.Source(r.Board.Source)
			b.Name, b.Publisher, b.Version, b.Unit, b.Reason, b.URL = hostile, hostile, hostile, hostile, hostile, link
			s.Name, s.Licence, s.Cause, s.URL = hostile, hostile, hostile, link
		}
	})
	for address, r := range crawl(t, w.url, w.url, shown) {
		isText := !strings.Contains(address, ".json") && !strings.HasSuffix(address, ".png")
		if isText && strings.ContainsAny(r.body, "\x00\x1b\u202e\uffff") {
			t.Errorf("%s has a control character", address)
		}
	}
	same(t, shown, texts(w.page("/"), names)[0])
	same(t, shown, texts(w.page("/digests/2030-06-30/"), "article strong")[0])
	same(t, shown+" · benchwatch", w.page("/models/"+w.leader.ID+"/").Find("title").Text())
}
