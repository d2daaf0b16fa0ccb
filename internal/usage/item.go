package usage

import (
	"cmp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
	"benchwatch/internal/sheet"
)

// longWindow is where Anthropic's long context window begins.
const longWindow = 200_000

// itemCells are the cells of a row that say what was bought, as they are written.
type itemCells [date - firstText]string

func (c *itemCells) get(i field) string { return sheet.Tidy(c[i-firstText]) }

func (c *itemCells) word(i field) string {
	if text := sheet.Fold(c[i-firstText]); !sheet.IsAbsent(text) {
		return text
	}
	return ""
}

// item is what all rows with the same itemCells have in common.
type item struct {
	asked   bench.OfferKey
	host    string
	rates   *bench.Rates // nil if it cannot be priced
	summary bool         // the row is a spreadsheet's total
	failed  bool         // the request was not charged
	inPlan  bool         // its cost is no charge
	foreign bool         // its cost is not in dollars

	// Rows of one day come together, so the last total is nearly always the next.
	lastDay   int
	lastTotal *Totals
}

func (f *format) item(cells itemCells, find func(bench.OfferKey) price.Found) *item {
	id := cells.get(model)
	if f.lineItems {
		id, _, _ = strings.Cut(id, ",")
	}
	it := &item{
		asked:   bench.OfferKey{Seller: cmp.Or(f.seller, cells.word(seller)), Mode: modeOf(&cells)},
		host:    price.SafeID(cells.get(host)),
		summary: sheet.IsSummary(id),
		failed:  strings.Contains(cells.word(kind), "not charged") || strings.Contains(cells.word(kind), "no charge"),
		inPlan:  strings.HasPrefix(cells.word(kind), "included"),
		foreign: cmp.Or(cells.word(currency), "usd") != "usd",
	}
	if it.asked.Seller != "" && price.SafeID(it.asked.Seller) != it.asked.Seller {
		it.asked.Seller = ""
	}
	if where := cells.word(region); where != "global" && price.IsRegion(where) {
		it.asked.Region = where
	}
	if sheet.IsAbsent(id) {
		return it
	}
	it.asked.ID = price.SafeID(id)
	if p := find(it.asked).Price(); p != nil {
		it.rates = new(p.Rates)
		if strings.HasPrefix(cells.word(window), "200k") { // "200k - 1M", and not "≤ 200k"
			it.rates = pastTier(p.Rates, longWindow)
		}
	}
	return it
}

func modeOf(cells *itemCells) bench.OfferMode {
	switch cells.word(batch) {
	case "true", "1", "yes", "wahr", "vrai", "verdadero": // a spreadsheet translates TRUE
		return bench.Batch
	}
	for _, i := range []field{speed, mode} {
		if m := bench.OfferMode(cells.word(i)); m.IsServiceTier() {
			return m
		}
	}
	return bench.Standard
}

// pastTier gives the rates of requests that are known only to be longer than some size.
func pastTier(r bench.Rates, size int) *bench.Rates {
	t := price.RatesAt(r, size+1)
	return &bench.Rates{
		Input: t.Input, Output: t.Output, Reasoning: t.Reasoning,
		CacheRead: t.CacheRead, CacheWrite: t.CacheWrite, CacheWriteHour: t.CacheWriteHour, RequestFee: r.RequestFee,
	}
}
