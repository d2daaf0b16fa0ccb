package names

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
	"benchwatch/internal/plaintext"
)

const (
	maxLikely = 3
	maxShown  = 8 // labels of one candidate
)

// Candidate is an auto-detected model with the models that it may be.
type Candidate struct {
	Model  *bench.Model
	Likely []*bench.Model
}

// Review lists the auto-detected models: the newest first, and last those that only resellers offer.
func Review(s *bench.Snapshot) []Candidate {
	models := byProminence(s)
	parsed := make([]*label.Label, len(models))
	for i, m := range models {
		parsed[i] = builtIn().Parse(m.Name, m.Media).AsName()
	}
	var out []Candidate
	for i, m := range models {
		if m.Known {
			continue
		}
		var byGap [3][]*bench.Model
		for j, other := range models {
			labsAgree := m.Lab.ID == other.Lab.ID || m.Lab.ID == "" || other.Lab.ID == ""
			if i != j && other.Media == m.Media && !obscure(other) && labsAgree {
				if n, ok := gap(parsed[i], parsed[j]); ok && n < len(byGap) && !listedTogether(m, other) {
					byGap[n] = append(byGap[n], other)
				}
			}
		}
		likely := slices.Concat(byGap[:]...)
		out = append(out, Candidate{m, likely[:min(len(likely), maxLikely)]})
	}
	return out
}

// listedTogether reports whether one board or catalogue has both models, and so tells them apart.
func listedTogether(a, b *bench.Model) bool {
	return slices.ContainsFunc(a.Listings, func(x bench.Listing) bool {
		return slices.ContainsFunc(b.Listings, func(y bench.Listing) bool { return x.Source == y.Source && x.Board == y.Board })
	})
}

// gap counts the words by which one name is longer than the other. It is not ok unless the shorter
// lies within the longer, and nothing that labs set models apart with divides them.
func gap(a, b *label.Label) (n int, ok bool) {
	if a.Version() != b.Version() || clash(a, b) || narrower(a, b) || narrower(b, a) || !specific(a) || !specific(b) {
		return 0, false
	}
	more, fewer := a.Beyond(b), b.Beyond(a)
	shared := slices.ContainsFunc(a.Name, func(w label.Word) bool { return label.NamesAlone(w.Text) && b.Has(w.Text) && !w.Distinguishes() })
	within := len(more) == 0 || len(fewer) == 0
	return len(more) + len(fewer), shared && within
}

const reviewHeader = `# Auto-detected models. Copy the entries that you accept under "models:" in your config.
# To join or separate models, copy a suggested line without its "#".
models:
`

// WriteReview prints the candidates as config that accepts them all, with the other choices in comments.
func WriteReview(w io.Writer, candidates []Candidate) error {
	if len(candidates) == 0 {
		_, err := io.WriteString(w, "# No model is waiting for review.\n")
		return err
	}
	var b strings.Builder
	b.WriteString(reviewHeader)
	for _, c := range candidates {
		c.write(&b)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (c Candidate) write(b *strings.Builder) {
	m := c.Model
	fmt.Fprintf(b, "\n  # %s: %s\n", plaintext.Clean(m.Name), standing(m))
	writeLabels(b, m.Labels)
	fmt.Fprintf(b, "  %q: {name: %q", m.ID, m.Name)
	if m.Lab.Name != "" {
		fmt.Fprintf(b, ", lab: %q", m.Lab.Name)
	}
	b.WriteString("}\n")

	own, others := builtIn().Parse(m.Name, m.Media).AsName(), map[string]string{}
	aliases := []string{strconv.Quote(m.ID)}
	if own.Slug() != m.ID {
		aliases = append(aliases, strconv.Quote(m.Name))
	}
	for _, listed := range m.Labels {
		l := builtIn().Parse(listed.Text, m.Media)
		if id := l.Slug(); l.AsName().Key != own.Key && l.AsSetting().Key != own.Key && id != m.ID && others[id] == "" {
			others[id] = l.Title()
			aliases = append(aliases, strconv.Quote(id))
		} else if dated := m.ID + "-" + l.Date.String(); l.Date.Month != 0 && l.Key == own.Key && len(dated) <= label.MaxID {
			others[dated] = m.Name + " (" + l.Date.String() + ")"
		}
	}
	for _, likely := range c.Likely {
		fmt.Fprintf(b, "  # If it is %s, use this instead:\n  # %q: {aliases: [%s]}\n", plaintext.Clean(likely.Name), likely.ID, strings.Join(aliases, ", "))
	}
	for _, id := range slices.Sorted(maps.Keys(others)) {
		fmt.Fprintf(b, "  # If %s is another model, add this too:\n  # %q: {name: %q}\n", id, id, others[id])
	}
}

func standing(m *bench.Model) string {
	if obscure(m) {
		return "only resellers offer it"
	}
	results := 0
	for _, c := range m.Configurations {
		results += len(c.Results)
	}
	text := english.Plural(results, "result", "")
	if m.CalibratedRank > 0 {
		text += fmt.Sprintf(", rank %d", m.CalibratedRank)
	}
	if m.Released != "" {
		text += ", released " + string(m.Released)
	}
	return text
}

// writeLabels shows first the labels that more than their spelling has placed here.
func writeLabels(b *strings.Builder, labels []bench.Label) {
	var plain, inferred []string
	sources := map[string][]string{}
	for _, l := range labels {
		line := plaintext.Clip(plaintext.Clean(l.Text), maxName)
		if l.Reason != byRules && l.Reason != "" {
			line += ", by " + l.Reason
			inferred = append(inferred, line)
		} else {
			plain = append(plain, line)
		}
		sources[line] = append(sources[line], plaintext.Clean(l.Source))
	}
	slices.Sort(inferred)
	slices.SortFunc(plain, func(x, y string) int { return cmp.Or(len(sources[y])-len(sources[x]), strings.Compare(x, y)) })
	lines := slices.Compact(append(inferred, plain...))
	for _, line := range lines[:min(len(lines), maxShown)] {
		fmt.Fprintf(b, "  #   %s (%s)\n", line, strings.Join(slices.Compact(sources[line]), ", "))
	}
	if len(lines) > maxShown {
		fmt.Fprintf(b, "  #   and %d more\n", len(lines)-maxShown)
	}
}
