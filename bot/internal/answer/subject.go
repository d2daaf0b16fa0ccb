package answer

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

// Subject is the model that a user named.
type Subject struct {
	*bench.Model
	Effort bench.Effort // empty unless they named one
	deal   string       // a way to buy it, such as "batch", if they named one
}

// In buttons an effort is spelt out, since "qwen3 max" would name another model than qwen3.
const effortPrefix = " effort:"

// cutEffort takes an effort that is spelt out off the end of a name.
func cutEffort(name string) (rest string, effort bench.Effort, err error) {
	rest, typed, spelt := strings.Cut(name, effortPrefix)
	effort = names.ParseEffort(typed)
	if spelt && effort == "" {
		return "", "", Refuse("%s is not an effort. The efforts are %s.", command.Quote(typed), message.List(bench.Efforts))
	}
	return rest, effort, nil
}

// subjectOf names a configuration with its effort.
func subjectOf(c *bench.Configuration) Subject { return Subject{Model: c.Model, Effort: c.Effort} }

// Words names the subject in a command.
func (s Subject) Words() string {
	return s.ID + around(":", s.deal, "") + around(effortPrefix, string(s.Effort), "")
}

// title is the model's name, with the effort if one was named.
func (s Subject) title() string { return s.Name + around(" (", string(s.Effort), ")") }

// config is the configuration named, else the model's best. It is nil if there is no such one.
func (s Subject) config() *bench.Configuration {
	if s.Effort == "" && len(s.Configurations) > 0 {
		return leaderboard.Efforts(s.Model)[0]
	}
	return s.At(s.Effort)
}

// configs is the configuration named, else all of the model's, best first.
func (s Subject) configs() []*bench.Configuration {
	if c := s.At(s.Effort); c != nil {
		return []*bench.Configuration{c}
	}
	return leaderboard.Efforts(s.Model)
}

// bestBy is the best of configs by a measure, else config. A model without any gets an empty one.
func (s Subject) bestBy(by leaderboard.Measure) *bench.Configuration {
	return cmp.Or(by.Best(s.configs()), s.config(), &bench.Configuration{Model: s.Model, Effort: bench.EffortDefault})
}

// Find looks a model up. It never guesses: an ambiguous name is refused with choices, whose
// commands retry writes from the words that name each.
func (svc *Service) Find(name string, retry func(name string) string) (Subject, error) {
	text, effort, err := cutEffort(strings.ToLower(name))
	if err != nil {
		return Subject{}, err
	}
	found := names.Found{Model: svc.Snapshot.Model(text)}
	if found.Model == nil {
		found = svc.Finder.Find(text)
	}
	if found.Model == nil { // a gateway's route, or an alias
		if m := svc.Offers.Exact(bench.OfferKey{ID: text}).Model; m != nil && !m.Unlisted {
			found.Model = m
		}
	}
	found.Effort = cmp.Or(effort, found.Effort)
	if found.Model != nil {
		return Subject{found.Model, found.Effort, names.OfferMode(text, found.Model)}, nil
	}
	if p, ok := svc.embedding(text); ok {
		return Subject{}, Refuse("%s %s", p.Model.Name, isEmbedding).Or(p.Model.ID, "About it", "model "+p.Words())
	}
	if len(found.Choices) == 0 {
		return Subject{}, unknownWords("I know no model called %s. Try a shorter part of its name.", command.Quote(name))
	}
	refusal := unknownWords("Which model do you mean by %s?", command.Quote(name))
	for _, m := range found.Choices[:min(len(found.Choices), 2*maxChoices)] {
		refusal.Or(m.ID, m.Name, retry(Subject{m, found.Effort, names.OfferMode(text, m)}.Words()))
	}
	return Subject{}, refusal
}

// findMeasured is Find for answers that would mislead if they showed another effort than the one named.
func (svc *Service) findMeasured(name string, retry func(string) string) (Subject, error) {
	subject, err := svc.Find(name, retry)
	if err != nil || subject.Effort == "" || subject.config() != nil {
		return subject, err
	}
	return Subject{}, unmeasured(subject, retry)
}

// unmeasured refuses an effort that no board has run, and offers the others.
func unmeasured(subject Subject, retry func(string) string) error {
	refusal := Refuse("Nobody has measured %s at %s effort.", subject.Name, subject.Effort)
	for _, c := range subject.Configurations {
		refusal.Or(subject.ID, c.Name(), retry(Subject{c.Model, c.Effort, subject.deal}.Words()))
	}
	if len(refusal.Choices) == 0 {
		refusal.Or(subject.ID, subject.Name, retry(subject.ID))
	}
	return refusal
}

// findEach finds several things by name, and gives the words that name each in a command. Retry gets
// all the names, with one of them replaced.
func findEach[T interface{ Words() string }](find func(string, func(string) string) (T, error), typed []string, retry func(names []string) string) ([]T, []string, error) {
	found, words := make([]T, len(typed)), slices.Clone(typed)
	for i, name := range typed {
		one, err := find(name, func(name string) string { return retry(slices.Concat(words[:i], []string{name}, words[i+1:])) })
		if err != nil {
			return nil, nil, err
		}
		found[i], words[i] = one, one.Words()
	}
	return found, words, nil
}

// timed is the configuration whose speed to quote: the one named, else the best that has a speed.
func (s Subject) timed() *bench.Configuration {
	if s.Effort == "" {
		return leaderboard.Timed(s.Model)
	}
	if c := s.config(); c != nil && c.Speed.TokensPerSecond.OK {
		return c
	}
	return nil
}
