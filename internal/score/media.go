package score

import "benchwatch/internal/bench"

// Media is the leaderboard of one image or video pool.
type Media struct {
	Board *bench.Board // orders the rows: Artificial Analysis's, else Arena's; nil if neither is there
	Arena *bench.Board // stands beside Board; nil where it is absent or is Board itself
	Rows  []MediaRow
}

// MediaRow is one variant of an image or video model.
type MediaRow struct {
	Result *bench.Result
	Arena  *bench.Result // the same variant on Media.Arena, or nil
	Price  bench.Num     // USD per 1,000 images, or per minute of video
}

// MediaTable ranks one pool. Arena's score never changes the order of another board.
func MediaTable(s *bench.Snapshot, mode bench.Mode) Media {
	var t Media
	for _, b := range s.Boards {
		switch {
		case b.Mode == "" || b.Mode != mode:
		case b.Source == bench.ArtificialAnalysis:
			t.Board = b
		case t.Arena == nil:
			t.Arena = b
		}
	}
	if t.Board == nil {
		t.Board, t.Arena = t.Arena, nil
	}
	if t.Board == nil {
		return t
	}
	for _, r := range t.Board.Results {
		price := r.Detail(bench.PricePerImage).Or(r.Detail(bench.PricePerVideo))
		if price.V <= 0 {
			price = bench.Num{}
		}
		t.Rows = append(t.Rows, MediaRow{Result: r, Arena: sameVariant(r, t.Arena), Price: price})
	}
	return t
}

func sameVariant(r *bench.Result, on *bench.Board) *bench.Result {
	for _, other := range r.Configuration.Results {
		if other.Board == on && other.Variant == r.Variant {
			return other
		}
	}
	return nil
}
