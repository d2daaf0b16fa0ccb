package site

import (
	"html/template"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const absent = "–"

// funcs are what templates may call. docs/site.md lists them.
var funcs = template.FuncMap{
	"modelPath": modelPath, "boardPath": boardPath, "categoryPath": categoryPath, "safeURL": message.SafeURL,
	"usd": message.USD, "rates": message.Rates, "tokens": message.Tokens, "score": message.Score, "count": message.Count,
	"headline": feed.Headline, "stale": stale, "byTask": byTask, "hasPrefix": strings.HasPrefix,
	"blend":    blend,
	"category": words[bench.Category],
	"plain":    func(v float64) string { return humanize.Commaf(math.Round(v*100) / 100) },
	"fixed":    func(digits int, v float64) string { return strconv.FormatFloat(v, 'f', digits, 64) },
	"num": func(digits int, n bench.Num) string {
		if !n.OK {
			return absent
		}
		return strconv.FormatFloat(n.V, 'f', digits, 64)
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
		return t.UTC().Format("2006-01-02 15:04 UTC")
	},
	"abs":  func(n int) int { return max(n, -n) },
	"list": func(items ...any) []any { return items },
}

// blend is the 3:1 price. It is a mean, so from a dollar up it needs no more than cents.
func blend(r bench.Rates) string {
	usd := r.Blended()
	if usd >= 1 {
		usd = math.Round(usd*100) / 100
	}
	return message.USD(usd)
}

// words turns an id such as "long-context" into a heading.
func words[T ~string](id T) string {
	text := strings.NewReplacer("-", " ", "_", " ").Replace(string(id))
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
