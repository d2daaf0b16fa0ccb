package names

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
	"benchwatch/internal/plaintext"
)

const (
	maxTyped   = 256 // bytes of a name that somebody types
	maxChoices = 10
)

// Finder finds a snapshot's models by what people type. It is safe for concurrent use.
type Finder struct {
	index func() *modelIndex
}

// modelIndex holds a snapshot's models under their names and words.
type modelIndex struct {
	snapshot *bench.Snapshot
	models   []*bench.Model // those that people most likely mean come first
	leaders  []*bench.Model
	byText   map[string][]*bench.Model // by name and by label, in lower case
	byKey    map[string][]*bench.Model
	words    lexicon
}

// Found is one model, or the choices when the text is ambiguous.
type Found struct {
	Model   *bench.Model
	Effort  bench.Effort // "" if the text names none
	Choices []*bench.Model
}

// NewFinder is cheap: the snapshot is indexed at the first search.
func NewFinder(s *bench.Snapshot) *Finder {
	return &Finder{index: sync.OnceValue(func() *modelIndex { return newModelIndex(s) })}
}

func newModelIndex(s *bench.Snapshot) *modelIndex {
	f := &modelIndex{snapshot: s, models: byProminence(s), byText: map[string][]*bench.Model{}, byKey: map[string][]*bench.Model{}}
	f.words = newLexicon(f.models)
	for _, m := range f.models {
		for _, text := range [...]string{m.Name, m.ID} {
			// A name with more than its key, such as "Kimi K2 0905", is found through the registry.
			if l := builtIn().Parse(text, m.Media).AsName(); l.Date.Month == 0 && len(l.Marks) == 0 {
				addUnder(f.byKey, l.Key, m)
			}
		}
		addUnder(f.byText, strings.ToLower(m.Name), m)
		for _, l := range m.Labels {
			addUnder(f.byText, strings.ToLower(l.Text), m)
		}
	}
	f.leaders = slices.Clone(f.models)
	place := func(m *bench.Model) int { return cmp.Or(m.CalibratedRank, math.MaxInt) } // unranked last
	slices.SortStableFunc(f.leaders, func(a, b *bench.Model) int { return cmp.Compare(place(a), place(b)) })
	return f
}

func addUnder(index map[string][]*bench.Model, key string, m *bench.Model) {
	if list := index[key]; len(list) == 0 || list[len(list)-1] != m {
		index[key] = append(list, m)
	}
}

// obscure reports whether only resellers have heard of a model. Hundreds are, under names like "kimi".
func obscure(m *bench.Model) bool {
	return !m.Known && len(m.Listings) == 0 && len(m.Configurations) == 0
}

// prominent leaves out the obscure models, unless there are no others.
func prominent(sorted []*bench.Model) []*bench.Model {
	if n := slices.IndexFunc(sorted, obscure); n > 0 {
		return sorted[:n]
	}
	return sorted
}

// freshDays is how long a model counts as just launched.
const freshDays = 30

// byProminence puts ranked and just launched models first and the obscure last, each newest first.
func byProminence(s *bench.Snapshot) []*bench.Model {
	fresh := s.Date.Add(-freshDays)
	class := func(m *bench.Model) int {
		switch {
		case obscure(m):
			return 3
		case m.Media:
			return 2
		case m.CalibratedRank == 0 && m.Released < fresh:
			return 1
		}
		return 0
	}
	return slices.SortedFunc(slices.Values(s.Models), func(a, b *bench.Model) int {
		return cmp.Or(cmp.Compare(class(a), class(b)), cmp.Compare(b.Released, a.Released), strings.Compare(a.ID, b.ID))
	})
}

// Find looks a model up by any of its names, by a part of one, or despite a typo in a word. It never
// corrects a number. Text that fits several models, or only nearly fits one, gives choices.
func (f *Finder) Find(text string) Found { return f.index().find(text) }

func (f *modelIndex) find(text string) Found {
	text = strings.ToLower(strings.TrimSpace(text))
	if len(text) > maxTyped || plaintext.Fold(text) == "" {
		return Found{}
	}
	named := f.named(text)
	if len(named.Choices) > 0 || named.isSure(text) {
		return named
	}
	words := label.Words(text)
	if mended := f.words.mend(words, false); named.Model == nil && !slices.Equal(mended, words) {
		words = mended
		named = f.named(strings.Join(words, " "))
		if named.isSure(text) {
			return named
		}
	}
	fits, effort := f.containing(words, false)
	if len(fits) == 0 && named.Model != nil { // "heron batch" is as vague as "heron"
		fits, effort = f.containing(slices.DeleteFunc(slices.Clone(words), label.IsOfferMode), false)
	}
	fits = prominent(fits)
	noRival := len(fits) == 0 || obscure(fits[0]) || slices.Equal(fits, []*bench.Model{named.Model})
	switch {
	case named.Model != nil && noRival:
		return named
	case named.Model != nil:
		fits = slices.DeleteFunc(fits, func(m *bench.Model) bool { return m == named.Model })
		fits = append(fits[:min(len(fits), maxChoices-1)], named.Model)
	case len(fits) == 0:
		return Found{Effort: effort, Choices: f.near(words)}
	case len(fits) == 1 && isTierOf(fits[0], words):
		return Found{Effort: effort, Choices: fits}
	}
	return found(fits, effort)
}

// OfferMode is the word, such as "batch", by which text that found a model asks for it at another price, or "".
func OfferMode(text string, m *bench.Model) string {
	own := label.Words(m.Name)
	for _, word := range label.Words(text) {
		if label.IsOfferMode(word) && !slices.Contains(own, word) {
			return word
		}
	}
	return ""
}

// isSure reports whether text that is a model's whole name can mean no other. Some reseller sells
// a bare "Mistral Large", and "Heron" is "Heron 1" to the rules but hardly to someone who knows Heron 2.
func (f Found) isSure(text string) bool {
	m := f.Model
	if m == nil || obscure(m) {
		return false
	}
	numbered := func(s string) bool { return strings.ContainsAny(s, "0123456789") }
	knownWithoutNumber := m.Known && !numbered(m.Name)
	return text == m.ID || numbered(text) || knownWithoutNumber
}

// isTierOf reports whether the words may name a larger model that is absent: "GLM 4.7" is not
// "GLM-4.7 Flash", even if that is all that the snapshot holds.
func isTierOf(m *bench.Model, words []string) bool {
	l := builtIn().Parse(strings.Join(words, " "), false)
	e := builtIn().models.find(l.Key, l).entry
	return e != nil && e.id != m.ID
}

func found(models []*bench.Model, effort bench.Effort) Found {
	if len(models) == 1 {
		return Found{Model: models[0], Effort: effort}
	}
	return Found{Effort: effort, Choices: slices.Clone(models[:min(len(models), maxChoices)])}
}

// named finds the models whose whole name the text gives.
func (f *modelIndex) named(text string) Found {
	if m := f.snapshot.Model(text); m != nil {
		return Found{Model: m}
	}
	r := builtIn()
	l := r.Parse(text, false)
	models := f.byText[text]
	for _, reading := range [...]*label.Label{l.AsName(), l.AsSetting(), r.Parse(text, true)} {
		if len(models) > 0 {
			break
		}
		if e := r.models.find(reading.Key, reading).entry; e != nil && f.snapshot.Model(e.id) != nil {
			models = []*bench.Model{f.snapshot.Model(e.id)}
			// An alias that is a part of several names ("gpt 5.6") means one to an API, but not to people.
			if fits, effort := f.containing(label.Words(text), false); e.name.Key != reading.Key && len(fits) > 1 && slices.Contains(fits, models[0]) {
				return found(prominent(fits), effort)
			}
		} else {
			models = f.byKey[reading.Key]
		}
	}
	if len(models) == 0 {
		return Found{}
	}
	// A word of the model's own name is no effort: "Qwen3 Max", "Kimi K2 Thinking".
	if slices.Contains(label.Words(models[0].Name), l.Ambiguous) {
		return found(models, l.AsName().Effort)
	}
	return found(models, l.AsSetting().Effort)
}

// containing lists the models whose names hold all the words, or all but an effort at the end.
func (f *modelIndex) containing(words []string, unfinished bool) ([]*bench.Model, bench.Effort) {
	fits := f.words.holding(words, unfinished)
	if len(fits) > 0 {
		return fits, ""
	}
	for n := min(3, len(words)-1); n > 0; n-- {
		if effort := ParseEffort(strings.Join(words[len(words)-n:], " ")); effort != "" {
			return f.words.holding(words[:len(words)-n], false), effort
		}
	}
	return nil, ""
}

// near offers the models that hold all the words but one, so "opus 9" gets the Opus models.
func (f *modelIndex) near(words []string) []*bench.Model {
	for drop := len(words) - 1; drop >= 0; drop-- {
		rest := slices.Delete(slices.Clone(words), drop, drop+1)
		if !slices.ContainsFunc(rest, label.NamesAlone) {
			continue
		}
		if fits, _ := f.containing(rest, false); len(fits) > 0 {
			return fits[:min(len(fits), maxChoices)]
		}
	}
	return nil
}

// Suggest completes what has been typed so far with at most n models. Nothing typed gives the leaders.
func (f *Finder) Suggest(typed string, n int) []*bench.Model { return f.index().suggest(typed, n) }

func (f *modelIndex) suggest(typed string, n int) []*bench.Model {
	if len(typed) > maxTyped || n <= 0 {
		return nil
	}
	words := label.Words(typed)
	if len(words) == 0 {
		return slices.Clone(f.leaders[:min(n, len(f.leaders))])
	}
	fits, _ := f.containing(words, true)
	if len(fits) == 0 {
		fits, _ = f.containing(f.words.mend(words, true), true)
	}
	if m := f.named(strings.ToLower(strings.TrimSpace(typed))).Model; m != nil {
		if !obscure(m) || len(fits) == 0 {
			fits = slices.Insert(slices.DeleteFunc(fits, func(other *bench.Model) bool { return other == m }), 0, m)
		}
	}
	return fits[:min(n, len(fits))]
}
