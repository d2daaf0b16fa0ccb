package source

import (
	"context"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/testenv"
	"benchwatch/pipeline/internal/fetch"
)

type recording struct {
	t   testing.TB
	day bench.Day
}

func (r recording) Get(_ context.Context, req fetch.Request) (fetch.Payload, error) {
	var file string
	for line := range strings.Lines(string(testenv.ReadShared(r.t, "recordings/index.tsv"))) {
		if f := strings.Fields(line); f[1] == req.URL && bench.Day(f[0]) <= r.day {
			file = f[3]
		}
	}
	if file == "" {
		return fetch.Payload{}, fetch.ErrNotRecorded
	}
	return fetch.Payload{URL: req.URL, Body: testenv.ReadShared(r.t, "recordings/"+file)}, nil
}

func TestLook(t *testing.T) {
	c, err := Load(&config.Config{Sources: map[string]config.Source{"artificial-analysis": {Key: "k"}}})
	if err != nil {
		t.Fatal(err)
	}
	for _, day := range []bench.Day{"2026-11-26"} {
		for _, s := range c.Sources {
			for _, p := range s.Parts {
				pl, err := p.Fetch(t.Context(), recording{t, day})
				if err != nil {
					if err != fetch.ErrNotRecorded {
						t.Log(s.ID, p.ID, err)
					}
					continue
				}
				r, err := p.Parse(pl)
				if err != nil {
					t.Error(s.ID, p.ID, err)
					continue
				}
				t.Log(day, s.ID, p.ID, len(r.Offers), len(r.Speeds), r.Problems)
				for _, tb := range r.Tables {
					t.Logf("   %s %s %s n=%d %v", tb.Board, tb.Version, tb.Date, len(tb.Rows), tb.Rows[0])
				}
			}
		}
	}
}
