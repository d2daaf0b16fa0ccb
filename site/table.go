package site

import (
	"cmp"
	"html/template"
	"path"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
)

// table is rows about models. A page, its CSV and its JSON are all made of one, so they cannot differ.
type table[R any] struct {
	name    string
	rows    []R
	model   func(R) *bench.Model
	ids     func(R) string // what a search finds a row by, besides its model; may be nil
	filters filters
	columns []column[R]
	fields  []field[R]              // of the CSV
	json    func([]tableRow[R]) any // nil if it has only a CSV
	terms   func(R) any             // what the export's calculator multiplies; may be nil
}

type column[R any] struct {
	heading
	cell func(R) cell
}

// heading names a column.
type heading struct {
	ID         string // sorts by it; empty if it does not sort
	Name, Unit string
	Term       string // explains it
	Role       role
	HighFirst  bool // the order that the first click gives

	Link, Sorted string // to the next order; the present one, as aria-sort has it
}

// role is a column's class in site.css. On a narrow screen the "more" columns move to a second line.
type role string

const (
	rankRole     role = "rank"
	nameRole     role = "name"
	keyRole      role = "number key"
	dateRole     role = "number key date"
	numberRole   role = "number"
	moreRole     role = "number more"
	moreTextRole role = "more"
)

// tableRow is a row with its cells.
type tableRow[R any] struct {
	of    R
	model *bench.Model
	cells []cell
}

// marks are all that the row shows, each once.
func (row tableRow[R]) marks() []string {
	marks := []string{}
	for _, c := range row.cells {
		for _, mark := range c.Marks {
			if !slices.Contains(marks, mark) {
				marks = append(marks, mark)
			}
		}
	}
	return marks
}

// selection is the rows of a table that a view admits, in its order.
type selection[R any] struct {
	view
	matches
	rows []tableRow[R]
}

func (t table[R]) choose(r *request) (chosen selection[R], err error) {
	if chosen.view, err = r.view(); err != nil {
		return chosen, err
	}
	if chosen.search != "" {
		chosen.matches = r.search(chosen.search)
	}
	var exact, others []tableRow[R]
	for _, of := range t.rows {
		m := t.model(of)
		found := chosen.search == "" || chosen.has[m] || t.hasID(of, chosen.search)
		if !found || !chosen.admits(m) {
			continue
		}
		row := tableRow[R]{of, m, each(t.columns, func(c column[R]) cell { return c.cell(of) })}
		if m == chosen.exact {
			exact = append(exact, row)
		} else {
			others = append(others, row)
		}
	}
	limit, err := r.number("limit", maxRows, maxRows)
	if err != nil {
		return chosen, err
	}
	rows := slices.Concat(exact, others)
	err = t.order(rows, chosen.sort)
	chosen.rows = first(rows, limit)
	return chosen, err
}

func (t table[R]) hasID(row R, typed string) bool {
	return t.ids != nil && plaintext.Fold(typed) != "" && strings.Contains(plaintext.Fold(t.ids(row)), plaintext.Fold(typed))
}

// order sorts by a column. Rows without its figure go last either way, and equal rows stay as they were.
func (t table[R]) order(rows []tableRow[R], by string) error {
	if by == "" {
		return nil
	}
	id, highFirst := strings.CutPrefix(by, "-")
	i := slices.IndexFunc(t.columns, func(c column[R]) bool { return c.ID == id && id != "" })
	if i < 0 {
		ids := only(each(t.columns, func(c column[R]) string { return c.ID }), func(id string) bool { return id != "" })
		return badQuery("This table cannot be sorted by %s. Choose from: %s.", quote(id), strings.Join(ids, ", "))
	}
	slices.SortStableFunc(rows, func(a, b tableRow[R]) int {
		x, y := a.cells[i], b.cells[i]
		switch {
		case x.Text == "" || y.Text == "":
			return cmp.Compare(min(len(y.Text), 1), min(len(x.Text), 1))
		case highFirst:
			x, y = y, x
		}
		return cmp.Or(cmp.Compare(x.Value.V, y.Value.V), compareText(x.sortText(), y.sortText()))
	})
	return nil
}

// serve answers with the table's download, if that is what was asked for, and else with its page.
func (t table[R]) serve(r *request, show func(listing) (*response, error)) (*response, error) {
	if path.Ext(r.pattern) != "" {
		return t.download(r)
	}
	chosen, err := t.choose(r)
	if err != nil {
		return nil, err
	}
	return show(t.listing(r, chosen))
}

func (t table[R]) download(r *request) (*response, error) {
	chosen, err := t.choose(r)
	switch {
	case err != nil:
		return nil, err
	case path.Ext(r.pattern) == ".csv":
		return t.csv(r, chosen.rows)
	case t.json == nil:
		return nil, notFound("This table comes as %s.", csvFile)
	}
	return jsonResponse(t.json(chosen.rows))
}

// listing is a table as its page shows it.
type listing struct {
	Name             string
	Path, Unfiltered string
	Form             filterForm
	Headings         []heading
	Body             template.HTML
	Shown, Total     int
	Folded           bool           // only its first rows show until more are asked for
	Elsewhere        []*bench.Model // what the search found that the table does not list
	Marks            []term         // those that its rows have
	CSV, JSON        string
}

func (t table[R]) listing(r *request, chosen selection[R]) listing {
	l := listing{
		Name: t.name, Path: r.path, Unfiltered: withQuery(r.path, r.queryWithout(viewParams...)),
		Body: t.body(chosen.rows, r.static), Headings: t.headings(r, chosen.sort),
		Shown: len(chosen.rows), Total: len(t.rows), Folded: len(chosen.rows) > unfoldedRows, CSV: withQuery(r.path+csvFile, r.query),
	}
	if t.json != nil {
		l.JSON = withQuery(r.path+jsonFile, r.query)
	}
	models := each(t.rows, t.model)
	l.Form = r.filterForm(chosen.view, t.filters, models, l.Headings)
	if t.ids == nil || len(chosen.rows) == 0 { // a row that its id found may be the very model
		l.Elsewhere = chosen.missingFrom(models)
	}
	l.Marks = legend(each(chosen.rows, func(row tableRow[R]) []cell { return row.cells })...)
	return l
}

// missingFrom is the exact match if a table lacks it, or the first matches if it lacks them all.
func (hits matches) missingFrom(listed []*bench.Model) []*bench.Model {
	if !slices.ContainsFunc(listed, func(m *bench.Model) bool { return hits.has[m] }) {
		return first(only(hits.models, hasPage), maxElsewhere)
	}
	if hasPage(hits.exact) && !slices.Contains(listed, hits.exact) {
		return []*bench.Model{hits.exact}
	}
	return nil
}

// headings link each column to its order, or to the reverse of the one that it has.
func (t table[R]) headings(r *request, sort string) []heading {
	return each(t.columns, func(c column[R]) heading {
		h, next := c.heading, c.ID
		switch {
		case h.ID == "":
			return h
		case sort == h.ID:
			h.Sorted, next = "ascending", "-"+h.ID
		case sort == "-"+h.ID:
			h.Sorted = "descending"
		case h.HighFirst:
			next = "-" + h.ID
		}
		query := r.queryWithout()
		query.Set("sort", next)
		h.Link = withQuery(r.path, query) + "#table"
		return h
	})
}

// tab is a link among its siblings.
type tab struct {
	Name, Path string
	Current    bool
}

// tab leads to a sibling of the page, and keeps the visitor's filters. Columns differ, so not the order.
func (r *request) tab(name, path string, current bool) tab {
	return tab{name, withQuery(path, r.queryWithout("sort")), current}
}

// pathTab is a tab that is current on its own page alone.
func (r *request) pathTab(name, path string) tab { return r.tab(name, path, path == r.path) }
