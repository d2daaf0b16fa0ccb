package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/site"
)

// views shows one snapshot through chat and the site.
type views struct {
	*testing.T
	chat  *bot.Bot
	pages *site.Site
}

func newViews(t *testing.T, w *benchtest.World) views {
	snapshot := func() *bench.Snapshot { return w.Snapshot }
	pages, err := site.New(site.Options{Snapshot: snapshot, Store: w.Store, Config: w.Config})
	if err != nil {
		t.Fatal(err)
	}
	return views{t, bot.New(bot.Options{Snapshot: snapshot, Store: w.Store, Config: w.Config}), pages}
}

type rankedRow struct {
	Model, Board, Effort string
	Rank, Wins           int
}

type rankedRows struct{ Rows, Results, Models []rankedRow }

func (v views) check(err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

func (v views) ask(text string) (rows rankedRows, words string) {
	reply := v.chat.Answer(v.Context(), bot.Request{Text: text})
	data, err := json.Marshal(reply.Data)
	v.check(err)
	if reply.Failed {
		v.Fatalf("%s: %s", text, data)
	}
	v.check(json.Unmarshal(data, &rows))
	return rows, strings.Join(strings.Fields(reply.Plain(200, false)), " ")
}

func (v views) get(path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	v.pages.ServeHTTP(w, httptest.NewRequestWithContext(v.Context(), http.MethodGet, path, nil))
	return w
}

func (v views) page(path string) *goquery.Document {
	doc, err := goquery.NewDocumentFromReader(v.get(path).Body)
	v.check(err)
	return doc
}

// agree checks one table. The page is empty where the site has none.
func (v views) agree(top, by, page string) []rankedRow {
	chat, _ := v.ask("top 100 " + top)
	var api rankedRows
	v.check(json.NewDecoder(v.get("/api/leaderboard.json?limit=100&by=" + by).Body).Decode(&api))
	if len(chat.Rows) == 0 || !slices.Equal(chat.Rows, api.Rows) {
		v.Fatalf("by %s, chat has %v and JSON %v", by, chat.Rows, api.Rows)
	}
	records, err := csv.NewReader(v.get("/api/leaderboard.csv?by=" + by).Body).ReadAll()
	v.check(err)
	var cells []string
	if page != "" {
		cells = v.page(page).Find("td.rank").Map(func(_ int, s *goquery.Selection) string {
			rank, _, _ := strings.Cut(s.Text(), " ") // its movement follows
			return strings.Trim(rank, "=–")
		})
	}
	for i, row := range chat.Rows {
		want := strings.TrimPrefix(fmt.Sprint(row.Rank), "0")
		if record := records[i+1]; record[0] != want || record[2] != row.Model {
			v.Errorf("by %s, chat has %v and CSV %v", by, row, record[:3])
		}
		if page != "" && cells[i] != want {
			v.Errorf("by %s, chat has %v and the page %q", by, row, cells[i])
		}
	}
	return chat.Rows
}

func TestChatPagesJSONAndCSVAgreeOnEveryRank(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w := benchtest.Demo(t)
	v := newViews(t, w)
	v.agree("", "calibrated", "/")
	v.agree("by:index", "index", "/rankings/index/")
	v.agree("by:calibrated", "calibrated", "/rankings/calibrated/")
	v.agree("coding", "coding", "/categories/coding/")
	v.agree("by:price", "price", "")
	for _, b := range w.Snapshot.Boards {
		if b.Mode != "" {
			continue
		}
		for _, row := range v.agree(b.ID, b.ID, "/boards/"+b.ID+"/") {
			model, _ := v.ask("model " + row.Model + " effort:" + row.Effort + " on " + b.ID)
			if got := model.Results[0].Rank; got != row.Rank {
				t.Errorf("on %s, top has %v and model rank %d", b.ID, row, got)
			}
		}
	}
}

func TestRanksOnARecordedDay(t *testing.T) {
	v := newViews(t, benchtest.Recorded(t, "2026-08-20", "2026-08-20", false))
	v.agree("by:price", "price", "")
	for question, want := range map[string]string{
		"top deepswe":                      "GPT-5.6 Sol",
		"model claude-opus-4.6 on cybench": "(self-reported) · unranked",
	} {
		if _, got := v.ask(question); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q: %s", question, want, got)
		}
	}
	rows := v.agree("deepswe", "deepswe", "/boards/deepswe/")
	sol := rows[slices.IndexFunc(rows, func(r rankedRow) bool { return r.Model == "gpt-5.6-sol" })]
	if _, got := v.ask("model gpt-5.6-sol on deepswe"); !strings.Contains(got, fmt.Sprintf("#%d of %d", sol.Rank, len(rows))) {
		t.Errorf("top has rank %d of %d, and model: %s", sol.Rank, len(rows), got)
	}
	if leaders := v.page("/boards/").Find("td.name").Text(); strings.Contains(leaders, "self-reported") {
		t.Errorf("a self-reported result leads a board: %s", leaders)
	}
}

func TestCompareShowsARankOnlyBesideTheEffortThatEarnedIt(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w := benchtest.Demo(t)
	v := newViews(t, w)
	top, _ := v.ask("top 6 by:calibrated")
	other := top.Rows[0]
	for _, row := range top.Rows[1:] {
		for _, c := range w.Snapshot.Model(row.Model).Configurations {
			want := "Rank – "
			if string(c.Effort) == row.Effort {
				want = fmt.Sprintf("Rank #%d ", row.Rank)
			}
			question := fmt.Sprintf("compare %s effort:%s vs %s effort:%s", row.Model, c.Effort, other.Model, other.Effort)
			if _, got := v.ask(question); !strings.Contains(got, want) {
				t.Errorf("%s lacks %q: %s", question, want, got)
			}
		}
	}
}
