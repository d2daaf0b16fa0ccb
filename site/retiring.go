package site

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// allEndDays reaches past any date that a seller has announced.
const allEndDays = 10 * 365

// ending is the ids of one model that end together at one seller.
type ending struct {
	*bench.SellerOffer // the first of them
	IDs                []string
}

// endings lists what ends within so many days, soonest first.
func (sc *siteCache) endings(days int) (ends []ending) {
	for _, o := range price.Ending(sc.snapshot, sc.snapshot.Date.Add(days)) {
		if last := len(ends) - 1; last >= 0 && price.EndTogether(ends[last].SellerOffer, o) {
			ends[last].IDs = append(ends[last].IDs, o.ID)
		} else {
			ends = append(ends, ending{o, []string{o.ID}})
		}
	}
	return ends
}

// endCell is an end date, or "deprecated" where there is none yet.
func endCell(end bench.End) cell {
	c := cell{Text: string(end.Retires), Link: message.SafeURL(end.EndURL)}
	if end.Earliest {
		c.Marks = []string{earliest}
	}
	if end.Retires == "" && end.Deprecated {
		c.Text = deprecated
	}
	return c
}

// retiringTable is of the seller in the path, if there is one.
func (r *request) retiringTable() (table[ending], error) {
	t := table[ending]{name: "Retiring", filters: nameFilters, rows: r.endings(allEndDays), model: func(end ending) *bench.Model { return end.Model }}
	t.ids = func(end ending) string { return strings.Join(end.IDs, " ") }
	if seller := r.arg(0); seller != "" {
		t.name += " at " + names.SellerName(seller)
		t.rows = only(t.rows, func(end ending) bool { return end.Seller == seller })
		// A calendar that has subscribers must outlast its last date.
		if len(t.rows) == 0 && !names.IsWellKnown(seller) && !r.static {
			return t, notFound("No seller %s has given an end date.", quote(seller))
		}
	}
	t.columns = []column[ending]{
		{heading{ID: "name", Name: "Model", Role: nameRole}, endingCell},
		{heading{ID: "seller", Name: "At", Role: moreTextRole}, func(end ending) cell { return cell{Text: names.SellerName(end.Seller)} }},
		{heading{Name: "Successor", Role: moreTextRole}, func(end ending) cell { return r.successorCell(end.Successor) }},
		{heading{ID: "date", Name: "Ends", Role: dateRole}, func(end ending) cell {
			c := endCell(end.End)
			c.Note = r.daysLeft(end.Retires)
			return c
		}},
	}
	t.fields = slices.Concat(modelFields[ending](), []field[ending]{
		textField("seller", func(end ending) string { return end.Seller }),
		textField("ids", t.ids),
		textField("ends", func(end ending) string { return string(end.Retires) }),
		textField("successor", func(end ending) string { return end.Successor.Key() }),
		textField("url", func(end ending) string { return end.EndURL }),
	}, provenanceFields[ending](r.snapshot))
	return t, nil
}

func endingCell(end ending) cell {
	c := cell{Text: price.EndingName(end.SellerOffer), Link: modelPath(end.Model), Note: message.ListFirst(2, end.IDs)}
	if c.Note == c.Text {
		c.Note = ""
	}
	if !price.EndsModel(end.SellerOffer) {
		c.Note = "only this id of " + end.Model.Name
	}
	return c
}

func (sc *siteCache) successorCell(s *bench.Successor) cell {
	if s == nil {
		return cell{}
	}
	c := cell{Text: s.Name(), Link: modelPath(s.Model)}
	if p := s.Price(); p != nil {
		c.Note, c.Marks = message.Rates(p.Rates), sc.priceMarks(p)
	}
	return c
}

func (sc *siteCache) daysLeft(until bench.Day) string {
	if days := until.Sub(sc.snapshot.Date); days > 0 {
		return "in " + message.Count(days, "day")
	}
	return "today"
}

func retiringPage(_ context.Context, r *request) (*response, error) {
	t, err := r.retiringTable()
	if err != nil {
		return nil, err
	}
	return t.serve(r, func(table listing) (*response, error) {
		dates := map[string]int{}
		for _, end := range r.endings(allEndDays) {
			dates[end.Seller]++
		}
		sellers := []tab{r.pathTab("Every seller", "/retiring/")}
		for _, seller := range only(mostFirst(dates), names.IsWellKnown) {
			sellers = append(sellers, r.pathTab(names.SellerName(seller), "/retiring/"+url.PathEscape(seller)+"/"))
		}
		calendar := withQuery(r.path+calendarFile, r.queryWithout("sort"))
		return r.show("retiring", page{Title: table.Name, Description: "Which models end when, at which seller, and what replaces them.", Data: struct {
			Table             listing
			Sellers           []tab
			Calendar, Address string
			Notices           *bench.Source
		}{table, sellers, calendar, r.baseURL() + calendar, r.snapshot.Source(bench.Deprecations)}})
	})
}
