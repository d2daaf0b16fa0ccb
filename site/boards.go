package site

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

func boardPath(b *bench.Board) string { return "/boards/" + url.PathEscape(b.ID) + "/" }

// boardsIn is the language boards of a category, by weight and then by name.
func boardsIn(s *bench.Snapshot, category bench.Category) []*bench.Board {
	boards := only(s.Boards, func(b *bench.Board) bool { return b.Mode == "" && b.Category == category })
	slices.SortStableFunc(boards, func(a, b *bench.Board) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), compareText(a.Name, b.Name))
	})
	return boards
}

func boardsPage(_ context.Context, r *request) (*response, error) {
	type group struct {
		Name   string
		Boards []*bench.Board
	}
	groups := []group{{"Overall", boardsIn(r.snapshot, "")}}
	for _, c := range bench.Categories {
		groups = append(groups, group{message.Heading(c), boardsIn(r.snapshot, c)})
	}
	groups = append(groups, group{"Image and video", only(r.snapshot.Boards, func(b *bench.Board) bool { return b.Mode != "" })})
	groups = only(groups, func(g group) bool { return len(g.Boards) > 0 })
	return r.show("boards", page{Title: "Boards", Description: "Every leaderboard that is read, with its leader and weight.", Data: groups})
}

func boardPage(_ context.Context, r *request) (*response, error) {
	b := r.snapshot.Board(r.arg(0))
	if b == nil {
		return nil, notFound("There is no board %s today.", quote(r.arg(0)))
	}
	q := leaderboard.Query{By: leaderboard.OfBoard(b), AllEfforts: r.allEfforts()}
	return r.rankTable(q).serve(r, func(table listing) (*response, error) {
		data := struct {
			Board   *bench.Board
			Table   listing
			Efforts []tab
		}{Board: b, Table: table}
		if b.Mode == "" { // each effort of an image or video model is a product, and is always listed
			data.Efforts = r.effortTabs(boardPath(b))
		}
		return r.show("board", page{Title: b.Name, Description: "Results measured by " + leaderboard.Publisher(r.snapshot, b) + ".", Data: data})
	})
}

type mediaData struct {
	leaderboard.Media
	Modes []tab
	Table listing
	Chart *figure
}

// mediaPage shows one pool of image or video models: the first there is, unless the path names one.
func mediaPage(_ context.Context, r *request) (*response, error) {
	chosen := bench.Mode(r.arg(0))
	if chosen != "" && !slices.Contains(bench.Modes, chosen) {
		return nil, notFound("There is no image or video board %s.", quote(r.arg(0)))
	}
	var data mediaData
	for _, mode := range bench.Modes {
		media := leaderboard.RankMedia(r.snapshot, mode)
		if len(media.Rows) == 0 {
			continue
		}
		chosen = cmp.Or(chosen, mode)
		if chosen == mode {
			data.Media = media
		}
		data.Modes = append(data.Modes, r.tab(message.Heading(mode), "/media/"+string(mode)+"/", chosen == mode))
	}
	p := page{Title: "Image and video", Description: "Image and video models by people’s preferences.", Data: &data}
	if data.Board == nil && r.path != r.pagePath() {
		return nil, notFound("There is no such board today.")
	}
	if data.Board == nil {
		return r.show("media", p)
	}
	return r.rankTable(leaderboard.Query{By: leaderboard.OfBoard(data.Board)}).serve(r, func(table listing) (*response, error) {
		data.Table, data.Chart = table, r.mediaFigure(data.Media)
		return r.show("media", p)
	})
}
