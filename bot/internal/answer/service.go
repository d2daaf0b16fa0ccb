// Package answer answers the commands that ask about one snapshot and the history before it.
// Every answer makes sense without its buttons and chart, and credits the sources that it shows.
package answer

import (
	"cmp"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/sync/semaphore"

	"benchwatch/bot/internal/command"
	"benchwatch/bot/internal/question"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/price"
	"benchwatch/internal/verdict"
	"benchwatch/store"
)

// Service answers from one snapshot, and keeps what is costly to derive from it. It is safe for
// concurrent use.
type Service struct {
	Snapshot *bench.Snapshot
	Finder   *names.Finder
	Offers   *price.Finder
	Labs     func() []Named // shared: not to be changed
	Reader   func() *question.Reader

	store  *store.Store // nil where no history is kept
	config *config.Config
	log    *slog.Logger
	// required are the sources behind every overall score that ask for a credit in set words.
	required    []string
	judge       func() *verdict.Judge
	tables      *otter.Cache[tableKey, leaderboard.Table]
	boardNames  map[string]bool // folded; spares most words a search of the boards
	pictures    *otter.Cache[string, *picture]
	renderSlots *semaphore.Weighted // drawing leaves a processor free for text answers
	digestCache digestCache
}

// Question is a command's words, and how to answer them.
type Question struct {
	Args    command.Args
	Paged   bool // for chat; a terminal takes a long answer whole
	Undrawn bool // a chart needs no PNG
	Now     time.Time
	Rules   bench.Rules // of the channel, for advice
}

// Answer is the reply to a Question.
type Answer struct {
	message.Message
	Command string // gives this answer again
	Data    any
}

// New makes the service for a snapshot.
func New(s *bench.Snapshot, st *store.Store, cfg *config.Config, log *slog.Logger) *Service {
	svc := &Service{
		Snapshot: s, Finder: names.NewFinder(s), Labs: sync.OnceValue(func() []Named { return listLabs(s) }),
		boardNames: map[string]bool{}, store: st, config: cfg, log: log,
		judge:       sync.OnceValue(func() *verdict.Judge { return verdict.NewJudge(s) }),
		tables:      otter.Must(&otter.Options[tableKey, leaderboard.Table]{MaximumSize: keptTables}),
		pictures:    otter.Must(&otter.Options[string, *picture]{MaximumSize: keptPictures}),
		renderSlots: semaphore.NewWeighted(int64(max(runtime.GOMAXPROCS(0)-1, 1))),
	}
	svc.Offers = price.NewFinder(s, svc.Finder.Find)
	svc.Reader = sync.OnceValue(func() *question.Reader { return question.NewReader(s, svc.Finder, svc.boardNames) })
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

const keptTables = 32

// A tableKey stands for a leaderboard.Query, whose measures cannot be compared.
type tableKey struct {
	by, within         string
	byKind, withinKind leaderboard.Kind
	allEfforts, open   bool
}

// rank answers a query once for all who ask. The rows are shared, and not to be changed.
func (svc *Service) rank(q leaderboard.Query) leaderboard.Table {
	key := tableKey{by: q.By.ID, byKind: q.By.Kind, allEfforts: q.AllEfforts, open: q.Open}
	if q.Within != nil {
		key.within, key.withinKind = q.Within.ID, q.Within.Kind
	}
	table, _ := svc.tables.ComputeIfAbsent(key, func() (leaderboard.Table, bool) { return leaderboard.Rank(svc.Snapshot, q), false })
	return table
}

// overall is each model's best effort in one of the overall rankings.
func (svc *Service) overall(by bench.Ranking) leaderboard.Table {
	return svc.rank(leaderboard.Query{By: leaderboard.OfRanking(by)})
}

// ranking is the overall order that news follows.
func (svc *Service) ranking() bench.Ranking {
	return cmp.Or(svc.config.News.Ranking, leaderboard.Default)
}

// byWords asks for a ranking in a command, unless it is the one that is given unasked.
func (svc *Service) byWords(by bench.Ranking) string {
	return command.Flag("by:"+string(by), by != svc.ranking())
}
