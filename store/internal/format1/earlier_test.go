package format1

import (
	"slices"
	"testing"
)

func TestAnUpgradeFindsTheVersionsOfEarlierDays(t *testing.T) {
	h := history{last: map[[2]string]endpoint{}, boards: map[string][]string{
		"june": {"coding 1", "math 1"}, "july": {"coding 1", "math 1"}, "november": {"coding 2"}, "december": {"coding 2"},
	}}
	for _, day := range []struct {
		reading string
		earlier []string
	}{{"june", nil}, {"july", nil}, {"november", []string{"july"}}, {"december", []string{"july"}}} {
		e := endpoint{Source: "livebench", ID: "release", ReadingHash: day.reading}
		h.follow(&e)
		var got []string
		for _, state := range e.Earlier {
			got = append(got, state.ReadingHash)
		}
		if !slices.Equal(got, day.earlier) {
			t.Errorf("in %s the earlier readings are %v, want %v", day.reading, got, day.earlier)
		}
	}
}
