package source

import (
	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

// openLLM reads one Parquet file; a board's Field is a column. Only official providers' models are
// taken, since the rest are mostly hobby fine-tunes and merges.
func openLLM(s *site) []Endpoint {
	return []Endpoint{filePart("contents", s.Address, func(body []byte) (*bench.Reading, error) {
		var repo, precision, uploaded, official, flagged read.Column
		columns := map[string]*read.Column{
			"fullname": &repo, "Precision": &precision, "Upload To Hub Date": &uploaded,
			"Official Providers": &official, "Flagged": &flagged,
		}
		var sheets []*sheet
		for _, b := range s.boards {
			columns[b.Field], sheets = new(read.Column), append(sheets, b.sheet())
		}
		rows, err := read.Parquet(body, columns)
		if err != nil {
			return nil, err
		}
		for i := range rows {
			if !official.Bool(i) || flagged.Bool(i) {
				continue
			}
			subject := bench.Subject{Label: repo.Text(i), Weights: repo.Text(i), Released: read.Day(uploaded.Text(i)), Open: true}
			for _, sh := range sheets {
				sh.add(bench.Row{Subject: subject, Note: precision.Text(i)}, columns[sh.board.Field].Num(i))
			}
		}
		return collect(sheets...)
	})}
}
