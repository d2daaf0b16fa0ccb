package source

import (
	"fmt"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["scale-seal"] = retrying(filePerBoard(readSEAL)) }

type sealEntries = read.List[struct {
	Model      string    `json:"model"`
	Lab        string    `json:"company"`
	Score      bench.Num `json:"score"`
	Half       bench.Num `json:"confidenceInterval_upper"` // a half-width, despite its name
	Created    string    `json:"createdAt"`
	Caveat     string    `json:"contaminationMessage"`
	Deprecated bool      `json:"deprecated"`
}]

// sealTable finds the page's one table or, where it has tabs, the one with that key. It never guesses
// among several, since they are different tests.
func sealTable(body []byte, variant string) (entries sealEntries, err error) {
	var listed []struct{} // whether there are tabs, whatever is in them
	if read.NextJS(body, "variants", &listed) != nil || len(listed) == 0 {
		err = read.NextJS(body, "entries", &entries)
		return entries, err
	}
	var tabs []struct {
		Key     string      `json:"key"`
		Entries sealEntries `json:"entries"`
	}
	if err := read.NextJS(body, "variants", &tabs); err != nil {
		return entries, err
	}
	var keys []string
	for _, tab := range tabs {
		theOnlyOne := variant == "" && len(tabs) == 1
		if theOnlyOne || tab.Key == variant {
			return tab.Entries, nil
		}
		keys = append(keys, tab.Key)
	}
	if variant == "" {
		return entries, fmt.Errorf("the page now has the tabs %.40q, and nothing says which is this board", keys)
	}
	return entries, fmt.Errorf("the page has no tab %q", variant)
}

// readSEAL reads one page of Scale's. A board's Field says what a star after a name means there.
func readSEAL(s *boardBuilder, body []byte) error {
	entries, err := sealTable(body, s.board.Variant)
	if err != nil {
		return err
	}
	s.Retired = true // unless it has a row that is not deprecated
	s.misfits(entries.Misfits)
	for _, e := range entries.All() {
		s.Retired = s.Retired && e.Deprecated
		label, starred := withoutFootnote(e.Model)
		row := bench.Row{Subject: bench.Subject{Label: label, Lab: e.Lab}, Date: read.Day(e.Created)}
		if starred {
			row.Note = s.board.Field
		}
		if e.Caveat != "" {
			row.Note = "may have seen the questions in training"
		}
		row.Low, row.High = around(e.Score, e.Half)
		s.add(row, e.Score)
	}
	return nil
}
