package source

import (
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["arena"] = arena }

// arena has an endpoint for each Parquet file. A board's File is a config of the dataset, and its Field
// a category in it.
func arena(s *sourceSpec) []Endpoint {
	var endpoints []Endpoint
	for i, b := range s.boards {
		sameFile := func(other *board) bool { return other.File == b.File }
		if slices.IndexFunc(s.boards, sameFile) < i {
			continue
		}
		boards := slices.DeleteFunc(slices.Clone(s.boards), func(other *board) bool { return !sameFile(other) })
		endpoints = append(endpoints, fileEndpoint(b.File, s.at(b.File+"/latest-00000-of-00001.parquet"),
			func(body []byte) (*bench.Reading, error) { return parseArena(body, boards) }))
	}
	return endpoints
}

func parseArena(body []byte, boards []*board) (*bench.Reading, error) {
	var model, lab, licence, rating, low, high, votes, category, date read.Column
	columns := map[string]*read.Column{
		"model_name": &model, "organization": &lab, "license": &licence, "category": &category, "leaderboard_publish_date": &date,
	}
	if boards[0].Scale == bench.Rating {
		columns["rating"], columns["rating_lower"], columns["rating_upper"], columns["vote_count"] = &rating, &low, &high, &votes
	} else { // Agent Arena has no votes
		columns["score"], columns["score_ci_lower"], columns["score_ci_upper"] = &rating, &low, &high
	}
	rows, err := read.Parquet(body, columns)
	if err != nil {
		return nil, err
	}
	var builders []*boardBuilder
	byCategory := map[string]*boardBuilder{}
	for _, b := range boards {
		byCategory[b.Field] = b.newBuilder()
		builders = append(builders, byCategory[b.Field])
	}
	for i := range rows {
		s := byCategory[category.Text(i)]
		if s == nil {
			continue
		}
		s.Date = max(s.Date, read.Day(date.Text(i)))
		row := bench.Row{
			Subject: bench.Subject{Label: model.Text(i), Lab: lab.Text(i), Open: openLicence(licence.Text(i))},
			Low:     low.Num(i), High: high.Num(i),
		}
		if votes != nil {
			row.Details = figures{bench.Votes: votes.Num(i)}.details()
		}
		s.add(row, rating.Num(i))
	}
	return readingOf(builders...)
}

// openLicence reads Arena's free-text licence of a model. Only weights that are published have one.
func openLicence(text string) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	return len(text) > 2 && !strings.HasPrefix(text, "prop") && !slices.Contains([]string{"unknown", "other", "n/a", "tbd"}, text)
}
