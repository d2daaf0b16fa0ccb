package bench

import (
	"testing"
	"time"
)

func TestEveryDateHasOneMomentWhateverTheClocksDo(t *testing.T) {
	for _, s := range []Schedule{
		{Hour: 2, Minute: 30, Zone: "Europe/Berlin"}, // skipped in March and repeated in October
		{Hour: 2, Minute: 30, Zone: "America/New_York"},
		{Hour: 0, Minute: 0, Zone: "America/Santiago"}, // midnight is skipped
		{Hour: 2, Minute: 15, Zone: "Australia/Lord_Howe"},
	} {
		start := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
		last := s.Last(start)
		for now := start; now.Year() == 2030; now = now.Add(30 * time.Minute) {
			at := s.Last(now)
			if at.Equal(last) {
				continue
			}
			if DayOf(at) != DayOf(last).Add(1) || now.Sub(at) >= 30*time.Minute || max(at.Hour()-s.Hour, s.Hour-at.Hour()) > 1 {
				t.Fatalf("%s: at %s, %s follows %s", s, now, at, last)
			}
			last = at
		}
	}
}

func TestAWeeklyScheduleFallsOnItsLocalWeekday(t *testing.T) {
	s := Schedule{Weekly: true, Weekday: time.Monday, Hour: 9, Zone: "Asia/Tokyo"}
	monday := time.Date(2030, 1, 7, 0, 0, 0, 0, time.UTC) // 09:00 in Tokyo
	if !s.Last(monday).Equal(monday) || !s.Last(monday.Add(-time.Second)).Equal(monday.AddDate(0, 0, -7)) {
		t.Errorf("got %s", s.Last(monday))
	}
}
