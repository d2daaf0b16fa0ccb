package stack

import (
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
)

// Document is a report as JSON.
type Document struct {
	Monthly bench.Num     `json:"usd_month"`
	Saving  bench.Num     `json:"usd_month_saved"`
	Rules   string        `json:"rules,omitempty"`
	Rows    []documentRow `json:"rows"`
}

type documentRow struct {
	ID               string           `json:"id"`
	Model            *string          `json:"model"`
	Seller           *string          `json:"seller"`
	Monthly          bench.Num        `json:"usd_month"`
	Retires          *bench.Day       `json:"retires"`
	Successor        *string          `json:"successor"`
	SuccessorMonthly bench.Num        `json:"successor_usd_month"`
	Changes          []documentChange `json:"changes"`
	Watch            string           `json:"watch,omitempty"`
}

type documentChange struct {
	Kind       advice.Kind       `json:"kind"`
	Model      string            `json:"model"`
	Effort     bench.Effort      `json:"effort,omitempty"`
	Offer      bench.OfferKey    `json:"offer,omitzero"`
	Saving     float64           `json:"saving"` // a share
	Saved      bench.Num         `json:"usd_month_saved"`
	Confidence advice.Confidence `json:"confidence"`
	Estimated  bool              `json:"estimated"`
}

// orNull makes an empty text null in JSON.
func orNull[S ~string](text S) *S {
	if text == "" {
		return nil
	}
	return &text
}

// Document gives the report for JSON.
func (r Report) Document() Document {
	d := Document{Monthly: r.Monthly, Saving: r.Saving, Rules: r.Describe(r.Rules), Rows: []documentRow{}}
	for _, row := range r.Rows {
		out := documentRow{ID: row.Name, Monthly: row.Monthly, Changes: []documentChange{}}
		if m := row.Found.Model; m != nil {
			out.Model, out.Watch = &m.ID, row.Command()
		}
		if o := row.Found.Offer; o != nil {
			out.Seller = &o.Seller
		}
		out.Retires, out.Successor, out.SuccessorMonthly = orNull(row.End.Retires), orNull(row.End.Successor.Key()), row.End.Monthly
		for _, c := range row.Changes {
			out.Changes = append(out.Changes, c.document())
		}
		d.Rows = append(d.Rows, out)
	}
	return d
}

func (c Change) document() documentChange {
	d := documentChange{Kind: c.Kind, Model: c.Model.ID, Saving: c.Saving, Saved: c.Saved, Confidence: c.Confidence, Estimated: c.Estimated}
	if c.Kind == advice.OtherModel || c.Kind == advice.LowerEffort {
		d.Effort = c.Configuration.Effort
	}
	if c.Offer != nil {
		d.Offer = c.Offer.OfferKey
	}
	return d
}
