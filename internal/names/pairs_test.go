package names_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/csv"
	"flag"
	"hash/crc32"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/names"
	"benchwatch/internal/testkit/testenv"
)

var showErrors = flag.Bool("errors", false, "list the wrong merges and misses")

// labelled is a label and the model that its publisher says it is.
type labelled struct{ label, model string }

// heldBack splits by model, so that no spelling of a held-back model is seen in tuning.
func heldBack(l labelled) bool { return crc32.ChecksumIEEE([]byte(l.model))%2 == 1 }

func modelsDevPairs(t testing.TB) []labelled {
	var all []labelled
	_, rows, _ := strings.Cut(string(testenv.ReadShared(t, "names/models-dev-pairs.tsv")), "\n")
	for line := range strings.Lines(rows) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		all = append(all, labelled{cells[1], cells[2]})
	}
	return all
}

func epochPairs(t testing.TB) []labelled {
	data := testenv.ReadShared(t, "recordings/epoch/2026-04-29/benchmark_data.zip")
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	file, err := archive.Open("epoch_capabilities_index.csv")
	if err != nil {
		t.Fatal(err)
	}
	return columns(t, file, "Model version", "Model name")
}

func columns(t testing.TB, file io.Reader, label, model string) []labelled {
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	version, name := slices.Index(rows[0], label), slices.Index(rows[0], model)
	var all []labelled
	for _, row := range rows[1:] {
		if row[version] != "" && row[name] != "" {
			all = append(all, labelled{row[version], row[name]})
		}
	}
	return all
}

// snapshotDate ends the name of a dated snapshot that a publisher counts as a model of its own.
var snapshotDate = regexp.MustCompile(`(-0)?(-20\d{6}|-20\d\d-\d\d-\d\d| \(\w+ 20\d\d\))?$`)

// effortSuffix ends the name of an effort that a publisher counts as a model of its own.
var effortSuffix = regexp.MustCompile(`(-non)?-reasoning$`)

// pairs counts over every two distinct labels. Joining a model to its dated snapshot is by design,
// so it is counted apart. Of the wrong merges, efforts are those that are told apart as two configurations.
type pairs struct{ right, merged, missed, snapshots, efforts int }

func (p pairs) precision() float64 { return float64(p.right) / float64(p.right+p.merged) }
func (p pairs) precisionWithoutEfforts() float64 {
	return float64(p.right) / float64(p.right+p.merged-p.efforts)
}

func (p pairs) recall() float64 { return float64(p.right) / float64(p.right+p.missed) }

func countPairs(truth []labelled, resolved names.Resolution, skip map[string]bool) (p pairs, faults map[string]int) {
	got := strings.Fields(ids(resolved))
	faults = map[string]int{}
	for i, a := range truth {
		for j, b := range truth[:i] {
			switch same, joined := a.model == b.model, got[i] == got[j]; {
			case skip[a.label] && skip[b.label]:
			case joined && !same && snapshotDate.ReplaceAllString(a.model, "") == snapshotDate.ReplaceAllString(b.model, ""):
				p.snapshots++
			case same && joined:
				p.right++
			case joined:
				p.merged++
				if resolved.Matches[i].Effort != resolved.Matches[j].Effort && effortSuffix.ReplaceAllString(a.model, "") == effortSuffix.ReplaceAllString(b.model, "") {
					p.efforts++
				}
				faults["merged as "+got[i]+": "+min(a.model, b.model)+" and "+max(a.model, b.model)]++
			case same:
				p.missed++
				faults["split "+a.model+": "+min(got[i], got[j])+" and "+max(got[i], got[j])]++
			}
		}
	}
	return p, faults
}

// partOf gives the distinct rows of a table's "tuning" or "held-back" half, or of the "whole".
func partOf(table []labelled, part string) []labelled {
	truth := slices.DeleteFunc(table, func(l labelled) bool { return part != "whole" && heldBack(l) != (part == "held-back") })
	slices.SortFunc(truth, func(a, b labelled) int { return cmp.Or(cmp.Compare(a.label, b.label), cmp.Compare(a.model, b.model)) })
	return slices.Compact(truth)
}

func TestPairwiseAccuracy(t *testing.T) {
	for _, set := range []struct {
		name string
		read func(testing.TB) []labelled
	}{{"models.dev", modelsDevPairs}, {"epoch", epochPairs}} {
		for _, part := range []string{"tuning", "held-back", "whole"} {
			t.Run(set.name+"/"+part, func(t *testing.T) {
				p := checkPairs(t, partOf(set.read(t), part), nil, floors{0.96, 0.89})
				if part == "held-back" && (p.precisionWithoutEfforts() < 0.99 || p.recall() < 0.90) {
					t.Error("below the aim: precision 0.99, not counting efforts, and recall 0.90")
				}
			})
		}
	}
}

// floors guard against a slide. They count every wrong merge, efforts too.
type floors struct{ precision, recall float64 }

// resolvePairs gives the labels bare and in one batch: no provider, display name or link comes with them.
func resolvePairs(t testing.TB, truth []labelled, skip map[string]bool) (p pairs, faults map[string]int) {
	var labels []string
	for _, l := range truth {
		labels = append(labels, l.label)
	}
	return countPairs(truth, resolver(t, nil).Resolve(all(labels...), nil), skip)
}

func checkPairs(t *testing.T, truth []labelled, skip map[string]bool, least floors) pairs {
	t.Helper()
	p, faults := resolvePairs(t, truth, skip)
	t.Logf("%d labels: precision %.4f (%.4f without efforts), recall %.4f (%d pairs right, %d wrongly merged, %d missed, %d snapshots joined)",
		len(truth), p.precision(), p.precisionWithoutEfforts(), p.recall(), p.right, p.merged, p.missed, p.snapshots)
	if p.precision() < least.precision || p.recall() < least.recall {
		t.Error("worse than before: run with -errors to see where")
	}
	if *showErrors {
		for _, fault := range slices.Sorted(maps.Keys(faults)) {
			t.Log(faults[fault], fault)
		}
	}
	return p
}
