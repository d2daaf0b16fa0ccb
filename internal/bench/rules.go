package bench

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// Rules limit what advice may suggest to one channel. The zero value allows everything.
type Rules struct {
	Labs    []string `json:"labs,omitempty"`    // the only ones, by id
	Sellers []string `json:"sellers,omitempty"` // the only ones, as offers name them
	Open    bool     `json:"open,omitempty"`    // only open weights

	NeverLabs   []string `json:"never_labs,omitempty"`
	NeverModels []string `json:"never_models,omitempty"` // ids
	Needs       Feature  `json:"needs,omitempty"`
}

// IsZero reports whether there are no rules.
func (r Rules) IsZero() bool {
	return len(r.Labs)+len(r.Sellers)+len(r.NeverLabs)+len(r.NeverModels) == 0 && !r.Open && r.Needs == 0
}

// Key is the same for the same rules, and empty for none. An event has it in place of the rules, which are private.
func (r Rules) Key() string {
	if r.IsZero() {
		return ""
	}
	sorted := func(ids []string) []string { return slices.Sorted(slices.Values(ids)) }
	sum := sha256.Sum256(fmt.Appendln(nil, sorted(r.Labs), sorted(r.Sellers), r.Open, sorted(r.NeverLabs), sorted(r.NeverModels), r.Needs))
	return fmt.Sprintf("%x", sum[:8])
}

// Allow reports whether a channel with these rules may hear an event. A cheaper equal is chosen under one set of rules.
func (r Rules) Allow(e Event) bool { return e.Kind != CheaperEqual || e.Rules == r.Key() }
