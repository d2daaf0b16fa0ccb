package source

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
)

func aaPageOf(page int, more bool, rows ...string) string {
	return fmt.Sprintf(`{"intelligence_index_version":4.3,"data":[%s],"pagination":{"page":%d,"has_more":%t}}`, strings.Join(rows, ","), page, more)
}

func aaRow(name string) string {
	return fmt.Sprintf(`{"id":%q,"name":%[1]q,"evaluations":{"artificial_analysis_intelligence_index":52},
		"pricing":{"price_1m_input_tokens":1,"price_1m_output_tokens":4}}`, name)
}

func table(t testing.TB, r *bench.Reading, board string) bench.Table {
	t.Helper()
	i := slices.IndexFunc(r.Tables, func(t bench.Table) bool { return t.Board == board })
	if i < 0 {
		t.Fatalf("no board %s; problems: %v", board, r.Problems)
	}
	return r.Tables[i]
}

func scores(t bench.Table) map[string]float64 {
	got := map[string]float64{}
	for _, row := range t.Rows {
		got[row.Label] += row.Score
	}
	return got
}

func TestAAFallsBackToFreeAndFollowsPages(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, bench.ArtificialAnalysis, "language", config.Source{})
	p.refuse = map[string]int{"/language/models?page=1": http.StatusForbidden}
	r := p.mustRead(map[string]string{
		"/language/models/free?page=1": aaPageOf(1, true, aaRow("a"), aaRow("b")),
		"/language/models/free?page=2": aaPageOf(2, false, aaRow("b"), aaRow("c")), // b was pushed over
	})
	index := table(t, r, "aa-intelligence")
	same(t, "scores", scores(index), map[string]float64{"a": 52, "b": 52, "c": 52})
	same(t, "version", index.Version, "4.3")
	same(t, "requests", len(p.requests), 3)
	for _, req := range p.requests {
		same(t, "key", req.header.Get("X-Api-Key"), testKey)
	}
}

func TestAAReadsAllPagesOrNone(t *testing.T) {
	t.Parallel()
	const first, second = "/language/models?page=1", "/language/models?page=2"
	for name, c := range map[string]struct {
		status int
		body   string
		want   string
	}{
		"missing":         {status: http.StatusNotFound, want: "404"},
		"allowance":       {status: http.StatusTooManyRequests, want: "allowance is used up"},
		"key":             {status: http.StatusUnauthorized, want: "check ARTIFICIAL_ANALYSIS_API_KEY"},
		"wrong page":      {body: aaPageOf(1, false, aaRow("b")), want: "page 2 is missing"},
		"empty":           {body: "", want: "page 1 is missing"},
		"cut off":         {body: aaPageOf(2, false, aaRow("b"))[:60], want: "read JSON"},
		"another version": {body: strings.Replace(aaPageOf(2, false, aaRow("b")), "4.3", "5", 1), want: "changed its version"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPublisher(t, bench.ArtificialAnalysis, "language", config.Source{})
			p.refuse = map[string]int{second: c.status}
			_, err := p.read(map[string]string{first: aaPageOf(1, true, aaRow("a")), second: c.body})
			fails(t, err, c.want)
			same(t, "requests, none of them repeated", len(p.requests), 2)
		})
	}
}

func TestAAStopsAnEndlessList(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for n := 1; n < 50; n++ {
		files[fmt.Sprintf("/language/models?page=%d", n)] = aaPageOf(n, true, aaRow("a"))
	}
	_, err := newPublisher(t, bench.ArtificialAnalysis, "language", config.Source{}).read(files)
	fails(t, err, "more than 20 pages")
}

func TestAAProFields(t *testing.T) {
	t.Parallel()
	r := newPublisher(t, bench.ArtificialAnalysis, "language", config.Source{}).mustRead(map[string]string{"/language/models?page=1": aaPageOf(1, false,
		`{"id":"1","name":"Kettle (high)","release_date":"2026-05-01","model_creator":{"name":"Teapot"},"context_window_tokens":2e5,
		  "licensing":{"is_open_weights":true},"huggingface_url":"https://huggingface.co/teapot/kettle",
		  "evaluations":{"aa_omniscience_accuracy":0.5,"aa_omniscience_index":30.4,"aa_omniscience_non_hallucination_rate":0.61,"novel":{"a":[1]}},
		  "pricing":{"price_1m_input_tokens":1,"price_1m_output_tokens":8.5,"price_1m_cache_hit_tokens":0.1,"price_1m_blended_7_to_2_to_1":1.12},
		  "performance":{"median_output_tokens_per_second":80,"median_time_to_first_token_seconds":0,"median_time_to_first_answer_token_seconds":12}}`,
		`{"id":"2","name":"Urn","evaluations":{"aa_omniscience_accuracy":0.5,"aa_omniscience_non_hallucination_rate":0.6},
		  "pricing":{"price_1m_input_tokens":0,"price_1m_output_tokens":0}}`,
		`{"id":"3","name":"Mug","evaluations":{"aa_omniscience_accuracy":0.4}}`,
	)})
	// 50 - 30.4 from the index; (1 - 0.5) × (1 - 0.6) from the rates; nothing from accuracy alone.
	same(t, "incorrect", scores(table(t, r, "aa-omniscience-incorrect")), map[string]float64{"Kettle (high)": 19.6, "Urn": 20})
	same(t, "correct", scores(table(t, r, "aa-omniscience-correct")), map[string]float64{"Kettle (high)": 50, "Urn": 50, "Mug": 40})
	same(t, "offer", r.Offers[0], bench.Offer{
		Subject:  bench.Subject{Label: "Kettle (high)", Lab: "Teapot", Weights: "teapot/kettle", Released: "2026-05-01", Open: true},
		Provider: bench.ArtificialAnalysis, Context: 200_000, Blend721: bench.Some(1.12),
		Rates: bench.Rates{Input: 1, Output: 8.5, CacheRead: bench.Some(0.1)},
	})
	same(t, "a price of zero", r.Offers[2].Kind, bench.Unpriced)
	same(t, "speeds", len(r.Speeds), 1)
	same(t, "speed", r.Speeds[0].Speed, bench.Speed{TokensPerSecond: bench.Some(80), FirstAnswer: bench.Some(12)})
}

func TestAAKeepsItsBoardsWhenItsPricesMove(t *testing.T) {
	t.Parallel()
	row := strings.Replace(aaRow("a"), "pricing", "prices", 1)
	r := newPublisher(t, bench.ArtificialAnalysis, "language", config.Source{}).mustRead(map[string]string{"/language/models?page=1": aaPageOf(1, false, row)})
	same(t, "scores", scores(table(t, r, "aa-intelligence")), map[string]float64{"a": 52})
	same(t, "problems", r.Problems, []bench.Problem{{Lost: true, Text: "only 0 of 1 offers have a price"}})
}

func TestAAMediaOnAFreeKey(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, bench.ArtificialAnalysis, "image-editing", config.Source{})
	p.refuse = map[string]int{"/media/image-editing/models": http.StatusForbidden}
	r := p.mustRead(map[string]string{"/media/image-editing/models/free": `{"data":[{"name":"Brush","elo":1200,"ci_95":9}]}`})
	same(t, "rows", r.Tables[0].Rows, []bench.Row{{Subject: bench.Subject{Label: "Brush"}, Score: 1200, Low: bench.Some(1191), High: bench.Some(1209)}})
}
