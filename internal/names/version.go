package names

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
)

// completeDates gives every label of one snapshot the same date, where the model's other labels or
// its release dates tell what "0813" or "Aug '26" leaves out. Versions then compare as text.
func completeDates(occurrences []occurrence) map[label.Date]label.Date {
	if !slices.ContainsFunc(occurrences, func(u occurrence) bool { return u.Date.Month != 0 && !u.Date.Whole() }) {
		return nil
	}
	byDate := map[label.Date][]occurrence{}
	for _, u := range occurrences {
		if u.Date.Month != 0 {
			byDate[u.Date] = append(byDate[u.Date], u)
		}
	}
	completed := make(map[label.Date]label.Date, len(byDate))
	released := sync.OnceValue(func() bench.Day { return medianRelease(occurrences) })
	for date, dated := range byDate {
		if date.Whole() {
			continue
		}
		full := fullest(date, byDate)
		if full.Year == 0 {
			full.Year = yearOf(date, cmp.Or(medianRelease(dated), released()))
		}
		completed[date] = full
	}
	return completed
}

// fullest is the only whole date that agrees with a partial one, else the partial one.
func fullest(date label.Date, byDate map[label.Date][]occurrence) label.Date {
	full := date
	for other := range byDate {
		if other.Whole() && other.Agrees(date) {
			if full != date {
				return date
			}
			full = other
		}
	}
	return full
}

func medianRelease(occurrences []occurrence) bench.Day {
	var days []bench.Day
	for _, u := range occurrences {
		if released := u.hints.Released; released != "" {
			days = append(days, released)
		}
	}
	return bench.UpperMedian(days)
}

// leadDays is how long before its release a snapshot may be dated.
const leadDays = 120

// yearOf puts a month and day soon after a release. It is zero if there is none.
func yearOf(date label.Date, released bench.Day) int {
	if released == "" {
		return 0
	}
	from := released.Add(-leadDays).Time()
	if cmp.Or(cmp.Compare(time.Month(date.Month), from.Month()), cmp.Compare(date.Day, from.Day())) < 0 {
		return from.Year() + 1
	}
	return from.Year()
}
