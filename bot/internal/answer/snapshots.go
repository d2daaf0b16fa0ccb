package answer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

type snapshotsData struct {
	Model     string         `json:"model"`
	Name      string         `json:"name"`
	Snapshots []string       `json:"snapshots"` // as typed; "" is the runs without a date
	Boards    []snapshotRuns `json:"boards"`
}

// snapshotRuns is each snapshot's best independent score on one board, at one effort.
type snapshotRuns struct {
	result *bench.Result
	Board  string       `json:"board"`
	Effort bench.Effort `json:"effort"`
	Scores []bench.Num  `json:"scores"`
}

func (r snapshotRuns) shared() bool { return r.Scores[0].OK && r.Scores[1].OK }

// A snapshotPair is two dated snapshots of one model, of which one may be its undated runs.
type snapshotPair struct {
	Subject
	typed []string
	dates [2]names.Dated
}

var bareDate = regexp.MustCompile(`^\d\d[\d-]{2,}$`)

// snapshotsNamed reads two names as snapshots of one model. The second may be only a date.
func (svc *Service) snapshotsNamed(typed []string) (snapshotPair, bool) {
	if len(typed) != 2 {
		return snapshotPair{}, false
	}
	first, second := svc.Finder.Find(typed[0]), typed[1]
	if first.Model == nil {
		return snapshotPair{}, false
	}
	if bareDate.MatchString(second) {
		second = first.Model.ID + "-" + second
	}
	pair := snapshotPair{
		Subject: Subject{Model: first.Model, Effort: first.Effort}, typed: []string{typed[0], second},
		dates: [2]names.Dated{names.DatedOf(typed[0]), names.DatedOf(second)},
	}
	return pair, !pair.dates[0].Is(pair.dates[1]) && svc.Finder.Find(second).Model == first.Model
}

// compareSnapshots sets their runs side by side. Scores and prices belong to the model as a whole, so it shows none.
func (svc *Service) compareSnapshots(q Question, c command.Compare, pair snapshotPair) (Answer, error) {
	rb := svc.newReply(q, strings.ToLower(compareOn(c.On, pair.typed)))
	data := snapshotsData{Model: pair.ID, Name: pair.Name, Snapshots: []string{pair.dates[0].String(), pair.dates[1].String()}, Boards: pair.runs(c.On)}
	titles := []string{cmp.Or(data.Snapshots[0], "undated"), cmp.Or(data.Snapshots[1], "undated")}
	for i, title := range titles {
		if !slices.ContainsFunc(data.Boards, func(r snapshotRuns) bool { return r.Scores[i].OK }) {
			return Answer{}, Refuse("No board has a run of %s that is labelled %s.", pair.Name, title).
				Or(pair.ID, "Its runs", command.Join("model", pair.ID, string(command.Results)))
		}
	}
	rb.Title = pair.title() + ": " + strings.Join(titles, " vs ") + around(" on ", categoryName(c.On), "")
	shared, ahead := countAhead(data.Boards)
	if shared == 0 {
		rb.say("No board has run both at the same effort.")
	} else {
		rb.say("In %s of both, %s scores better in %d and %s in %d.", message.Count(shared, "test"), titles[0], ahead[0], titles[1], ahead[1])
	}
	shown := pageInChat(rb, data.Boards, c.Page, boardsPerPage)
	score := func(i int) column[snapshotRuns] {
		return figure(titles[i], 0, func(r snapshotRuns) string {
			return some(r.Scores[i], func(v float64) string { return message.Score(r.result.Board, v) })
		})
	}
	for _, r := range shown {
		rb.credit(r.result.Board.Source)
	}
	tabulate(rb, "", shown,
		text("Board", 0, func(r snapshotRuns) string { return r.result.Board.Name }),
		text("Effort", 1, func(r snapshotRuns) string { return effortName(r.result.Configuration) }),
		score(0), score(1))
	rb.note("A run belongs to the snapshot that its label names. An undated run may be of either. Self-reported runs are left out.")
	rb.button("About "+pair.Name, "model", pair.ID)
	return rb.done(data)
}

// runs lists the boards that ran either snapshot, those with both first.
func (p snapshotPair) runs(category bench.Category) []snapshotRuns {
	var both, one []snapshotRuns
	for _, config := range p.configs() {
		for _, r := range config.Results {
			if category != "" && r.Board.Category != category {
				continue
			}
			runs := snapshotRuns{r, r.Board.ID, config.Effort, []bench.Num{bestRun(r, p.dates[0]), bestRun(r, p.dates[1])}}
			if runs.shared() {
				both = append(both, runs)
			} else if runs.Scores[0].OK || runs.Scores[1].OK {
				one = append(one, runs)
			}
		}
	}
	return append(both, one...)
}

func bestRun(r *bench.Result, snapshot names.Dated) bench.Num {
	for _, run := range append([]*bench.Row{r.Row}, r.Others...) {
		if !run.SelfReported && names.DatedOf(run.Label).Is(snapshot) {
			return bench.Some(run.Score)
		}
	}
	return bench.Num{}
}

func countAhead(boards []snapshotRuns) (shared int, ahead [2]int) {
	for _, r := range boards {
		if !r.shared() {
			continue
		}
		shared++
		lead := r.Scores[0].V - r.Scores[1].V
		if r.result.Board.LowerIsBetter {
			lead = -lead
		}
		if lead > 0 {
			ahead[0]++
		} else if lead < 0 {
			ahead[1]++
		}
	}
	return shared, ahead
}
