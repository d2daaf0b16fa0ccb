package diff

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"benchwatch/internal/bench"
)

const (
	reminderDays = 7
	// minCommon is how many scores a board needs before "over half of them" means a rescoring.
	minCommon = 4
)

func (d *differ) missedRuns() {
	if gap := d.Today.Date.Sub(d.Before.Date) - 1; d.Scheduled && d.Before.Date != "" && gap > 0 {
		e := bench.Event{Kind: bench.MissedRun, Subject: "benchwatch", Weight: 950}
		d.tell(e, "missed_run", facts{Days: gap, Date: d.Before.Date}, string(d.Today.Date))
	}
}

// methodChange tells of a new formula or weight, once. Boards that come and go are not a change.
func (d *differ) methodChange() {
	was := d.memory.Formula
	d.memory.Formula = d.Formula
	var f facts
	if was.Version != "" && was.Version != d.Formula.Version {
		f.Was, f.Now = was.Version, d.Formula.Version
	}
	for _, b := range d.Today.Boards {
		if old, now := was.Boards[b.ID], d.Formula.Boards[b.ID]; old != "" && old != now {
			f.Boards = append(f.Boards, b.Name+" has "+now+" (was "+old+")")
		}
	}
	if f.Now != "" || len(f.Boards) > 0 {
		e := bench.Event{Kind: bench.Rescored, Board: string(bench.Index), Subject: "The index", Weight: 360}
		d.tell(e, "method", f, "method", string(d.Today.Date), fmt.Sprintf("%x", crc32.ChecksumIEEE(fmt.Append(nil, d.Formula))))
	}
}

func (d *differ) outages() {
	today := d.Today.Date
	for _, s := range d.Today.Sources {
		outage, known := d.memory.Outages[s.ID]
		e := bench.Event{Source: s.ID, Subject: s.Name, URL: s.URL}
		switch stale := s.State == bench.StateStale; {
		case stale && (!known || today.Sub(outage.Told) >= reminderDays):
			outage = Outage{Since: cmp.Or(outage.Since, today), Told: today}
			d.memory.Outages[s.ID] = outage
			e.Kind, e.Weight, e.Reminder = bench.SourceStale, 350, known
			d.tell(e, "source_stale", facts{Cause: s.Cause, Days: today.Sub(outage.Since), Kept: s.Rows > 0}, s.ID, string(today))
		case !stale && known:
			if delete(d.memory.Outages, s.ID); s.State != bench.StateOff {
				e.Kind, e.Weight = bench.SourceRecovered, 200
				d.tell(e, "source_recovered", d.recovery(s, outage), s.ID, string(today))
			}
		}
	}
}

// recovery says so if a source is well again only because its shrink has been accepted.
func (d *differ) recovery(s *bench.Source, outage Outage) facts {
	f := facts{Date: outage.Since}
	if was := d.Before.Source(s.ID); was != nil && 10*s.Rows < 9*was.Rows {
		f.From, f.To = was.Rows, s.Rows
	}
	return f
}

func (d *differ) findFreshCatalogues() {
	for _, s := range d.Today.Sources {
		if was := d.Before.Source(s.ID); was == nil || was.Rows == 0 {
			d.afresh[catalogue(s.ID)] = true
		}
	}
}

// catalogue names a source's list of offers apart from any board.
func catalogue(source string) string { return "offers of " + source }

// rescorings finds the boards that start afresh, and tells of those whose scores now mean something else.
func (d *differ) rescorings() {
	families := map[string]*bench.Board{}
	for _, b := range d.Before.Boards {
		families[b.Family()] = b
	}
	rescored := map[string][]*bench.Board{}
	versions := map[string]string{}
	for _, b := range d.Today.Boards {
		was := cmp.Or(d.Before.Board(b.ID), families[b.Family()])
		switch {
		case was == nil || was.Source != b.Source:
		case was.ID != b.ID || was.Version != b.Version:
			rescored[b.Source], versions[b.Source] = append(rescored[b.Source], b), cmp.Or(versions[b.Source], b.Version, b.Name)
		case mostlyChanged(was, b):
			rescored[b.Source] = append(rescored[b.Source], b)
		case !restyled(was, b) && 3*len(b.Results) >= 2*len(was.Results):
			continue
		}
		d.afresh[b.ID] = true
	}
	for _, id := range slices.Sorted(maps.Keys(rescored)) {
		boards, s := rescored[id], d.Today.Source(id)
		e := bench.Event{Kind: bench.Rescored, Source: id, Subject: d.sourceName(id), URL: boards[0].URL, Weight: 340}
		if len(boards) == 1 {
			e.Board = boards[0].ID
		} else if s != nil {
			e.URL = s.URL
		}
		f := facts{Now: versions[id]}
		d.introduce(&f, boards)
		e.Credits = d.credits(id)
		for _, b := range boards {
			f.Boards, d.rescored[b.ID] = append(f.Boards, b.Name), true
		}
		d.tell(e, "rescored", f, id, string(d.Today.Date))
	}
}

// introduce names what a rescoring would otherwise hide: a new leader of its broadest board, and the
// models that are first seen there but have no date to show them new.
func (d *differ) introduce(f *facts, boards []*bench.Board) {
	b := slices.MaxFunc(boards, func(a, b *bench.Board) int { return breadth(a) - breadth(b) })
	field, was := boardEntries(b), boardEntries(d.Before.Board(b.ID))
	if len(field) > 0 && (len(was) == 0 || was[0].model.ID != field[0].model.ID) {
		f.Other, f.Board = name(field[0].model), b.Name
	}
	for _, e := range field {
		if m := e.model; d.memory.Models[m.ID] == nil && !d.old(m) && !d.justReleased(m) && !slices.ContainsFunc(m.Listings, inCatalogue) {
			f.Others = append(f.Others, name(m))
		}
	}
}

// boardsAfresh lists the boards that came, went or start afresh, if the rankings count any of them.
func (d *differ) boardsAfresh() map[string]bool {
	boards, counted := map[string]bool{}, false
	for _, b := range slices.Concat(d.Before.Boards, d.Today.Boards) {
		if d.afresh[b.ID] || d.Today.Board(b.ID) == nil {
			boards[b.ID], counted = true, counted || b.Counted
		}
	}
	if !counted {
		return nil
	}
	return boards
}

// mostlyChanged reports whether over half of the scores that both days have differ. A rating that
// is refitted within its interval does not.
func mostlyChanged(was, now *bench.Board) bool {
	old := make(map[configKey]float64, len(was.Results))
	for _, r := range was.Results {
		old[keyOf(r.Configuration)] = r.Score
	}
	common, changed, drift := 0, 0, driftOn(now)
	for _, r := range now.Results {
		if score, ok := old[keyOf(r.Configuration)]; ok {
			if common++; math.Abs(r.Score-score) > drift(r) {
				changed++
			}
		}
	}
	return common >= minCommon && 2*changed > common
}

// restyled reports whether a board changed over a third of its labels and some were not recognised.
// Its arrivals may then be its departures under new names.
func restyled(was, now *bench.Board) bool {
	labels, models := map[string]bool{}, map[string]bool{}
	for _, r := range now.Results {
		labels[r.Label], models[r.Configuration.Model.ID] = true, true
	}
	relabelled, lost := 0, false
	for _, r := range was.Results {
		if !labels[r.Label] {
			relabelled++
		}
		lost = lost || !models[r.Configuration.Model.ID]
	}
	return lost && 3*relabelled > len(was.Results)
}

type configKey struct {
	model  string
	effort bench.Effort
}

func keyOf(c *bench.Configuration) configKey { return configKey{c.Model.ID, c.Effort} }
