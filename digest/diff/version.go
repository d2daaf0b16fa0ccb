package diff

import (
	"slices"
	"time"

	"benchwatch/internal/bench"
)

// aliasDays is how near its model's release a snapshot is dated when it is that release.
const aliasDays = 14

// Why a dated snapshot is told, or is not.
const (
	NewerSnapshot   bench.Reason = "newer_snapshot"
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
		return unchanged
	case newest == nil:
		return silent(OlderSnapshot)
	case since == "", m.Released == "" && len(newest.Version) < len("2006-01"):
		return silent(UndatedSnapshot)
	case known.Version.Sub(since) <= aliasDays:
		return silent(SameRelease)
	case d.Today.Date.Sub(known.Version) > launchDays:
		return silent(TooOld)
	}
	for _, l := range m.Listings {
		if l.Version == newest.Version && !d.newBaseline[placeOf(l)] {
			e := d.about(bench.NewVersion, m)
			e.Source, e.URL, e.Credits = l.Source, l.URL, d.credits(l.Source)
			e.Facts = bench.Facts{Now: string(known.Version), Source: d.sourceName(l.Source)}
			return d.tell(NewerSnapshot, e, m.ID, string(known.Version))
		}
	}
	return silent(NewBaseline)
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
