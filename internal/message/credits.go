package message

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// Credit names a source in the words that it asks for.
func Credit(s *bench.Source) bench.Credit {
	return bench.Credit{Text: cmp.Or(s.Credit, s.Name), URL: s.URL}
}

// SourceCredits names those of the sources that the snapshot has, each once and in its order.
func SourceCredits(s *bench.Snapshot, ids ...string) (credits []bench.Credit) {
	for _, src := range s.Sources {
		if slices.Contains(ids, src.ID) {
			credits = append(credits, Credit(src))
		}
	}
	return credits
}

// Credits makes the line that names whose data a message shows, each once. Rest follows the names,
// such as a count of those left out.
func Credits(credits []bench.Credit, rest ...Span) Line {
	var line, required Line
	seen := map[string]bool{}
	for _, c := range credits {
		if seen[c.Text] {
			continue
		}
		seen[c.Text] = true
		span := Span{Text: c.Text, URL: c.URL}
		switch {
		case strings.HasPrefix(c.Text, "Source: "): // a required wording stands by itself
			required = append(required, Span{Text: " · "}, span)
		case line == nil:
			line = Line{{Text: "Data: "}, span}
		default:
			line = append(line, Span{Text: ", "}, span)
		}
	}
	if line == nil && required != nil {
		return required[1:]
	}
	return slices.Concat(line, rest, required)
}
