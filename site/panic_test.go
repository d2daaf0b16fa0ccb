package site_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/site"
	"benchwatch/store"
)

func TestAPanicInAPageIsA500AndIsReported(t *testing.T) {
	st, err := store.Open(t.Context(), t.TempDir())
	must(t, err)
	defer st.Close()
	broken, panics := &bench.Snapshot{ByCalibrated: []*bench.Configuration{nil}}, 0
	pages, err := site.New(site.Options{Snapshot: func() *bench.Snapshot { return broken }, Store: st, Config: config.Default(), OnPanic: func() { panics++ }})
	must(t, err)
	for path, want := range map[string]int{"/": http.StatusInternalServerError, "/method/": http.StatusOK} {
		w := httptest.NewRecorder()
		pages.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		same(t, want, w.Code)
	}
	same(t, 1, panics)
}
