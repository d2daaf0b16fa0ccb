package demo

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/parquet-go/parquet-go"

	"benchwatch/internal/bench"
)

func arenaURL(config string) string {
	return "https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/" + config + "/latest-00000-of-00001.parquet"
}

type arenaRow struct {
	Model     string  `parquet:"model_name"`
	Lab       string  `parquet:"organization"`
	Licence   string  `parquet:"license"`
	Rating    float64 `parquet:"rating"`
	Lower     float64 `parquet:"rating_lower"`
	Upper     float64 `parquet:"rating_upper"`
	Votes     int64   `parquet:"vote_count"`
	Rank      int64   `parquet:"rank"`
	Category  string  `parquet:"category"`
	Published string  `parquet:"leaderboard_publish_date"`
}

func arenaText(w *world) ([]byte, error) {
	return writeParquet(
		arenaBoard(w, "overall", test{id: "arena", category: bench.Preference}),
		arenaBoard(w, "creative_writing", test{id: "arena writing", category: bench.Writing}))
}

func arenaWebDev(w *world) ([]byte, error) {
	return writeParquet(arenaBoard(w, "overall", test{id: "webdev", category: bench.Coding}))
}

func arenaBoard(w *world, category string, t test) []arenaRow {
	var rows []arenaRow
	var newest bench.Day
	for _, r := range w.tested(t) {
		row := arenaRow{Model: r.label("%s (%s)", r.name), Lab: r.labID(), Licence: "Proprietary", Rating: 1220 + 3*r.skill(t)}
		if r.open {
			row.Licence = "Apache 2.0"
		}
		rows, newest = append(rows, row), max(newest, r.released)
	}
	return publish(rows, category, newest)
}

func arenaMedia(kind string) func(*world) ([]byte, error) {
	return func(w *world) ([]byte, error) {
		var rows []arenaRow
		for _, m := range w.media {
			if m.kind == kind {
				rating := m.rating + 40 + 20*luck(m.name, "arena")
				rows = append(rows, arenaRow{Model: slug(m.name), Lab: slug(m.lab), Licence: "Proprietary", Rating: rating})
			}
		}
		return writeParquet(publish(rows, "overall", days[0]))
	}
}

// publish ranks one category's rows and fills in what follows from their ratings.
func publish(rows []arenaRow, category string, on bench.Day) []arenaRow {
	slices.SortStableFunc(rows, func(a, b arenaRow) int { return cmp.Compare(b.Rating, a.Rating) })
	for i := range rows {
		r := &rows[i]
		r.Rating, r.Lower, r.Upper = round(r.Rating, 1), round(r.Rating-6, 1), round(r.Rating+6, 1)
		r.Votes, r.Rank = int64(9000+5000*luck(r.Model, "votes")), int64(i+1)
		r.Category, r.Published = category, string(on)
	}
	return rows
}

func writeParquet(boards ...[]arenaRow) ([]byte, error) {
	var out bytes.Buffer
	// The default buffers are sized for files a thousand times larger.
	err := parquet.Write(&out, slices.Concat(boards...), parquet.PageBufferSize(4<<10))
	return out.Bytes(), err
}
