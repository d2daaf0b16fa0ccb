package stack

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/usage"
)

const (
	tolerance = 0.01 // the share by which a bill may differ from today's prices without a word
	cent      = 0.01
	noModel   = "(no model)"
)

// Bill is some usage files, beside what the same usage costs today.
type Bill struct {
	report Report
	items  []Item
	files  []usage.File
	lines  []usage.Line
	total  usage.Totals
}

// Bill reports on the files in a ledger.
func (c Catalogue) Bill(ledger *usage.Ledger) Bill {
	b := Bill{files: ledger.Files, lines: ledger.Lines()}
	for _, line := range b.lines {
		b.total.Add(&line.Totals)
	}
	b.items = billedItems(b.lines)
	b.report = c.Report(b.items, bench.Rules{})
	return b
}

// Message is the files' own figures, and then the report on a month of such usage.
func (b Bill) Message() message.Message {
	blocks := []message.Block{
		{Lines: b.fileLines()},
		{Table: b.table()},
		{Heading: "Why the bill differs", Lines: b.explain(difference), Bullets: true},
		{Heading: "Not priced", Lines: b.explain(unpriced), Bullets: true},
		{Heading: "Not read", Lines: texts(b.Faults()), Bullets: true},
	}
	m := b.report.Message(b.title(), howToWatch(b.items)...)
	if len(b.items) > 0 {
		m.Blocks[0].Heading = "A month of such usage"
	}
	m.Blocks = append(slices.DeleteFunc(blocks, isEmpty), m.Blocks...)
	return m
}

func texts(all []string) (lines []message.Line) {
	for _, text := range all {
		lines = append(lines, message.Text(text))
	}
	return lines
}

func (b Bill) title() string {
	title := "Nothing could be priced"
	switch {
	case len(b.lines) == 0:
		return "No usage"
	case b.total.USD.OK:
		title = message.USD(b.total.USD.V) + " at today's prices"
	}
	if n := len(b.unpriced()); n > 0 && b.total.USD.OK {
		title += ", without " + message.Count(n, "unpriced model")
	}
	if b.total.Billed.OK {
		title += "; " + message.USD(b.total.Billed.V) + " was billed"
	}
	return title
}

func (b Bill) fileLines() (lines []message.Line) {
	for _, f := range b.files {
		period := "no dates, so it is taken for a month"
		if f.From != "" {
			period = fmt.Sprintf("%s from %s", message.Count(f.To.Sub(f.From)+1, "day"), f.From)
		}
		text := fmt.Sprintf("%s: %s, %s, %s.", f.Name, f.Format, message.Count(f.Rows, "row"), period)
		if f.Repeated > 0 {
			text += fmt.Sprintf(" It repeats %s of an earlier file, counted once.", message.Count(f.Repeated, "daily total"))
		}
		lines = append(lines, message.Text(text))
	}
	return lines
}

// Faults says which rows were left out, and why.
func (b Bill) Faults() (faults []string) {
	for _, f := range b.files {
		if f.Bad > 0 {
			faults = append(faults, fmt.Sprintf("%s: %s left out", f.Name, message.Count(f.Bad, "bad row")))
		}
		for _, fault := range f.Faults {
			faults = append(faults, fmt.Sprintf("%s, line %d: %s", f.Name, fault.Line, fault.Why))
		}
		for _, line := range f.Undated {
			faults = append(faults, fmt.Sprintf("%s, line %d: its usage counts, but its date is not one like 2026-03-14", f.Name, line))
		}
	}
	return faults
}

func idOf(line usage.Line) string { return cmp.Or(line.Asked.ID, noModel) }

func label(line usage.Line) string {
	return strings.Join(strings.Fields(idOf(line)+" "+line.Asked.Region+" "+string(line.Asked.Mode)), " ")
}

func (b Bill) table() *message.Table {
	if len(b.lines) == 0 {
		return nil
	}
	t := &message.Table{Columns: []message.Column{
		{Name: "Id"}, {Name: "In", Right: true, Drop: 1}, {Name: "Cached", Right: true, Drop: 2}, {Name: "Out", Right: true, Drop: 1}, {Name: "Today", Right: true},
	}}
	if b.total.Billed.OK {
		t.Columns = append(t.Columns, message.Column{Name: "Billed", Right: true})
	}
	for _, line := range b.lines {
		row := []string{label(line), message.Tokens(line.Tokens.Input), message.Tokens(line.Tokens.Cached), message.Tokens(line.Tokens.Output), "unpriced", ""}
		if line.USD.OK {
			row[4] = message.USD(line.USD.V)
		}
		if line.Billed.OK {
			row[5] = message.USD(line.Billed.V)
		}
		t.Rows = append(t.Rows, row[:len(t.Columns)])
	}
	return t
}

func (b Bill) explain(why func(usage.Line) string) (lines []message.Line) {
	for _, line := range b.lines {
		if text := why(line); text != "" {
			lines = append(lines, message.Line{{Text: label(line) + ":", Bold: true}, {Text: " " + text + "."}})
		}
	}
	return lines
}

// unpriced says what of a line is not in today's figure.
func unpriced(line usage.Line) string {
	switch {
	case line.Asked.ID == "":
		return "these rows name no model: export the usage grouped by model"
	case line.Found.Model == nil && len(line.Found.Choices) > 0:
		return "no catalogue has this id: write the exact one, such as " + line.Found.Choices[0].ID
	case line.Found.Model == nil:
		return "no catalogue has this id"
	case line.Found.Price() == nil:
		return "no catalogue has a price for it"
	case !line.USD.OK:
		return "it has a cost and no tokens: add the export of tokens"
	}
	var parts []string
	if line.Audio > 0 {
		parts = append(parts, message.Count(line.Audio, "audio token"))
	}
	if line.Searches > 0 {
		parts = append(parts, message.Count(line.Searches, "search request"))
	}
	return message.List(parts)
}

// difference gives the likeliest reason why a line was billed otherwise than it is priced today.
func difference(line usage.Line) string {
	gap := line.Billed.V - line.USD.V
	if !line.Billed.OK || !line.USD.OK || math.Abs(gap) <= tolerance*line.Billed.V {
		return ""
	}
	if line.USD.V == 0 {
		return "it is free today"
	}
	rates := message.Rates(line.Found.Price().Rates) + " per 1M tokens"
	why := fmt.Sprintf("its price is now %s, so it has changed since, or you have a discount or a surcharge", rates)
	switch {
	case line.Costless > 0:
		why = "the file gives no charge for " + message.Count(line.Costless, "row")
	case math.Mod(math.Round(1e6*line.Billed.V), 1e6*cent) == 0 && math.Abs(gap) < cent:
		why = "the file rounds to the cent"
	case line.Found.StandIn:
		why = fmt.Sprintf("no catalogue prices this offer, so %s stands in", standIn(line.Found))
	case line.Uncached > 0 && math.Abs(line.BilledUncached/line.Uncached-1) <= tolerance && line.Tokens.Cached > 0:
		why = fmt.Sprintf("its input and output prices are unchanged, but the cache was billed otherwise than it is listed, by %s per 1M cached tokens",
			message.USD(1e6*math.Abs(gap)/float64(line.Tokens.Cached)))
	case len(line.Hosts) > 0:
		why = fmt.Sprintf("OpenRouter now lists %s; that has changed since, or it is not what %s charged for serving it", rates, message.ListFirst(3, line.Hosts))
	case line.Asked.Seller == bench.OpenRouter && line.Tokens.Cached == 0:
		why = fmt.Sprintf("OpenRouter now lists %s, and this export shows neither caching nor who served it: the export of requests does", rates)
	}
	direction := "more"
	if gap < 0 {
		direction = "less"
	}
	return fmt.Sprintf("billed %.0f%% %s than today's figure: %s", 100*math.Abs(gap)/line.USD.V, direction, why)
}

func (b Bill) unpriced() []string {
	ids := []string{}
	for _, line := range b.lines {
		if !line.USD.OK && !slices.Contains(ids, idOf(line)) {
			ids = append(ids, idOf(line))
		}
	}
	return ids
}

// BillDocument is a bill as JSON.
type BillDocument struct {
	USD      bench.Num     `json:"usd"`
	Billed   bench.Num     `json:"billed"`
	Models   []billedModel `json:"models"`
	Unpriced []string      `json:"unpriced"`
	Files    []usage.File  `json:"files"`
	Month    Document      `json:"month"`
}

type billedModel struct {
	ID     string         `json:"id"`
	Model  *string        `json:"model"`
	USD    bench.Num      `json:"usd"`
	Billed bench.Num      `json:"billed"`
	Offer  bench.OfferKey `json:"offer,omitzero"` // that it is priced at
	Input  int            `json:"input"`
	Cached int            `json:"cached"`
	Output int            `json:"output"`
	Note   string         `json:"note,omitempty"`
}

// Document gives the bill for JSON.
func (b Bill) Document() BillDocument {
	d := BillDocument{USD: b.total.USD, Billed: b.total.Billed, Models: []billedModel{}, Unpriced: b.unpriced(), Files: b.files, Month: b.report.Document()}
	for _, line := range b.lines {
		row := billedModel{
			ID: idOf(line), USD: line.USD, Billed: line.Billed, Input: line.Tokens.Input, Cached: line.Tokens.Cached, Output: line.Tokens.Output,
			Note: difference(line),
		}
		if text := unpriced(line); text != "" {
			row.Note = strings.TrimPrefix(row.Note+"; not priced: "+text, "; ")
		}
		if m := line.Found.Model; m != nil {
			row.Model = &m.ID
		}
		if o := line.Found.Offer; o != nil {
			row.Offer = o.OfferKey
		}
		d.Models = append(d.Models, row)
	}
	return d
}
