package verdict_test

import (
	"fmt"
	"slices"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/snapshottest"
	"benchwatch/internal/verdict"
)

// field has forty models, two points apart from 88 down on six boards, and the named ones at their
// scores. A score of zero lists a model with no results.
func field(t *testing.T, named map[string]float64) *bench.Snapshot {
	day := snapshottest.New(t)
	var offers []bench.Offer
	for i := range 6 {
		scores := map[string]float64{}
		for place := 1; place <= 40; place++ {
			scores[snapshottest.Name(place)] = float64(90 - 2*place)
		}
		for label, score := range named {
			if score > 0 {
				scores[label] = score
			}
		}
		info := snapshottest.Counted(fmt.Sprint("b", i), bench.Categories[i%3])
		info.Scale = bench.Percent
		day.Board(info, snapshottest.Rows(scores)...)
	}
	for label := range named {
		offers = append(offers, bench.Offer{Subject: bench.Subject{Label: label}, Provider: "openrouter", Rates: bench.Rates{Input: 1, Output: 4}})
	}
	day.Read(bench.OpenRouter, bench.Reading{Offers: offers})
	return day.Build()
}

func TestAModelFollowsTheLastOfItsLine(t *testing.T) {
	s := field(t, map[string]float64{
		"gpt-8": 61, "gpt-8.5": 71, "gpt-9": 81, "gpt-8-mini": 41,
		"gpt-9.5": 0, "gpt-9-mini": 0, "gpt-9-nano": 0, "gpt-9.5-comet": 0, "heron": 0,
	})
	judge := verdict.NewJudge(s)
	for model, want := range map[string]string{
		"gpt-8": "", "gpt-9": "gpt-8.5", "gpt-9.5": "gpt-9", "gpt-9-mini": "gpt-8-mini",
		"gpt-9.5-comet": "gpt-9", "gpt-9-nano": "", "heron": "",
	} {
		var got string
		if p := judge.Of(s.Model(model)).Predecessor; p.Configuration != nil {
			got = p.Model.ID
		}
		if got != want {
			t.Errorf("%s follows %q, want %q", model, got, want)
		}
	}
}

// Each version gains ten points on the last, so the one after 47 should have about 57. That is among
// the best twenty, which end near 50, though its predecessor is not.
func TestAModelWithoutResultsIsExpectedToGainAsOthersDid(t *testing.T) {
	s := field(t, map[string]float64{"gpt-7": 27, "gpt-8": 37, "gpt-9": 47, "gpt-9.5": 0, "gpt-8-mini": 15, "gpt-9-mini": 0})
	judge := verdict.NewJudge(s)
	for model, major := range map[string]bool{"gpt-9": false, "gpt-9.5": true, "gpt-9-mini": false} {
		if v := judge.Of(s.Model(model)); v.Major() != major {
			t.Errorf("%s is expected at #%d, and major is %t", model, v.Expected, v.Major())
		}
	}
}

func TestTheRivalsAreTheModelsOnEitherSide(t *testing.T) {
	s := field(t, map[string]float64{"gpt-8": 41, "gpt-9": 61})
	f := verdict.NewJudge(s).Of(s.Model("gpt-9")).Facts()
	want := []string{s.Model(snapshottest.Name(14)).Name, s.Model(snapshottest.Name(15)).Name} // 62 and 60
	if slices.Sort(f.Rivals); !slices.Equal(f.Rivals, slices.Sorted(slices.Values(want))) || f.Standing != bench.Close {
		t.Errorf("it is %s to %q, want close to %q", f.Standing, f.Rivals, want)
	}
	if f.Gain == "" || f.PredecessorRank <= f.Rank || f.Provisional || f.Boards != 6 {
		t.Errorf("the verdict is %+v", f)
	}
}
