package leaderboard

import "benchwatch/internal/bench"

// Media is the leaderboard of one image or video pool.
type Media struct {
	Mode  bench.Mode
	Board *bench.Board // orders the rows: Artificial Analysis's, else Arena's; nil if neither is there
	Arena *bench.Board // stands beside Board; nil where it is absent or is Board itself
	Rows  []MediaRow
}

// MediaRow is one image or video model.
type MediaRow struct {
	Row
	Arena *bench.Result // the same variant on Media.Arena, or nil
	Price bench.Num     // USD per 1,000 images, or per minute of video
}

// RankMedia ranks one pool. Arena's score never changes the order of another board.
func RankMedia(s *bench.Snapshot, mode bench.Mode) Media {
	t := Media{Mode: mode}
	for _, b := range s.Boards {
		if b.Mode == "" || b.Mode != mode {
			continue
		}
		if b.Source == bench.ArtificialAnalysis {
			t.Board = b
		} else if t.Arena == nil {
			t.Arena = b
		}
	}
	if t.Board == nil {
		t.Board, t.Arena = t.Arena, nil
	}
	if t.Board == nil {
		return t
	}
	for _, r := range OnBoard(t.Board).Rows {
		row := MediaRow{Row: r, Price: MediaPrice(r.Result)}
		if other := r.ResultOn(t.Arena); other != nil && other.Variant == r.Result.Variant {
			row.Arena = other
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// MediaPrice is what a result's board gives as the price of 1,000 images, or of a minute of video.
func MediaPrice(r *bench.Result) bench.Num {
	if usd := r.Detail(bench.PricePerImage).Or(r.Detail(bench.PricePerVideo)); usd.V > 0 {
		return usd
	}
	return bench.Num{}
}

// MediaUnit says what a pool's prices are for.
func MediaUnit(mode bench.Mode) string {
	if mode == bench.TextToImage || mode == bench.ImageEditing {
		return "per 1,000 images"
	}
	return "per minute"
}
