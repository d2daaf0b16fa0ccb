package source

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"benchwatch/internal/address"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/pipeline/internal/fetch"
)

var truth = map[string]float64{
	"teapot/kettle-1": 91.25, "teapot/kettle-2": 82.5, "teapot/kettle-3": 73.75,
	"teapot/kettle-4": 64.25, "teapot/kettle-5": 55.5, "teapot/kettle-6": 46.75,
}

// rows is the truth on the publisher's scale, times a factor.
func (f fixture) rows(factor float64) []entry {
	var rows []entry
	for _, name := range slices.Sorted(maps.Keys(truth)) {
		rows = append(rows, entry{name, strconv.FormatFloat(truth[name]*f.unit*factor, 'g', 8, 64)})
	}
	return rows
}

// figures is what a reading says of each label.
func (f fixture) figures(r *bench.Reading) map[string]float64 {
	got := map[string]float64{}
	for _, t := range r.Tables {
		for _, row := range t.Rows {
			if t.Board == f.board {
				got[row.Label] += row.Score
			}
		}
	}
	if f.board != "" {
		return got
	}
	for _, o := range r.Offers {
		got[o.Label] += o.Rates.Input
	}
	for _, s := range r.Speeds {
		got[s.Label] += s.Speed.TokensPerSecond.V
	}
	for _, n := range r.Notices {
		got[n.ID] += float64(n.Shutdown.Sub(feedStart)) / 4
	}
	for _, p := range r.Posts {
		got[p.Title] += float64(p.Date.Sub(feedStart)) / 4
	}
	return got
}

// publisher serves files on loopback under /data, with a source's address pointed at it.
type publisher struct {
	t        testing.TB
	endpoint Endpoint
	client   *fetch.Client

	mu       sync.Mutex
	files    map[string]string
	refuse   map[string]int // statuses by path
	requests []request
}

type request struct {
	path, body string
	header     http.Header
}

func newPublisher(t testing.TB, source, endpoint string, set config.Source) *publisher {
	p := &publisher{t: t}
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	p.client = fetch.NewClient(server.Client().Transport)
	cfg := withKeys()
	set.URL, set.Key = server.URL+"/data", cfg.Sources[source].Key
	cfg.Sources[source] = set
	p.endpoint = findEndpoint(t, load(t, cfg), source, cmp.Or(endpoint, address.Alias(set.URL)))
	return p
}

func findEndpoint(t testing.TB, c *Catalogue, source, endpoint string) Endpoint {
	t.Helper()
	for _, s := range c.Sources {
		for _, p := range s.Endpoints {
			if s.ID == source && p.ID == endpoint {
				return p
			}
		}
	}
	t.Fatalf("%s has no endpoint %s", source, endpoint)
	return Endpoint{}
}

func (p *publisher) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	path := strings.TrimPrefix(r.URL.RequestURI(), "/data")
	sent, _ := io.ReadAll(r.Body)
	p.requests = append(p.requests, request{path, string(sent), r.Header})
	if body, ok := p.files[path]; ok && p.refuse[path] == 0 {
		_, _ = io.WriteString(w, body)
		return
	}
	w.WriteHeader(cmp.Or(p.refuse[path], http.StatusNotFound))
}

func (p *publisher) fetch(files map[string]string) ([]fetch.Payload, error) {
	p.mu.Lock()
	p.files, p.requests = files, nil
	p.mu.Unlock()
	return p.endpoint.Fetch(p.t.Context(), p)
}

// Get takes a flaky site's first answer. Its retries wait in real time, so they are tested on a fake clock.
func (p *publisher) Get(ctx context.Context, r fetch.Request) (fetch.Payload, error) {
	r.Usable = nil
	return p.client.Get(ctx, r)
}

func (p *publisher) read(files map[string]string) (*bench.Reading, error) {
	payloads, err := p.fetch(files)
	if err != nil {
		return nil, err
	}
	return p.endpoint.Parse(payloads)
}

func (p *publisher) mustRead(files map[string]string) *bench.Reading {
	p.t.Helper()
	r, err := p.read(files)
	if err != nil {
		p.t.Fatal(err)
	}
	return r
}

func same(t testing.TB, what string, got, want any) {
	t.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-6), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func fails(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

// TestContract holds every adapter to the same promises: right numbers or an error, never wrong numbers.
func TestContract(t *testing.T) {
	t.Parallel()
	for _, f := range fixtures {
		t.Run(f.source+"/"+f.endpoint, func(t *testing.T) {
			p := newPublisher(t, f.source, f.endpoint, config.Source{})
			good := p.mustRead(f.files(f.rows(1)))
			same(t, "good payload", f.figures(good), truth)
			same(t, "problems of a good payload", good.Problems, []bench.Problem(nil))

			reversed := f.rows(1)
			slices.Reverse(reversed)
			same(t, "rows in another order", p.mustRead(f.files(reversed)), good)

			checkBadRow(t, f, p)
			checkRefusals(t, f, p)
			checkCutDown(t, f, p)
		})
	}
}

func checkBadRow(t *testing.T, f fixture, p *publisher) {
	rows := f.rows(1)
	rows[2].figure = "oops"
	want := maps.Clone(truth)
	delete(want, rows[2].name)
	r := p.mustRead(f.files(rows))
	same(t, "one bad row", f.figures(r), want)
	if len(r.Problems) != 1 || r.Problems[0].Lost {
		t.Errorf("one bad row is reported as %+v", r.Problems)
	}
}

func checkRefusals(t *testing.T, f fixture, p *publisher) {
	everywhere := func(body string) map[string]string {
		files := f.files(f.rows(1))
		for path := range files {
			files[path] = body
		}
		return files
	}
	mostlyBad := f.rows(1)
	for i := range mostlyBad[1:] {
		mostlyBad[i].figure = "oops"
	}
	cases := map[string]map[string]string{
		"an error page":   everywhere("<!DOCTYPE html><html><h1>502 Bad Gateway</h1><table><tr><td>Ray</td><td>42</td></tr></table></html>"),
		"an empty body":   everywhere(""),
		"another shape":   everywhere(`{"error":"moved","data":[]}`),
		"no rows":         f.files(nil),
		"mostly bad rows": f.files(mostlyBad),
		"not found":       nil,
	}
	switch {
	case f.unit == 0.01:
		cases["percentages for shares"] = f.files(f.rows(100))
	case f.board != "":
		cases["shares for percentages"] = f.files(f.rows(0.01))
	case f.endpoint == "offers":
		cases["prices in another unit"] = f.files(f.rows(1e6))
	}
	for name, files := range cases {
		if r, err := p.read(files); err == nil {
			t.Errorf("%s is read as %v", name, f.figures(r))
		} else if text := err.Error(); strings.Contains(text, testKey) || strings.Contains(text, "\n") || len(text) > 300 {
			t.Errorf("%s: the error is unfit for a digest: %q", name, text)
		}
	}
}

// checkCutDown cuts the main file short at many points. Whatever is still read must be right.
func checkCutDown(t *testing.T, f fixture, p *publisher) {
	payloads := must(p.fetch(f.files(f.rows(1))))
	whole := payloads[0].Body
	for size := 0; size < len(whole); size += 1 + len(whole)/300 {
		payloads[0].Body = whole[:size:size]
		r, err := p.endpoint.Parse(payloads)
		if err != nil {
			continue
		}
		for name, figure := range f.figures(r) {
			same(t, fmt.Sprintf("%s, cut to %d bytes", name, size), figure, truth[name])
		}
	}
}

func TestEverySourceHasAFixture(t *testing.T) {
	t.Parallel()
	for _, s := range load(t, withKeys()).Sources {
		if !slices.ContainsFunc(fixtures, func(f fixture) bool { return f.source == s.ID }) {
			t.Errorf("%s has no fixture", s.ID)
		}
	}
}

// FuzzParse mutates each fixture's payload. An adapter must refuse it or give rows that are fit to store.
func FuzzParse(f *testing.F) {
	endpoints, seeds := make([]Endpoint, len(fixtures)), make([][]fetch.Payload, len(fixtures))
	for i, fx := range fixtures {
		p := newPublisher(f, fx.source, fx.endpoint, config.Source{})
		endpoints[i], seeds[i] = p.endpoint, must(p.fetch(fx.files(fx.rows(1))))
		f.Add(uint8(i), seeds[i][0].Body)
	}
	f.Fuzz(func(t *testing.T, which uint8, body []byte) {
		i := int(which) % len(fixtures)
		payloads := slices.Clone(seeds[i])
		payloads[0].Body = body
		r, err := endpoints[i].Parse(payloads)
		if err == nil {
			checkReading(t, r)
			return
		}
		// The Parquet library is known to panic on damaged files; the guard is for that.
		if strings.Contains(err.Error(), "damaged payload") && !bytes.HasSuffix(body, []byte("PAR1")) {
			t.Fatal(err)
		}
	})
}

func checkReading(t testing.TB, r *bench.Reading) {
	t.Helper()
	if len(r.Tables)+len(r.Offers)+len(r.Speeds)+len(r.Posts)+len(r.Notices) == 0 {
		t.Error("an empty reading is no error")
	}
	for _, table := range r.Tables {
		for _, row := range table.Rows {
			if row.Label == "" || len([]rune(row.Label)) > maxLabel || !bench.Some(row.Score).OK || row.Low.OK && row.Low.V > row.Score {
				t.Errorf("%s has the row %+v", table.Board, row)
			}
		}
	}
	for _, o := range r.Offers {
		if priced := o.Rates.Input > 0 && o.Rates.Output > 0; o.Label == "" || priced == (o.Kind == bench.Unpriced) {
			t.Errorf("the offer %+v", o)
		}
	}
}
