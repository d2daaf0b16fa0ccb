package stack

import (
	"fmt"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

// End is when an offer stops, and what to use then. The zero value goes on.
type End struct {
	bench.End
	Monthly   bench.Num // the same usage at the successor's price
	Forbidden bool      // the rules do not allow the successor

	today bench.Day
}

// EndOf gives the end of what was found.
func (c Catalogue) EndOf(found price.Found) End {
	end, _ := c.Offers.End(found)
	return End{End: end, today: c.Snapshot.Date}
}

func (c Catalogue) end(item Item, limits advice.Limits) End {
	e := c.EndOf(item.Found)
	if e.Successor == nil || e.Successor.Model == nil {
		return e
	}
	e.Forbidden, e.Monthly = !limits.Admits(e.Successor.Model), item.monthlyAt(e.Successor.Price())
	return e
}

// Within reports whether the end is past, or at most so many days away. An earliest date is no end.
func (e End) Within(days int) bool {
	return e.Retires != "" && !e.Earliest && e.Retires.Sub(e.today) <= days
}

// When says how far off the end is: "ends on 2026-12-11, in 15 days".
func (e End) When() string {
	switch days := e.Retires.Sub(e.today); {
	case e.Retires == "":
		return "is deprecated, with no date yet"
	case e.Earliest:
		return fmt.Sprintf("may end from %s, the earliest date that its seller gives", e.Retires)
	case days < 0:
		return "ended on " + string(e.Retires)
	case days == 0:
		return "ends today"
	default:
		return fmt.Sprintf("ends on %s, in %s", e.Retires, message.Count(days, "day"))
	}
}

// cell writes the end for a table. Such texts sort soonest first.
func (e End) cell() string {
	switch {
	case e.Retires == "" && e.Deprecated:
		return "deprecated"
	case e.Earliest:
		return string(e.Retires) + "+"
	}
	return string(e.Retires)
}
