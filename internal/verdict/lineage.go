package verdict

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

// lineage is a model's id taken apart. Of "claude-opus-4.8", the family is "claude", the line
// "claude-opus" and the version 4.8. Of "qwen3.8-27b" they are "qwen", "qwen-27b" and 3.8.
type lineage struct {
	family, line string
	version      float64
}

// member is a ranked model of a family.
type member struct {
	lineage
	row leaderboard.Row
}

var (
	// versioned matches "4.8", "qwen3.8" and "k2.6", but no size or date.
	versioned = regexp.MustCompile(`^([a-z]*)(\d{1,2}(?:\.\d+)?)$`)
	// lesser matches the words that mark a family's smaller or narrower models.
	lesser = regexp.MustCompile(`\b(mini|nano|micro|tiny|small|lite|light|lightning|flash|haiku|air|turbo|fast|instant|edge|guard|ocr|vl|audio|image|code|coder|codex)\b`)
)

const (
	flagshipBillions = 200 // a model of known size that is smaller is not its family's flagship
	flagshipRank     = 100 // a family whose best is below this has no measure for a new line
)

func lineageOf(m *bench.Model) (lineage, bool) {
	words := strings.Split(m.ID, "-")
	for i, word := range words {
		parts := versioned.FindStringSubmatch(word)
		if parts == nil {
			continue
		}
		version, _ := strconv.ParseFloat(parts[2], 64) // the pattern admits only numbers
		words[i] = parts[1]
		words = slices.DeleteFunc(words, func(w string) bool { return w == "" })
		if len(words) == 0 {
			break
		}
		return lineage{family: m.Lab.ID + " " + words[0], line: strings.Join(words, "-"), version: version}, true
	}
	return lineage{}, false
}

// predecessor is the ranked model that came before in the model's line. A flagship that starts a new
// line follows the best of its family's earlier versions.
func (j *Judge) predecessor(m *bench.Model) leaderboard.Row {
	l, ok := lineageOf(m)
	if !ok {
		return leaderboard.Row{}
	}
	if previous, found := j.previousInLine(l); found {
		return previous.row
	}
	small := m.Parameters > 0 && m.Parameters < flagshipBillions
	if small || lesser.MatchString(l.line) {
		return leaderboard.Row{}
	}
	for _, other := range j.families[l.family] { // best first
		if other.version < l.version && other.row.Rank <= flagshipRank {
			return other.row
		}
	}
	return leaderboard.Row{}
}

func (j *Judge) previousInLine(l lineage) (previous member, found bool) {
	for _, other := range j.families[l.family] {
		earlier := other.line == l.line && other.version < l.version
		later := !found || other.version > previous.version
		if earlier && later {
			previous, found = other, true
		}
	}
	return previous, found
}

// medianGain is what a new version usually adds to the score of the one before, and never below zero.
func (j *Judge) medianGain() float64 {
	var gains []float64
	for _, family := range j.families {
		for _, m := range family {
			if m.row.Calibrated.Provisional {
				continue
			}
			if previous, found := j.previousInLine(m.lineage); found {
				gains = append(gains, m.row.Score-previous.row.Score)
			}
		}
	}
	return max(bench.UpperMedian(gains), 0)
}
