package source

import (
	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["openllm"] = openLLM }

// openLLM reads one Parquet file; a board's Field is a column. Only official providers' models are
// taken, since the rest are mostly hobby fine-tunes and merges.
func openLLM(s *sourceSpec) []Endpoint {
	return []Endpoint{fileEndpoint("contents", s.Address, func(body []byte) (*bench.Reading, error) {
		var repo, precision, uploaded, official, flagged read.Column
		columns := map[string]*read.Column{
			"fullname": &repo, "Precision": &precision, "Upload To Hub Date": &uploaded,
			"Official Providers": &official, "Flagged": &flagged,
		}
		var builders []*boardBuilder
		for _, b := range s.boards {
			columns[b.Field] = new(read.Column)
			builders = append(builders, b.newBuilder())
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
			for _, builder := range builders {
				builder.add(bench.Row{Subject: subject, Note: precision.Text(i)}, columns[builder.board.Field].Num(i))
			}
		}
		return readingOf(builders...)
	})}
}
