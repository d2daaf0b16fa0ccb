package digest

import (
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/verdict"
)

const standingsRows = 5

// asKnownToday words the launches again with what the snapshot knows of their models.
func (v View) asKnownToday(events []bench.Event) []bench.Event {
	if v.Snapshot == nil {
		return events
	}
	judge := verdict.NewJudge(v.Snapshot)
	for i := range events {
		e := &events[i]
		m := v.Snapshot.Model(e.Model)
		tellsVerdict := e.Kind == bench.NewModel || e.Facts.Verdict.Rank > 0
		if m == nil || len(m.Listings) == 0 || !tellsVerdict {
			continue
		}
		p := judge.Profile(m)
		if e.Kind != bench.NewModel {
			if p.Scored() {
				e.Facts.Verdict = p.Facts.Verdict
				v.reword(e)
			}
			continue
		}
		e.Facts, e.Board, e.Major, e.Weight = p.Facts, p.Board, p.Major(), p.Priority()
		keepEssentials(&e.Facts)
		for _, id := range p.Sources {
			if s := v.Snapshot.Source(id); s != nil {
				e.Credits = append(slices.Clip(e.Credits), message.Credit(s))
			}
		}
		v.reword(e)
	}
	return events
}

// keepEssentials shortens a launch to what one line among a week's can hold.
func keepEssentials(f *bench.Facts) {
	f.Date, f.Inputs, f.ListedBy = "", nil, f.ListedBy[:1]
	if f.Verdict.Rank > 0 {
		f.Purpose, f.Board = "", ""
	}
}

// week is a post to forward: the main stories, open models that await scores, prices, the rest, and the standings.
func (v View) week(entries []*entry, more message.Span) []message.Block {
	var lines []message.Line
	var awaiting, prices, rest []*entry
	for _, it := range entries {
		e := it.event
		unscored := e.Kind == bench.NewModel && e.Facts.Verdict.Rank == 0 && e.Facts.Mode == ""
		switch {
		case len(lines) < maxStories && e.Kind != bench.MissedRun:
			lines = append(lines, v.line(it))
		case unscored && e.Open:
			awaiting = append(awaiting, it)
		case e.Kind == bench.PriceChange:
			prices = append(prices, it)
		case !e.Kind.Info().OfSource:
			rest = append(rest, it)
		}
	}
	shortened := len(entries) > len(lines)
	lines = v.addList(lines, "🔓", "weekly.awaiting", awaiting)
	lines = v.addList(lines, bench.PriceChange.Info().Icon, "weekly.prices", prices)
	lines = v.addList(lines, "📌", "weekly.rest", rest)
	blocks := append([]message.Block{{Lines: lines}}, v.standings()...)
	if shortened {
		blocks = append(blocks, v.moreNote(more))
	}
	return blocks
}

func (v View) addList(lines []message.Line, icon, heading string, list []*entry) []message.Line {
	if len(list) == 0 {
		return lines
	}
	return append(lines, v.nameList(icon+" "+v.say(heading)+":", v.briefs(list), maxNames))
}

// leaders is the head of the ranking, or nil without a snapshot.
func (v View) leaders() []leaderboard.Row {
	if v.Snapshot == nil {
		return nil
	}
	rows := leaderboard.Overall(v.Snapshot, v.Ranking).Rows
	return rows[:min(len(rows), standingsRows)]
}

func (v View) standings() []message.Block {
	leaders := v.leaders()
	if len(leaders) == 0 {
		return nil
	}
	table := &message.Table{Columns: []message.Column{
		{Name: "#", Right: true}, {Name: v.Words.Tell("weekly.standings", bench.Facts{Date: v.Snapshot.Date})},
		{Name: v.say("weekly.score"), Right: true}, {Name: v.say("weekly.moved"), Right: true},
	}}
	var marks leaderboard.Marks
	for _, r := range leaders {
		marks |= v.marks(r)
		table.Rows = append(table.Rows, []string{r.RankText(), verdict.Name(r.Model), message.Tenths(r.Score) + v.marks(r).Symbols(), v.movement(r)})
	}
	blocks := []message.Block{{Table: table}}
	if marks != 0 {
		blocks = append(blocks, message.Block{Note: true, Lines: []message.Line{message.Text(marks.Legend())}})
	}
	return blocks
}

func (v View) marks(r leaderboard.Row) leaderboard.Marks {
	return leaderboard.OfRanking(v.Ranking).Evidence(r.Configuration).Marks(v.Snapshot)
}

// movement is empty where the earlier rank may have been provisional: a climb from it would only be evidence coming in.
func (v View) movement(r leaderboard.Row) string {
	if !r.New && !v.wasSettled(r) {
		return ""
	}
	return v.Words.Tell("weekly.move", bench.Facts{Entered: r.New, Up: r.Moved() > 0, Count: max(r.Moved(), -r.Moved())})
}

// wasSettled reports whether nothing hints that a row's earlier rank was provisional. A stored point does not
// say so itself. The hints are a score that is provisional still, an index that it had too few boards for then,
// and news since of its settling.
func (v View) wasSettled(r leaderboard.Row) bool {
	settledSince := func(e bench.Event) bool {
		return e.Model == r.Model.ID && e.Date > v.Snapshot.Since && e.Facts.Settled
	}
	before, known := v.Snapshot.Before[r.Model.ID]
	if known && !before.Index.OK && r.Model.Rank > 0 {
		return false
	}
	return r.Settled(v.Ranking) && !slices.ContainsFunc(v.Events, settledSince)
}

// standingsCredits names the sources behind the leaders' scores.
func (v View) standingsCredits() (credits []bench.Credit) {
	for _, row := range v.leaders() {
		for _, r := range leaderboard.OfRanking(v.Ranking).Evidence(row.Configuration).Results {
			if s := v.Snapshot.Source(r.Board.Source); s != nil {
				credits = append(credits, message.Credit(s))
			}
		}
	}
	return credits
}
