package site

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// field is one column of a CSV.
type field[R any] struct {
	name  string
	value func(tableRow[R]) string
}

func textField[R any](name string, text func(R) string) field[R] {
	return field[R]{name, func(row tableRow[R]) string { return csvText(text(row.of)) }}
}

func numberField[R any](name string, number func(R) bench.Num) field[R] {
	return field[R]{name, func(row tableRow[R]) string { return csvNumber(number(row.of)) }}
}

func flagField[R any](name string, on func(R) bool) field[R] {
	return field[R]{name, func(row tableRow[R]) string { return strconv.FormatBool(on(row.of)) }}
}

// fixedField has the same text in every row, since a CSV has no other place for it.
func fixedField[R any](name, text string) field[R] {
	text = csvText(text)
	return field[R]{name, func(tableRow[R]) string { return text }}
}

// modelFields say which model a row is about.
func modelFields[R any]() []field[R] {
	return []field[R]{
		{"model", func(row tableRow[R]) string { return csvText(row.model.ID) }},
		{"name", func(row tableRow[R]) string { return csvText(row.model.Name) }},
		{"lab", func(row tableRow[R]) string { return csvText(row.model.Lab.Name) }},
	}
}

// priceFields are the rates of a price, which may be nil.
func priceFields[R any](of func(R) *bench.Price) []field[R] {
	rate := func(name string, rate func(bench.Rates) float64) field[R] {
		return numberField(name, func(row R) bench.Num {
			if p := of(row); p != nil {
				return bench.Some(rate(p.Rates))
			}
			return bench.Num{}
		})
	}
	return []field[R]{
		rate("usd_per_million_in", func(r bench.Rates) float64 { return r.Input }),
		rate("usd_per_million_out", func(r bench.Rates) float64 { return r.Output }),
	}
}

// provenanceFields say when the rows were true, and whose data they are.
func provenanceFields[R any](s *bench.Snapshot) []field[R] {
	return []field[R]{fixedField[R]("date", string(s.Date)), fixedField[R]("credits", message.Credits(credits(s)).String())}
}

// csv ends every row with the marks that its page shows, and the table's name.
func (t table[R]) csv(r *request, rows []tableRow[R]) (*response, error) {
	marks := field[R]{"marks", func(row tableRow[R]) string { return strings.Join(row.marks(), "; ") }}
	fields := slices.Concat(t.fields, []field[R]{marks, fixedField[R]("table", t.name)})
	records := [][]string{each(fields, func(f field[R]) string { return f.name })}
	for _, row := range rows {
		records = append(records, each(fields, func(f field[R]) string { return f.value(row) }))
	}
	var body bytes.Buffer
	err := csv.NewWriter(&body).WriteAll(records)
	name := strings.Join(fileWords.FindAllString(strings.ToLower("benchwatch "+t.name+" "+string(r.snapshot.Date)), -1), "-")
	return &response{body: body.Bytes(), mediaType: "text/csv; charset=utf-8", download: name + ".csv"}, err
}

var fileWords = regexp.MustCompile(`[a-z0-9]+`)

func csvNumber(n bench.Num) string {
	if !n.OK {
		return ""
	}
	return strconv.FormatFloat(n.V, 'f', -1, 32)
}

// formulaStart finds what a spreadsheet would run (https://owasp.org/www-community/attacks/CSV_Injection),
// also after a separator, where one that splits on semicolons or ignores quotes begins a new cell.
var formulaStart = regexp.MustCompile(`(^|[,;])([ "]*[-=+@＝＋－＠])`)

func csvText(text string) string {
	return formulaStart.ReplaceAllString(plaintext.Clean(text), "$1'$2")
}
