package pipeline

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"benchwatch/internal/bench"
)

func TestNoticesAreSteadied(t *testing.T) {
	const today bench.Day = "2030-06-30"
	old := bench.Notice{Provider: "Cloud", ID: "old", Shutdown: "2030-10-01"}
	fresh := bench.Notice{Provider: "Cloud", ID: "fresh", Shutdown: "2030-10-01", Seen: "2030-06-29"}
	missing, backdated, postponed := old, old, old
	missing.Missing, backdated.Shutdown, postponed.Shutdown = today, "2030-03-31", "2030-12-01"
	type list = []bench.Notice
	for name, tc := range map[string]struct{ last, next, want list }{
		"a row that vanishes is kept":                  {list{old}, nil, list{missing}},
		"and is itself again when it returns":          {list{missing}, list{old}, list{old}},
		"a new one that vanishes was a mistake":        {list{old, fresh}, list{old}, list{old}},
		"a date long past is that of an older version": {list{old}, list{backdated}, list{old}},
		"any other move is taken":                      {list{old}, list{postponed}, list{postponed}},
	} {
		served := slices.Clone(tc.next)
		got := carryNotices(tc.last, tc.next, today)
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		if diff := cmp.Diff(got, recarryNotices(got, served)); diff != "" {
			t.Errorf("%s, parsed again (-want +got):\n%s", name, diff)
		}
	}

	var many list
	for i := range manyNotices {
		fresh.ID = fmt.Sprint("fresh-", i)
		many = append(many, fresh)
	}
	if kept := carryNotices(many, nil, today); len(kept) != len(many) {
		t.Errorf("of %d new rows that vanished together, %d are kept", len(many), len(kept))
	}
}
