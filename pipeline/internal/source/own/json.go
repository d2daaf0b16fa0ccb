package own

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"benchwatch/internal/sheet"
)

// node is a JSON value. Its shape is the operator's, so it is decoded only along the mapped paths.
type node = json.RawMessage

// entry is a row, with its key where the rows are the members of an object.
type entry struct {
	key   string
	value node
}

func (m mapping) readJSON(data []byte) (inputTable, error) {
	if bytes.Count(data, []byte(","))+bytes.Count(data, []byte("{")) > maxCells {
		return inputTable{}, errTooManyCells
	}
	rows, err := m.findRows(data)
	if err != nil {
		return inputTable{}, err
	} else if len(rows) > maxRows {
		return inputTable{}, errTooManyRows
	}
	var s inputTable
	var present [fields]bool
	for i, row := range rows {
		r := record{row: i + 1}
		r.cells[model] = sheet.Tidy(row.key)
		present[model] = present[model] || row.key != ""
		members := children(row.value)
		for field, path := range m.columns() {
			if value := follow(members, path); value != nil {
				var isNumber bool
				r.cells[field], isNumber = cellOf(value)
				present[field] = true
				if field == score {
					r.exact = isNumber
				}
				if value[0] == '{' || value[0] == '[' {
					r.fault = fmt.Errorf("%q holds several values: give the dotted path of one in columns.%s", path, keys[field])
				}
			}
		}
		if members == nil {
			r.fault = errors.New("it is not an object")
		}
		s.records = append(s.records, r)
	}
	for field, path := range m.columns() {
		if path != "" && !present[field] && len(rows) > 0 {
			return inputTable{}, m.noColumn(field, keysOf(rows[0].value))
		}
	}
	return s, nil
}

// findRows takes an array, an object with a member for each model, or JSON Lines.
func (m mapping) findRows(data []byte) ([]entry, error) {
	items, err := documents(data)
	if err != nil {
		return nil, err
	}
	var rows []entry
	if root := items[0]; len(items) == 1 {
		list := root
		if m.Rows != "" {
			list = follow(children(root), m.Rows)
		}
		if json.Unmarshal(list, &items) != nil {
			rows = m.keyedRows(list)
			if rows == nil {
				return nil, fmt.Errorf("found no list of results: set rows to its dotted path; the keys at the top are %s", quoted(keysOf(root)))
			}
			return rows, nil
		}
	}
	for _, item := range items {
		rows = append(rows, entry{value: item})
	}
	return rows, nil
}

// keyedRows are the members of an object, if all are objects and some have a score.
func (m mapping) keyedRows(object node) []entry {
	var rows []entry
	scored := false
	members := children(object)
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if members[key][0] != '{' {
			return nil
		}
		rows = append(rows, entry{key, members[key]})
		scored = scored || follow(children(members[key]), m.Columns.Score) != nil
	}
	if !scored {
		return nil
	}
	return rows
}

// documents splits text that is not blank into its JSON values.
func documents(data []byte) ([]node, error) {
	var values []node
	for decoder := json.NewDecoder(bytes.NewReader(data)); len(values) <= maxRows; {
		var value node
		start := decoder.InputOffset()
		switch err := decoder.Decode(&value); {
		case errors.Is(err, io.EOF):
			return values, nil
		case err != nil:
			// A decoder's offsets leave out what lies between values, so Unmarshal finds the place.
			end := int64(len(data))
			if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data[start:], &value)); ok {
				end, err = start+syntax.Offset, syntax
			}
			return nil, fmt.Errorf("line %d is not valid JSON: %w", 1+bytes.Count(data[:max(end-1, 0)], []byte("\n")), err)
		}
		values = append(values, value)
	}
	return nil, errTooManyRows
}

func keysOf(value node) []string { return slices.Sorted(maps.Keys(children(value))) }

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
	if path == "" {
		return nil
	} else if value := member(members, path); value != nil {
		return value
	}
	for i, char := range path {
		if char != '.' {
			continue
		}
		if value := member(members, path[:i]); value != nil {
			return follow(children(value), path[i+1:])
		}
	}
	return nil
}

// member finds a key as it is written or, where only one fits, in another letter case.
func member(members map[string]node, key string) node {
	value, ok := members[key]
	if ok {
		return value
	}
	for other := range members {
		if strings.EqualFold(strings.TrimSpace(other), key) {
			if value != nil {
				return nil
			}
			value = members[other]
		}
	}
	return value
}

func cellOf(value node) (text string, isNumber bool) {
	if json.Unmarshal(value, &text) == nil { // a string or null
		return sheet.Tidy(text), false
	}
	return sheet.Tidy(string(value)), strings.ContainsRune("-0123456789", rune(value[0]))
}
