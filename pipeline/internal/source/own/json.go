package own

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"benchwatch/internal/sheet"
)

// entry is a row, with its key where the rows are the members of an object.
type entry struct {
	key   string
	value gjson.Result
}

func (m mapping) readJSON(text string) (table, error) {
	if strings.Count(text, ",")+strings.Count(text, "{") > maxCells {
		return table{}, errTooManyCells
	}
	text = withoutNaN(text)
	if err := checkJSON(text); err != nil {
		return table{}, err
	}
	rows, err := m.findRows(text)
	switch {
	case err != nil || len(rows) == 0:
		return table{}, err
	case len(rows) > maxRows:
		return table{}, errTooManyRows
	}
	h := m.asHeader(m.titlesOf(rows), false)
	if h.fault != nil {
		return table{}, h.fault
	}
	t := table{scoreTitle: h.title(score)}
	for i, row := range rows {
		t.records = append(t.records, m.recordOf(row, i+1, h))
	}
	return t, m.checkDuplicateKeys(h, rows[0].value)
}

// titlesOf lists the rows' keys, and the paths in config that lead somewhere.
func (m mapping) titlesOf(rows []entry) []string {
	titles := map[string]bool{}
	for _, row := range rows {
		for key := range row.value.ForEach {
			titles[sheet.Fold(key.String())] = true
		}
		for _, path := range m.mapped() {
			if follow(row.value, path).Exists() {
				titles[path] = true
			}
		}
	}
	if rows[0].key != "" {
		titles[m.modelTitle()] = true
	}
	return slices.Sorted(maps.Keys(titles))
}

// checkDuplicateKeys refuses "Score" beside "SCORE".
func (m mapping) checkDuplicateKeys(h header, row gjson.Result) error {
	title := h.title(score)
	if keys := keysLike(row, title); len(keys) > 1 && !slices.Contains(keys, m.scoreTitle()) {
		return fmt.Errorf("two columns are named %.40q: name the right one in columns.score", title)
	}
	return nil
}

func (m mapping) recordOf(row entry, position int, h header) record {
	r := record{row: position}
	r.set(model, row.key)
	if !row.value.IsObject() && !row.value.IsArray() {
		r.fault = errors.New("it is not an object")
		return r
	}
	for f, place := range h.places {
		if place < 0 {
			continue
		}
		path := cmp.Or(m.mapped()[f], h.titles[place])
		value := follow(row.value, path)
		switch {
		case value.Type == gjson.JSON && m.requires(field(f)):
			r.fault = fmt.Errorf("%q holds several values: give the dotted path of one in columns.%s", path, known[f].key)
		case value.Type == gjson.Number:
			r.cells[f] = value.Raw
			r.exact = r.exact || field(f) == score
		case value.Exists() && value.Type != gjson.JSON:
			r.set(field(f), value.String())
		}
	}
	for key, value := range row.value.ForEach {
		claims := func(place int) bool {
			return place >= 0 && strings.EqualFold(h.titles[place], strings.TrimSpace(key.Str))
		}
		if value.Type != gjson.JSON && !slices.ContainsFunc(h.places[:], claims) {
			r.setOther(key.String(), value.String())
		}
	}
	return r
}

// findRows takes an array, an object with a member for each model, or JSON Lines.
func (m mapping) findRows(text string) (rows []entry, err error) {
	gjson.ForEachLine(text, func(line gjson.Result) bool {
		rows = append(rows, entry{value: line})
		return len(rows) <= maxRows
	})
	if len(rows) != 1 {
		return rows, nil
	}
	root := rows[0].value
	list := root
	if m.Rows != "" {
		list = follow(root, m.Rows)
	} else if wrapped := onlyList(root); wrapped.Exists() {
		list = wrapped
	} else if models := member(root, m.modelTitle()); models.Type == gjson.String { // JSON Lines with one line
		return rows, nil
	} else if models.Get("0").Type == gjson.String {
		return transposed(root), nil
	}
	rows = nil
	for key, value := range list.ForEach {
		rows = append(rows, entry{key.Str, value})
	}
	if list.IsArray() {
		return rows, nil
	}
	return m.keyedRows(rows, root)
}

// transposed makes rows of an object with a member for each column, which is how pandas writes a table.
func transposed(columns gjson.Result) (rows []entry) {
	var order []string
	members := map[string][]string{} // by row
	for title, cells := range columns.ForEach {
		if cells.Type != gjson.JSON {
			continue
		}
		for key, cell := range cells.ForEach {
			row := key.String()
			if members[row] == nil {
				order = append(order, row)
			}
			members[row] = append(members[row], title.Raw+":"+cell.Raw)
		}
	}
	for _, row := range order {
		rows = append(rows, entry{value: gjson.Parse("{" + strings.Join(members[row], ",") + "}")})
	}
	return rows
}

// onlyList finds the results in {"name": "…", "results": […]}.
func onlyList(root gjson.Result) gjson.Result {
	var lists []gjson.Result
	for _, value := range root.ForEach {
		if value.IsArray() && value.Get("0").IsObject() {
			lists = append(lists, value)
		}
	}
	if !root.IsObject() || len(lists) != 1 {
		return gjson.Result{}
	}
	return lists[0]
}

// keyedRows checks that an object's members are models: all are objects, and some have a score.
func (m mapping) keyedRows(members []entry, root gjson.Result) ([]entry, error) {
	notARow := func(e entry) bool { return !e.value.IsObject() }
	if len(members) > 0 && !slices.ContainsFunc(members, notARow) && m.asHeader(m.titlesOf(members), false).places[score] >= 0 {
		return members, nil
	}
	var keys []string
	for key := range root.ForEach {
		keys = append(keys, key.String())
	}
	return nil, missingColumn{fmt.Errorf("found no list of results: set rows to its dotted path; the keys at the top are %s", quoted(keys))}
}

// follow finds the value at a dotted path. A key may itself have dots in it.
func follow(v gjson.Result, path string) gjson.Result {
	if path == "" {
		return gjson.Result{}
	} else if value := member(v, path); value.Exists() {
		return value
	}
	for i, char := range path {
		if char != '.' {
			continue
		}
		if value := member(v, path[:i]); value.Exists() {
			return follow(value, path[i+1:])
		}
	}
	return gjson.Result{}
}

// member finds a key or a position as it is written or, where only one fits, in another letter case.
func member(v gjson.Result, key string) gjson.Result {
	if value := v.Get(gjson.Escape(key)); value.Exists() {
		return value
	}
	if keys := keysLike(v, key); len(keys) == 1 {
		return v.Get(gjson.Escape(keys[0]))
	}
	return gjson.Result{}
}

func keysLike(v gjson.Result, key string) (keys []string) {
	for other := range v.ForEach {
		if strings.EqualFold(strings.TrimSpace(other.Str), key) {
			keys = append(keys, other.Str)
		}
	}
	return keys
}
