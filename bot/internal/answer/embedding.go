package answer

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
)

const isEmbedding = "is an embedding model, so it has a price and no rank."

// embedding finds an embedding model. Only its sellers' ids name it, which may be typed with spaces.
func (svc *Service) embedding(name string) (Purchase, bool) {
	found := svc.Offers.Exact(bench.OfferKey{ID: strings.ReplaceAll(name, " ", "-")})
	return Purchase{Found: found}, found.Model != nil && found.Model.Embedding
}

const embeddingNote = "An embedding model writes no tokens, so only the input is priced."

func (p Purchase) writes() bool { return !p.Model.Embedding }

// passageTokens is the request that an embedding model is priced for, unless a size is given.
const passageTokens = 1000

// inputOnly fits a usage to embedding models, which write no tokens.
func inputOnly(u command.Usage) command.Usage {
	if u.Workload.ID == "" {
		u.Workload = u.Caching.Of(bench.Workload{In: passageTokens})
	}
	if u.Workload.ID != bench.Totals {
		u.Workload.ID = command.CustomWorkload
	}
	u.Workload.In, u.Workload.Out = cmp.Or(u.Workload.In, passageTokens), 0
	return u
}

// usageFor is the usage that all of the purchases can be priced for.
func usageFor(u command.Usage, purchases ...Purchase) (command.Usage, error) {
	embeds := func(p Purchase) bool { return p.Model.Embedding }
	hasOutput := u.Workloads()[0].Out > 0
	switch i := slices.IndexFunc(purchases, embeds); {
	case i < 0 || !hasOutput:
		return u, nil
	case slices.ContainsFunc(purchases, Purchase.writes):
		return u, Refuse("%s is an embedding model, which writes no tokens. To price it beside a language model, give the input alone, as in 1k in.", purchases[i].Model.Name)
	}
	return inputOnly(u), nil
}

// embeddingCard is all that model has to say of an embedding model.
func (svc *Service) embeddingCard(q Question, p Purchase) (Answer, error) {
	m := p.priced()
	rb := svc.newReply(q, "model "+p.Words())
	rb.Title = dotted(m.Name, m.Lab.Name)
	rb.lines(Labelled(m.Name, isEmbedding))
	rb.lines(append(rb.purchaseLines(p), rb.endsElsewhere(p.Model))...)
	rb.next("Cost of 100M tokens", "cost", p.Words(), "100M in per month")
	rb.next("All providers", "providers", p.Words())
	return rb.done(describe(Subject{Model: m}, svc.Snapshot.Date))
}
