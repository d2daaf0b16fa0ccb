package source

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["cursorbench"] = filePerBoard(readCursorBench) }

var cursorBenchVersion = regexp.MustCompile(`CursorBench v?(\d+(?:\.\d+)*)`)

func readCursorBench(s *boardBuilder, body []byte) error {
	doc, err := read.HTMLTable(body)
	if err != nil {
		return err
	}
	version := cursorBenchVersion.FindStringSubmatch(read.Words(doc.Find("h1")))
	if version == nil {
		return errors.New("the heading names no version") // and versions do not compare
	}
	s.Version = version[1]
	table := doc.Find(`table:has(th:contains("Score"))`).First() // a page can repeat it for phones
	headers := table.Find("thead th").Map(func(_ int, th *goquery.Selection) string { return read.Words(th) })
	for _, tr := range table.Find("tbody tr").EachIter() {
		cells := tr.Children()
		under := func(header string) *goquery.Selection {
			if i := slices.IndexFunc(headers, func(h string) bool { return strings.HasPrefix(h, header) }); i >= 0 {
				return cells.Eq(i)
			}
			return new(goquery.Selection)
		}
		var row bench.Row
		row.Label, _ = withoutFootnote(read.Words(under("Model").Find("span.truncate").First()))
		if cells.Length() != len(headers) {
			s.skip(row.Label, errors.New("its cells do not match the header"))
			continue
		}
		if strings.Contains(under("Model").Text(), "*") {
			row.Note = "the publisher adds a caveat"
		}
		figure := func(header string) bench.Num { return read.Figure(read.Words(under(header))) }
		row.Details = figures{bench.AttemptCost: figure("Cost"), bench.OutputTokens: figure("Tokens"), bench.Steps: figure("Steps")}.details()
		s.addText(row, read.Words(under("Score")))
	}
	return nil
}
