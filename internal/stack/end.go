package stack

import (
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// End is when an offer stops, and what to use then.
type End struct {
	Date      bench.Day // empty if it is deprecated without one
	Seller    string
	Source    string
	Successor string      // its id; empty if the seller names none
	Next      price.Found // the successor, bought in the same way where it can be
	Monthly   bench.Num   // the same usage at its price
	Forbidden bool        // the rules do not allow it
}

// Within reports whether there is a date, and it is past or at most so many days away.
func (e *End) Within(today bench.Day, days int) bool {
	return e != nil && e.Date != "" && e.Date.Sub(today) <= days
}

// EndOf gives the end of what was found, or nil.
func (c Catalogue) EndOf(found price.Found) *End {
	if o := found.Offer; o != nil && o.Retires != "" {
		return &End{Date: o.Retires, Seller: o.Seller, Source: o.EndSource}
	}
	return nil
}

func (c Catalogue) end(item Item, limits advice.Limits) *End {
	e := c.EndOf(item.Found)
	if e == nil || e.Next.Model == nil {
		return e
	}
	e.Forbidden = !limits.Admits(e.Next.Model)
	if p := e.Next.Price(); p != nil && item.Monthly.OK {
		e.Monthly = bench.Some(price.Monthly(p.Rates, item.Workload, item.PerDay).Billed(item.Workload))
	}
	return e
}
