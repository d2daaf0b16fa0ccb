package own

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// node is a JSON value. Its shape is the operator's, so it is decoded only along the mapped paths.
type node = json.RawMessage

func (m mapping) readJSON(data []byte) (sheet, error) {
	if bytes.Count(data, []byte(",")) > maxCells {
		return sheet{}, errTooManyCells
	}
	rows, err := m.findRows(data)
	if err != nil {
		return sheet{}, err
	}
	var s sheet
	var present [fields]bool
	for i, row := range rows {
		r := record{row: i + 1}
		members := children(row)
		for field, path := range m.columns() {
			if value := follow(members, path); path != "" && value != nil {
				var isNumber bool
				r.cells[field], isNumber = cellOf(value)
				present[field], r.exact = true, r.exact || field == score && isNumber
			}
		}
		if members == nil {
			r.fault = errors.New("it is not an object")
		}
		s.records = append(s.records, r)
	}
	for field, path := range m.columns() {
		if path != "" && !present[field] && len(rows) > 0 {
			return sheet{}, m.noColumn(field, slices.Sorted(maps.Keys(children(rows[0]))))
		}
	}
	return s, nil
}

func (m mapping) findRows(data []byte) ([]node, error) {
	var root node
	if err := json.Unmarshal(data, &root); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += bytes.Count(data[:syntax.Offset], []byte("\n"))
		}
		return nil, fmt.Errorf("line %d is not valid JSON: %w", line, err)
	}
	list := root
	if m.Rows != "" {
		list = follow(children(root), m.Rows)
	}
	var rows []node
	if json.Unmarshal(list, &rows) != nil {
		return nil, fmt.Errorf("no array at the path %q: set rows to the dotted path of the results; the keys at the top are %s",
			m.Rows, quoted(slices.Sorted(maps.Keys(children(root)))))
	}
	if len(rows) > maxRows {
		return nil, errTooManyRows
	}
	return rows, nil
}

// children are an object's members, or an array's items under their positions from 0.
func children(value node) map[string]node {
	var members map[string]node
	var items []node
	if json.Unmarshal(value, &members) != nil && json.Unmarshal(value, &items) == nil {
		members = make(map[string]node, len(items))
		for i, item := range items {
			members[strconv.Itoa(i)] = item
		}
	}
	return members
}

// follow finds the value at a dotted path, or nil. A key may itself have dots in it.
func follow(members map[string]node, path string) node {
	if value, ok := members[path]; ok {
		return value
	}
	for i, char := range path {
		if char != '.' {
			continue
		}
		if value, ok := members[path[:i]]; ok {
			return follow(children(value), path[i+1:])
		}
	}
	return nil
}

func cellOf(value node) (text string, isNumber bool) {
	if json.Unmarshal(value, &text) == nil { // a string or null
		return tidy(text), false
	}
	return tidy(string(value)), strings.ContainsRune("-0123456789", rune(value[0]))
}
