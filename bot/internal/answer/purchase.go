package answer

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// Purchase is the offer that a user named, or the model at its own price.
type Purchase struct {
	price.Found
	typed string // without spelt
	spelt string // the effort with its prefix, if it was spelt out
}

// FindPurchase is Find for commands that quote a bill. It also takes exact ids, "on SELLER" and modes.
func (svc *Service) FindPurchase(name string, retry func(name string) string) (Purchase, error) {
	text, effort, err := cutEffort(name)
	if err != nil {
		return Purchase{}, err
	}
	spelt := around(effortPrefix, string(effort), "")
	said := command.Args(text).Purchase()
	want, trailing := svc.readWhere(said)
	if seller, _ := svc.Offers.Seller(want.Seller); want.Seller != "" && seller == "" {
		return Purchase{}, unknownWords("I know no seller called %s.", command.Quote(want.Seller)).
			Or("providers", "Who sells it", "providers "+said.Name)
	}
	want.ID = command.Join(said.Name, trailing)
	found := svc.Offers.Find(want)
	if found.Model == nil { // Find gives the choices, or knows better
		asked := found.Asked
		how := command.Join(string(asked.Mode), around("on ", command.Join(asked.Seller, asked.Region), ""))
		subject, err := svc.Find(asked.ID+spelt, func(name string) string {
			model, effort, _ := strings.Cut(name, effortPrefix)
			return retry(command.Join(model, how) + around(effortPrefix, effort, ""))
		})
		if err != nil {
			return Purchase{}, err
		}
		found = price.Among(names.Found{Model: subject.Model, Effort: subject.Effort}, asked)
	}
	found.Effort = cmp.Or(effort, found.Effort)
	return Purchase{Found: found, typed: text, spelt: spelt}, nil
}

// readWhere takes the seller and the region from the words after "on". An effort may trail them.
func (svc *Service) readWhere(said command.Purchase) (want bench.OfferKey, trailing string) {
	want.Mode = said.Mode
	words := said.Where
	if last := len(words) - 1; last > 0 && names.ParseEffort(words[last]) != "" {
		words, trailing = words[:last], words[last]
	}
	if last := len(words) - 1; last > 0 && price.IsRegion(words[last]) {
		words, want.Region = words[:last], words[last]
	}
	want.Seller = strings.Join(words, " ")
	return want, trailing
}

// Subject is the purchase's model, at the effort named.
func (p Purchase) Subject() Subject { return Subject{Model: p.Model, Effort: p.Effort} }

// Words names the purchase in a command.
func (p Purchase) Words() string {
	name := p.Model.ID
	if p.StandIn {
		return p.typed + p.spelt
	}
	if p.Special() {
		name = p.Offer.String()
	}
	return name + around(effortPrefix, string(p.Effort), "")
}

// Name is the model's name, with the seller, region and mode unless it is at its own price.
func (p Purchase) Name() string { return command.Join(p.Model.Name, p.where()) }

// priced is the model as if the purchase's price were its own.
func (p Purchase) priced() *bench.Model {
	m := *p.Model
	if p.Special() {
		m.Price, m.ListPrice = p.Offer.Price(), p.Offer.Listed()
	}
	return &m
}

// purchaseLines say whose price is quoted, and quote it with every reason to doubt it.
func (rb *replyBuilder) purchaseLines(p Purchase) []message.Line {
	lines := []message.Line{p.standIn()}
	if p.Special() {
		lines = append(lines, append(labelledCode("Offer", p.Offer.ID), message.Span{Text: " " + p.where()}))
	}
	lines = append(lines, rb.priceLines(p.priced())...)
	if p.Special() {
		lines = append(lines, rb.offerCaveats(p)...)
	}
	lines = append(lines, rb.otherCatalogues(p.Offer)...)
	return append(lines, rb.endOf(p.Found))
}

// standIn tells someone who named an offer that no catalogue has that the price is not what they would pay.
func (p Purchase) standIn() message.Line {
	if !p.StandIn || p.Price() == nil {
		return nil
	}
	label, given := "Not that id's price:", bench.OfferKey{}
	if p.Offer != nil {
		given = p.Offer.OfferKey
	}
	switch asked := p.Asked; {
	case asked.Seller != "" && asked.Seller != given.Seller:
		label = "Not the price on " + names.SellerName(asked.Seller) + ":"
	case asked.Mode != given.Mode:
		label = "Not the " + asked.Mode.Name() + " price:"
	case asked.Region != "" && asked.Region != given.Region:
		label = "Not the " + asked.Region + " price:"
	case asked.Mode != bench.Standard:
		label = "Not its lab's " + asked.Mode.Name() + " price:"
	}
	instead := "The list price"
	if p.Special() {
		instead = "The price of " + p.Offer.ID + " " + price.Where(given)
	} else if p.Price().Basis == bench.Negotiated {
		instead = "Your negotiated price"
	}
	return Labelled(label, fmt.Sprintf("no catalogue has a price for %s. %s stands in.", command.Quote(p.typed), instead))
}

// otherCatalogues name the rows for the same offer whose price was passed over. The offer may be nil.
func (rb *replyBuilder) otherCatalogues(o *bench.SellerOffer) []message.Line {
	if o == nil || o.Negotiated != nil {
		return nil
	}
	var lines []message.Line
	for _, q := range o.Others {
		rb.credit(q.Origin.Source)
		lines = append(lines, message.Textf("%s also lists it, at %s. The price from %s is preferred.",
			rb.sourceName(q.Origin.Source), message.Rates(q.Rates), rb.sourceName(o.Origin.Source)))
	}
	return lines
}

func (rb *replyBuilder) offerCaveats(p Purchase) []message.Line {
	o := p.Offer
	var lines []message.Line
	if o.Moving && o.Model.Unlisted {
		lines = append(lines, message.Text("That id is a moving alias, and no catalogue shows what it points to."))
	} else if o.Moving {
		lines = append(lines, message.Textf("That id is a moving alias. Today it points to %s.", o.Model.Name))
	}
	if list := p.Model.ListPrice; list != nil && o.Negotiated == nil && list.Moved(o.Rates) {
		lines = append(lines, message.Textf("The model's list price is %s%s.", message.Rates(list.Rates), rb.showsPrice(list).Aside()))
	}
	if p.Shared {
		rb.hint("Other sellers use that id too. For their prices:", "providers "+p.Model.ID)
	}
	return lines
}

// tooLong says which limit a request passes, or nothing if it fits. An embedding's tokens are of many inputs.
func (p Purchase) tooLong(w bench.Workload) string {
	limit, tokens := p.Limits().Passed(w)
	if limit == "" || p.Model.Embedding {
		return ""
	}
	if limit == "context" {
		return "does not fit the model's context of " + message.Tokens(tokens) + " tokens"
	}
	return fmt.Sprintf("does not fit the limit of %s %s tokens", humanize.Comma(int64(tokens)), limit)
}

// offerJSON is an offer's key, with nothing left out.
type offerJSON struct {
	Seller string `json:"seller"`
	ID     string `json:"id"`
	Region string `json:"region"`
	Mode   string `json:"mode"`
}

func toOfferJSON(o *bench.SellerOffer) *offerJSON {
	if o == nil {
		return nil
	}
	return &offerJSON{o.Seller, o.ID, o.Region, o.Mode.Name()}
}

func (p Purchase) where() string {
	if !p.Special() {
		return ""
	}
	return price.Where(p.Offer.OfferKey)
}

// findPerToken is FindPurchase for commands that count tokens.
func (svc *Service) findPerToken(name string, retry func(string) string) (Purchase, error) {
	p, err := svc.FindPurchase(name, retry)
	if err != nil {
		return Purchase{}, err
	}
	return p, p.CountsTokens()
}

// CountsTokens refuses an image or video model, which has no price per token.
func (p Purchase) CountsTokens() error {
	if m := p.Model; m.Media && p.Price() == nil {
		return Refuse("%s is an image or video model, so it has no price per token.", m.Name).
			Or(m.ID, "Its results and prices", "model "+m.ID)
	}
	return nil
}
