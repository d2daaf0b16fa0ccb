package site

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

const absent = "–"

// funcs are what templates may call, an operator's too, so none is ever renamed.
var funcs = template.FuncMap{
	// Links; empty where there is none.
	"modelPath": modelPath, "boardPath": boardPath, "categoryPath": categoryPath, "digestPath": digestPath, "safeURL": message.SafeURL,

	// Numbers and times.
	"usd": message.USD, "rates": message.Rates, "tokens": message.Tokens, "score": message.Score, "count": message.Count,
	"taskCost": leaderboard.TaskCost.Format, "price": priceInWords,
	"blend": func(r bench.Rates) string { return message.Blend(r.Blended()) },
	"plain": func(v float64) string { return humanize.Commaf(math.Round(v*100) / 100) },
	"fixed": func(digits int, v float64) string { return message.Fixed(v, digits) },
	"num": func(digits int, n bench.Num) string {
		return orAbsent(n, func(v float64) string { return message.Fixed(v, digits) })
	},
	"maybeUSD": func(n bench.Num) string { return orAbsent(n, message.USD) },
	"moment":   moment, "signed": signed,

	// Words and marks.
	"category": func(id any) string { return message.Heading(fmt.Sprint(id)) }, "headline": feed.Headline, "seller": names.SellerName,
	"term": termButton, "mark": markButtons,
	"marks":       func(names []string) template.HTML { return markButtons(names...) },
	"resultMarks": func(r *bench.Result) []string { return leaderboard.ResultMarks(r).Words() },

	// The parts of a snapshot.
	"stale": stale, "byTask": byTask, "leader": leader, "modelResult": leaderboard.ModelResult, "resultRank": leaderboard.ResultRank,
	"endsElsewhere": price.EndsElsewhere, "offerCell": offerCell, "endCell": endCell,

	// Arguments and tests.
	"hasPrefix": strings.HasPrefix,
	"abs":       func(n int) int { return max(n, -n) },
	"list":      func(items ...any) []any { return items },
}

func orAbsent(n bench.Num, format func(float64) string) string {
	if !n.OK {
		return absent
	}
	return format(n.V)
}

// signed writes a small change to two decimals.
func signed(v float64) string {
	if math.Abs(v) < 0.005 {
		return "0.00"
	}
	return fmt.Sprintf("%+.2f", v)
}

func moment(t time.Time) string {
	if t.IsZero() {
		return absent
	}
	return message.Moment(t)
}

// stale reports whether a configuration's scores rest on any values that could not be refreshed.
func stale(c *bench.Configuration) bool {
	return leaderboard.Calibrated.Evidence(c).Marks(nil).Has(leaderboard.Stale)
}

// leader is the result that heads a board, or nil if all are self-reported.
func leader(b *bench.Board) *bench.Result {
	if i := slices.IndexFunc(b.Results, func(r *bench.Result) bool { return r.Rank == 1 }); i >= 0 {
		return b.Results[i]
	}
	return nil
}
