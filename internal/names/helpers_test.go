package names_test

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

func resolver(t testing.TB, operator map[string]bench.ModelEntry) *names.Resolver {
	t.Helper()
	r, err := names.New(operator)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func bare(label string) names.Mention { return names.Mention{Subject: bench.Subject{Label: label}} }

func all(labels ...string) []names.Mention {
	mentions := make([]names.Mention, len(labels))
	for i, label := range labels {
		mentions[i] = bare(label)
	}
	return mentions
}

// one resolves a label with no context.
func one(r *names.Resolver, label string) names.Match { return r.Resolve(all(label), nil).Matches[0] }
