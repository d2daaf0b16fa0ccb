package stack

import (
	"cmp"
	"fmt"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/scan"
)

// Scan is what a scan found, with the dates to judge it by.
type Scan struct {
	Catalogue
	*scan.Result
	Within int // days in which an end fails the scan
}

// Fails reports whether anything that was found has ended or ends soon.
func (s Scan) Fails() bool { return slices.ContainsFunc(s.Places, s.endsSoon) }

func (s Scan) endsSoon(p scan.Place) bool {
	return s.EndOf(p.Found).Within(s.Within)
}

// ScanDocument is a scan as JSON.
type ScanDocument struct {
	Date   bench.Day      `json:"date"`
	Models []scannedModel `json:"models"`
}

type scannedModel struct {
	ID        string     `json:"id"`
	Model     *string    `json:"model"`
	Seller    *string    `json:"seller"`
	File      string     `json:"file"`
	Line      int        `json:"line"`
	Retires   *bench.Day `json:"retires"`
	Successor *string    `json:"successor"`
	Earliest  bool       `json:"earliest,omitempty"` // retires is only the first day on which it may end
}

// Document gives the scan for JSON.
func (s Scan) Document() ScanDocument {
	d := ScanDocument{Date: s.Snapshot.Date, Models: []scannedModel{}}
	for _, p := range s.Places {
		row := scannedModel{ID: p.ID, File: p.File, Line: p.Line, Seller: orNull(p.Found.Asked.Seller)}
		if p.Found.Model != nil {
			row.Model = &p.Found.Model.ID
		}
		if o := p.Found.Offer; o != nil {
			row.Seller = cmp.Or(row.Seller, &o.Seller)
		}
		end := s.EndOf(p.Found)
		row.Retires, row.Successor, row.Earliest = orNull(end.Retires), orNull(end.Successor.Key()), end.Earliest
		d.Models = append(d.Models, row)
	}
	return d
}

// Message says what ends when, and where each id stands.
func (s Scan) Message() message.Message {
	files := message.Count(s.Files, "file")
	if len(s.Places) == 0 {
		return message.Say("No model id stands in " + files + ".")
	}
	items := s.items()
	title := fmt.Sprintf("%s in %s, of %s", message.Count(len(items), "model"), message.Count(len(s.Places), "place"), files)
	report := Report{Catalogue: s.Catalogue} // without changes, since the work and its volume are not known
	for _, item := range items {
		report.Rows = append(report.Rows, Row{Item: item, End: s.EndOf(item.Found)})
	}
	return report.Message(title, slices.Concat(s.where(), howToWatch(items))...)
}

// where lists every place that fails the scan, and the first few of each other id.
func (s Scan) where() []message.Block {
	const mostPlaces = 3
	soon := message.Block{Heading: "Ended, or ending within " + message.Count(s.Within, "day")}
	others := message.Block{Heading: "Where"}
	seen, more := map[string]int{}, 0
	for _, p := range s.Places {
		place := fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.ID)
		seen[p.ID]++
		switch {
		case s.endsSoon(p):
			soon.Lines = append(soon.Lines, message.Text(place+" "+s.EndOf(p.Found).When()))
		case seen[p.ID] > mostPlaces:
			more++
		case p.Why != "":
			others.Lines = append(others.Lines, message.Text(place+" is not checked: "+p.Why))
		default:
			others.Lines = append(others.Lines, message.Text(place))
		}
	}
	if more > 0 {
		others.Lines = append(others.Lines, message.Textf("--json lists %d more.", more))
	}
	if soon.Lines != nil {
		soon.Lines = append(soon.Lines, message.Text("To pass over a line, put "+scan.IgnoreLine+" in a comment on it."))
	}
	return []message.Block{others, soon}
}

// items makes one item of each offer that was found.
func (s Scan) items() []Item {
	var items []Item
	seen := map[string]bool{}
	for _, p := range s.Places {
		if p.Found.Model == nil {
			continue
		}
		item := Item{Name: p.ID, Found: p.Found}
		if name := item.watchName(); !seen[name] {
			seen[name] = true
			items = append(items, item)
		}
	}
	return items
}
