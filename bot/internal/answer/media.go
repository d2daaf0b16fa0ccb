package answer

import (
	"cmp"
	"context"
	"slices"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

type mediaData struct {
	Mode  bench.Mode `json:"mode"`
	Board string     `json:"board"`
	Total int        `json:"total"`
	Rows  []mediaRow `json:"rows"`
}

type mediaRow struct {
	row  leaderboard.Row
	Rank int `json:"rank,omitempty"`
	configRef
	Score           float64           `json:"score"`
	Low             bench.Num         `json:"low"`
	High            bench.Num         `json:"high"`
	Price           bench.Num         `json:"price"` // per 1,000 images, or per minute
	Arena           bench.Num         `json:"arena"`
	ArenaPercentile bench.Num         `json:"arena_percentile"`
	Marks           leaderboard.Marks `json:"marks"`
}

// Media ranks one pool of image or video models.
func (svc *Service) Media(ctx context.Context, q Question) (Answer, error) {
	m, err := q.Args.Media()
	if err != nil {
		return Answer{}, err
	}
	return svc.media(ctx, q, m)
}

func (svc *Service) media(ctx context.Context, q Question, m command.Media) (Answer, error) {
	modes := slices.DeleteFunc(slices.Clone(bench.Modes), func(mode bench.Mode) bool {
		return !slices.ContainsFunc(svc.Snapshot.Boards, func(b *bench.Board) bool { return b.Mode == mode })
	})
	mode := cmp.Or(m.Mode, firstOr(modes, bench.TextToImage))
	table := leaderboard.RankMedia(svc.Snapshot, mode)
	if len(table.Rows) == 0 {
		return Answer{}, Refuse("No source here has a %s board. Arena and Artificial Analysis publish one.", mode).
			Or("", "The state of the sources", "sources")
	}
	rb := svc.newReply(q, command.Join("media", positive(m.Count), string(mode)))
	data := mediaData{Mode: mode, Board: table.Board.ID, Total: len(table.Rows)}
	rows, _ := topRows(rb, table.Rows, m.Count, m.Page, func(n int) string { return command.Join("media", positive(n), string(mode)) })
	for _, row := range rows {
		data.Rows = append(data.Rows, rb.mediaRow(row))
	}
	rb.Title = table.Board.Name
	rb.mediaTable(mode, table, data.Rows)
	for _, other := range modes {
		if other != mode {
			rb.button(message.Heading(other), "media", string(other))
		}
	}
	if m.Mode == "" && len(modes) > 1 {
		rb.hint("The modes are "+message.List(modes)+":", "media "+string(modes[1]))
	}
	if rb.page == 1 {
		rb.attach(ctx, string(mode), svc.picture("media "+string(mode), func() (*chart.Chart, error) { return chart.Media(svc.Snapshot, table) }))
	}
	rb.more("the whole board", "/media/"+string(mode)+"/")
	return rb.done(data)
}

func (rb *replyBuilder) mediaRow(row leaderboard.MediaRow) mediaRow {
	r := row.Result
	rb.credit(r.Board.Source)
	out := mediaRow{row: row.Row, Rank: row.Rank, configRef: refer(r.Configuration), Score: r.Score, Low: r.Low, High: r.High, Price: row.Price, Marks: leaderboard.ResultMarks(r)}
	if arena := row.Arena; arena != nil {
		rb.credit(arena.Board.Source)
		out.Arena, out.ArenaPercentile = bench.Some(arena.Score), bench.Some(arena.Percentile)
		out.Marks |= leaderboard.ResultMarks(arena)
	}
	return out
}

func (rb *replyBuilder) mediaTable(mode bench.Mode, table leaderboard.Media, rows []mediaRow) {
	priced, percentileDrop := slices.ContainsFunc(rows, func(r mediaRow) bool { return r.Price.OK }), 0
	if priced {
		percentileDrop = 1
	}
	tabulate(rb, "", rows,
		figure("#", 0, func(r mediaRow) string { return r.row.RankText() }),
		text("Model", 0, func(r mediaRow) string { return r.row.Name() }),
		figure("Score", 0, func(r mediaRow) string { return message.Score(table.Board, r.Score) }),
		figure("±", 3, func(r mediaRow) string { return margin(r.Low, r.High, message.Whole) }),
		number("$", 0, message.BareUSD, func(r mediaRow) bench.Num { return r.Price }),
		figure("Arena", 0, func(r mediaRow) string { return some(r.Arena, func(v float64) string { return message.Fixed(v, 0) }) }),
		number("Pct", percentileDrop, message.Whole, func(r mediaRow) bench.Num { return r.ArenaPercentile }),
		text("", 0, func(r mediaRow) string { return rb.symbols(r.Marks) }),
		text("Lab", 9, func(r mediaRow) string { return r.row.Model.Lab.Name }))

	about := "Score is Artificial Analysis's preference score."
	if table.Board.Source != bench.ArtificialAnalysis {
		about = "Score is Arena's Bradley-Terry score."
	}
	switch {
	case !priced:
		about += " Prices need an Artificial Analysis Pro key."
	case mode == bench.TextToImage || mode == bench.ImageEditing:
		about += " $ is the price per 1,000 images."
	default:
		about += " $ is the price per minute of video."
	}
	if rb.seesColumn("Arena") {
		var pct string
		if rb.seesColumn("Pct") {
			pct = ", and Pct its percentile there"
		}
		about += " Arena is the same variant's Bradley-Terry score" + pct + "; it does not change the order."
	}
	rb.notes = slices.Insert(rb.notes, 0, message.Line{{Text: table.Board.Name, URL: table.Board.URL}, {Text: around(", ", string(table.Board.Date), "") + ". " + about}})
}
