package price

import (
	"testing"

	"benchwatch/internal/bench"
)

func TestOnlyAnOrdinaryIDCanGiveAListPrice(t *testing.T) {
	for want, ids := range map[bench.OfferKind][]string{
		bench.Plain:    {"wren-2.5", "acme/wren", "global.acme.wren", "azure/global-standard/wren", "wren-us", "wren@20300101", "wren:8b"},
		bench.Unpriced: {"acme/wren:free", "Wren-Free"},
		bench.Special: {
			"ft:wren", "wren:batch", "wren:fast", "bedrock/1-month-commitment/wren",
			"azure/EU/wren", "us.acme.wren", "wren@eu", "bedrock/cn-north-1/wren",
		},
	} {
		for _, id := range ids {
			if got := KindOf(id); got != want {
				t.Errorf("%s is %q, want %q", id, got, want)
			}
		}
	}
}
