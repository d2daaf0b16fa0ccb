package demo

import (
	"fmt"
	"strings"

	"benchwatch/internal/bench"
)

const lastDay bench.Day = "2026-11-30"

// unreviewed is the one model that shows as auto-detected.
const unreviewed = "Mitten 4 8B"

var days = []bench.Day{"2026-11-02", "2026-11-06", "2026-11-10", "2026-11-13", "2026-11-17", "2026-11-23", "2026-11-27", lastDay}

// story is what happens to the models, oldest first. Launches follow from the dates in models.csv.
var story = []struct {
	from  bench.Day
	model string
	apply func(*model)
}{
	{"", "Doohickey 2 Pro", func(m *model) { m.tierAbove = 200_000 }},
	{"", "Doohickey 2.5 Pro", func(m *model) { m.tierAbove = 200_000 }},
	{"", "Mitten 3 70B", func(m *model) { m.resoldOnly = true }},
	{"", "Mitten 4 400B", func(m *model) { m.late = map[string]bench.Day{apex.id: lastDay, arcAGI.id: "2026-11-10"} }},
	{"2026-11-10", "Doohickey 2 Flash", func(m *model) { m.input, m.output = 0.25, 1.5 }},
	{"2026-11-23", "Puddle V3", func(m *model) { m.elsewhere = 2 }},
	{lastDay, "Crumpet 3", func(m *model) { m.input, m.output = 2, 10 }},
	{lastDay, "Kettle 3", func(m *model) { m.retires = "2027-01-29" }},
	{lastDay, "Kerfuffle 7", func(m *model) { m.version, m.ability = lastDay, 81 }},
}

// down reports whether an address fails on a day.
func down(url string, day bench.Day) bool {
	return day == "2026-11-06" && strings.HasPrefix(url, liveBenchURL)
}

// news is the feed of the lab Teapot: a post for each of its models.
func news(w *world) ([]byte, error) {
	feed := []byte(`<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel><title>Teapot news</title><link>https://example.com/teapot/</link>
<description>A fictional lab</description>
`)
	for _, m := range w.models {
		if m.lab == "Teapot" {
			feed = fmt.Appendf(feed, "<item><title>Introducing %s</title><link>https://example.com/teapot/%s</link><pubDate>%s</pubDate></item>\n",
				m.name, m.id(), m.released.Time().Format("Mon, 02 Jan 2006 15:04:05 GMT"))
		}
	}
	return append(feed, "</channel></rss>\n"...), nil
}
