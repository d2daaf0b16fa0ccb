package answer

import (
	"cmp"
	"fmt"
	"slices"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

// tooLongLine warns of a request that the seller would refuse. which names it among several.
func (p Purchase) tooLongLine(w bench.Workload, which string) message.Line {
	return Labelled("Too long:", around("the "+which+"request ", p.tooLong(w), ", so it would be refused."))
}

// warnings tell of the requests that are too long, or that pay more than the base rates.
func (p Purchase) warnings(rows []price.Estimate) []message.Line {
	var lines []message.Line
	for _, w := range rows {
		var which string
		if len(rows) > 1 {
			which = w.ID + " "
		}
		lines = append(lines, p.tooLongLine(w.Workload, which))
		if w.Tier > 0 {
			lines = append(lines, message.Textf("The %srequest is over %s input tokens, so it is priced at the long-context tier.", which, message.Tokens(w.Tier)))
		} else if p.mayLackTier(w.Workload) {
			lines = append(lines, message.Textf("At the standard price the %srequest would reach a long-context tier. None is listed for this mode, so it may cost more.", which))
		}
	}
	if _, atReasoningRate := p.billed(); atReasoningRate {
		lines = append(lines, message.Text("The cost is up to what is shown: all of the output is priced at the reasoning rate."))
	}
	return lines
}

// mayLackTier reports whether a request in another mode would reach a tier in the standard one.
func (p Purchase) mayLackTier(w bench.Workload) bool {
	if !p.Special() || !p.Offer.Setting {
		return false
	}
	key := p.Offer.OfferKey
	key.Mode = bench.Standard
	standard := p.Model.Offer(key)
	return standard != nil && price.Cost(standard.Rates, w).Tier > 0
}

func cachingNote(u command.Usage, hasCachePrice bool) string {
	switch {
	case !hasCachePrice:
		return "No cache price is listed."
	case u.Caching.Given:
		return "Cached and written tokens are part of the input."
	}
	return fmt.Sprintf("With caching, %d%% of the input is at the cache price.", price.CachedPercent)
}

func (rb *replyBuilder) costNotes(p Purchase, u command.Usage, rows []price.Estimate) {
	rates := p.Price().Rates
	notes := []string{cachingNote(u, slices.ContainsFunc(rows, func(w price.Estimate) bool { return w.Cached.OK || w.MonthlyCached.OK }))}
	if p.Model.Embedding {
		notes = []string{embeddingNote}
	}
	if rows[0].CacheWrite > 0 && !rates.CacheWrite.OK {
		notes = append(notes, "No rate is listed for writing to the cache, so that is priced as plain input.")
	}
	switch c := p.Subject().timed(); {
	case rows[0].ID == bench.Totals:
		if len(rates.Tiers) > 0 {
			notes = append(notes, "No request is taken to reach the long-context tier.")
		}
		if rates.RequestFee > 0 {
			notes = append(notes, "The fee on each request is left out, since their number is not given.")
		}
	case rows[0].Seconds.OK:
		notes = append(notes, fmt.Sprintf("Times are at %s effort%s.", cmp.Or(effortName(c), "the default"), rb.showsSpeed(c).Aside()))
	case !p.Model.Embedding:
		notes = append(notes, "No speed is known"+around(" at ", string(p.Effort), " effort")+".")
	}
	if rows[0].Monthly.OK {
		notes = append(notes, "A month is 30 days.")
	}
	rb.note(notes...)
}
