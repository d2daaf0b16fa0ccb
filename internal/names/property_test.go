package names_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/names"
)

// crowd makes mentions from few words, so that they often meet.
func crowd(random *rand.Rand, hints bool) []names.Mention {
	pick := func(words string) string {
		list := strings.Split(words, ",")
		return list[random.IntN(len(list))]
	}
	name := func() string {
		return pick("kettle,Kettle,urn,gpt,glm,teapot/urn") + pick("-4,-9, 9,") + pick(",,,-spout, Mini") + pick(",,-8b,-300b") + pick(",,,-0305, (high),:free")
	}
	mentions := make([]names.Mention, 1+random.IntN(12))
	for i := range mentions {
		s := subject{Label: name(), Released: "2029-03-01"}
		if hints {
			s.Label += pick(",,,-max,-fast,-thinking, (max), (spout)")
			*[]*string{&s.Link, &s.Weights, &s.Name, new(string)}[random.IntN(4)] = name()
		}
		if mentions[i] = row(s); random.IntN(2) == 0 {
			mentions[i] = offer(pick("openrouter,zai,shop"), s)
		}
		mentions[i].Media = random.IntN(8) == 0
	}
	return mentions
}

func TestAnIDStaysOnceGiven(t *testing.T) {
	r, random := resolver(t, nil), rand.New(rand.NewPCG(3, 4))
	for range 300 {
		var assigned names.AssignedIDs
		given := map[names.Mention]string{}
		for range 5 {
			mentions := crowd(random, false)
			res := r.Resolve(mentions, assigned)
			for i, m := range res.Matches {
				key := names.Mention{Subject: subject{Label: mentions[i].Label}, Media: mentions[i].Media}
				if was := given[key]; was != "" && was != m.Model {
					t.Fatalf("%q was %s, and is %s among %v with %v", key.Label, was, m.Model, mentions, assigned)
				}
				given[key] = m.Model
			}
			assigned = res.AssignedIDs
		}
	}
}

func TestADayRepeatedInAnyOrderChangesNothing(t *testing.T) {
	r, random := resolver(t, nil), rand.New(rand.NewPCG(5, 6))
	for range 1000 {
		assigned, mentions := r.Resolve(crowd(random, true), nil).AssignedIDs, crowd(random, true)
		first := r.Resolve(mentions, assigned)
		slices.Reverse(mentions)
		slices.Reverse(first.Matches)
		for _, known := range []names.AssignedIDs{assigned, first.AssignedIDs} {
			if again := r.Resolve(mentions, known); ids(again) != ids(first) {
				t.Fatalf("got %s\nthen %s\nfor %v\nwith %v", ids(first), ids(again), mentions, known)
			}
		}
	}
}
