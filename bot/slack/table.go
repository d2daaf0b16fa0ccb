package slack

import (
	"cmp"

	"github.com/slack-go/slack"

	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// https://docs.slack.dev/reference/block-kit/blocks/table-block
const (
	maxRows    = 100 // with the header
	maxColumns = 20
	maxTable   = 10_000 // characters
)

const (
	maxCell   = 80
	emptyCell = "\u00a0" // Slack refuses a cell without text
)

// mainTable is the longest table that Slack can show natively, or nil. A message may have only one.
func mainTable(blocks []message.Block) *message.Table {
	var longest *message.Table
	for _, b := range blocks {
		t := b.Table
		if b.Note || t == nil || len(t.Columns) == 0 || len(t.Rows) == 0 {
			continue
		}
		if len(t.Columns) > maxColumns || len(t.Rows) >= maxRows || size(t) > maxTable {
			continue
		}
		if longest == nil || len(t.Rows) > len(longest.Rows) {
			longest = t
		}
	}
	return longest
}

// cells is a table's text, header first, in rows of one length.
func cells(t *message.Table) [][]slack.TableCell {
	header := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		header[i] = c.Name
	}
	var rows [][]slack.TableCell
	for _, texts := range append([][]string{header}, t.Rows...) {
		row := make([]slack.TableCell, len(t.Columns))
		for i := range row {
			text := emptyCell
			if i < len(texts) && !blank(plaintext.Clean(texts[i])) {
				text = literal(texts[i], maxCell)
			}
			row[i] = slack.NewTableRawTextCell(text)
		}
		rows = append(rows, row)
	}
	return rows
}

func tableBlock(t *message.Table) slack.Block {
	block := &slack.TableBlock{Type: slack.MBTTable, Rows: cells(t)}
	for _, c := range t.Columns {
		setting := slack.ColumnSetting{Align: slack.ColumnAlignmentLeft, IsWrapped: true}
		if c.Right {
			setting = slack.ColumnSetting{Align: slack.ColumnAlignmentRight}
		}
		block.ColumnSettings = append(block.ColumnSettings, setting)
	}
	return block
}

// dataTable is the kind of table that the Home tab takes.
type dataTable struct {
	Type     slack.MessageBlockType `json:"type"`
	Caption  string                 `json:"caption"`
	PageSize int                    `json:"page_size"`
	Rows     [][]slack.TableCell    `json:"rows"`
}

func (t dataTable) BlockType() slack.MessageBlockType { return t.Type }
func (dataTable) ID() string                          { return "" }

func dataTableBlock(t *message.Table, caption string) slack.Block {
	return dataTable{Type: "data_table", Caption: literal(cmp.Or(caption, "Table"), maxHeader), PageSize: len(t.Rows), Rows: cells(t)}
}
