package answer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/message"
	"benchwatch/internal/score"
)

type mediaData struct {
	Mode  bench.Mode `json:"mode"`
	Board string     `json:"board"`
	Total int        `json:"total"`
	Rows  []mediaRow `json:"rows"`
}

type mediaRow struct {
	result *bench.Result
	Rank   int `json:"rank"`
	configRef
	Score           float64   `json:"score"`
	Low             bench.Num `json:"low"`
	High            bench.Num `json:"high"`
	Price           bench.Num `json:"price"` // per 1,000 images, or per minute
	Arena           bench.Num `json:"arena"`
	ArenaPercentile bench.Num `json:"arena_percentile"`
	Marks           marks     `json:"marks"`
}

// Media ranks one pool of image or video models.
func (d *Service) Media(ctx context.Context, q Question) (Answer, error) {
	m, err := q.Args.Media()
	if err != nil {
		return Answer{}, err
	}
	return d.media(ctx, q, m)
}

func (d *Service) media(ctx context.Context, q Question, m command.Media) (Answer, error) {
	modes := slices.DeleteFunc(slices.Clone(bench.Modes), func(mode bench.Mode) bool {
		return !slices.ContainsFunc(d.Snapshot.Boards, func(b *bench.Board) bool { return b.Mode == mode })
	})
	mode := cmp.Or(m.Mode, append(modes, bench.TextToImage)[0])
	table := score.MediaTable(d.Snapshot, mode)
	if len(table.Rows) == 0 {
		refusal := Refuse("No source here has a %s board. Arena and Artificial Analysis publish one.", mode)
		refusal.Choices = []Choice{{Name: "The state of the sources", Command: "sources"}}
		return Answer{}, refusal
	}
	s := d.sheet(q, command.Join("media", positive(m.Count), string(mode)))
	data := mediaData{Mode: mode, Board: table.Board.ID, Total: len(table.Rows)}
	rows, _ := topRows(s, table.Rows, m.Count, m.Page, func(n int) string { return command.Join("media", positive(n), string(mode)) })
	for _, row := range rows {
		data.Rows = append(data.Rows, s.mediaRow(row))
	}
	s.Title = table.Board.Name
	s.mediaTable(mode, table, data.Rows)
	for _, other := range modes {
		if other != mode {
			s.button(capital(strings.ReplaceAll(string(other), "-", " ")), "media", string(other))
		}
	}
	if m.Mode == "" && len(modes) > 1 {
		s.hint("The modes are "+List(modes)+":", "media "+string(modes[1]))
	}
	if s.page == 1 {
		s.attach(ctx, string(mode), d.picture("media "+string(mode), func() (*chart.Chart, error) { return chart.Media(d.Snapshot, mode) }))
	}
	s.more("the whole board", "/media/"+string(mode)+"/")
	return s.done(data)
}

func (s *sheet) mediaRow(row score.MediaRow) mediaRow {
	r := row.Result
	s.credit(r.Board.Source)
	out := mediaRow{result: r, Rank: r.Rank, configRef: refer(r.Configuration), Score: r.Score, Low: r.Low, High: r.High, Price: row.Price, Marks: resultMarks(r)}
	if arena := row.Arena; arena != nil {
		s.credit(arena.Board.Source)
		out.Arena, out.ArenaPercentile = bench.Some(arena.Score), bench.Some(arena.Percentile)
		out.Marks |= resultMarks(arena)
	}
	return out
}

func (s *sheet) mediaTable(mode bench.Mode, table score.Media, rows []mediaRow) {
	priced, percentileDrop := slices.ContainsFunc(rows, func(r mediaRow) bool { return r.Price.OK }), 0
	if priced {
		percentileDrop = 1
	}
	tabulate(s, "", rows,
		figure("#", 0, func(r mediaRow) string { return positive(r.Rank) }),
		text("Model", 0, func(r mediaRow) string { return r.result.Configuration.Name() }),
		figure("Score", 0, func(r mediaRow) string { return message.Score(table.Board, r.Score) }),
		figure("±", 3, func(r mediaRow) string { return command.If(r.Low.OK && r.High.OK, whole((r.High.V-r.Low.V)/2)) }),
		figure("$", 0, func(r mediaRow) string { return some(r.Price, dollars) }),
		figure("Arena", 0, func(r mediaRow) string { return command.If(r.Arena.OK, fixed(r.Arena.V, 0)) }),
		figure("Pct", percentileDrop, func(r mediaRow) string { return some(r.ArenaPercentile, whole) }),
		text("", 0, func(r mediaRow) string { return s.symbols(r.Marks) }),
		text("Lab", 9, func(r mediaRow) string { return r.result.Configuration.Model.Lab.Name }))

	about := "Score is Artificial Analysis's preference score."
	if table.Board.Source != bench.ArtificialAnalysis {
		about = "Score is Arena's Bradley-Terry score."
	}
	if priced {
		about += " $ is the price " + cmp.Or(command.If(mode == bench.TextToImage || mode == bench.ImageEditing, "per 1,000 images."), "per minute of video.")
	} else {
		about += " Prices need an Artificial Analysis Pro key."
	}
	if s.seesColumn("Arena") {
		about += " Arena is the same variant's Bradley-Terry score" + command.If(s.seesColumn("Pct"), ", and Pct its percentile there") + "; it does not change the order."
	}
	s.notes = slices.Insert(s.notes, 0, message.Line{{Text: table.Board.Name, URL: table.Board.URL}, {Text: around(", ", string(table.Board.Date), "") + ". " + about}})
}
