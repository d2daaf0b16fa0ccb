package answer

import (
	"strings"

	"benchwatch/internal/bench"
)

const isEmbedding = "is an embedding model, so it has a price and no rank."

// embedding finds an embedding model. Only its sellers' ids name it, which may be typed with spaces.
func (svc *Service) embedding(name string) (Purchase, bool) {
	found := svc.Offers.Exact(bench.OfferKey{ID: strings.ReplaceAll(name, " ", "-")})
	return Purchase{Found: found}, found.Model != nil && found.Model.Embedding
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
