package source

import (
	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["mmmu"] = mmmu }

type mmmuSplit struct {
	Overall read.Text `json:"overall"`
	Source  string    `json:"source"`
}

// mmmu reads one file; a board's Field is a split.
func mmmu(s *sourceSpec) []Endpoint {
	return []Endpoint{fileEndpoint("leaderboard", s.Address, func(body []byte) (*bench.Reading, error) {
		var doc struct {
			Rows read.List[struct {
				Info struct {
					Name string `json:"name"`
					Date string `json:"date"`
					Type string `json:"type"`
				} `json:"info"`
				Validation mmmuSplit `json:"validation"`
				Pro        mmmuSplit `json:"pro"`
			}] `json:"leaderboardData"`
		}
		if err := read.JSON(body, &doc); err != nil {
			return nil, err
		}
		var builders []*boardBuilder
		for _, b := range s.boards {
			builder := b.newBuilder()
			builder.misfits(doc.Rows.Misfits)
			for _, r := range doc.Rows.All() {
				if r.Info.Type != "proprietary" && r.Info.Type != "open_source" { // human experts, and chance
					continue
				}
				split := r.Validation
				if b.Field == "pro" {
					split = r.Pro
				}
				builder.addText(bench.Row{
					Subject: bench.Subject{Label: r.Info.Name, Open: r.Info.Type == "open_source"},
					Date:    read.Day(r.Info.Date), SelfReported: split.Source == "author",
				}, string(split.Overall))
			}
			builders = append(builders, builder)
		}
		return readingOf(builders...)
	})}
}
