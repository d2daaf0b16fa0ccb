package outbox

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/templates"
)

func TestAnOperatorsWordsReachWeeklyAndCatchUpDigests(t *testing.T) {
	r := newRig(t)
	dir := t.TempDir()
	r.must(os.WriteFile(filepath.Join(dir, "news.tmpl"), []byte(`
{{define "digest.weekly"}}Die Woche{{end}}
{{define "digest.catch-up"}}Nachtrag seit {{.Since}}{{end}}
{{define "price.net"}}kostet nach {{.Count}} Schritten {{.Percent}}% weniger.{{end}}`), 0o600))
	words, err := templates.LoadNews(dir)
	r.must(err)
	r.Words = words
	r.subscribe("weekly", bench.Channel{Digest: &bench.Subscription{Schedule: &bench.Schedule{Weekly: true, Weekday: time.Friday, Hour: 5, Zone: "UTC"}}})
	r.subscribe("behind", daily())
	for _, price := range []float64{4, 3, 2} { // stored without facts, as format 1 has them
		r.store(bench.Digest{}, repriced("mitten", price, price-1))
		r.advance(24 * time.Hour)
	}
	for range 3 {
		r.must(r.day())
	}
	r.expect("weekly", "Die Woche, kostet nach 3 Schritten 75% weniger")
	r.expect("behind", "Nachtrag seit 2030-03-25, kostet nach 3 Schritten 75% weniger")
}
