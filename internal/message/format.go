package message

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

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
		return "$" + Fixed(v, 0)
	}
	digits := 2
	if v < 10 {
		digits = max(3, 2-int(math.Floor(math.Log10(v))))
	}
	whole, fraction, _ := strings.Cut(Fixed(v, digits), ".")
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
	largest := math.Inf(1)
	if n := len(b.Results); n > 0 {
		largest = max(math.Abs(b.Results[0].Score), math.Abs(b.Results[n-1].Score))
	}
	switch {
	case b.Scale == bench.Percent:
		return Tenths(v) + "%"
	case math.Abs(v) >= 500:
		return Fixed(v, 0)
	case largest <= 1:
		return Fixed(v, 3)
	case largest <= 10:
		return Hundredths(v)
	}
	return Tenths(v)
}

// Count writes a number of things: "1 board", "1,200 models".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

// Fixed writes a number with so many decimals.
func Fixed(v float64, digits int) string { return strconv.FormatFloat(v, 'f', digits, 64) }

// Tenths writes one of our own scores: 61.3.
func Tenths(v float64) string { return Fixed(v, 1) }

// Hundredths writes a number with two decimals.
func Hundredths(v float64) string { return Fixed(v, 2) }

// Whole writes a rounded number: 1,250.
func Whole(v float64) string { return humanize.Comma(int64(math.Round(v))) }

// Blend writes a blended price. It is a mean, so from a dollar up it needs no more than cents.
func Blend(usd float64) string {
	if usd >= 1 {
		usd = math.Round(usd*100) / 100
	}
	return USD(usd)
}

// BareUSD writes dollars for a narrow column whose heading has the sign: to the cent, or to two
// digits where cents would hide them.
func BareUSD(v float64) string {
	switch {
	case v >= 100:
		return Whole(v)
	case v >= 0.095:
		return Hundredths(math.Round(100*v) / 100) // half a cent goes up
	}
	return strconv.FormatFloat(v, 'g', 2, 64)
}

// ExactTokens writes a count of tokens without rounding, and in thousands where that is shorter: 1.5k.
func ExactTokens(n int) string {
	if n >= 1000 && n%100 == 0 {
		return humanize.Ftoa(float64(n)/1000) + "k"
	}
	return strconv.Itoa(n)
}

// List writes "A, B and C".
func List[S ~string](items []S) string {
	var b strings.Builder
	for i, item := range items {
		if i > 0 && i == len(items)-1 {
			b.WriteString(" and ")
		} else if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(string(item))
	}
	return b.String()
}

// ListFirst names the first few items: "A, B and 3 more". It never says "1 more", since the name is no longer.
func ListFirst(limit int, items []string) string {
	limit = max(limit, 1)
	if len(items) > limit+1 {
		items = append(items[:limit:limit], strconv.Itoa(len(items)-limit)+" more")
	}
	return List(items)
}

// Capital gives text a capital first letter.
func Capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Heading turns an id such as "long-context" into "Long context".
func Heading[S ~string](id S) string {
	return Capital(strings.NewReplacer("-", " ", "_", " ").Replace(string(id)))
}
