package read

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"

	"benchwatch/internal/bench"
)

func TestNumber(t *testing.T) {
	for text, want := range map[string]bench.Num{
		"94.4%": bench.Some(94.4), "$0.17 *": bench.Some(0.17), "1,048,576": bench.Some(1048576), "-3": bench.Some(-3), "": {}, "N/A": {}, "–": {},
	} {
		if got, err := Number(text); got != want || err != nil {
			t.Errorf("Number(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"70,8", "NaN", "Inf", "1e999", "12 of 20", ">128K"} {
		if got, err := Number(text); err == nil {
			t.Errorf("Number(%q) = %v; want an error", text, got)
		}
	}
}

func TestDay(t *testing.T) {
	for text, want := range map[string]bench.Day{
		"2026-02-03": "2026-02-03", "2026-02-03T23:00:00Z": "2026-02-03", "2024-02": "2024-02-29",
		"1970-01-01": "", "2098-12-31": "", "2026-02-30": "", "unknown": "", "2026": "", "": "",
	} {
		if got := Day(text); got != want {
			t.Errorf("Day(%q) = %q; want %q", text, got, want)
		}
	}
}

func TestLink(t *testing.T) {
	for text, kept := range map[string]bool{
		"https://example.com/a?b=1": true, "javascript:alert(1)": false, "https://me:secret@example.com/": false, "https://example.com/a|b": false, "GPT-4.5": false,
	} {
		if got := Link(text); (got == text) != kept || !kept && got != "" {
			t.Errorf("Link(%q) = %q", text, got)
		}
	}
}

func TestListLosesOnlyItsBadRows(t *testing.T) {
	var list List[struct {
		N     bench.Num `json:"n"`
		Inner struct {
			Names []string `json:"names"`
		} `json:"inner"`
	}]
	err := JSON([]byte(`[{"n":1}, "text", [[1]], {"n":"x","after":{"a":[]}}, null, {"inner":{"names":["a",{"b":2}]},"n":9}, {"n":"2"}]`), &list)
	var got []float64
	for _, row := range list.All() {
		got = append(got, row.N.V)
	}
	if err != nil || !slices.Equal(got, []float64{1, 2}) || list.Count != 4 {
		t.Errorf("got %v with %d misfits and error %v; want [1 2] with 4", got, list.Count, err)
	}
}

func TestCSVDropsASlippedRowAndRefusesACutOne(t *testing.T) {
	table, err := CSV([]byte("\ufeffmodel, score\na,1\nb,extra,2\nc\n"), "model", "score")
	if err != nil {
		t.Fatal(err)
	}
	var got string
	for r := range table.All() {
		got += r.Get("model") + "=" + r.Get("absent", "score") + " "
	}
	if got != "a=1 c= " || table.Count != 1 {
		t.Errorf("got %q with %d misfits", got, table.Count)
	}
	if _, err := CSV([]byte("model,score,date\na,1,x\nb,7"), "score"); err == nil {
		t.Error("a row that is cut off was read")
	}
}

// The limits must let through whatever an ordinary writer makes.
func TestParquetLayouts(t *testing.T) {
	type row struct {
		Plain string   `parquet:"plain,plain"`
		Delta string   `parquet:"delta"`
		Dict  string   `parquet:"dict,dict,optional"`
		Score *float64 `parquet:"score"`
		Flag  bool     `parquet:"flag"`
	}
	rows := make([]row, 2500)
	for i := range rows {
		rows[i] = row{Plain: strconv.Itoa(i), Delta: strconv.Itoa(-i), Dict: strings.Repeat("x", i%5), Flag: i%7 == 0}
		if i%3 > 0 {
			rows[i].Score = new(float64(i) / 2)
		}
	}
	for _, codec := range []parquet.WriterOption{
		parquet.Compression(&parquet.Uncompressed), parquet.Compression(&parquet.Snappy), parquet.Compression(&parquet.Gzip), parquet.Compression(&parquet.Zstd),
	} {
		for _, version := range []int{1, 2} {
			var file bytes.Buffer
			if err := parquet.Write(&file, rows, codec, parquet.DataPageVersion(version), parquet.MaxRowsPerRowGroup(1000), parquet.PageBufferSize(1024)); err != nil {
				t.Fatal(err)
			}
			var plain, delta, dict, score, flags Column
			n, err := Parquet(file.Bytes(), map[string]*Column{"plain": &plain, "delta": &delta, "dict": &dict, "score": &score, "flag": &flags})
			if err != nil || n != len(rows) {
				t.Fatalf("version %d: %d rows, %v", version, n, err)
			}
			for i, want := range rows {
				got := row{plain.Text(i), delta.Text(i), dict.Text(i), nil, flags.Bool(i)}
				if n := score.Num(i); n.OK {
					got.Score = &n.V
				}
				if !gocmp.Equal(got, want) {
					t.Fatalf("version %d, row %d: got %v, want %v", version, i, got, want)
				}
			}
		}
	}
}

// FuzzList checks that skipping bad rows keeps the decoder in step: every element is counted once.
func FuzzList(f *testing.F) {
	f.Add([]byte(`[{"n":1},"x",[{}],{"n":{"a":[1]},"t":[2]},{"t":{"label":3}},null]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var list List[struct {
			N bench.Num `json:"n"`
			T Text      `json:"t"`
		}]
		var elements []json.RawMessage
		err := JSON(data, &list)
		if json.Unmarshal(data, &elements) != nil {
			return
		}
		elements = slices.DeleteFunc(elements, func(e json.RawMessage) bool { return string(e) == "null" })
		if err != nil || list.Len()+list.Count != len(elements) {
			t.Errorf("%d rows and %d misfits of %d elements; %v", list.Len(), list.Count, len(elements), err)
		}
	})
}
