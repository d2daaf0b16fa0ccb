package site

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// tab is a link among its siblings.
type tab struct {
	Name, Path string
	Current    bool
}

// table is what the pages of ranked rows share.
type table struct {
	Rows                 []leaderboard.Row
	All                  bool
	Path                 string // of the page with each model's best effort
	Rankings, Categories []tab
}

// overall lists the scores that have a page of their own.
var overall = []leaderboard.Measure{leaderboard.Calibrated, leaderboard.Index, leaderboard.Quality, leaderboard.Value, leaderboard.Reliability}

func (r *request) rows(by leaderboard.Measure) []leaderboard.Row {
	return leaderboard.Rank(r.snapshot, leaderboard.Query{By: by, AllEfforts: r.allEfforts()}).Rows
}

func (r *request) table(path string, rows []leaderboard.Row) table {
	t := table{Rows: rows, All: r.allEfforts(), Path: path}
	for _, m := range overall {
		if m.IsRanking() || m.Available(r.snapshot) {
			t.Rankings = append(t.Rankings, tab{m.Name, rankingPath(m.ID), rankingPath(m.ID) == path})
		}
	}
	for _, c := range bench.Categories {
		current := strings.HasPrefix(path, categoryPath(c))
		if current || leaderboard.OfCategory(c).Available(r.snapshot) {
			t.Categories = append(t.Categories, tab{message.Heading(c), categoryPath(c), current})
		}
	}
	return t
}

func rankingPath(id string) string {
	if id == string(leaderboard.Default) {
		return "/"
	}
	return "/rankings/" + id + "/"
}

func categoryPath(c bench.Category) string { return "/categories/" + string(c) + "/" }
func boardPath(b *bench.Board) string      { return "/boards/" + url.PathEscape(b.ID) + "/" }

func leaderboardPage(_ context.Context, r *request) (*response, error) {
	id := cmp.Or(r.arg(0), string(leaderboard.Default))
	ids := each(overall, func(m leaderboard.Measure) string { return m.ID })
	i := slices.Index(ids, id)
	if i < 0 {
		return nil, notFound("There is no ranking by %s. There are: %s.", quote(id), strings.Join(ids, ", "))
	}
	by := overall[i]
	title := by.Name
	if id == string(leaderboard.Default) {
		title = "Leaderboard"
	}
	rows := r.rows(by)
	return r.page("leaderboard", title, struct {
		table
		By        leaderboard.Measure
		IsRanking bool // the index or the calibrated score, not one of the Quality family
		HasSpeed  bool
		Charts    []figure
	}{
		r.table(rankingPath(id), rows), by, by.IsRanking(),
		slices.ContainsFunc(rows, func(s leaderboard.Row) bool { return s.Speed.TokensPerSecond.OK }),
		r.frontierFigures(by),
	})
}

func categoryPage(_ context.Context, r *request) (*response, error) {
	category := bench.Category(r.arg(0))
	if !slices.Contains(bench.Categories, category) {
		return nil, notFound("There is no category %s.", quote(r.arg(0)))
	}
	by, path := leaderboard.Default, categoryPath(category)
	if strings.Contains(r.pattern, "/roll-up/") {
		by, path = bench.Index, path+"roll-up/"
	}
	q := leaderboard.Query{By: leaderboard.InCategory(by, category), AllEfforts: r.allEfforts()}
	var rows []leaderboard.Row
	if !leaderboard.TooFew(r.snapshot, q) {
		rows = r.rows(q.By)
	}
	return r.page("category", message.Heading(category), struct {
		table
		Category bench.Category
		IsRollup bool
		Boards   []*bench.Board
	}{r.table(path, rows), category, by == bench.Index, boardsIn(r.snapshot, category)})
}

// boardsIn is the language boards of a category, by weight and then by name.
func boardsIn(s *bench.Snapshot, category bench.Category) []*bench.Board {
	boards := slices.DeleteFunc(slices.Clone(s.Boards), func(b *bench.Board) bool { return b.Mode != "" || b.Category != category })
	slices.SortStableFunc(boards, func(a, b *bench.Board) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	return boards
}

func boardsPage(_ context.Context, r *request) (*response, error) {
	type group struct {
		Name   string
		Boards []*bench.Board
	}
	groups := each(bench.Categories, func(c bench.Category) group { return group{message.Heading(c), boardsIn(r.snapshot, c)} })
	groups = append([]group{{"Overall", boardsIn(r.snapshot, "")}}, groups...)
	groups = append(groups, group{"Image and video", slices.DeleteFunc(slices.Clone(r.snapshot.Boards), func(b *bench.Board) bool { return b.Mode == "" })})
	return r.page("boards", "Boards", slices.DeleteFunc(groups, func(g group) bool { return len(g.Boards) == 0 }))
}

func boardPage(_ context.Context, r *request) (*response, error) {
	b := r.snapshot.Board(r.arg(0))
	if b == nil {
		return nil, notFound("There is no board %s today.", quote(r.arg(0)))
	}
	return r.page("board", b.Name, struct {
		table
		Board *bench.Board
	}{table{Rows: r.rows(leaderboard.OfBoard(b)), All: r.allEfforts(), Path: boardPath(b)}, b})
}

// mediaPage shows one pool of image or video models: the first there is, unless the path names one.
func mediaPage(_ context.Context, r *request) (*response, error) {
	data := struct {
		leaderboard.Media
		Mode   bench.Mode
		Modes  []tab
		Priced bool
		Chart  *figure
	}{Mode: bench.Mode(r.arg(0))}
	if data.Mode != "" && !slices.Contains(bench.Modes, data.Mode) {
		return nil, notFound("There is no image or video board %s.", quote(r.arg(0)))
	}
	for _, mode := range bench.Modes {
		media := leaderboard.RankMedia(r.snapshot, mode)
		if len(media.Rows) == 0 {
			continue
		}
		data.Mode = cmp.Or(data.Mode, mode)
		if data.Mode == mode {
			data.Media, data.Chart = media, r.mediaFigure(media)
		}
		data.Modes = append(data.Modes, tab{message.Heading(mode), "/media/" + string(mode) + "/", data.Mode == mode})
	}
	data.Priced = slices.ContainsFunc(data.Rows, func(row leaderboard.MediaRow) bool { return row.Price.OK })
	return r.page("media", "Image and video", data)
}
