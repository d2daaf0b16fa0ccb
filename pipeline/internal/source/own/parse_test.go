package own

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/fetch"
)

type settings = config.OwnBoard

var builtIn, _ = names.New(nil) // only an operator's entries can be at fault

func parse(t testing.TB, b settings, file string) (*bench.Reading, error) {
	t.Helper()
	b.ID, b.File, b.Category = "eval", "eval.csv", bench.Coding
	src, _, err := New(b, builtIn)
	if err != nil {
		t.Fatal(err)
	}
	return src.Endpoints[0].Parse([]fetch.Payload{{Body: []byte(file)}})
}

// outcome is a file's rows and problems, or its error, in one line.
func outcome(t testing.TB, b settings, file string) string {
	t.Helper()
	reading, err := parse(t, b, file)
	if err != nil {
		return "error: " + err.Error()
	}
	parts := outline(reading.Tables[0].Rows)
	for _, p := range reading.Problems {
		parts = append(parts, p.Text)
	}
	return strings.Join(parts, " | ")
}

func outline(rows []bench.Row) (parts []string) {
	for _, r := range rows {
		parts = append(parts, strings.Join(strings.Fields(fmt.Sprint(r.Label, " ", r.Score, " ", r.Effort, " ", r.Date, " ", r.URL, " ", r.Note)), " "))
	}
	return parts
}

var dated = settings{Scale: bench.Percent, Columns: config.Columns{Effort: "effort", Date: "date"}}

const (
	cleanCSV  = "model,score,effort,date\nAlder 2,81.5,high,2026-03-14\nBirch é,7.125,,2026-02-01\n"
	cleanJSON = `[{"model":"Alder 2","score":81.5,"effort":"high","date":"2026-03-14"},{"model":"Birch é","score":7.125,"date":"2026-02-01"}]`
)

func TestExportsReadAsTheCleanFile(t *testing.T) {
	csv := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanCSV) }
	json := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanJSON) }
	dates := func(first, second string) string { return csv("2026-03-14", first, "2026-02-01", second) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(csv(",", "\t"))
	if err != nil {
		t.Fatal(err)
	}
	want := &bench.Reading{Tables: []bench.Table{{Board: "own-eval", OwnRuns: true, Rows: []bench.Row{
		{Subject: bench.Subject{Label: "Alder 2", Effort: bench.EffortHigh}, Score: 81.5, Date: "2026-03-14"},
		{Subject: bench.Subject{Label: "Birch é"}, Score: 7.125, Date: "2026-02-01"},
	}}}}
	for name, file := range map[string]string{
		"clean":                   cleanCSV,
		"semicolons":              csv(",", ";"),
		"pipes":                   csv(",", "|"),
		"German titles":           "Modell;Punktzahl;Effort;Date" + strings.TrimPrefix(csv(",", ";"), "model;score;effort;date"),
		"French dates":            dates("14 mars 2026", "1er févr. 2026"),
		"Spanish dates":           dates("14 de marzo de 2026", "01-feb-26"),
		"Japanese dates":          dates("2026年3月14日", "2026年2月1日 9:00"),
		"pandas columns":          `{"model":{"0":"Alder 2","1":"Birch é"},"score":{"0":81.5,"1":7.125},"effort":{"0":"high","1":null},"date":{"0":"2026-03-14","1":"2026-02-01"}}`,
		"tabs":                    csv(",", "\t"),
		"decimal commas":          csv(",", ";", ".", ","),
		"quoted decimal commas":   csv("81.5", `"81,5"`, "7.125", `"7,125"`),
		"percent signs":           csv("81.5", "81.5%", "7.125", "7.125 %"),
		"exponents":               csv("81.5", "8.15E+01"),
		"full-width characters":   csv("81.5", "８１．５", "high", "ｈｉｇｈ"),
		"title":                   "Our \"big\" eval; March, 2026\n,,,\n" + cleanCSV,
		"separator line":          "sep=;\n" + csv(",", ";"),
		"empty rows":              csv("\n", "\n,,,\n  \n\n"),
		"summary and note":        cleanCSV + "Average,44.3,,\nRun by the platform team\n",
		"model not yet run":       cleanCSV + "Cedar,n/a,,\n",
		"repeated header":         csv("Birch", "model,score,effort,date\nBirch"),
		"byte-order mark":         "\ufeff" + cleanCSV,
		"Excel's Unicode text":    utf16,
		"Windows line ends":       csv("\n", "\r\n"),
		"old Mac line ends":       csv("\n", "\r"),
		"letter case":             csv("model,score", "MODEL,Score ", "high", "High"),
		"spaces":                  csv(",", " , ", "Alder 2", "Alder\u00a0 2"),
		"colour codes":            csv("Alder 2", "\x1b[1;32mAlder 2\x1b[0m"),
		"separate accent":         csv("é", "e\u0301"),
		"empty last column":       csv("\n", ",\n"),
		"other order":             "date,notes,effort,score,model\n2026-02-01,,,7.125,Birch é\n2026-03-14,\"a, b\nc\",high,81.5,Alder 2",
		"day first":               dates("14/03/2026", "01/02/2026"),
		"month first":             dates("3/14/26", "2/1/26"),
		"dotted dates":            dates("14.03.2026", "1.2.2026"),
		"month names":             dates("14-Mar-26", `"February 1st, 2026"`),
		"long dates":              dates(`"Saturday, March 14, 2026"`, "1 FEB 2026"),
		"times":                   dates("2026-03-14T23:30:00-08:00", "2026/02/01 9:15 AM"),
		"serial dates":            dates("46095", "46054"),
		"JSON":                    cleanJSON,
		"JSON with a mark":        "\ufeff" + cleanJSON,
		"JSON in other case":      json("model", "Model", "score", "SCORE"),
		"JSON with text numbers":  json("81.5", `"81,5 %"`),
		"JSON Lines":              json("[", "", "]", "\n", "},{", "}\r\n\r\n{"),
		"JSON with a key a model": json("[", "{", "]", "}", `{"model":"Alder 2",`, `"Alder 2":{`, `{"model":"Birch é",`, `"Birch é":{`),
	} {
		t.Run(name, func(t *testing.T) {
			got, err := parse(t, dated, file)
			if err != nil {
				t.Fatal(err)
			}
			if diff := gocmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestColumnDecidesItsSpelling(t *testing.T) {
	withDate := config.Columns{Date: "date"}
	for _, tc := range []struct {
		name       string
		b          settings
		file, want string
	}{
		{"thousands by a neighbour", settings{}, "model;score\na;1.234\nb;987,5", "a 1234 | b 987.5"},
		{"decimals by a neighbour", settings{}, "model;score\na;1.234\nb;0.987", "a 1.234 | b 0.987"},
		{"thousands by the setting", settings{Decimal: "."}, "model;score\na;1,234\nb;987", "a 1234 | b 987"},
		{"a program's three decimals", settings{}, "model,score\na,81.234\nb,79.100", "a 81.234 | b 79.1"},
		{"a percentage has no thousands", settings{Scale: bench.Percent}, "model;score\na;81,234\nb;7", "a 81.234 | b 7"},
		{"a JSON number", settings{Decimal: ","}, `[{"model":"a","score":1.234}]`, "a 1.234"},
		{"grouped and negative", settings{}, "model;score\na;1 234,5\nb;−2", "a 1234.5 | b -2"},
		{"zero is a score", settings{}, "model,score\na,0\nb,", "a 0"},
		{"dates by the setting", settings{Dates: "mdy", Columns: withDate}, "model,score,date\na,1,01/02/2026", "a 1 2026-01-02"},
		{"the same date either way", settings{Columns: withDate}, "model,score,date\na,1,02/02/2026", "a 1 2026-02-02"},
		{"nested JSON", settings{Rows: "data.runs", Columns: config.Columns{Model: "who.name", Score: "pass.1.all.0"}},
			`{"data":{"runs":[{"who":{"name":"a"},"pass.1":{"all":[4,9]}}]}}`, "a 4"},
	} {
		if got := outcome(t, tc.b, tc.file); got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
	}
}

func TestPercentSignsSetTheScale(t *testing.T) {
	for file, want := range map[string]bench.Scale{"model,score\na,50%": bench.Percent, "model,score\na,50": ""} {
		if got, err := parse(t, settings{}, file); err != nil || got.Tables[0].Scale != want {
			t.Errorf("%q gives %+v, %v; want the scale %q", file, got, err, want)
		}
	}
}

func TestBadRowCostsOnlyItself(t *testing.T) {
	b := settings{Columns: config.Columns{Effort: "effort", Date: "date", Link: "link"}}
	for row, want := range map[string]string{
		"c,#DIV/0!,,,":              `row 5: "#DIV/0!" is not a number`,
		"c,Infinity,,,":             `row 5: "Infinity" is not a number`,
		"c,about 5,,,":              `row 5: "about 5" is not a number`,
		"c,140%,,,":                 `row 5: the score "140%" is not from 0 to 100`,
		"c,1e99,,,":                 `row 5: the score "1e99" is too large`,
		"c,0.5,,,":                  `row 5: the score "0.5" could be a share or a percentage`,
		",5,,,":                     "row 5: a score has no model name",
		"c\ufffd,5,,,":              "row 5: the name \"c\ufffd\" is garbled: save the file as UTF-8",
		"c,5,turbo,,":               `row 5: "turbo" is not an effort`,
		"c, Inc.,5,,,x":             "row 5: it has more cells than the header",
		"c,81,5,,,":                 "row 5: it has more cells than the header",
		`c 5",5,,,`:                 "row 5: a cell has a quote in it",
		"c,5,,31/31/2026,":          `c 5 | row 5: "31/31/2026" is not a date`,
		"c,5,,,javascript:alert(1)": "c 5 | row 5: the link is not a web address",
	} {
		got := outcome(t, b, "Title\n\nmodel,score,effort,date,link\na,90%,,,https://example.com/a\n"+row+"\nb,80%,,,")
		if want = "a 90 https://example.com/a | b 80 | " + want; !strings.HasPrefix(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", row, got, want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, tc := range []struct {
		b          settings
		file, want string
	}{
		{settings{}, " \n", "the file is empty"},
		{settings{}, "<!doctype html>", "this is a web page"},
		{settings{}, "PK\x03\x04\x14\x00", "this is a workbook"},
		{settings{}, "model:score\na:1", `no row names the columns "model" and "score"`},
		{settings{}, "Model;Accuracy;F1\na;1;2", `no column "score": set columns.score to one of "Model", "Accuracy", "F1"`},
		{settings{}, "model,score,Score\na,1,2", `two columns are named "score"`},
		{settings{}, "model,score\n", "no row has a score"},
		{settings{}, "model,score\na,1\n\"b,2\nc,3", "row 3: a quoted cell does not end"},
		{settings{}, "model,score\na,1\nb,x\nc,y", `2 of 3 rows are unreadable, such as row 3: "x" is not a number`},
		{settings{}, "model;score\na;987\nb;1,234", `row 3: "1,234" is ambiguous, either 1234 or 1.234: set decimal`},
		{settings{Decimal: "."}, "model;score\na;81,5", `row 2: "81,5" does not fit the setting "."`},
		{dated, "model,score,effort,date\na,5,,01/02/2026", `row 2: "01/02/2026" is ambiguous, either 2026-02-01 or 2026-01-02: set dates`},
		{settings{Scale: bench.Percent}, "model,score\na,0.81\nb,0.7", "they look like shares"},
		{settings{}, "[\n{\"model\":\"a\",\"score\":1},\n]", "line 3 is not valid JSON"},
		{settings{}, "{\"model\":\"a\",\"score\":1}\n\n{\"model\" \"b\"}\n{}", "line 3 is not valid JSON"},
		{settings{}, "[\n{\"model\":", "line 2 is not valid JSON"},
		{settings{}, `{"best":{"model":"a","score":1},"runs":[]}`, `set rows to its dotted path; the keys at the top are "best", "runs"`},
		{settings{}, `[{"who":"a","score":1}]`, `no column "model": set columns.model to one of "score", "who"`},
		{settings{}, `[{"model":"a","Score":1,"SCORE":2}]`, `two columns are named "score"`},
		{settings{}, `[{"model":{"id":"a"},"score":1}]`, `row 1: "model" holds several values`},
		{settings{}, "// results\n" + cleanJSON, "line 1 is not valid JSON: invalid character '/'"},
		{settings{}, "[]", "no row has a score"},

		{settings{}, strings.Repeat("x", maxBytes+1), "larger than 8 MiB"},
		{settings{}, strings.Repeat(",", maxCells+1), "more than 500000 cells"},
		{settings{}, "[[" + strings.Repeat("0,", maxCells+1), "more than 500000 cells"},
		{settings{}, "model,score\n" + strings.Repeat("a,1\n", maxRows+1), "more than 20000 rows"},
		{settings{}, "[" + strings.Repeat("{},", maxRows) + "{}]", "more than 20000 rows"},
		{settings{}, strings.Repeat("{}\n", maxRows+1), "more than 20000 rows"},
		{settings{}, strings.Repeat("[", 20_000), "exceeded max depth"},
	} {
		if got := outcome(t, tc.b, tc.file); !strings.HasPrefix(got, "error: ") || !strings.Contains(got, tc.want) {
			t.Errorf("%.60q:\n got %.300s\nwant %s", tc.file, got, tc.want)
		}
	}
}

func TestManyBadRowsAreSummedUp(t *testing.T) {
	got, err := parse(t, settings{}, "model,score\n"+strings.Repeat("a,1\nb,x\n", 30))
	if err != nil || len(got.Problems) != 21 || got.Problems[20].Text != "10 more bad rows" {
		t.Errorf("got %+v, %v; want 20 problems and a count of the other 10", got, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(cleanCSV, "", "")
	f.Add(cleanJSON, "", "")
	f.Add("Title\nModel;Score;Effort;Date\na;1.234,5 %;low;1/2/26", "", "score")
	f.Add(`{"d":{"a":{"s":[1],"effort":null,"date":46095}}}`, "d", "s.0")
	f.Fuzz(func(t *testing.T, file, rows, column string) {
		m := mapping{resolver: builtIn, options: options{Rows: rows, Columns: config.Columns{Model: "model", Score: cmp.Or(column, "score"), Effort: "effort", Date: "date"}}}
		reading, err := m.parse([]fetch.Payload{{Body: []byte(file)}})
		if err != nil {
			return
		}
		if len(reading.Tables[0].Rows) == 0 {
			t.Error("no rows and no error")
		}
		for _, r := range reading.Tables[0].Rows {
			_, badDate := bench.ParseDay(string(r.Date))
			if r.Label == "" || strings.ContainsAny(r.Label, "\x00\n\x1b") || !(math.Abs(r.Score) < maxScore) || r.Date != "" && badDate != nil {
				t.Errorf("bad row %+v", r)
			}
		}
	})
}

func BenchmarkParseLargest(b *testing.B) {
	file := "model,score,effort,date\n" + strings.Repeat("Alder 2,81.5,high,2026-03-14\n", maxRows)
	for b.Loop() {
		if _, err := parse(b, dated, file); err != nil {
			b.Fatal(err)
		}
	}
}
