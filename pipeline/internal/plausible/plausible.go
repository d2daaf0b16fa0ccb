// Package plausible finds the extraordinary claims in a reading, by comparing it with the last good one.
// It is pure, and only judges: the pipeline decides how long a claim waits.
package plausible

import (
	"fmt"
	"hash/fnv"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
)

const (
	// wildFactor is the rise or fall of a price or score that is more often a wrong unit than a fact.
	wildFactor = 5
	maxLabel   = 60 // characters of a label in a cause
)

// Doubt is an extraordinary claim about some rows of a board or price list.
type Doubt struct {
	Subject string // the same each day that the claim is made
	Cause   string // in plain words
	Rows    []int  // of the new table or offers
	// Unlisted marks new rows that may be no models at all.
	Unlisted bool
	// Minor marks a claim that would make no news.
	Minor bool
}

// factor is how many times larger the greater of two positive figures is.
func factor(a, b float64) float64 { return max(a/b, b/a) }

func quote(label string) string { return plaintext.Clip(plaintext.Clean(label), maxLabel) }

// Sum identifies what a reading claims, whatever the order and form of its rows. It is empty for a
// reading without scores or prices.
func Sum(r *bench.Reading) string {
	var sum uint64
	for _, claim := range claims(r) {
		sum += claim
	}
	if sum == 0 {
		return ""
	}
	return fmt.Sprintf("%016x", sum)
}

// Undoes reports whether a reading drops or changes anything that the last one claimed.
func Undoes(last, next *bench.Reading) bool {
	kept := claims(next)
	return slices.ContainsFunc(claims(last), func(claim uint64) bool {
		_, found := slices.BinarySearch(kept, claim)
		return !found
	})
}

// claims hashes each distinct score and offer, in sorted order.
func claims(r *bench.Reading) []uint64 {
	var all []uint64
	add := func(values ...any) {
		h := fnv.New64a()
		_, _ = fmt.Fprintln(h, values...) // a hash takes every write
		all = append(all, h.Sum64())
	}
	for _, t := range r.Tables {
		for i := range t.Rows {
			row := &t.Rows[i]
			add(row.Score, row.Label, row.Effort, t.Board, t.Version)
		}
	}
	for i := range r.Offers {
		o := &r.Offers[i]
		add(o.Rates.Input, o.Rates.Output, o.Deprecated, o.Retires, o.Label, o.Provider)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
