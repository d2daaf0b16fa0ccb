package score_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"benchwatch/internal/bench"
	"benchwatch/internal/score"
	st "benchwatch/internal/testkit/snapshottest"
)

func field(t *testing.T, seed uint64) (*st.Day, map[string]float64) {
	d := st.New(t)
	return d, d.Field(rand.New(rand.NewPCG(seed, 1)), 200)
}

// truth is the ranked configurations' true abilities on the reported scale, which those with an index set.
func truth(s *bench.Snapshot, abilities map[string]float64) []float64 {
	var all, wellMeasured []float64
	for _, c := range s.ByIndex {
		wellMeasured = append(wellMeasured, abilities[c.Model.ID])
	}
	for _, c := range s.ByCalibrated {
		all = append(all, abilities[c.Model.ID])
	}
	mean, deviation := stat.PopMeanStdDev(wellMeasured, nil)
	for i := range all {
		all[i] = 50 + 15*(all[i]-mean)/deviation
	}
	return all
}

func scores(configs []*bench.Configuration, by bench.Ranking) (all []float64) {
	for _, c := range configs {
		all = append(all, c.Score(by).V)
	}
	return all
}

func TestCalibratedRecoversKnownAbilities(t *testing.T) {
	for seed := range uint64(5) {
		d, abilities := field(t, seed)
		s := d.Build()
		want, got := truth(s, abilities), scores(s.ByCalibrated, bench.Calibrated)
		var indexed []float64
		for _, c := range s.ByIndex {
			indexed = append(indexed, abilities[c.Model.ID])
		}
		calibrated, index := stat.Correlation(want, got, nil), stat.Correlation(indexed, scores(s.ByIndex, bench.Index), nil)
		if !(calibrated > 0.97 && calibrated > index) {
			t.Errorf("seed %d: the calibrated score correlates with the truth at %.3f, the index at %.3f", seed, calibrated, index)
		}
		mean, deviation := stat.PopMeanStdDev(scores(s.ByIndex, bench.Calibrated), nil)
		near(t, "the mean", bench.Some(mean), 50)
		near(t, "the deviation", bench.Some(deviation), 15)
	}
}

func TestIntervalsHoldTheTruth(t *testing.T) {
	inside, all := 0, 0
	for seed := range uint64(5) {
		d, abilities := field(t, seed)
		s := d.Build()
		for i, want := range truth(s, abilities) {
			all++
			if e := s.ByCalibrated[i].Calibrated; e.Low <= want && want <= e.High {
				inside++
			}
		}
	}
	// The fit allows for publishers' biases, which this field lacks, so it errs on the wide side.
	if share := float64(inside) / float64(all); !(share >= 0.88 && share < 0.999) {
		t.Errorf("90%% intervals hold %d of %d true abilities", inside, all)
	}
}

// frontier has twenty models of abilities 0 to 19 on ten easy boards, and the best six on five hard
// ones. Alder, of ability 17.5, has met only the hard ones. It is the worked example of docs/method.md.
func frontier(t *testing.T) *st.Day {
	d := st.New(t)
	for b := range 15 {
		var rows []bench.Row
		for i := range 20 {
			if b < 10 || i >= 14 {
				rows = append(rows, st.Row(st.Name(i), float64(i)))
			}
		}
		if b >= 10 {
			rows = append(rows, st.Row("alder", 17.5))
		}
		d.Board(st.Counted(fmt.Sprint("board", b), bench.Categories[b%2]), rows...)
	}
	return d
}

func TestHardBoardsDoNotPunishANewModel(t *testing.T) {
	alder := frontier(t).Build().Model("alder")
	near(t, "the index", alder.Configurations[0].Index, 54.962)
	if alder.CalibratedRank != 3 || alder.Rank != 6 {
		t.Errorf("the third best model ranks %d by the calibrated score and %d by the index", alder.CalibratedRank, alder.Rank)
	}
}

func TestMoreEvidenceNarrowsTheInterval(t *testing.T) {
	stdErr := func(change func(*st.Day)) float64 {
		d := frontier(t)
		change(d)
		return plain(t, d.Build(), "alder").Calibrated.Error
	}
	usual := stdErr(func(*st.Day) {})
	oneVoice := stdErr(func(d *st.Day) {
		for i := range d.Boards[10:] {
			d.Boards[10+i].Publisher = "one"
		}
	})
	more := stdErr(func(d *st.Day) {
		for _, p := range d.Endpoints[:10] {
			p.Reading.Tables[0].Rows = append(p.Reading.Tables[0].Rows, st.Row("alder", 17.5))
		}
	})
	if !(0 < more && more < usual && usual < oneVoice) {
		t.Errorf("errors: %v with fifteen publishers, %v with five, %v with one", more, usual, oneVoice)
	}
}

func TestOnePublishersEffortsAreNotSoManyWitnesses(t *testing.T) {
	stdErr := func(efforts []bench.Effort) float64 {
		d := frontier(t)
		for i, p := range d.Endpoints[10:] {
			d.Boards[10+i].Publisher = "one"
			for _, effort := range efforts {
				p.Reading.Tables[0].Rows = append(p.Reading.Tables[0].Rows, at(effort, st.Row("alder", 17.5)))
			}
		}
		return plain(t, d.Build(), "alder").Calibrated.Error
	}
	// Nine independent witnesses would leave a third of the error.
	if one, nine := stdErr(nil), stdErr(bench.Efforts[1:]); !(nine > 0.9*one) {
		t.Errorf("the error is %v at one effort and %v at all nine", one, nine)
	}
}

// The boards' scores say nothing of ability, but they have tested only the best six and Birch.
func TestThinEvidenceLeansTowardTheFieldThatItWasTestedWith(t *testing.T) {
	d := frontier(t)
	for b := range 5 {
		info, rows := st.Counted(fmt.Sprint("dice", b), bench.Categories[b%2]), []bench.Row{st.Row("birch", 1)}
		info.Publisher = "one"
		for i, score := range []float64{0, 2, 1, 1, 2, 0} {
			rows = append(rows, st.Row(st.Name(14+i), score))
		}
		d.Board(info, rows...)
	}
	s := d.Build()
	of := func(model string) float64 { return plain(t, s, model).Calibrated.Score.V }
	if birch := of("birch"); !(of(st.Name(16)) < birch && birch < of(st.Name(17))) {
		t.Errorf("it scores %v, not amid its field, from %v to %v", birch, of(st.Name(16)), of(st.Name(17)))
	}
}

func TestEffortsArePulledTogether(t *testing.T) {
	with := func(label string) float64 {
		d := frontier(t)
		for _, p := range d.Endpoints[:10] {
			p.Reading.Tables[0].Rows = append(p.Reading.Tables[0].Rows, at(bench.EffortLow, st.Row(label, 5)))
		}
		return plain(t, d.Build(), "alder").Calibrated.Score.V
	}
	if own, stranger := with("alder"), with("birch"); !(own < stranger) {
		t.Errorf("alder scores %v beside a weak effort of its own, and %v beside a weak stranger", own, stranger)
	}
}

func TestANoisyBoardCountsLittle(t *testing.T) {
	d, _ := field(t, 1)
	before := d.Build()
	rng := rand.New(rand.NewPCG(4, 4))
	var rows []bench.Row
	for _, c := range before.ByIndex {
		rows = append(rows, st.Row(c.Model.ID, rng.NormFloat64()))
	}
	d.Board(st.Counted("dice", bench.Math), rows...)
	after := d.Build()
	for _, c := range before.ByIndex {
		if now := plain(t, after, c.Model.ID); math.Abs(now.Calibrated.Score.V-c.Calibrated.Score.V) > 0.5 {
			t.Errorf("a board of random numbers moves %s from %v to %v", c.Name(), c.Calibrated.Score.V, now.Calibrated.Score.V)
		}
	}
}

func TestRankRanges(t *testing.T) {
	d, _ := field(t, 2)
	for _, p := range d.Endpoints[:12] { // a second effort, so that a model has itself to pass
		table := &p.Reading.Tables[0]
		for _, row := range table.Rows[:len(table.Rows)/2] {
			row.Score *= 0.9
			table.Rows = append(table.Rows, at(bench.EffortLow, row))
		}
	}
	s := d.Build()
	leaders := bench.BestOfEach(s.ByCalibrated)
	for _, c := range s.ByCalibrated {
		best, worst := 1, 1
		for _, other := range leaders {
			if other.Model != c.Model && other.Calibrated.Score.V > c.Calibrated.High {
				best++
			}
			if other.Model != c.Model && other.Calibrated.Score.V > c.Calibrated.Low {
				worst++
			}
		}
		e := c.Calibrated
		if e.BestRank != best || e.WorstRank != worst {
			t.Errorf("%s spans ranks %d to %d, want %d to %d", c.Name(), e.BestRank, e.WorstRank, best, worst)
		}
		near(t, "the half-width", bench.Some((e.High-e.Low)/2), 1.6449*e.Error)
	}
}

func TestSkillsLeanTowardACategorysResults(t *testing.T) {
	d := frontier(t)
	for i, p := range d.Endpoints[:10] {
		p.Reading.Tables[0].Rows = append(p.Reading.Tables[0].Rows, st.Row("birch", float64(6+8*(i%2))))
	}
	birch := plain(t, d.Build(), "birch")
	if weak, strong := birch.CategoryScores[0], birch.CategoryScores[1]; !(weak.Score < birch.Calibrated.Score.V && birch.Calibrated.Score.V < strong.Score && weak.Error > 0) {
		t.Errorf("skills %+v do not lie either side of %v", birch.CategoryScores, birch.Calibrated.Score.V)
	}
}

func TestExtremeResultsKeepScoresFinite(t *testing.T) {
	d, _ := field(t, 3)
	for i, scores := range [][]float64{{0, 100}, {101, 250}, {-1e150, 1e150}, {0, 5e-324}} {
		info := st.Counted(fmt.Sprint("odd", i), bench.Math)
		if i < 2 {
			info.Scale = bench.Percent
		}
		var rows []bench.Row
		for j := range 20 {
			rows = append(rows, st.Row(st.Name(j), scores[j%2]))
		}
		d.Board(info, rows...)
	}
	s := d.Build()
	for _, m := range s.Models {
		for _, c := range m.Configurations {
			if len(c.Results) > 0 && !bench.Some(c.Calibrated.Low+c.Calibrated.High).OK {
				t.Errorf("%s has %+v", c.Name(), c.Calibrated)
			}
		}
	}
	if len(s.ByIndex) == 0 || len(s.ByCalibrated) < len(s.ByIndex) {
		t.Errorf("%d configurations have an index and %d a calibrated score", len(s.ByIndex), len(s.ByCalibrated))
	}
}

func TestCalibratedIsDeterministic(t *testing.T) {
	d, _ := field(t, 1)
	first, second := d.Build(), d.Build()
	if !slices.Equal(scores(first.ByCalibrated, bench.Calibrated), scores(second.ByCalibrated, bench.Calibrated)) {
		t.Error("two fits differ")
	}
	if a, b := score.HoldOut(first), score.HoldOut(second); a != b {
		t.Errorf("two hold-outs differ: %+v and %+v", a, b)
	}
	if !reflect.DeepEqual(first, d.Build()) {
		t.Error("HoldOut changed the snapshot")
	}
}

func TestHoldOut(t *testing.T) {
	d, _ := field(t, 1)
	s := d.Build()
	results := 0
	for _, c := range s.ByIndex {
		results += c.Coverage
	}
	v := score.HoldOut(s)
	if v.Results != results || v.Pairs == 0 || !(v.Calibrated.V > 0.8 && v.Calibrated.V > v.Index.V && v.Index.V > 0.5) {
		t.Errorf("got %+v, want all %d results, and the calibrated score ahead", v, results)
	}
	if v := score.HoldOut(st.New(t).Build()); v.Index.OK || v.Calibrated.OK {
		t.Errorf("without results, got %+v", v)
	}
}

// Each publisher has three boards that repeat one random order, so only a leak could predict them.
func TestHoldOutDoesNotLeak(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	d := st.New(t)
	for p := range 6 {
		var rows []bench.Row
		for i := range 300 {
			rows = append(rows, st.Row(st.Name(i), rng.NormFloat64()))
		}
		for b := range 3 {
			info := st.Counted(fmt.Sprint("board", p, b), bench.Categories[b])
			info.Publisher = fmt.Sprint("publisher", p)
			d.Board(info, rows...)
		}
	}
	if v := score.HoldOut(d.Build()); !(math.Abs(v.Index.V-0.5) < 0.04 && math.Abs(v.Calibrated.V-0.5) < 0.04) {
		t.Errorf("got %+v, want chance", v)
	}
}
