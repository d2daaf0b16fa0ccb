package site_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/site"
)

func TestLeaderboardJSON(t *testing.T) {
	w := newWorld(t, func(w *world) { w.leader.Price.Origin.URL = "https://mirror.example/?token=private" })
	for query, sign := range map[string]float64{"": 1, "calibrated": 1, "coding": 1, "board2": 1, "pictures": 1, "speed": 1, "price": -1} {
		var doc struct {
			Date    bench.Day
			Credits []bench.Credit
			Rows    []struct{ Score float64 }
		}
		w.decode("/api/leaderboard.json?limit=2&by="+query, &doc)
		same(t, []any{today, 13, 2}, []any{doc.Date, len(doc.Credits), len(doc.Rows)})
		if sign*doc.Rows[0].Score < sign*doc.Rows[1].Score {
			t.Errorf("by %s, the worse row is first: %v", query, doc.Rows)
		}
	}
	top := w.body("/api/leaderboard.json?limit=1")
	contains(t, top, `"rank":1`, `"model":"`+w.leader.ID, `"blended_3_1":3.5`, `"quality":null`)
	same(t, false, strings.Contains(top, "private"))
}

func TestCostsAndModelJSON(t *testing.T) {
	w := newWorld(t)
	type costs struct {
		Workloads []struct {
			ID     string
			USD    float64
			Cached float64 `json:"usd_cached"`
		}
	}
	var custom struct{ Models []costs }
	w.decode("/api/costs.json?in=1000000&out=500000&model="+w.leader.ID, &custom)
	// $2 + $4; cached, 0.75 × $0.20 + 0.25 × $2 + $4.
	if c := custom.Models[0].Workloads[0]; len(custom.Models) != 1 || c.USD != 6 || math.Abs(c.Cached-4.65) > 1e-9 {
		t.Errorf("got %+v", custom)
	}

	var model struct {
		costs
		Rank           int
		Configurations []struct{ Results []struct{ URL string } }
	}
	w.decode("/api/models/"+w.leader.ID+".json", &model)
	same(t, []any{1, 5, "chat", 0.0032}, []any{model.Rank, len(model.Workloads), model.Workloads[0].ID, model.Workloads[0].USD})
	same(t, len(w.leader.Configurations[0].Results), len(model.Configurations[0].Results))
	contains(t, w.body("/api/models/easel.json"), `"price":null`, `"workloads":[]`, `"rank":null`)
}

func TestEventsComeInWholeDays(t *testing.T) {
	w := newWorld(t)
	for query, want := range map[string]string{
		"":                          "[{rank} {price} {new_model} {gone}] ",
		"limit=1":                   "[{rank} {price}] 2030-06-29",
		"limit=1&until=2030-06-29":  "[{new_model}] 2030-01-15",
		"limit=1&until=2030-01-15":  "[{gone}] ",
		"since=2030-06-30":          "[{rank} {price}] ",
		"kind=new_model&lab=island": "[{gone}] ",
	} {
		var doc struct {
			Events    []struct{ ID string }
			NextUntil string `json:"next_until"`
		}
		w.decode("/api/events.json?"+query, &doc)
		same(t, query+": "+want, fmt.Sprint(query, ": ", doc.Events, " ", doc.NextUntil))
	}
}

func TestNoCSVCellCanBecomeAFormula(t *testing.T) {
	names := []string{"=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "\r\n=1", " =1", "\u200b=1", "＝1", `"=1`, "a;=1", "a,=1", `a";"=1`, "a;;=1", "plain, \"quoted\""}
	w := newWorld(t, func(w *world) {
		for i, name := range names {
			m := w.snapshot.ByCalibrated[i].Model
			m.Name, m.Lab.Name = name, name
		}
	})
	body := w.body("/api/leaderboard.csv")
	records, err := csv.NewReader(strings.NewReader(body)).ReadAll()
	must(t, err)
	same(t, 1+len(bench.BestOfEach(w.snapshot.ByCalibrated)), len(records))
	cell := func(row int, column string) string { return records[row][slices.Index(records[0], column)] }
	same(t, []string{"'=1+1", "2", "", `plain, "quoted"`}, []string{cell(1, "name"), cell(1, "usd_per_million_in"), cell(1, "quality"), cell(len(names), "name")})
	contains(t, cell(1, "credits"), "Maker of board0")

	// The worst a spreadsheet can do is to ignore the quotes and split on any separator.
	for _, piece := range strings.FieldsFunc(body, func(r rune) bool { return strings.ContainsRune(",;\t\r\n", r) }) {
		if strings.IndexAny(strings.TrimLeft(piece, ` "`), "=+-@＝") == 0 {
			t.Errorf("a cell can begin %q", piece)
		}
	}
}

func TestExportDocumentKeepsItsContract(t *testing.T) {
	s := field(t)
	data, err := json.Marshal(site.Export(s))
	must(t, err)
	var doc map[string]json.RawMessage
	must(t, json.Unmarshal(data, &doc))
	same(t, []string{`"2030-06-30"`, `"1.1"`}, []string{string(doc["date"]), string(doc["method_version"])})
	lists := map[string][]map[string]any{}
	for name, fields := range map[string]string{
		"sources": "id state", "boards": "id source category weight", "results": "board model effort score label url self_reported",
		"rankings": "model effort index coverage calibrated quality value",
	} {
		var rows []map[string]any
		must(t, json.Unmarshal(doc[name], &rows))
		lists[name] = rows
		for field := range strings.FieldsSeq(fields) {
			if _, ok := rows[len(rows)-1][field]; !ok {
				t.Errorf("%s lack %s", name, field)
			}
		}
	}
	seen := map[[3]any]bool{}
	for _, r := range lists["results"] {
		seen[[3]any{r["board"], r["model"], r["effort"]}] = true
	}
	same(t, len(lists["results"]), len(seen))
	same(t, []any{len(s.ByCalibrated), nil}, []any{len(lists["rankings"]), lists["rankings"][0]["quality"]})

	empty, err := json.Marshal(site.Export(&bench.Snapshot{Date: today, Method: "1.1"}))
	must(t, err)
	same(t, `{"date":"2030-06-30","method_version":"1.1","sources":[],"boards":[],"results":[],"rankings":[]}`, string(empty))
}
