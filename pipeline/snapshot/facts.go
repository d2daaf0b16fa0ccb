package snapshot

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// firstRelease is before any model that a source lists. Earlier dates are a zero written as a date.
const firstRelease bench.Day = "2017-01-01"

// facts weighs what the sources say of a model's release date and weights.
type facts struct {
	trustedDates, resellerDates []bench.Day

	labVotes, resellerVotes votes // on open weights, which only models.dev can deny
	published               bool  // a board or OpenRouter says that the weights are open
	linked                  bool  // a curated list links to the weights
}

type votes struct{ yes, all int }

func (v *votes) add(yes bool) {
	v.all++
	if yes {
		v.yes++
	}
}

func (f *facts) addRow(row *bench.Row) {
	f.trustedDates = appendDate(f.trustedDates, row.Released)
	f.published = f.published || row.Open
}

func (f *facts) addOffer(o price.Offer) {
	curated := o.Origin.Source == bench.OpenRouter || o.Origin.Source == bench.ArtificialAnalysis
	trusted := o.Own || curated
	ofModelItself := !o.Match.AlternateOffer || o.Kind == bench.Unpriced
	if trusted && ofModelItself {
		f.trustedDates = appendDate(f.trustedDates, o.Released)
	} else {
		f.resellerDates = appendDate(f.resellerDates, o.Released)
	}
	switch {
	case curated:
		f.published = f.published || o.Open
		f.linked = f.linked || o.Weights != ""
	case o.Origin.Source == bench.ModelsDev && o.Own:
		f.labVotes.add(o.Open)
	case o.Origin.Source == bench.ModelsDev:
		f.resellerVotes.add(o.Open)
	}
}

// appendDate leaves out what stands in for "unknown": 1970, and the first day of a year.
func appendDate(dates []bench.Day, d bench.Day) []bench.Day {
	if d < firstRelease || strings.HasSuffix(string(d), "-01-01") {
		return dates
	}
	return append(dates, d)
}

// released is the earliest date that the lab, a board or a curated list gives, else the resellers'
// median. A model that is listed today was not released later.
func (f *facts) released(today bench.Day) bench.Day {
	future := func(d bench.Day) bool { return d > today }
	if dates := slices.DeleteFunc(f.trustedDates, future); len(dates) > 0 {
		return slices.Min(dates)
	}
	dates := slices.DeleteFunc(f.resellerDates, future)
	if len(dates) == 0 {
		return ""
	}
	slices.Sort(dates)
	return dates[(len(dates)-1)/2]
}

// open takes a link to the weights, else the lab's word, else that of a board or a curated list, else most resellers'.
func (f *facts) open() bool {
	switch {
	case f.linked:
		return true
	case f.labVotes.all > 0:
		return f.labVotes.yes > 0
	}
	return f.published || 2*f.resellerVotes.yes > f.resellerVotes.all
}

// sizeInName matches "27B" and "2.4T", and neither the active "A22B" nor the experts of "8x7B".
var sizeInName = regexp.MustCompile(`(?i)[ /_-](\d+(?:\.\d+)?)([bt])\b`)

// parameters reads a model's size, in billions, from its names. It gives zero if they state none.
func parameters(names string) float64 {
	parts := sizeInName.FindStringSubmatch(names)
	if parts == nil {
		return 0
	}
	n, _ := strconv.ParseFloat(parts[1], 64) // too many digits give infinity
	if strings.EqualFold(parts[2], "t") {
		n *= 1000
	}
	return bench.Some(n).V
}
