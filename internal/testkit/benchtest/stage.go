package benchtest

import (
	"fmt"
	"hash/crc32"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/pipeline"
)

// Catalogue is the path of a Stage's price list.
const Catalogue = "/catalogue"

// Stage is a fictional set of sources on loopback, with a clock. Six boards, /b0 to /b5, score the
// models "wren-1" to "wren-12" from 78 down by 2, and a catalogue in the shape of models.dev sells
// "gpt-9.1" to "gpt-9.3" at $2 in and $8 out.
type Stage struct {
	URL string

	mu       sync.Mutex
	now      time.Time
	scores   map[string]map[string]float64
	prices   map[string]float64
	broken   map[string]http.HandlerFunc
	statuses map[string][]int
}

// NewStage starts the sources at 06:00 UTC on 2030-01-07, a Monday.
func NewStage(t testing.TB) *Stage {
	s := &Stage{
		now: time.Date(2030, 1, 7, 6, 0, 0, 0, time.UTC), prices: map[string]float64{"gpt-9.1": 2, "gpt-9.2": 2, "gpt-9.3": 2},
		scores: map[string]map[string]float64{}, broken: map[string]http.HandlerFunc{}, statuses: map[string][]int{},
	}
	for b := range 6 {
		board := map[string]float64{}
		for i := 1; i <= 12; i++ {
			board[fmt.Sprint("wren-", i)] = float64(80 - 2*i)
		}
		s.scores[fmt.Sprint("/b", b)] = board
	}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// YAML is a config file that reads the stage and nothing else.
func (s *Stage) YAML() string {
	text := "sources:\n  " + bench.ModelsDev + ": {url: " + s.URL + Catalogue + "}\n"
	builtIn, _ := pipeline.New(config.Default())
	for _, src := range builtIn.Sources() {
		if src.ID != bench.ModelsDev {
			text += "  " + src.ID + ": {enabled: false}\n"
		}
	}
	text += "own_boards:\n"
	for b := range 6 {
		text += fmt.Sprintf("  - {id: b%d, url: %q, category: %s, scale: percent, public: true}\n", b, fmt.Sprint(s.URL, "/b", b), bench.Categories[b%3])
	}
	return text
}

// Config is YAML and more, loaded.
func (s *Stage) Config(t testing.TB, more string) *config.Config {
	t.Helper()
	cfg, err := config.Load(WriteFile(t, "config.yaml", s.YAML()+more), func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func (s *Stage) locked(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

// Now is the stage's time.
func (s *Stage) Now() (now time.Time) {
	s.locked(func() { now = s.now })
	return now
}

// Advance moves the clock.
func (s *Stage) Advance(d time.Duration) { s.locked(func() { s.now = s.now.Add(d) }) }

// Sell lists a model at an input price, with output at four times that.
func (s *Stage) Sell(model string, input float64) { s.locked(func() { s.prices[model] = input }) }

// Score sets a model's score on the board at a path. Zero removes it.
func (s *Stage) Score(path, model string, score float64) {
	s.locked(func() {
		s.scores[path][model] = score
		if score == 0 {
			delete(s.scores[path], model)
		}
	})
}

// Break has a handler answer for a path. Nil mends it.
func (s *Stage) Break(path string, h http.HandlerFunc) { s.locked(func() { s.broken[path] = h }) }

// Down is a handler for a source that is down, and asks not to be tried again soon.
func Down(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Retry-After", "3600")
	w.WriteHeader(http.StatusServiceUnavailable)
}

// Statuses lists the answers that a path has given while it was not broken.
func (s *Stage) Statuses(path string) (statuses []int) {
	s.locked(func() { statuses = slices.Clone(s.statuses[path]) })
	return statuses
}

func (s *Stage) serve(w http.ResponseWriter, r *http.Request) {
	var broken http.HandlerFunc
	var body string
	status := http.StatusOK
	s.locked(func() {
		w.Header().Set("Date", s.now.Format(http.TimeFormat))
		broken = s.broken[r.URL.Path]
		if broken != nil {
			return
		}
		body = s.board(r.URL.Path)
		if body == "" {
			body = s.catalogue()
		}
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE([]byte(body))))
		if r.Header.Get("If-None-Match") == w.Header().Get("ETag") {
			status, body = http.StatusNotModified, ""
		}
		s.statuses[r.URL.Path] = append(s.statuses[r.URL.Path], status)
	})
	if broken != nil {
		broken(w, r)
		return
	}
	w.WriteHeader(status)
	fmt.Fprint(w, body)
}

func (s *Stage) board(path string) string {
	if s.scores[path] == nil {
		return ""
	}
	text := []byte("model,score\n")
	for _, model := range slices.Sorted(maps.Keys(s.scores[path])) {
		text = fmt.Appendf(text, "\"%s\",%g\n", model, s.scores[path][model])
	}
	return string(text)
}

func (s *Stage) catalogue() string {
	var offers []string
	for _, model := range slices.Sorted(maps.Keys(s.prices)) {
		offers = append(offers, fmt.Sprintf(`%q: {"modalities": {"input": ["text"], "output": ["text"]}, "cost": {"input": %g, "output": %g}}`,
			model, s.prices[model], 4*s.prices[model]))
	}
	return `{"openai": {"models": {` + strings.Join(offers, ",") + `}}}`
}
