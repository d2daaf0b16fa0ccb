package site

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// maxSellerTabs keeps the row of sellers to those that sell the most models.
const maxSellerTabs = 8

type costData struct {
	Usage   usageForm
	Sellers []tab
	Model   *bench.Model // if the table is of one model's offers
	Table   listing
}

// costPage prices the visitor's usage for every model: at list prices, in batches or at one seller.
func costPage(_ context.Context, r *request) (*response, error) {
	use, err := r.usage()
	if err != nil {
		return nil, err
	}
	asked, name := bench.OfferKey{Seller: r.arg(0)}, "Cost at list prices"
	switch {
	case asked.Seller != "":
		name = "Cost on " + names.SellerName(asked.Seller)
	case strings.Contains(r.pattern, "/batch/"):
		asked.Mode, name = bench.Batch, "Cost in batches"
	}
	deals := r.deals(asked)
	if len(deals) == 0 && asked.Seller != "" {
		return nil, notFound("No catalogue has prices of a seller %s.", quote(asked.Seller))
	}
	ranks := r.overallRanks()
	t := r.costTable(name, use, deals)
	t.columns = append([]column[costRow]{
		{rankHeading, func(row costRow) cell { return ranks[row.model] }},
		{heading{ID: "name", Name: "Model", Role: nameRole}, func(row costRow) cell {
			c := r.modelCell(row.model)
			if asked.Seller != "" { // its id says which region's price this is
				c.Note = row.offer.ID
			}
			return c
		}},
	}, t.columns...)
	return t.serve(r, func(table listing) (*response, error) {
		data := costData{Usage: r.usageForm(use), Sellers: r.sellerTabs(), Table: table}
		return r.show("cost", page{Title: "Cost calculator", Description: "What your requests would cost a month, on every model.", Data: data})
	})
}

// sellersCostPage prices the visitor's usage for each offer of one model.
func sellersCostPage(_ context.Context, r *request) (*response, error) {
	m, err := r.model(r.arg(0))
	if err != nil {
		return nil, err
	}
	use, err := r.usage()
	if err != nil {
		return nil, err
	}
	offers := only(price.WithoutTwins(price.CheapestFirst(m.Offers)), (*bench.SellerOffer).Priced)
	t := r.costTable("Cost of "+m.Name, use, each(offers, func(o *bench.SellerOffer) price.Found {
		return price.Found{Found: names.Found{Model: m}, Offer: o}
	}))
	seller := column[costRow]{heading{ID: "name", Name: "Seller", Role: nameRole}, func(row costRow) cell { return offerCell(row.offer) }}
	t.filters = noFilters
	t.columns = append([]column[costRow]{seller}, t.columns...)
	return t.serve(r, func(table listing) (*response, error) {
		data := costData{Usage: r.usageForm(use), Model: m, Table: table}
		return r.show("cost", page{Title: table.Name, Description: "What your requests to " + m.Name + " would cost a month, at each seller.", Data: data})
	})
}

// deals finds the offer that chat's cost would take, for each model that has one. The best come first. A model
// that is about to end stays, since its bill is what its successor's is compared with.
func (sc *siteCache) deals(asked bench.OfferKey) (deals []price.Found) {
	today := sc.snapshot.Date
	for _, m := range sc.bestFirst() {
		found := price.Among(names.Found{Model: m}, asked)
		if found.StandIn || found.Price() == nil || m.Media {
			continue
		}
		sold := !m.Delisted && !price.HasEnded(m.End, today)
		if o := found.Offer; asked.Seller != "" { // a seller may go on after the lab has stopped
			sold = o != nil && o.Seller == asked.Seller && o.Priced() && !price.HasEnded(o.End, today)
		}
		if sold {
			deals = append(deals, found)
		}
	}
	return deals
}

// sellerTabs offers the well-known sellers of other labs' ranked models.
func (r *request) sellerTabs() []tab {
	sold := map[string]int{}
	for _, row := range r.overall().Rows {
		var sellers []string
		for _, o := range row.Model.Offers {
			plain := o.Mode == bench.Standard && o.Region == "" && o.Priced() && !price.HasEnded(o.End, r.snapshot.Date)
			if plain && !o.Own && !slices.Contains(sellers, o.Seller) {
				sellers = append(sellers, o.Seller)
				sold[o.Seller]++
			}
		}
	}
	sellers := only(mostFirst(sold), names.IsWellKnown)
	sellers = append(only(sellers, isCloud), only(sellers, func(seller string) bool { return !isCloud(seller) })...)
	tabs := []tab{r.pathTab("List price", "/cost/"), r.pathTab("Batch", "/cost/batch/")}
	for _, seller := range first(sellers, maxSellerTabs) {
		tabs = append(tabs, r.pathTab(names.SellerName(seller), "/cost/on/"+url.PathEscape(seller)+"/"))
	}
	return tabs
}

// isCloud reports whether a seller is one that teams are often bound to, and so look for first.
func isCloud(seller string) bool {
	return seller == "azure" || seller == "bedrock" || seller == "vertex"
}

// offerCell names an offer by its seller, with its region, mode and id.
func offerCell(o *bench.SellerOffer) cell {
	return cell{Text: names.SellerName(o.Seller), Aside: joinParts(o.Region, string(o.Mode)), Note: o.ID}
}
