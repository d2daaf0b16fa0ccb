// Package answer answers the commands that ask about one snapshot and the history before it.
// Every answer makes sense without its buttons and chart, and credits the sources that it shows.
package answer

import (
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"

	"golang.org/x/sync/semaphore"

	"benchwatch/bot/internal/command"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/price"
	"benchwatch/store"
)

// Service answers from one snapshot, and keeps what is costly to derive from it. It is safe for
// concurrent use.
type Service struct {
	Snapshot *bench.Snapshot
	Finder   *names.Finder
	Offers   *price.Finder
	Labs     func() []Named // shared: not to be changed

	store  *store.Store // nil where no history is kept
	config *config.Config
	log    *slog.Logger
	// required are the sources behind every overall score that ask for a credit in set words.
	required    []string
	boardNames  map[string]bool // folded; spares most words a search of the boards
	pictures    *otter.Cache[string, *picture]
	renderSlots *semaphore.Weighted // drawing leaves a processor free for text answers
	digestCache digestCache
}

// Question is a command's words, and how to answer them.
type Question struct {
	Args  command.Args
	Paged bool // for chat; a terminal takes a long answer whole
	Now   time.Time
	Rules bench.Rules // of the channel, for advice
}

// Answer is the reply to a Question.
type Answer struct {
	message.Message
	Command string // gives this answer again
	Data    any
}

// Refusal is a question that cannot be answered as it stands, with the ones that may be meant.
type Refusal struct {
	Reason  string   `json:"error"`
	Choices []Choice `json:"choices,omitempty"`
	// Unread is set where the words were not understood, and so may be a sentence.
	Unread bool `json:"-"`
}

func (r *Refusal) Error() string { return r.Reason }

// Choice is one way to put a refused question right.
type Choice struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Command string `json:"command"`
}

// Refuse makes a Refusal without choices.
func Refuse(format string, args ...any) *Refusal {
	return &Refusal{Reason: fmt.Sprintf(format, args...)}
}

// unknownWords refuses words that name nothing, or several things.
func unknownWords(format string, args ...any) *Refusal {
	return &Refusal{Reason: fmt.Sprintf(format, args...), Unread: true}
}

// ErrNoSnapshot refuses a question that comes before the first run.
var ErrNoSnapshot = Refuse("There is no data yet: the first run has not finished. The operator can start one with benchwatch run, or try benchwatch demo.")

// maxChoices is one row of buttons in Discord.
const maxChoices = 5

// New makes the service for a snapshot.
func New(s *bench.Snapshot, st *store.Store, cfg *config.Config, log *slog.Logger) *Service {
	svc := &Service{
		Snapshot: s, Finder: names.NewFinder(s), Labs: sync.OnceValue(func() []Named { return listLabs(s) }),
		boardNames: map[string]bool{}, store: st, config: cfg, log: log,
		pictures:    otter.Must(&otter.Options[string, *picture]{MaximumSize: keptPictures}),
		renderSlots: semaphore.NewWeighted(int64(max(runtime.GOMAXPROCS(0)-1, 1))),
	}
	svc.Offers = price.NewFinder(s, svc.Finder.Find)
	for _, b := range s.Boards {
		for _, name := range append([]string{b.ID, b.Name, b.Family()}, b.Aliases...) {
			svc.boardNames[plaintext.Fold(name)] = true
		}
		if src := s.Source(b.Source); b.Fitted && src != nil && src.Credit != "" && !slices.Contains(svc.required, src.ID) {
			svc.required = append(svc.required, src.ID)
		}
	}
	return svc
}

// Subject is the model that a user named.
type Subject struct {
	*bench.Model
	Effort bench.Effort // empty unless they named one
	deal   string       // a way to buy it, such as "batch", if they named one
}

// In buttons an effort is spelt out, since "qwen3 max" would name another model than qwen3.
const effortPrefix = " effort:"

// words names the subject in a command.
func (s Subject) words() string {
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

// Find looks a model up. It never guesses: an ambiguous name is refused with choices, whose
// commands retry writes from the words that name each.
func (svc *Service) Find(name string, retry func(name string) string) (Subject, error) {
	text, effort, spelt := strings.Cut(strings.ToLower(name), effortPrefix)
	found := names.Found{Model: svc.Snapshot.Model(text)}
	if found.Model == nil {
		found = svc.Finder.Find(text)
	}
	if found.Model == nil { // a gateway's route, or an alias
		if m := svc.Offers.Exact(bench.OfferKey{ID: text}).Model; m != nil && !m.Unlisted {
			found.Model = m
		}
	}
	if spelt {
		found.Effort = names.ParseEffort(effort)
		if found.Effort == "" {
			return Subject{}, Refuse("%s is not an effort. The efforts are %s.", command.Quote(effort), message.List(bench.Efforts))
		}
	}
	if found.Model != nil {
		return Subject{found.Model, found.Effort, names.OfferMode(text, found.Model)}, nil
	}
	if len(found.Choices) == 0 {
		return Subject{}, unknownWords("I know no model called %s. Try a shorter part of its name.", command.Quote(name))
	}
	refusal := unknownWords("Which model do you mean by %s?", command.Quote(name))
	for _, m := range found.Choices[:min(len(found.Choices), 2*maxChoices)] {
		refusal.Choices = append(refusal.Choices, Choice{m.ID, m.Name, retry(Subject{m, found.Effort, names.OfferMode(text, m)}.words())})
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
		refusal.Choices = append(refusal.Choices, Choice{subject.ID, c.Name(), retry(Subject{c.Model, c.Effort, subject.deal}.words())})
	}
	if len(refusal.Choices) == 0 {
		refusal.Choices = []Choice{{subject.ID, subject.Name, retry(subject.ID)}}
	}
	return refusal
}

// findEach finds several models. Retry gets all the names, with one of them replaced.
func (svc *Service) findEach(typed []string, retry func(names []string) string) ([]Subject, error) {
	typed = slices.Clone(typed)
	subjects := make([]Subject, len(typed))
	for i, name := range typed {
		var err error
		subjects[i], err = svc.findMeasured(name, func(name string) string {
			return retry(slices.Concat(typed[:i], []string{name}, typed[i+1:]))
		})
		if err != nil {
			return nil, err
		}
		typed[i] = subjects[i].words()
	}
	return subjects, nil
}
