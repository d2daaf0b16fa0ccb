package score_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/score"
	st "benchwatch/internal/testkit/snapshottest"
)

const (
	veterans  = 150
	newcomers = 15
)

// launchDay is a world of known abilities in which each publisher has its own bias for each model. Seven
// publishers have tested the veterans. The newcomers are abler than most, and only the last publisher, whose
// boards are the hardest, has tested them.
func launchDay(t *testing.T, seed uint64) (*bench.Snapshot, map[string]float64) {
	rng, d := rand.New(rand.NewPCG(seed, 12)), st.New(t)
	abilities := map[string]float64{}
	for i := range veterans + newcomers {
		abilities[st.Name(i)] = rng.NormFloat64()
		if i >= veterans {
			abilities[st.Name(i)] = 2 + 0.6*rng.NormFloat64()
		}
	}
	const publishers, boardsEach = 7, 3
	for p := range publishers {
		difficulty := float64(p)/3 - 1
		rows := make([][]bench.Row, boardsEach)
		for i := range veterans + newcomers {
			ability := abilities[st.Name(i)]
			tested := i < veterans && ability > difficulty-1.2 && rng.IntN(5) > 0
			if i >= veterans {
				tested = p == publishers-1
			}
			bias := 0.12 * rng.NormFloat64()
			for b := 0; tested && b < boardsEach; b++ {
				logit := ability + bias - difficulty + 0.25*rng.NormFloat64()
				rows[b] = append(rows[b], st.Row(st.Name(i), 100/(1+math.Exp(-logit))))
			}
		}
		for b := range boardsEach {
			info := st.Counted(fmt.Sprint("board", p, "-", b), bench.Categories[b])
			info.Publisher, info.Scale = fmt.Sprint("publisher", p), bench.Percent
			d.Board(info, rows[b]...)
		}
	}
	return d.Build(), abilities
}

func TestLaunchDayIsRankedRightAndItsIntervalsAreHonest(t *testing.T) {
	held, launched := 0, 0
	for seed := range uint64(4) {
		s, abilities := launchDay(t, seed)
		want := truth(s, abilities)
		if r := stat.Correlation(want, scores(s.ByCalibrated, bench.Calibrated), nil); !(r > 0.98) {
			t.Errorf("seed %d: the scores correlate with the truth at %.3f", seed, r)
		}
		for i, c := range s.ByCalibrated {
			better := 0
			for _, other := range want {
				if other > want[i] {
					better++
				}
			}
			if better < 3 && i >= 10 {
				t.Errorf("seed %d: %s is number %d in truth, and %d in the table", seed, c.Name(), better+1, i+1)
			}
			if c.Model.Publishers > 1 {
				continue
			}
			launched++
			if e := c.Calibrated; e.Low <= want[i] && want[i] <= e.High {
				held++
			}
			if !c.Calibrated.Provisional {
				t.Errorf("%s has one publisher, and is not provisional", c.Name())
			}
		}
	}
	if launched < 4*newcomers || !(float64(held) >= 0.75*float64(launched)) {
		t.Errorf("the intervals hold %d of %d true abilities", held, launched)
	}
}

// coverageOf is zero for a publisher that is not measured.
func coverageOf(s *bench.Snapshot, publisher string) score.Coverage {
	for _, c := range score.OnePublisher(s) {
		if c.Publisher == publisher {
			return c
		}
	}
	return score.Coverage{}
}

func TestOnePublishersIntervalsHoldTheFullScore(t *testing.T) {
	s, _ := launchDay(t, 1)
	got := coverageOf(s, "publisher3")
	if !(got.Held >= 0.8 && got.Width < 15) {
		t.Errorf("got %+v", got)
	}
}

func TestOneResultScoresButDoesNotLead(t *testing.T) {
	d := frontier(t)
	table := &d.Endpoints[0].Reading.Tables[0]
	table.Rows = append(table.Rows, st.Row("birch", 30), st.Row("cedar", 25), st.Row("elm", 8))
	s := d.Build()
	for _, category := range []bench.Category{"", bench.Categories[0]} {
		rows := leaderboard.Rank(s, leaderboard.Query{By: leaderboard.CalibratedIn(category)})
		birch, _ := rows.Find(s.Model("birch"))
		cedar, _ := rows.Find(s.Model("cedar"))
		if leader := rows.Rows[0]; leader.Model.ID != st.Name(19) || birch.Rank == 1 || !(birch.Score > cedar.Score && birch.High.V > leader.Score) {
			t.Errorf("in %q, %s leads with %v; birch has %v and cedar %v", category, leader.Name(), leader.Score, birch.Score, cedar.Score)
		}
	}
	elm, peer := plain(t, s, "elm").Calibrated, plain(t, s, st.Name(8)).Calibrated
	if !elm.Provisional || peer.Provisional || !(elm.Low < peer.Score.V && peer.Score.V < elm.High && elm.Error > 2*peer.Error) {
		t.Errorf("one result gives %+v, and ten like it %+v", elm, peer)
	}
}

func TestALabsOwnBoardDoesNotCrownItsModel(t *testing.T) {
	build := func(ownLab string) *bench.Model {
		d := frontier(t)
		for i, p := range d.Endpoints[10:] {
			d.Boards[10+i].Publisher, d.Boards[10+i].OwnLab = "one", ownLab
			p.Reading.Tables[0].Rows = append(p.Reading.Tables[0].Rows, st.Row("SWE-9", 21))
		}
		return d.Build().Model("swe-9")
	}
	outside, inHouse := build(""), build("cognition")
	if outside.CalibratedRank != 1 || inHouse.CalibratedRank == 1 {
		t.Errorf("it ranks %d on a stranger's boards and %d on its lab's", outside.CalibratedRank, inHouse.CalibratedRank)
	}
}

func TestAnEffortWithTwoGoodResultsDoesNotLeadACategory(t *testing.T) {
	d := frontier(t)
	for _, p := range d.Endpoints[:4] { // two boards of each category
		p.Reading.Tables[0].Rows = append(p.Reading.Tables[0].Rows, at(bench.EffortHigh, st.Row(st.Name(10), 20)))
	}
	s := d.Build()
	tasks := leaderboard.Tasks(s.Model(st.Name(10)))
	if len(tasks) != 2 {
		t.Fatalf("it is ranked in %d categories, want both", len(tasks))
	}
	for _, task := range tasks {
		if task.Rank <= 3 {
			t.Errorf("it ranks %d in %s", task.Rank, task.Category)
		}
	}
}
