package pipeline_test

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/store"
)

// misread stores the newest day again as an older adapter, which took every price for ten times as much, had read it.
func (r *rig) misread() {
	r.t.Helper()
	ctx := r.t.Context()
	in, err := r.Store.Newest(ctx)
	if err != nil {
		r.t.Fatal(err)
	}
	err = r.Store.Write(ctx, func(tx *store.Tx) error {
		for i, e := range in.Endpoints {
			e.Reading.Revision = "older"
			for n := range e.Reading.Offers {
				e.Reading.Offers[n].Rates.Input *= 10
			}
			blob, err := tx.PackReading(ctx, "older", e.Reading)
			if err != nil {
				return err
			}
			in.Endpoints[i].ReadingHash, in.Endpoints[i].Parser = blob.Hash, "older"
			if err := tx.PutBlob(ctx, blob); err != nil {
				return err
			}
		}
		var announced map[string]any
		if err := tx.State(ctx, "announced", &announced); err != nil {
			return err
		}
		for _, known := range announced["models"].(map[string]any) {
			if price, ok := known.(map[string]any)["price"].(map[string]any); ok {
				price["input"] = price["input"].(float64) * 10
			}
		}
		public := tx.For(bench.Public)
		if err := public.PutState(ctx, "announced", announced); err != nil {
			return err
		}
		if err := public.PutState(ctx, "method", "older"); err != nil {
			return err
		}
		in.Method = "older"
		return tx.PutSnapshot(ctx, in)
	})
	if err != nil {
		r.t.Fatal(err)
	}
}

func TestANewParserMakesNoNewsAndHidesNone(t *testing.T) {
	r := newRig(t)
	r.misread()
	r.restart("")
	r.Sell("gpt-9.2", 1)
	r.nextDay("price gpt-9.2")
	if _, err := r.Pipeline.Recompute(t.Context()); err != nil {
		t.Fatal(err)
	}
	const blend = (3*2 + 8) / 4.0
	trend, err := r.Store.Trend(t.Context(), "gpt-9.1", "")
	if err != nil || len(trend) != 2 || trend[0].Price.V != blend || trend[1].Price.V != blend {
		t.Errorf("the price's history is %+v: %v", trend, err)
	}
}
