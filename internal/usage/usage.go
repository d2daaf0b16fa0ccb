// Package usage adds up the sellers' usage exports, and plain tables of models and tokens. It keeps
// totals by offer and day. Keys, users and prompts are never read, and no message quotes a cell.
package usage

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// Totals is the sum of some rows.
type Totals struct {
	Tokens price.Usage
	USD    bench.Num // at today's prices; absent if there is no price, or there are no tokens
	Billed bench.Num // as the file says
	// Costless counts the rows that are not in Billed, though their file has costs.
	Costless int
	// Uncached and BilledUncached are USD and Billed without any caching, where the file says what that added.
	Uncached, BilledUncached float64
	// Audio tokens and web searches have no price, and are not in USD.
	Audio, Searches int
}

// Add adds other to t.
func (t *Totals) Add(other *Totals) {
	t.Tokens.Input += other.Tokens.Input
	t.Tokens.Cached += other.Tokens.Cached
	t.Tokens.Written += other.Tokens.Written
	t.Tokens.WrittenHour += other.Tokens.WrittenHour
	t.Tokens.Output += other.Tokens.Output
	t.Tokens.Reasoning += other.Tokens.Reasoning
	t.Tokens.Requests += other.Tokens.Requests
	t.USD, t.Billed = t.USD.Plus(other.USD), t.Billed.Plus(other.Billed)
	t.Costless += other.Costless
	t.Uncached += other.Uncached
	t.BilledUncached += other.BilledUncached
	t.Audio += other.Audio
	t.Searches += other.Searches
}

// File says how one file was read.
type File struct {
	Name   string    `json:"file"`
	Format string    `json:"format"`
	From   bench.Day `json:"from,omitempty"`
	To     bench.Day `json:"to,omitempty"`
	Rows   int       `json:"rows"`     // that were counted
	Bad    int       `json:"bad_rows"` // that were not
	Faults []Fault   `json:"faults,omitempty"`
	// Undated are the first lines with a date that cannot be read. Their usage counts.
	Undated []int `json:"undated,omitempty"`
	// Repeated counts the totals of a model and day that an earlier file also had. They count once.
	Repeated int `json:"repeated,omitempty"`
}

// Fault is a bad row.
type Fault struct {
	Line int    `json:"line"`
	Why  string `json:"why"`
}

// Line is the usage of one offer.
type Line struct {
	Totals
	Asked bench.OfferKey // as the file names it; the id is empty if it names no model
	Found price.Found
	Hosts []string // who served it, where a marketplace says
	Days  int      // the period that it is for; a month if the file has no dates
	Dated bool
}

// Ledger is the sum of some files.
type Ledger struct {
	Files []File

	finder  *price.Finder
	found   map[bench.OfferKey]price.Found
	entries map[entryKey]*ledgerEntry
	periods map[*format]map[bench.Day]bool
}

// entryKey names one kind of file's rows for an offer.
type entryKey struct {
	format *format
	asked  bench.OfferKey
}

type ledgerEntry struct {
	days  map[bench.Day][]Totals // one for each file
	hosts map[string]bool
}

// NewLedger makes an empty ledger that prices with the finder.
func NewLedger(finder *price.Finder) *Ledger {
	return &Ledger{
		finder: finder, found: map[bench.OfferKey]price.Found{},
		entries: map[entryKey]*ledgerEntry{}, periods: map[*format]map[bench.Day]bool{},
	}
}

func (l *Ledger) find(key bench.OfferKey) price.Found {
	found, seen := l.found[key]
	if !seen && key.ID != "" {
		found = l.finder.Find(key)
		l.found[key] = found
	}
	return found
}

// Read adds a file, whose format it finds by the columns.
func (l *Ledger) Read(ctx context.Context, name string, file io.Reader) error {
	r, err := read(ctx, file, l.find)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if r.Rows == 0 && r.Bad > 0 {
		return fmt.Errorf("%s: no row can be read, such as line %d: %s", name, r.Faults[0].Line, r.Faults[0].Why)
	}
	monthly := r.places[date] < 0 && r.places[month] >= 0
	days, undated, err := r.calendar.days(monthly)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	format := r.format
	r.Name, r.Format = name, format.name
	r.Undated = undated[:min(len(undated), maxShown)]
	r.From, r.To = l.cover(format, days, monthly)
	l.enter(r, days)
	l.Files = append(l.Files, r.File)
	return nil
}

// cover adds a file's days to the period of its kind of file.
func (l *Ledger) cover(f *format, days []bench.Day, monthly bool) (from, to bench.Day) {
	days = slices.DeleteFunc(slices.Clone(days), func(day bench.Day) bool { return day == "" })
	if len(days) == 0 {
		return "", ""
	}
	from, to = slices.Min(days), slices.Max(days)
	onlyFirsts := !slices.ContainsFunc(days, func(day bench.Day) bool { return day.Time().Day() != 1 })
	looksMonthly := onlyFirsts && from != to
	if monthly || looksMonthly {
		to = bench.DayOf(to.Time().AddDate(0, 1, -to.Time().Day()))
	}
	if l.periods[f] == nil {
		l.periods[f] = map[bench.Day]bool{}
	}
	for day := from; day <= to; day = day.Add(1) {
		l.periods[f][day] = true
	}
	return from, to
}

// enter adds a file's totals, except those that repeat an earlier file's: two exports may overlap.
func (l *Ledger) enter(r *reader, days []bench.Day) {
	type askedDay struct {
		asked bench.OfferKey
		day   bench.Day
	}
	sums := map[askedDay]*Totals{}
	for _, key := range r.order {
		e := l.entry(entryKey{r.format, key.item.asked})
		if key.item.host != "" {
			e.hosts[key.item.host] = true
		}
		at := askedDay{key.item.asked, days[key.day]}
		sums[at] = cmp.Or(sums[at], &Totals{})
		sums[at].Add(r.totals[key])
	}
	for at, sum := range sums {
		e := l.entry(entryKey{r.format, at.asked})
		if at.day != "" && slices.ContainsFunc(e.days[at.day], sum.repeats) {
			r.Repeated++
		} else {
			e.days[at.day] = append(e.days[at.day], *sum)
		}
	}
}

func (l *Ledger) entry(key entryKey) *ledgerEntry {
	if l.entries[key] == nil {
		l.entries[key] = &ledgerEntry{days: map[bench.Day][]Totals{}, hosts: map[string]bool{}}
	}
	return l.entries[key]
}

func (t *Totals) repeats(other Totals) bool {
	return t.Tokens == other.Tokens && math.Abs(t.Billed.V-other.Billed.V) < rounding
}

// Lines gives the usage of each offer, dearest first.
func (l *Ledger) Lines() []Line {
	var lines, costs []Line
	for key, e := range l.entries {
		line := Line{Asked: key.asked, Found: l.found[key.asked], Hosts: slices.Sorted(maps.Keys(e.hosts))}
		line.Dated = len(l.periods[key.format]) > 0
		line.Days = cmp.Or(len(l.periods[key.format]), bench.DaysPerMonth)
		for _, day := range slices.Sorted(maps.Keys(e.days)) {
			for _, t := range e.days[day] {
				line.Add(&t)
			}
		}
		if key.format.costsOnly() {
			costs = append(costs, line)
		} else {
			lines = append(lines, line)
		}
	}
	slices.SortFunc(lines, dearestFirst)
	slices.SortFunc(costs, dearestFirst)
	for _, c := range costs {
		i := slices.IndexFunc(lines, func(tokens Line) bool { return tokens.Asked == c.Asked })
		if i < 0 {
			i = slices.IndexFunc(lines, c.isCostOf)
		}
		if i >= 0 {
			lines[i].Add(&c.Totals)
		} else {
			lines = append(lines, c)
		}
	}
	slices.SortStableFunc(lines, dearestFirst)
	return lines
}

// isCostOf joins a file of costs to that of the tokens, though one has display names and the other ids.
func (c Line) isCostOf(tokens Line) bool {
	asked := c.Asked
	if c.Found.Model != nil && c.Found.Model == tokens.Found.Model {
		asked.ID = tokens.Asked.ID
	}
	return asked == tokens.Asked
}

func dearestFirst(a, b Line) int {
	return cmp.Or(cmp.Compare(b.USD.Or(b.Billed).V, a.USD.Or(a.Billed).V), cmp.Compare(a.Asked.String(), b.Asked.String()), cmp.Compare(a.Days, b.Days))
}
