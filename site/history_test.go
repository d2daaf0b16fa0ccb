package site_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/store"
)

// aged is a world with a digest of that many events on each earlier day.
func aged(t testing.TB, days, events int) *world {
	return newWorld(t, func(w *world) {
		must(t, w.store.Write(t.Context(), func(tx *store.Tx) (err error) {
			for day := today.Add(-days); day < today.Add(-1); day = day.Add(1) {
				d := bench.Digest{Date: day, Created: day.Time()}
				for i := range events {
					e := w.event(bench.NewModel)
					e.ID, e.Date = fmt.Sprint(day, i), day
					d.Events = append(d.Events, e)
				}
				err = errors.Join(err, tx.PutDigest(t.Context(), bench.Scoped(&d)))
			}
			return err
		}))
	})
}

// renderAnew answers as for the first visitor after a run.
func (w *world) renderAnew(address string) {
	w.snapshot = new(*w.snapshot)
	res := httptest.NewRecorder()
	w.site.ServeHTTP(res, httptest.NewRequest(http.MethodGet, address, nil))
	if res.Code != http.StatusOK {
		w.t.Fatalf("%s: status %d", address, res.Code)
	}
}

var newsAddresses = []string{"/feed.atom", "/feeds/new-models.atom", "/digests/", "/digests/2030-06-30/", "/api/events.json?limit=40"}

func TestRequestsDoNotGrowWithHistory(t *testing.T) {
	young, old := aged(t, 150, 1), aged(t, 1500, 1)
	for _, address := range newsAddresses {
		allocations := func(w *world) float64 { return testing.AllocsPerRun(2, func() { w.renderAnew(address) }) }
		if early, late := allocations(young), allocations(old); late > 1.5*early {
			t.Errorf("%s went from %.0f allocations to %.0f", address, early, late)
		}
	}
}

func BenchmarkNews(b *testing.B) {
	for _, days := range []int{30, 3650} {
		w := aged(b, days, 10)
		for _, address := range newsAddresses {
			b.Run(fmt.Sprint(days, "-days", address), func(b *testing.B) {
				for b.Loop() {
					w.renderAnew(address)
				}
			})
		}
	}
}

// BenchmarkExport writes into a folder that holds the previous export.
func BenchmarkExport(b *testing.B) {
	for _, days := range []int{30, 3650} {
		b.Run(fmt.Sprint(days, "-days"), func(b *testing.B) {
			w, dir := aged(b, days, 10), b.TempDir()
			must(b, w.site.Export(b.Context(), dir))
			for b.Loop() {
				must(b, w.site.Export(b.Context(), dir))
			}
		})
	}
}
