package site

import (
	"encoding/json"
	"html"
	"html/template"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
)

// unfoldedRows is how many rows of a table show at first. site.css has the same number.
const unfoldedRows = 25

// cell is one figure or name in a table. All of it is plain text.
type cell struct {
	Text  string    // empty for an absent value
	Value bench.Num // what it sorts by; without one, it sorts by its text
	Link  string    // a path on the site, or an address that SafeURL has passed
	Aside string    // follows the text, as an effort does
	Note  string    // stands under it
	Tone  string    // a class for the note
	Marks []string  // the names of terms
}

func (c cell) sortText() string {
	if c.Value.OK {
		return ""
	}
	return c.Text
}

// markup writes HTML. The bodies of tables are written here and not in a template, which would take
// several times as long over their thousands of cells.
type markup struct{ strings.Builder }

func (m *markup) raw(tags string)  { m.WriteString(tags) }
func (m *markup) text(text string) { m.WriteString(html.EscapeString(text)) }

// attribute writes nothing for an empty value.
func (m *markup) attribute(name, value string) {
	if value != "" {
		m.raw(" " + name + `="`)
		m.text(value)
		m.raw(`"`)
	}
}

func (m *markup) element(tag, attribute, value, text string) {
	m.raw("<" + tag)
	m.attribute(attribute, value)
	m.raw(">")
	m.text(text)
	m.raw("</" + tag + ">")
}

func (m *markup) html() template.HTML { return template.HTML(m.String()) }

// HTML is the cell's content.
func (c cell) HTML() template.HTML {
	var m markup
	m.cell(c)
	return m.html()
}

func (m *markup) cell(c cell) {
	switch {
	case c.Text == "":
		m.raw(absent)
	case c.Link != "":
		m.element("a", "href", c.Link, c.Text)
	default:
		m.text(c.Text)
	}
	if c.Aside != "" {
		m.raw(" ")
		m.element("span", "class", "effort", c.Aside)
	}
	if c.Note == "" && len(c.Marks) == 0 {
		return
	}
	m.raw(" <small")
	m.attribute("class", c.Tone)
	m.raw(">")
	m.text(c.Note)
	for _, mark := range c.Marks {
		m.raw(" ")
		m.element("span", "class", markClass(mark), mark)
	}
	m.raw("</small>")
}

// body writes the rows. In an export they carry what its script filters and sorts by.
func (t table[R]) body(rows []tableRow[R], static bool) template.HTML {
	var m markup
	for i, row := range rows {
		m.raw("<tr")
		if i == unfoldedRows {
			m.raw(` id="more" tabindex="-1"`)
		}
		if static {
			t.describe(&m, row)
		}
		m.raw(">")
		for j, c := range row.cells {
			m.tableCell(t.columns[j].heading, c, static)
		}
		m.raw("</tr>\n")
	}
	return m.html()
}

func (t table[R]) describe(m *markup, row tableRow[R]) {
	model := row.model
	m.attribute("data-model", model.ID)
	m.attribute("data-lab", model.Lab.ID)
	m.attribute("data-context", strconv.Itoa(model.Context))
	m.attribute("data-open", strconv.FormatBool(model.Open))
	if model.Price != nil {
		m.attribute("data-price", exactly(model.Price.Blended()))
	}
	if t.ids != nil {
		m.attribute("data-ids", plaintext.Fold(t.ids(row.of)))
	}
	if t.terms != nil {
		terms, _ := json.Marshal(t.terms(row.of)) // it is numbers alone
		m.attribute("data-terms", string(terms))
	}
}

func (m *markup) tableCell(h heading, c cell, static bool) {
	open, end := "<td", "</td>"
	if h.Role == nameRole {
		open, end = `<th scope="row"`, "</th>"
	}
	m.raw(open)
	m.attribute("class", string(h.Role))
	if h.Role == moreRole || h.Role == moreTextRole {
		m.attribute("data-label", h.Name)
	}
	if static && c.Value.OK {
		m.attribute("data-sort", exactly(c.Value.V))
	}
	m.raw(">")
	m.cell(c)
	m.raw(end)
}

func exactly(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
