package diff

import (
	"cmp"
	"fmt"
	"hash/crc32"

	"benchwatch/internal/bench"
	"benchwatch/templates"
)

// Why news of benchwatch itself is told.
const (
	RunsMissed    bench.Reason = "runs_missed"
	MethodChanged bench.Reason = "method_changed"
)

func (d *differ) missedRuns() decision {
	gap := d.Today.Date.Sub(d.Before.Date) - 1
	if !d.Scheduled || d.Before.Date == "" || gap <= 0 {
		return unchanged
	}
	e := bench.Event{Kind: bench.MissedRun, Subject: "benchwatch", Facts: bench.Facts{Days: gap, Date: d.Before.Date}}
	return d.tell(RunsMissed, e, string(d.Today.Date))
}

// methodChange tells of a new formula, weight or default ranking, once. Boards that come and go are not a change.
func (d *differ) methodChange() decision {
	was := d.announced.Formula
	d.announced.Formula = d.Formula
	var f bench.Facts
	if was.Version != "" && was.Version != d.Formula.Version {
		f.Was, f.Now = was.Version, d.Formula.Version
	}
	for _, b := range d.Today.Boards {
		if old, now := was.Boards[b.ID], d.Formula.Boards[b.ID]; old != "" && old != now {
			f.Boards = append(f.Boards, d.Words.Tell("method.board", bench.Facts{Board: b.Name, Was: old, Now: now}))
		}
	}
	ranking := cmp.Or(d.Formula.Ranking, bench.Index)
	if was.Version != "" && cmp.Or(was.Ranking, bench.Index) != ranking {
		f.Board = d.Words.Say("rank.ranking", templates.Fields{Ranking: ranking})
	}
	if f.Now == "" && f.Board == "" && len(f.Boards) == 0 {
		return unchanged
	}
	e := bench.Event{
		Kind: bench.Rescored, Board: string(ranking), Subject: d.Words.Tell("method.subject", f),
		Weight: bench.PriorityMethod, Template: "method", Facts: f,
	}
	checksum := crc32.ChecksumIEEE(fmt.Append(nil, d.Formula))
	return d.tell(MethodChanged, e, "method", string(d.Today.Date), fmt.Sprintf("%x", checksum))
}
