package diff

import (
	"maps"
	"slices"
	"strings"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/verdict"
)

// aliasDays is how near its model's release a snapshot is dated when it is that release.
const aliasDays = 14

// Why a dated snapshot is told, or is not.
const (
	NewerSnapshot   bench.Reason = "newer_snapshot"
	BetterSnapshot  bench.Reason = "better_snapshot" // it scores beyond the old one's interval
	OlderSnapshot   bench.Reason = "older_snapshot"
	SameRelease     bench.Reason = "same_release"     // dated within days of the release or the last snapshot
	UndatedSnapshot bench.Reason = "undated_snapshot" // nothing shows that it is later than the release
)

// version tells of a dated snapshot that is newer than any before.
func (d *differ) version(m *bench.Model, known *Known) decision {
	since, seen := max(known.Version, m.Released), len(known.Versions)
	newest := known.noteVersions(m, d.Today.Date)
	switch {
	case len(known.Versions) == seen:
		return d.betterVersion(m, known, string(known.Version)+":scored") // the snapshot has had a line already
	case newest == nil:
		return silent(OlderSnapshot)
	case since == "", m.Released == "" && len(newest.Version) < len("2006-01"): // the label gives no year
		return silent(UndatedSnapshot)
	case known.Version.Sub(since) <= aliasDays:
		return silent(SameRelease)
	case d.longAgo(known.Version):
		return silent(TooOld)
	}
	for _, l := range m.Listings {
		if l.Version == newest.Version && !d.firstSight[placeOf(l)] {
			known.Superseded = d.superseded(m, l)
			if c := d.betterVersion(m, known, string(known.Version)); c.event != nil {
				return c
			}
			e := d.about(bench.NewVersion, m)
			e.Source, e.URL, e.Credits = l.Source, l.URL, d.credits(l.Source)
			e.Facts = bench.Facts{Now: string(known.Version), Source: d.Today.SourceName(l.Source)}
			return d.tell(NewerSnapshot, e, m.ID, string(known.Version))
		}
	}
	return silent(NewBaseline)
}

// Superseded is where a model stood before its newest snapshot.
type Superseded struct {
	Date    bench.Day `json:"date"`
	Version string    `json:"version"` // of the new one, as its label gives it
	Rank    int       `json:"rank"`
	// High is the top of each configuration's interval.
	High map[bench.Effort]float64 `json:"high"`
}

func (d *differ) superseded(m *bench.Model, l bench.Listing) *Superseded {
	was := d.baseline.Model(m.ID)
	if was == nil || was.CalibratedRank == 0 {
		return nil
	}
	old := &Superseded{Date: d.Today.Date, Version: l.Version, Rank: was.CalibratedRank, High: map[bench.Effort]float64{}}
	for _, c := range was.Configurations {
		if c.Calibrated.Score.OK {
			old.High[c.Effort] = c.Calibrated.High
		}
	}
	return old
}

// outscoredBy reports whether the new snapshot's own results point beyond the old one's interval. The
// model's score would not show it, since that also rests on every result of the old one.
func (old *Superseded) outscoredBy(results []*bench.Result) bool {
	lead := 0.0
	for _, r := range results {
		high, ran := old.High[r.Configuration.Effort]
		if !ran {
			high = slices.Max(slices.Collect(maps.Values(old.High)))
		}
		if r.Fitted {
			lead += r.Implied - high
		}
	}
	return lead > 0
}

func resultsOfVersion(m *bench.Model, version string) (results []*bench.Result) {
	for _, c := range m.Configurations {
		for _, r := range c.Results {
			if strings.Contains(r.Variant, withoutYear(version)) && verdict.MakesNews(r.Board) {
				results = append(results, r)
			}
		}
	}
	return results
}

// betterVersion tells once, with before and after, of a new snapshot that scores beyond the old one's interval.
func (d *differ) betterVersion(m *bench.Model, known *Known, id string) decision {
	old := known.Superseded
	if old == nil || d.Today.Date.Sub(old.Date) > followDays {
		known.Superseded = nil
		return unchanged
	}
	results := resultsOfVersion(m, old.Version)
	if !old.outscoredBy(results) {
		return unchanged
	}
	known.Superseded = nil
	r := slices.MaxFunc(results, func(a, b *bench.Result) int { return verdict.Breadth(a.Board) - verdict.Breadth(b.Board) })
	b := r.Board
	e := d.about(bench.NewVersion, m)
	e.Template, e.Weight, e.Source, e.Board, e.URL = "better_version", bench.PriorityBetterVersion, b.Source, b.ID, r.Link()
	e.From, e.To, e.Credits = bench.Some(float64(old.Rank)), bench.Some(float64(m.CalibratedRank)), d.credits(b.Source)
	e.Facts = bench.Facts{
		Now: string(known.Version), From: old.Rank, Verdict: d.judge().Of(m).Facts(),
		Source: d.Today.SourceName(b.Source), Board: b.Name, Score: message.Score(b, r.Score), To: r.Rank, Of: b.Ranked,
	}
	if was, ok := boardStandings(d.Before.Board(b.ID)).find(m.ID); ok && was.Score != r.Score {
		e.Facts.Was, e.Facts.WasRank = message.Score(b, was.Score), was.Rank
	}
	return d.tell(BetterSnapshot, e, m.ID, id)
}

// noteVersions dates the snapshots that it has not seen, and returns a listing of the newest if that
// is one of them. Each is dated once, since one without a year would be new again every year.
func (k *Known) noteVersions(m *bench.Model, today bench.Day) (newest *bench.Listing) {
	for i, l := range m.Listings {
		if l.Version == "" || slices.ContainsFunc(k.Versions, func(v string) bool { return withoutYear(v) == withoutYear(l.Version) }) {
			continue
		}
		k.Versions = append(k.Versions, l.Version)
		if day := versionDay(l.Version, m, today); day > k.Version {
			k.Version, newest = day, &m.Listings[i]
		}
	}
	return newest
}

// withoutYear drops the year of a whole date. It is often inferred from other sources' labels, and
// changes when those come or go.
func withoutYear(version string) string {
	if len(version) == len(time.DateOnly) {
		return version[len("2006-"):]
	}
	return version
}

// versionDay dates a snapshot. One without a year is from the model's first ten months, or where
// its release is unknown, from the last twelve.
func versionDay(version string, m *bench.Model, today bench.Day) bench.Day {
	latest := today.Add(aliasDays)
	for _, layout := range []string{time.DateOnly, "2006-01", "01-02"} {
		t, err := time.Parse(layout, version)
		if err != nil {
			continue
		}
		if t.Year() == 0 {
			if m.Released != "" {
				latest = min(latest, m.Released.Add(300))
			}
			t = t.AddDate(latest.Time().Year(), 0, 0)
			if bench.DayOf(t) > latest {
				t = t.AddDate(-1, 0, 0)
			}
		}
		if day := bench.DayOf(t); day <= latest {
			return day
		}
	}
	return ""
}
