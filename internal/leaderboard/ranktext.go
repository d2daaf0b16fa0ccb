package leaderboard

import (
	"strconv"

	"benchwatch/internal/bench"
)

// RankText writes a row's rank as tables do: "3", "=3" if it is shared, and "" for none.
func (r Row) RankText() string {
	switch {
	case r.Rank == 0:
		return ""
	case r.Tied:
		return "=" + strconv.Itoa(r.Rank)
	}
	return strconv.Itoa(r.Rank)
}

// ResultRank writes a result's place as its board's table has it: "=3 of 40". It is "" for a
// result that is self-reported, or not its model's best.
func ResultRank(result *bench.Result) string {
	if result.Rank == 0 {
		return ""
	}
	row := Row{Rank: result.Rank}
	for _, other := range result.Board.Results {
		if other != result && other.Rank == result.Rank {
			row.Tied = true
		}
	}
	return row.RankText() + " of " + strconv.Itoa(result.Board.Ranked)
}
