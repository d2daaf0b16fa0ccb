package site

import (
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

// funcs are what templates may call. docs/site.md lists them.
var funcs = template.FuncMap{
	"modelPath": modelPath, "boardPath": boardPath, "categoryPath": categoryPath, "safeURL": message.SafeURL,
	"usd": message.USD, "rates": message.Rates, "tokens": message.Tokens, "score": message.Score, "count": message.Count,
	"headline": feed.Headline, "stale": stale, "byTask": byTask, "hasPrefix": strings.HasPrefix,
	"leader":        leader,
	"modelResult":   leaderboard.ModelResult,
	"endsElsewhere": price.EndsElsewhere,
	"seller":        names.SellerName,
	"blend":         func(r bench.Rates) string { return message.Blend(r.Blended()) },
	"category":      message.Heading[bench.Category],
	"plain":         func(v float64) string { return humanize.Commaf(math.Round(v*100) / 100) },
	"fixed":         func(digits int, v float64) string { return message.Fixed(v, digits) },
	"num": func(digits int, n bench.Num) string {
		if !n.OK {
			return absent
		}
		return message.Fixed(n.V, digits)
	},
	"maybeUSD": func(n bench.Num) string {
		if !n.OK {
			return absent
		}
		return message.USD(n.V)
	},
	"moment": func(t time.Time) string {
		if t.IsZero() {
			return absent
		}
		return message.Moment(t)
	},
	"abs":  func(n int) int { return max(n, -n) },
	"list": func(items ...any) []any { return items },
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
