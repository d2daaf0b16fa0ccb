package demo

import (
	"encoding/json"

	"benchwatch/internal/bench"
)

// notices are the sellers' words on what will end. Two were given before the demo begins.
var notices = []struct {
	from                  bench.Day
	seller, id, successor string
	shutdown              bench.Day
}{
	{"2026-09-17", "Marmalade", "crumpet-2", "crumpet-3", "2026-12-15"},
	{"2026-10-13", "corner-shop", "paperboat/puddle-v2", "paperboat/puddle-v3-flash", "2027-01-12"},
	{lastDay, "Teapot", "kettle-3", "kettle-4", "2027-01-29"},
}

func deprecations(w *world) ([]byte, error) {
	var rows []object
	for _, n := range notices {
		if n.from <= w.day {
			rows = append(rows, object{
				"provider": n.seller, "model_id": n.id, "replacement_models": []string{n.successor},
				"announcement_date": n.from, "deprecation_date": n.from, "shutdown_date": n.shutdown,
				"url": "https://example.com/" + slug(n.seller) + "/deprecations",
			})
		}
	}
	return json.Marshal(rows)
}
