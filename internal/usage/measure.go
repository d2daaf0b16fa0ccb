package usage

import (
	"errors"
	"fmt"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// figures are the numbers in one row.
type figures struct {
	values [firstText]float64
	has    [firstText]bool
}

// measure reads a row's figures into t and prices them. It reports whether the row has any.
func (r *reader) measure(cells []string, it *item, t *Totals) (present bool, fault error) {
	var f figures
	for _, i := range r.figureFields {
		if i >= firstDollars && it.inPlan {
			break
		}
		var err error
		f.values[i], f.has[i], err = r.marks.read(i, r.cell(cells, i))
		if err != nil {
			return true, fmt.Errorf("%s %w", r.column(i), err)
		}
	}
	hasTokens := f.has[input] || f.has[output] || f.has[cached] || f.has[written]
	if !hasTokens && !f.has[cost] {
		return false, nil
	}
	t.Tokens = r.tokens(&f)
	if err := r.check(cells, it, &f, t.Tokens); err != nil {
		return true, err
	}
	t.Audio, t.Searches = int(f.values[audioInput]+f.values[audioOutput]), int(f.values[searches])
	if f.has[cost] {
		t.Billed = bench.Some(f.values[cost] + f.values[ownKeyCost])
	} else if r.places[cost] >= 0 {
		t.Costless = 1
	}
	if it.rates != nil && hasTokens {
		t.priceAt(*it.rates, &f)
	}
	return true, nil
}

// tokens gives a row's text tokens, with the cached ones as a part of the input.
func (r *reader) tokens(f *figures) price.Usage {
	v := &f.values
	u := price.Usage{
		Input: int(v[input] - v[audioInput]), Cached: int(v[cached]), Written: int(v[written]), WrittenHour: int(v[writtenHour]),
		Output: int(v[output] - v[audioOutput]), Requests: int(v[requests]),
	}
	u.Reasoning = min(int(v[reasoning]), u.Output) // OpenRouter's can be the larger
	if r.inputOmitsCache {
		u.Input += u.Cached + u.Written + u.WrittenHour
	}
	if r.perRequest {
		u.Requests = 1
	}
	if v[audioInput] > 0 {
		u.Cached = min(u.Cached, u.Input) // some of it was audio
	}
	return u
}

// check says why a row's figures cannot be trusted.
func (r *reader) check(cells []string, it *item, f *figures, u price.Usage) error {
	switch {
	case len(cells) < r.width:
		return errors.New("it has fewer cells than the header, so it may be cut off")
	case f.has[output] && !f.has[input]:
		return fmt.Errorf("%s has no number", r.column(input))
	case f.has[input] && !f.has[output] && r.seller != "": // a plain table may leave out an embedding's
		return fmt.Errorf("%s has no number", r.column(output))
	case it.foreign:
		return errors.New("its cost is not in US dollars")
	case u.Input < 0 || u.Output < 0:
		return errors.New("it has more audio tokens than tokens")
	case u.Cached+u.Written+u.WrittenHour > u.Input:
		return fmt.Errorf("it has more cached tokens than %s, which must include them", r.column(input))
	}
	return nil
}

// priceAt prices one row's tokens at today's rates.
func (t *Totals) priceAt(rates bench.Rates, f *figures) {
	v, u := &f.values, t.Tokens
	fees, storage := v[searchCost]+v[fileCost], 0.0 // fees have no listed price, so they are taken as billed
	if f.has[cacheCost] && f.has[cost] {
		t.Uncached = price.Bill(rates, price.Usage{Input: u.Input, Output: u.Output, Reasoning: u.Reasoning, Requests: 1})
		t.BilledUncached = t.Billed.V - fees - v[cacheCost]
		storage = inferWrites(&t.Tokens, price.RatesAt(rates, u.Input), t, v[cacheCost])
	}
	t.USD = bench.Some(price.Bill(rates, t.Tokens) + storage + fees)
}
