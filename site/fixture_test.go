package site_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/google/go-cmp/cmp"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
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
	log      bytes.Buffer
	site     *site.Site
	url      string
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

	server := httptest.NewUnstartedServer(nil)
	t.Cleanup(server.Close)
	w.url = "http://" + server.Listener.Addr().String() + subPath
	w.config.BaseURL = w.url
	for _, change := range changes {
		change(w)
	}
	if w.snapshot != nil {
		w.remember()
	}
	w.site, err = site.New(site.Options{
		Snapshot: func() *bench.Snapshot { return w.snapshot }, Store: w.store, Config: w.config,
		Log: slog.New(slog.NewTextHandler(&w.log, nil)), Notice: "Fictional data",
	})
	must(t, err)
	server.Config.Handler = http.StripPrefix(subPath, w.site)
	server.Start()
	return w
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

// send makes a request with headers given as name, value.
func send(t testing.TB, method, url string, headers ...string) reply {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	must(t, err)
	for pair := range slices.Chunk(headers, 2) {
		req.Header.Set(pair[0], pair[1])
	}
	req.Host = req.Header.Get("Host")
	res, err := http.DefaultClient.Do(req)
	must(t, err)
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	must(t, err)
	return reply{res.StatusCode, res.Header, string(body), res.Request.URL.String()}
}

func (w *world) get(path string, headers ...string) reply {
	w.t.Helper()
	return send(w.t, http.MethodGet, w.url+path, headers...)
}

func (w *world) body(path string) string {
	w.t.Helper()
	r := w.get(path)
	if r.status != http.StatusOK {
		w.t.Fatalf("%s: %d\n%s\n%s", path, r.status, r.body, &w.log)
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

func parseHTML(t testing.TB, body string) *goquery.Document {
	t.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(body))
	must(t, err)
	return doc
}

// texts is the text of each match, with white space as a browser shows it.
func texts(doc *goquery.Document, selector string) []string {
	return doc.Find(selector).Map(func(_ int, s *goquery.Selection) string { return strings.Join(strings.Fields(s.Text()), " ") })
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
