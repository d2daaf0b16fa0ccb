package message

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"benchwatch/internal/bench"
)

// USD writes dollars with cents, and with three significant digits where cents would hide them:
// $1,250, $12.50, $0.435, $0.0035.
func USD(v float64) string {
	switch {
	case v < 0:
		return "-" + USD(-v)
	case v >= 1000:
		return "$" + humanize.Commaf(math.Round(v))
	case v == math.Trunc(v):
		return "$" + strconv.FormatFloat(v, 'f', 0, 64)
	}
	digits := 2
	if v < 10 {
		digits = max(3, 2-int(math.Floor(math.Log10(v))))
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', digits, 64), ".")
	return "$" + whole + "." + fraction[:2] + strings.TrimRight(fraction[2:], "0")
}

// Rates writes a price per million tokens: "$1.25 in / $10 out".
func Rates(r bench.Rates) string { return USD(r.Input) + " in / " + USD(r.Output) + " out" }

// Tokens writes a count of tokens briefly: 400, 12k, 1M.
func Tokens(n int) string {
	switch {
	case n >= 999_500:
		return humanize.FtoaWithDigits(math.Round(float64(n)/1e5)/10, 1) + "M"
	case n >= 10_000:
		return strconv.Itoa((n+500)/1000) + "k"
	}
	return humanize.Comma(int64(n))
}

// Score writes a score on a board's own scale.
func Score(b *bench.Board, v float64) string {
	digits := 1
	switch n := len(b.Results); {
	case math.Abs(v) >= 500:
		digits = 0
	case b.Scale == bench.Percent || n == 0:
	case max(math.Abs(b.Results[0].Score), math.Abs(b.Results[n-1].Score)) <= 1:
		digits = 3
	case max(math.Abs(b.Results[0].Score), math.Abs(b.Results[n-1].Score)) <= 10:
		digits = 2
	}
	text := strconv.FormatFloat(v, 'f', digits, 64)
	if b.Scale == bench.Percent {
		return text + "%"
	}
	return text
}

// Count writes a number of things: "1 board", "1,200 models".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

// Credit names a source in the words that it asks for.
func Credit(s *bench.Source) bench.Credit {
	return bench.Credit{Text: cmp.Or(s.Credit, s.Name), URL: s.URL}
}

// Credits makes the line that names whose data a message shows, each once.
func Credits(credits []bench.Credit) Line {
	var line, required Line
	seen := map[string]bool{}
	for _, c := range credits {
		if seen[c.Text] {
			continue
		}
		seen[c.Text] = true
		span := Span{Text: c.Text, URL: c.URL}
		switch {
		case strings.HasPrefix(c.Text, "Source: "): // a required wording stands by itself
			required = append(required, Span{Text: " · "}, span)
		case line == nil:
			line = Line{{Text: "Data: "}, span}
		default:
			line = append(line, Span{Text: ", "}, span)
		}
	}
	if line == nil && required != nil {
		return required[1:]
	}
	return append(line, required...)
}
