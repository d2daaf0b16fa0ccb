package read

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Markdown reads the first table of a document that has the given columns.
func Markdown(data []byte, need ...string) (*Table, error) {
	if bytes.Count(data, []byte("|")) > maxCells {
		return nil, errTooManyCells
	}
	var t *Table
	var width int
	for line := range strings.Lines(string(data)) {
		row := strings.TrimSpace(line)
		if t == nil && !strings.Contains(row, need[0]) {
			continue
		}
		cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(row, "|"), "|"), "|")
		switch {
		case t == nil:
			if header, err := newTable(cells); err == nil && header.Need(need...) == nil {
				t, width = header, len(cells)
			}
		case !strings.HasSuffix(line, "\n") && row != "" && len(cells) < width:
			return nil, errors.New("read Markdown: the last row is cut off")
		case !strings.Contains(row, "|"):
			return t, nil
		case strings.Trim(row, "|:- ") != "": // not the rule under the header
			if err := t.add(cells, width); err != nil {
				return nil, err
			}
		}
	}
	if t == nil {
		return nil, fmt.Errorf("read Markdown: no table with the columns %q", need)
	}
	return t, nil
}

// maxYAML is 20 times the only real file. The library itself bounds nesting and aliases.
const maxYAML = 1 << 20

// YAML decodes a list of rows. A row that does not fit T costs only that row.
func YAML[T any](data []byte) (*List[T], error) {
	if len(data) > maxYAML {
		return nil, fmt.Errorf("read YAML: larger than %d MiB", maxYAML>>20)
	}
	var nodes []yaml.Node
	if err := yaml.Unmarshal(data, &nodes); err != nil {
		return nil, errors.New("read YAML: not a well-formed list")
	}
	var l List[T]
	for _, node := range nodes {
		var row T
		if err := node.Decode(&row); err != nil {
			l.misfit(fmt.Sprintf("unexpected value in the row at line %d", node.Line))
			continue
		}
		l.keys, l.rows = append(l.keys, ""), append(l.rows, &row)
	}
	return &l, nil
}
