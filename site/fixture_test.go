package site_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/google/go-cmp/cmp"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/snapshottest"
	"benchwatch/site"
	"benchwatch/store"
)

const (
	today   = snapshottest.Today
	subPath = "/team/llm"
	payload = "<script>the publisher's page</script>"
)

// world is a site over fictional data, served on loopback under subPath as behind a proxy.
type world struct {
	t        testing.TB
	snapshot *bench.Snapshot
	leader   *bench.Model // at $2 in, $8 out and $0.20 cached
	store    *store.Store
	config   *config.Config
	options  func(*site.Options)
	log      bytes.Buffer
	site     *site.Site
	url      string

	withoutBaseURL bool
}

// newWorld lets changes alter the data and the configuration before the site starts.
func newWorld(t testing.TB, changes ...func(*world)) *world {
	t.Helper()
	w := &world{t: t, snapshot: field(t), config: config.Default()}
	w.leader = w.snapshot.ByCalibrated[0].Model
	w.leader.Lab = bench.Lab{ID: "teapot", Name: "Teapot"}
	w.leader.Price = &bench.Price{Rates: bench.Rates{Input: 2, Output: 8, CacheRead: bench.Some(0.2)}, Basis: bench.LabPrice}
	var err error
	w.store, err = store.Open(t.Context(), t.TempDir())
	must(t, err)
	t.Cleanup(func() { w.store.Close() })

	for _, change := range changes {
		change(w)
	}
	if w.snapshot != nil {
		w.remember()
	}
	w.start()
	return w
}

// worldOf is a site over a data folder that the real pipeline has filled.
func worldOf(t testing.TB, filled *benchtest.World) *world {
	snapshot, err := filled.Pipeline.Snapshot(t.Context(), "", bench.Public)
	must(t, err)
	w := &world{t: t, snapshot: snapshot, store: filled.Store.For(bench.Public), config: new(*filled.Config)}
	w.options = func(o *site.Options) { o.Withdrawn = filled.Pipeline.Withdrawn() }
	w.start()
	return w
}

func (w *world) start() {
	server := httptest.NewUnstartedServer(nil)
	w.t.Cleanup(server.Close)
	w.url = "http://" + server.Listener.Addr().String() + subPath
	if !w.withoutBaseURL {
		w.config.BaseURL = w.url
	}
	options := site.Options{
		Snapshot: func() *bench.Snapshot { return w.snapshot }, Store: w.store, Config: w.config,
		Log: slog.New(slog.NewTextHandler(&w.log, nil)), Notice: "Fictional data",
	}
	if w.options != nil {
		w.options(&options)
	}
	var err error
	w.site, err = site.New(options)
	must(w.t, err)
	server.Config.Handler = http.StripPrefix(subPath, w.site)
	server.Start()
}

// exported is the same world as a static host serves its export.
func (w *world) exported() *world {
	dir := w.t.TempDir()
	must(w.t, w.site.Export(w.t.Context(), dir))
	return &world{t: w.t, snapshot: w.snapshot, leader: w.leader, url: staticHost(w.t, dir)}
}

// model is the nth of the default ranking, from 1.
func (w *world) model(n int) *bench.Model {
	return bench.BestOfEach(w.snapshot.ByCalibrated)[n-1].Model
}

// market gives the first models facts that tests can reckon with. Teapot makes the first three:
//
//	1 Teapot 5        $2 in, $8 out, $0.20 cached; twice that above 100k tokens; 1M context; also on Azure at $3 and $12, until July 30
//	2 Teapot 5 Mini   $0.40 in, $1.60 out; open weights; 32k context
//	3 Teapot 4.5      no price; 200k context
//
// No other model has a lab or a context.
func market(w *world) {
	for i, name := range []string{"Teapot 5", "Teapot 5 Mini", "Teapot 4.5"} {
		m := w.model(i + 1)
		m.Name, m.Lab, m.Offers, m.ListOffer = name, w.leader.Lab, nil, nil
		m.Context = []int{1_000_000, 32_000, 200_000}[i]
		m.Limits = bench.Limits{Context: m.Context}
	}
	w.leader.Price.Tiers = []bench.Tier{{Above: 100_000, Input: 4, Output: 16, CacheRead: bench.Some(0.4)}}
	w.model(2).Open, w.model(2).Price = true, &bench.Price{Rates: bench.Rates{Input: 0.4, Output: 1.6}, Basis: bench.LabPrice}
	w.model(3).Price = nil
	azure := &bench.SellerOffer{
		OfferKey: bench.OfferKey{Seller: "azure", ID: "teapot-5"}, Model: w.leader, Rates: bench.Rates{Input: 3, Output: 12}, Origin: &bench.Origin{},
		End: bench.End{Retires: "2030-07-30", EndURL: "https://azure.example/ends", Successor: &bench.Successor{Model: w.model(2)}},
	}
	w.leader.Offers, w.snapshot.Offers = []*bench.SellerOffer{azure}, append(w.snapshot.Offers, azure)
}

// field is 40 language models on twelve boards, and two image models.
func field(t testing.TB) *bench.Snapshot {
	day := snapshottest.New(t)
	day.Field(rand.New(rand.NewPCG(1, 2)), 40)
	pictures := bench.BoardInfo{ID: "pictures", Name: "Pictures", Source: "pictures", Mode: bench.TextToImage, Scale: bench.Rating}
	day.Board(pictures, snapshottest.Rows(map[string]float64{"easel": 1200, "crayon": 1100})...)
	for _, b := range day.Boards {
		info := bench.SourceInfo{ID: b.Source, Name: "Maker of " + b.ID, URL: "https://" + b.ID + ".example/", Licence: "CC0"}
		day.Sources = append(day.Sources, &bench.Source{SourceInfo: info, State: bench.StateOK, LastSuccess: today.Time()})
	}
	slices.SortFunc(day.Sources, func(a, b *bench.Source) int { return strings.Compare(a.ID, b.ID) })
	s := day.Build()
	for _, b := range s.Boards {
		b.URL = s.Source(b.Source).URL
		b.Origin = bench.Origin{Source: b.Source, Payload: store.Hash([]byte(payload + b.ID)), Fetched: today.Time()}
	}
	return s
}

// remember stores the payloads, two days of the leader's history, and three digests.
func (w *world) remember() {
	ctx := w.t.Context()
	must(w.t, w.store.Write(ctx, func(tx *store.Tx) (err error) {
		for _, b := range w.snapshot.Boards {
			blob, packErr := tx.Pack(ctx, b.ID, []byte(payload+b.ID))
			err = errors.Join(err, packErr, tx.PutBlob(ctx, blob))
		}
		for i, day := range []bench.Day{today.Add(-1), today} {
			point := bench.Point{Model: w.leader.ID, Rank: 2 - i, Index: bench.Some(60 + float64(i))}
			point.CalibratedRank, point.Calibrated = point.Rank, point.Index
			err = errors.Join(err, tx.PutSnapshot(ctx, &store.Inputs{Date: day}), tx.PutPoints(ctx, day, "1", bench.Scoped([]bench.Point{point})))
		}
		return err
	}))
	private := w.event(bench.CheaperEqual)
	private.Audience = bench.Watchers
	w.tell("2030-01-15", bench.Event{ID: "gone", Kind: bench.NewModel, Model: "dodo", Subject: "Dodo", Text: "Dodo is new.", Lab: "island"})
	w.tell(today.Add(-1), w.event(bench.NewModel))
	w.tell(today, w.event(bench.RankChange), w.event(bench.PriceChange), private)
}

func (w *world) event(kind bench.Kind) bench.Event {
	m := w.leader
	return bench.Event{
		ID: string(kind), Kind: kind, Model: m.ID, Lab: m.Lab.ID, Subject: m.Name, Brief: string(kind), Text: m.Name + " has news: " + string(kind),
		Categories: []bench.Category{bench.Coding}, Credits: []bench.Credit{{Text: "Maker of board0", URL: "https://board0.example/"}},
	}
}

func (w *world) tell(day bench.Day, events ...bench.Event) {
	w.t.Helper()
	for i := range events {
		events[i].Date = day
	}
	d := bench.Digest{Date: day, Created: day.Time().Add(6 * time.Hour), Events: events}
	must(w.t, w.store.Write(w.t.Context(), func(tx *store.Tx) error { return tx.PutDigest(w.t.Context(), bench.Scoped(&d)) }))
}

// reply is a response that has been read.
type reply struct {
	status int
	header http.Header
	body   string
	url    string // after redirects
}

// fetch makes a request with headers given as name, value.
func fetch(ctx context.Context, method, url string, headers ...string) (reply, error) {
	req, err := http.NewRequestWithContext(ctx, method, url, nil)
	if err != nil {
		return reply{}, err
	}
	for pair := range slices.Chunk(headers, 2) {
		req.Header.Set(pair[0], pair[1])
	}
	req.Host = req.Header.Get("Host")
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		return reply{}, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	return reply{res.StatusCode, res.Header, string(body), res.Request.URL.String()}, err
}

func send(t testing.TB, method, url string, headers ...string) reply {
	t.Helper()
	r, err := fetch(t.Context(), method, url, headers...)
	must(t, err)
	return r
}

func (w *world) get(path string, headers ...string) reply {
	w.t.Helper()
	return send(w.t, http.MethodGet, w.url+path, headers...)
}

func (w *world) body(path string) string {
	w.t.Helper()
	r := w.get(path)
	if r.status != http.StatusOK {
		w.t.Fatalf("%s: %d\n%.300s\n%s", path, r.status, r.body[strings.Index(r.body, "<h1")+1:], &w.log)
	}
	return r.body
}

func (w *world) page(path string) *goquery.Document {
	w.t.Helper()
	return parseHTML(w.t, w.body(path))
}

func (w *world) decode(path string, into any) {
	w.t.Helper()
	must(w.t, json.Unmarshal([]byte(w.body(path)), into))
}

// table reads a CSV, each row by its columns' names.
func (w *world) table(path string) (rows []map[string]string) {
	w.t.Helper()
	return parseCSV(w.t, w.body(path))
}

func parseCSV(t testing.TB, body string) (rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(body)).ReadAll()
	must(t, err)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func column(rows []map[string]string, name string) []string {
	values := []string{}
	for _, row := range rows {
		values = append(values, row[name])
	}
	return values
}

// link is the path on the site to which a page's first match leads.
func (w *world) link(page, selector string) string {
	w.t.Helper()
	here, err := url.Parse(w.url + page)
	must(w.t, err)
	target, err := here.Parse(w.page(page).Find(selector).AttrOr("href", "/no-such-link"))
	must(w.t, err)
	return strings.TrimPrefix(target.String(), w.url)
}

// names selects the models in a table.
const names = ".long tbody th > a"

func parseHTML(t testing.TB, body string) *goquery.Document {
	t.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(body))
	must(t, err)
	return doc
}

// texts is the text of each match, with white space as a browser shows it.
func texts(doc *goquery.Document, selector string) []string {
	found := doc.Find(selector).Map(func(_ int, s *goquery.Selection) string { return strings.Join(strings.Fields(s.Text()), " ") })
	return append([]string{}, found...)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same(t testing.TB, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %.2000q", part, text)
		}
	}
}
