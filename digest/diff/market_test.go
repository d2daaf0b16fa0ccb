package diff

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/testenv"
)

func TestTheMarketPrice(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	sellers := []string{"stall", "booth", "kiosk", "cart", "barrow", "stand"}
	newMarket := func(t *testing.T) (w *world, reprice func(n int, input float64)) {
		w = newWorld(t)
		w.everywhere("gpt-9.1", 61)
		w.labOffer("gpt-9.1", 2)
		reprice = func(n int, input float64) {
			for _, seller := range sellers[:n] {
				w.offer(bench.ModelsDev, seller, "gpt-9.1", input)
			}
		}
		reprice(len(sellers), 2)
		w.expect()
		return w, reprice
	}
	quiet := func(w *world, days int) {
		for range days {
			w.expect()
		}
	}
	t.Run("is told once when it lasts", func(t *testing.T) {
		w, reprice := newMarket(t)
		reprice(3, 1)
		quiet(w, 5)
		says(t, w.expect("price gpt-9.1")[0], "50% less on the market", "$1 in / $4 out", "3 of its 6", "OpenAI still lists $2 in")
		reprice(6, 1)
		quiet(w, 7)
	})
	t.Run("is not a swing", func(t *testing.T) {
		w, reprice := newMarket(t)
		reprice(6, 1)
		quiet(w, 4)
		reprice(6, 2)
		quiet(w, 7)
	})
	t.Run("is not two sellers'", func(t *testing.T) {
		w, reprice := newMarket(t)
		reprice(2, 1)
		quiet(w, 7)
	})
	t.Run("is not the lab's cut again", func(t *testing.T) {
		w, reprice := newMarket(t)
		w.labOffer("gpt-9.1", 1)
		reprice(6, 1)
		w.expect("price gpt-9.1")
		quiet(w, 7)
	})
}
