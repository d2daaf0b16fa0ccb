package diff

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/testenv"
)

func TestALeaderIsPassedOnTheDayThatItsRowIsRenamed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	own := w.addBoard("own", bench.Coding)
	own.scores = map[string]float64{"summit-1": 80, "kettle-2": 70, nth(1): 40, nth(2): 30, nth(3): 20, nth(4): 10}
	w.expect()
	delete(own.scores, "summit-1")
	own.scores["samovar-7"], own.scores["kettle-2"] = 80, 85
	says(t, w.expect(rank("kettle-2", "own"))[0], "takes the lead", "ahead of samovar 7 (80.0%)")
	w.expect()
}

// Few models and few distinct scores make renames, ties, departures and returns common.
func TestRandomDaysNeverPanic(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const models = 9
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			w := newWorld(t)
			w.watch(nth(1))
			for _, b := range w.boards {
				clear(b.scores)
			}
			for day := range 3 {
				for range 2 + 60/(1+20*day) {
					scores := w.boards[fmt.Sprint("b", random.IntN(len(w.boards)))].scores
					scores[nth(1+random.IntN(models))] = float64(10 + 20*random.IntN(4))
				}
				from, to := nth(1+random.IntN(models)), nth(1+random.IntN(2*models))
				for i := range len(w.boards) {
					scores := w.boards[fmt.Sprint("b", i)].scores
					score, listed := scores[from]
					delete(scores, from)
					if listed && random.IntN(8) > 0 {
						scores[to] = score
					}
				}
				clear(w.offers[bench.ModelsDev])
				for range models {
					w.labOffer(nth(1+random.IntN(models)), float64(1+random.IntN(3)))
				}
				for _, e := range w.run() {
					if e.Model != "" && w.before.Model(e.Model) == nil {
						t.Errorf("an event about an absent model: %+v", e)
					}
				}
			}
		})
	}
}
