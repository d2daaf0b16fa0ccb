package site

import (
	"cmp"
	"slices"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
	"benchwatch/internal/taskcost"
)

const (
	usualPerDay = 1000
	maxPerDay   = 1_000_000_000
)

var usageParams = []string{"workload", "in", "out", "per_day", "cached"}

// usage is what the visitor gave the calculator.
type usage struct {
	bench.Workload
	perDay        int
	cachedPercent int
	ownOutput     bool // the output tokens were given, and so include any thinking
}

// usage is a standard workload, with any tokens that were given in place of its own.
func (r *request) usage() (usage, error) {
	id := cmp.Or(r.query.Get("workload"), bench.Workloads[0].ID)
	w, ok := bench.FindWorkload(id)
	if !ok {
		return usage{}, oneOf("workload", id, each(bench.Workloads, func(w bench.Workload) string { return w.ID }))
	}
	u := usage{Workload: w, ownOutput: r.query.Has("out")}
	var errIn, errOut, errPerDay, errCached error
	u.In, errIn = r.number("in", w.In, maxTokens)
	u.Out, errOut = r.number("out", w.Out, maxTokens)
	u.perDay, errPerDay = r.number("per_day", usualPerDay, maxPerDay)
	u.cachedPercent, errCached = r.number("cached", 0, 100)
	u.CacheRead = u.In * u.cachedPercent / 100
	return u, cmp.Or(errIn, errOut, errPerDay, errCached)
}

// usageForm is the calculator's controls. What was not given is empty, and shows its usual value.
type usageForm struct {
	Workloads               []bench.Workload
	Chosen                  bench.Workload
	In, Out, PerDay, Cached string
	UsualPerDay, Days       int
}

func (r *request) usageForm(u usage) usageForm {
	chosen, _ := bench.FindWorkload(u.ID)
	q := r.query
	return usageForm{bench.Workloads, chosen, q.Get("in"), q.Get("out"), q.Get("per_day"), q.Get("cached"), usualPerDay, bench.DaysPerMonth}
}

// costRow is a usage at one price. Its figures are absent if the seller would refuse so long a request.
type costRow struct {
	model                    *bench.Model
	offer                    *bench.SellerOffer // nil for a median price
	price                    *bench.Price
	limits                   bench.Limits
	thinks                   bench.TaskCost
	request, month, thinking bench.Num // thinking is what it would add in a month
}

func (sc *siteCache) costRow(u usage, deal price.Found) costRow {
	row := costRow{model: deal.Model, offer: deal.Offer, price: deal.Price(), limits: deal.Limits()}
	use := advice.Use{Model: deal.Model, PerDay: float64(u.perDay)}
	if _, cost, thinks := use.Thinking(sc.snapshot); thinks {
		row.thinks = cost
	}
	if !row.limits.Hold(u.Workload) {
		return row
	}
	row.request = bench.Some(price.Cost(row.price.Rates, u.Workload).Billed(u.Workload))
	row.month = bench.Some(price.Monthly(row.price.Rates, u.Workload, use.PerDay).Billed(u.Workload))
	if row.thinks.Thinking > 0 && !u.ownOutput {
		_, usd := taskcost.Thinking(row.thinks, row.price.Rates, u.Workload)
		row.thinking = use.Monthly(usd)
	}
	return row
}

// costTable has the columns of figures. The caller puts those that name a row before them.
func (sc *siteCache) costTable(name string, u usage, deals []price.Found) table[costRow] {
	t := table[costRow]{name: name, model: func(row costRow) *bench.Model { return row.model }, terms: newCostTerms}
	t.rows = each(deals, func(deal price.Found) costRow { return sc.costRow(u, deal) })
	t.columns = []column[costRow]{
		{heading{ID: "price", Name: "Price", Unit: "per 1M tokens", Term: "price", Role: moreRole}, func(row costRow) cell { return sc.priceCell(row.price) }},
		{heading{ID: "request", Name: "A request", Role: moreRole}, func(row costRow) cell { return numberCell(row.request, message.USD) }},
		{heading{ID: "month", Name: "A month", Role: keyRole}, monthCell},
		{heading{ID: "thinking", Name: "Thinking adds", Term: "thinking", Role: numberRole}, func(row costRow) cell {
			return numberCell(row.thinking, leaderboard.TaskCost.Format)
		}},
	}
	given := func(name string, n int) field[costRow] {
		return fixedField[costRow](name, csvNumber(bench.Some(float64(n))))
	}
	offer := func(row costRow) bench.OfferKey { return cmp.Or(row.offer, &bench.SellerOffer{}).OfferKey }
	t.fields = slices.Concat([]field[costRow]{ // export.js replaces these first seven
		numberField("usd_request", func(row costRow) bench.Num { return row.request }),
		numberField("usd_month", func(row costRow) bench.Num { return row.month }),
		numberField("usd_month_thinking", func(row costRow) bench.Num { return row.thinking }),
		given("in", u.In), given("out", u.Out), given("cached", u.CacheRead), given("per_day", u.perDay),
	}, modelFields[costRow](), []field[costRow]{
		textField("offer", func(row costRow) string { return offer(row).String() }),
	}, priceFields(func(row costRow) *bench.Price { return row.price }), provenanceFields[costRow](sc.snapshot))
	return t
}

func monthCell(row costRow) cell {
	if !row.month.OK {
		return cell{Note: "request too long"}
	}
	return numberCell(row.month, message.USD)
}

// costTerms is all that an export's script needs to price another usage by multiplying.
type costTerms struct {
	Tiers  []tierTerms  `json:"tiers"` // by rising Above
	Fee    float64      `json:"fee"`
	Limits bench.Limits `json:"limits"`
	Thinks float64      `json:"thinks"` // hidden tokens for each one shown
}

// tierTerms are dollars per million tokens, for a request of more than Above input tokens.
type tierTerms struct {
	Above    int     `json:"above"`
	In       float64 `json:"in"`
	Cached   float64 `json:"cached"`
	Out      float64 `json:"out"`
	Thinking float64 `json:"thinking"`
}

func newCostTerms(row costRow) any {
	rates := row.price.Rates
	terms := costTerms{Fee: rates.RequestFee, Limits: row.limits, Thinks: row.thinks.Thinking}
	for _, tier := range append([]bench.Tier{{Above: -1}}, rates.Tiers...) {
		at := price.RatesAt(rates, tier.Above+1)
		cached, reasoning := at.CacheRead.Or(bench.Some(at.Input)), at.Reasoning.Or(bench.Some(at.Output))
		terms.Tiers = append(terms.Tiers, tierTerms{tier.Above, at.Input, cached.V, at.Output, reasoning.V})
	}
	return terms
}
