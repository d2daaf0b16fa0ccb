package diff

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/verdict"
)

// Why a board's ranks start afresh.
const (
	NewRelease      bench.Reason = "new_release"
	ScoresChanged   bench.Reason = "scores_changed"
	BoardRelabelled bench.Reason = "board_relabelled"
	BoardShrank     bench.Reason = "board_shrank"
)

// minCommon is how many scores a board needs before "over half of them" means a rescoring.
const minCommon = 4

func (d *differ) findNewCatalogues() {
	for _, s := range d.Today.Sources {
		if was := d.Before.Source(s.ID); was == nil || was.Rows == 0 {
			d.newBaseline[catalogue(s.ID)], d.firstSight[catalogue(s.ID)] = true, true
		}
	}
}

// catalogue names a source's list of offers apart from any board.
func catalogue(source string) string { return "offers of " + source }

// rescorings finds the boards that set a new baseline, and tells of those whose scores now mean something else.
func (d *differ) rescorings() {
	families := map[string]*bench.Board{}
	for _, b := range d.Before.Boards {
		if !b.Retired {
			families[b.Family()] = b
		}
	}
	rescored := map[string][]*bench.Board{}
	releases := map[string]string{}
	for _, b := range d.Today.Boards {
		reason := judgeBoard(cmp.Or(d.Before.Board(b.ID), families[b.Family()]), b)
		d.newBaseline[b.ID], d.firstSight[b.ID] = reason != Unchanged, reason == NewBaseline
		if reason == NewRelease {
			releases[b.Source] = cmp.Or(releases[b.Source], b.Version, b.Name)
		}
		if reason == NewRelease || reason == ScoresChanged {
			rescored[b.Source] = append(rescored[b.Source], b)
			d.rescored[b.ID] = true
		} else {
			d.record(bench.Rescored, b.Source, decision{reason: reason, board: b.ID})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(rescored)) {
		d.record(bench.Rescored, id, d.rescoring(id, rescored[id], releases[id]))
	}
}

// judgeBoard says why a board cannot be compared with its last self, which may be nil.
func judgeBoard(was, now *bench.Board) bench.Reason {
	switch {
	case was == nil || was.Source != now.Source:
		return NewBaseline
	case now.Retired && was.Retired && was.ID == now.ID:
		return Unchanged
	case now.Retired || was.Retired:
		return NewBaseline
	case was.ID != now.ID || was.Version != now.Version:
		return NewRelease
	case mostlyChanged(was, now):
		return ScoresChanged
	case relabelled(was, now):
		return BoardRelabelled
	case 3*len(now.Results) < 2*len(was.Results):
		return BoardShrank
	}
	return Unchanged
}

// rescoring is one event for all of a source's rescored boards. Release is empty unless one has a new version.
func (d *differ) rescoring(source string, boards []*bench.Board, release string) decision {
	e := bench.Event{Kind: bench.Rescored, Source: source, Subject: d.Today.SourceName(source), URL: boards[0].URL, Credits: d.credits(source)}
	if s := d.Today.Source(source); len(boards) == 1 {
		e.Board = boards[0].ID
	} else if s != nil {
		e.URL = s.URL
	}
	e.Facts.Now = release
	for _, b := range boards {
		e.Facts.Boards = append(e.Facts.Boards, b.Name)
	}
	e.Facts.Revised = d.boardsOfVersion(source, boards, release)
	d.noteNewLeader(&e.Facts, boards)
	if release != "" {
		return d.tell(NewRelease, e, source, string(d.Today.Date))
	}
	return d.tell(ScoresChanged, e, source, string(d.Today.Date))
}

// boardsOfVersion names the rescored boards that have a version. It names none if the version is that of the whole source.
func (d *differ) boardsOfVersion(source string, rescored []*bench.Board, version string) (names []string) {
	differs := func(b *bench.Board) bool { return b.Source == source && !b.Retired && b.Version != version }
	if version == "" || !slices.ContainsFunc(d.Today.Boards, differs) {
		return nil
	}
	for _, b := range rescored {
		if b.Version == version {
			names = append(names, b.Name)
		}
	}
	return names
}

// noteNewLeader names what a rescoring would otherwise hide: a new leader of its broadest board.
func (d *differ) noteNewLeader(f *bench.Facts, boards []*bench.Board) {
	b := slices.MaxFunc(boards, func(a, b *bench.Board) int { return verdict.Breadth(a) - verdict.Breadth(b) })
	now, was := boardStandings(b).entries, boardStandings(d.Before.Board(b.ID)).entries
	if len(now) > 0 && !slices.Equal(ids(head(now, 1)), ids(head(was, 1))) {
		f.Other, f.Board = verdict.Name(now[0].Model), b.Name
		f.Tied = len(now) > 1 && !now[0].leads(now[1])
	}
}

// boardsToSplice lists the boards that came, went or set a new baseline, if the rankings count any of them.
func (d *differ) boardsToSplice() map[string]bool {
	boards, counted := map[string]bool{}, false
	for _, b := range slices.Concat(d.Before.Boards, d.Today.Boards) {
		if d.newBaseline[b.ID] || d.Today.Board(b.ID) == nil {
			boards[b.ID] = true
			counted = counted || b.Fitted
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
			common++
			if math.Abs(r.Score-score) > drift(r) {
				changed++
			}
		}
	}
	return common >= minCommon && 2*changed > common
}

// relabelled reports whether a board changed over a third of its labels and some were not recognised.
// Its arrivals may then be its departures under new names.
func relabelled(was, now *bench.Board) bool {
	labels, models := make(map[string]bool, len(now.Results)), make(map[string]bool, len(now.Results))
	for _, r := range now.Results {
		labels[r.Label], models[r.Configuration.Model.ID] = true, true
	}
	changed, lost := 0, false
	for _, r := range was.Results {
		if !labels[r.Label] {
			changed++
		}
		lost = lost || !models[r.Configuration.Model.ID]
	}
	return lost && 3*changed > len(was.Results)
}
