package site

import (
	"bytes"
	"context"
	"encoding/csv"
	"regexp"
	"strconv"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

var csvColumns = []string{
	"rank", "previous_rank", "model", "effort", "name", "lab", "score", "index", "coverage",
	"calibrated", "calibrated_low", "calibrated_high", "quality", "value", "reliability",
	"usd_per_million_in", "usd_per_million_out", "price_disputed", "tokens_per_second",
	"publishers", "auto_detected", "stale", "date", "credits", "provisional",
}

func leaderboardCSV(_ context.Context, r *request) (*response, error) {
	_, rows, err := r.standings()
	if err != nil {
		return nil, err
	}
	records := [][]string{csvColumns}
	credit := textCell(message.Credits(credits(r.snapshot)).String())
	for _, s := range rows {
		records = append(records, append(csvRecord(s), string(r.snapshot.Date), credit, strconv.FormatBool(s.Calibrated.Provisional)))
	}
	var body bytes.Buffer
	err = csv.NewWriter(&body).WriteAll(records)
	name := "benchwatch-" + string(r.snapshot.Date) + ".csv"
	return &response{body: body.Bytes(), mediaType: "text/csv; charset=utf-8", download: name}, err
}

func csvRecord(s leaderboard.Row) []string {
	row := newRankingJSON(s.Configuration)
	var in, out bench.Num
	price := s.Model.Price
	if price != nil {
		in, out = bench.Some(price.Input), bench.Some(price.Output)
	}
	return []string{
		rankCell(s.Rank), rankCell(s.Was),
		textCell(row.Model), textCell(string(row.Effort)), textCell(row.Name), textCell(s.Model.Lab.Name),
		numberCell(bench.Some(s.Score)), numberCell(row.Index), strconv.Itoa(row.Coverage),
		numberCell(row.Calibrated), numberCell(row.CalibratedLow), numberCell(row.CalibratedHigh),
		numberCell(row.Quality), numberCell(row.Value), numberCell(row.Reliability),
		numberCell(in), numberCell(out), strconv.FormatBool(price != nil && price.Disputed), numberCell(s.Speed.TokensPerSecond),
		strconv.Itoa(row.Publishers), strconv.FormatBool(row.AutoDetected), strconv.FormatBool(stale(s.Configuration)),
	}
}

func rankCell(rank int) string { return numberCell(bench.Num{V: float64(rank), OK: rank > 0}) }

func numberCell(n bench.Num) string {
	if !n.OK {
		return ""
	}
	return strconv.FormatFloat(n.V, 'f', -1, 32)
}

// formulaStart finds what a spreadsheet would run (https://owasp.org/www-community/attacks/CSV_Injection),
// also after a separator, where one that splits on semicolons or ignores quotes begins a new cell.
var formulaStart = regexp.MustCompile(`(^|[,;])([ "]*[-=+@＝＋－＠])`)

func textCell(text string) string {
	return formulaStart.ReplaceAllString(plaintext.Clean(text), "$1'$2")
}
