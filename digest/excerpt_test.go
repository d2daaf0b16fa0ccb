package digest

import (
	"slices"
	"testing"

	"benchwatch/internal/bench"
)

func TestAMarketMovesEvidenceIsTheSellersThatMoved(t *testing.T) {
	m := &bench.Model{ID: "wren"}
	for seller, input := range map[string]float64{"stall": 1.5, "booth": 1, "kiosk": 2} {
		m.Offers = append(m.Offers, &bench.SellerOffer{
			OfferKey: bench.OfferKey{Seller: seller}, Model: m,
			Rates: bench.Rates{Input: input, Output: 4 * input}, Origin: &bench.Origin{Source: "catalogue"},
		})
	}
	s := &bench.Snapshot{Models: []*bench.Model{m}}
	events := []bench.Event{{Kind: bench.PriceChange, Model: m.ID, Facts: bench.Facts{Others: []string{"stall", "booth"}}}}

	AddExcerpts(s, events)

	var got []string
	for _, part := range events[0].Excerpts {
		for _, row := range part.Rows {
			got = append(got, row.Name+": "+row.Figure)
		}
	}
	if want := []string{"booth: $1 in / $4 out", "stall: $1.50 in / $6 out"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
