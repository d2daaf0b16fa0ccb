package slackfake

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/testkit/standin"
)

// wireMessage is a message on any route.
type wireMessage struct {
	Text            string          `json:"text"`
	Blocks          json.RawMessage `json:"blocks"`
	Metadata        json.RawMessage `json:"metadata"`
	Thread          string          `json:"thread_ts"`
	ResponseType    string          `json:"response_type"`
	ReplaceOriginal *bool           `json:"replace_original"`
	DeleteOriginal  bool            `json:"delete_original"`
}

// node is any block, element or text object.
type node struct {
	Type        string   `json:"type"`
	Text        inner    `json:"text"`
	Verbatim    bool     `json:"verbatim"`
	Elements    []node   `json:"elements"`
	BlockID     string   `json:"block_id"`
	ActionID    string   `json:"action_id"`
	Value       string   `json:"value"`
	URL         string   `json:"url"`
	AltText     string   `json:"alt_text"`
	Title       *node    `json:"title"`
	Subtitle    *node    `json:"subtitle"`
	Body        *node    `json:"body"`
	Actions     []node   `json:"actions"`
	Rows        [][]node `json:"rows"`
	Settings    []node   `json:"column_settings"`
	Caption     string   `json:"caption"`
	PageSize    *int     `json:"page_size"`
	Placeholder *node    `json:"placeholder"`
	SlackFile   struct {
		ID string `json:"id"`
	} `json:"slack_file"`
}

// inner is a "text" field, which holds a string or a text object.
type inner struct {
	text   string
	object *node
}

func (i *inner) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &i.text)
	}
	return json.Unmarshal(data, &i.object)
}

// draft is a message that has been read and checked, but not posted.
type draft struct {
	Post
	onHome       bool
	lines        []string
	files        []string
	refusal, why string
}

// read checks a message against https://docs.slack.dev/reference/block-kit and works out what
// readers would see. It refuses the parts of Block Kit that it cannot check.
func read(m wireMessage) *draft {
	d := &draft{Post: Post{message: m, Raw: m.Text + "\n" + string(m.Blocks) + "\n" + string(m.Metadata)}}
	var blocks []node
	if len(m.Blocks) > 0 {
		d.require(json.Unmarshal(m.Blocks, &blocks) == nil, "invalid_blocks_format", "blocks are not a JSON array of blocks")
	}
	d.Plain = len(blocks) == 0
	d.require(!d.Plain || strings.TrimSpace(m.Text) != "", "no_text", "neither text nor blocks")
	d.require(standin.Length(m.Text) <= 4000, "msg_too_long", "text is over the advised 4,000 characters")
	d.require(len(blocks) <= 50, "invalid_blocks", "over 50 blocks")
	// Undocumented, but reported: https://github.com/slackapi/bolt-js/issues/2509
	d.require(standin.Length(string(m.Blocks)) <= 13_000, "msg_blocks_too_long", "over 13,000 characters of blocks")

	d.Preview = d.mrkdwn(m.Text, false)
	d.unique("block_id", blocks, func(n node) string { return n.BlockID })
	for _, b := range blocks {
		d.block(b)
	}
	d.Text = cmp.Or(strings.Join(d.lines, "\n"), d.Preview)
	d.Mentions = slices.Compact(slices.Sorted(slices.Values(d.Mentions)))
	return d
}

func (d *draft) require(ok bool, refusal, why string) {
	if !ok && d.refusal == "" {
		d.refusal, d.why = refusal, why
	}
}

func (d *draft) between(what string, n, least, most int) {
	if n < least || n > most {
		d.require(false, "invalid_blocks", fmt.Sprintf("%s: %d is outside %d to %d", what, n, least, most))
	}
}

func (d *draft) unique(field string, nodes []node, id func(node) string) {
	seen := map[string]bool{}
	for _, n := range nodes {
		d.between(field, standin.Length(id(n)), 0, 255)
		d.require(id(n) == "" || !seen[id(n)], "invalid_blocks", field+" is not unique")
		seen[id(n)] = true
	}
}

func (d *draft) block(b node) {
	switch b.Type {
	case "header":
		d.lines = append(d.lines, d.text("header", b.Text.object, 150, false))
	case "section":
		d.lines = append(d.lines, d.text("section", b.Text.object, 3000, true))
	case "context":
		d.between("context elements", len(b.Elements), 1, 10)
		for _, e := range b.Elements {
			d.lines = append(d.lines, d.text("context", &e, 3000, true))
		}
	case "rich_text":
		d.richText(b)
	case "card":
		d.card(b)
	case "table":
		d.require(!d.onHome, "invalid_blocks", "a table outside a message")
		d.table(b, 100, 10_000)
	case "data_table":
		d.dataTable(b)
	case "image":
		d.between("alt_text", standin.Length(b.AltText), 1, 2000)
		d.require(b.SlackFile.ID != "", "invalid_blocks", "an image that is not an upload")
		d.files = append(d.files, b.SlackFile.ID)
	case "actions":
		d.between("actions", len(b.Elements), 1, 25)
		d.unique("action_id", b.Elements, func(n node) string { return n.ActionID })
		for _, e := range b.Elements {
			d.control(e)
		}
	default:
		d.require(false, "invalid_blocks", "unsupported block "+b.Type)
	}
}

func (d *draft) text(what string, t *node, limit int, mayBeMarkup bool) string {
	kinds := map[string]bool{"plain_text": true, "mrkdwn": mayBeMarkup}
	if t == nil || !kinds[t.Type] {
		d.require(false, "invalid_blocks", what+" has the wrong kind of text")
		return ""
	}
	d.between(what+" text", standin.Length(t.Text.text), 1, limit)
	if t.Type == "mrkdwn" {
		return d.mrkdwn(t.Text.text, t.Verbatim)
	}
	return visible(t.Text.text)
}

func (d *draft) control(e node) {
	if e.Type != "conversations_select" {
		d.button(e)
		return
	}
	d.text("placeholder", e.Placeholder, 150, false)
	d.picker = e.ActionID
}

// https://docs.slack.dev/reference/block-kit/blocks/card-block
func (d *draft) card(b node) {
	d.Cards++
	d.require(b.Title != nil || b.Body != nil || b.Actions != nil, "invalid_blocks", "a card is empty")
	for _, part := range []struct {
		text  *node
		limit int
	}{{b.Title, 150}, {b.Subtitle, 150}, {b.Body, 200}} {
		if part.text != nil {
			d.lines = append(d.lines, d.text("card", part.text, part.limit, true))
		}
	}
	d.between("card buttons", len(b.Actions), 0, 3)
	d.unique("action_id", b.Actions, func(n node) string { return n.ActionID })
	for _, e := range b.Actions {
		d.button(e)
	}
}

// https://docs.slack.dev/reference/block-kit/blocks/table-block
func (d *draft) table(b node, maxRows, maxCharacters int) {
	d.require(d.Table == nil, "invalid_blocks", "only_one_table_allowed")
	d.between("table rows", len(b.Rows), 1, maxRows)
	d.between("column_settings", len(b.Settings), 0, 20)
	characters := 0
	for _, row := range b.Rows {
		d.between("table columns", len(row), 1, 20)
		d.require(len(row) == len(b.Rows[0]), "invalid_blocks", "a table's rows differ in length")
		var cells []string
		for _, cell := range row {
			d.require(cell.Type == "raw_text" && cell.Text.text != "", "invalid_blocks", "a cell is empty, or not raw_text")
			characters += standin.Length(cell.Text.text)
			cells = append(cells, strings.TrimSpace(visible(cell.Text.text)))
		}
		d.Table = append(d.Table, cells)
		d.lines = append(d.lines, strings.Join(cells, " "))
	}
	d.between("table characters", characters, 1, maxCharacters)
}

// https://docs.slack.dev/reference/block-kit/blocks/data-table-block
func (d *draft) dataTable(b node) {
	d.require(b.Caption != "", "invalid_blocks", "a data table has no caption")
	if b.PageSize != nil {
		d.between("page_size", *b.PageSize, 1, 100)
	}
	d.table(b, 201, 20_000)
}

func (d *draft) button(b node) {
	d.require(b.Type == "button", "invalid_blocks", "unsupported element "+b.Type)
	d.between("button value", standin.Length(b.Value), 0, 2000)
	d.between("button url", standin.Length(b.URL), 0, 3000)
	d.Buttons = append(d.Buttons, Button{d.text("button", b.Text.object, 75, false), b.Value, b.URL, b.ActionID})
}

func (d *draft) richText(n node) {
	d.require(len(n.Elements) > 0, "invalid_blocks", n.Type+" is empty")
	if n.Type == "rich_text" || n.Type == "rich_text_list" {
		for _, e := range n.Elements {
			d.richText(e)
		}
		return
	}
	var line strings.Builder
	for _, e := range n.Elements {
		switch e.Type {
		case "text":
			d.require(e.Text.text != "", "invalid_blocks", "a text element is empty")
			d.Links = append(d.Links, address.FindAllString(e.Text.text, -1)...)
		case "link":
			d.Links = append(d.Links, e.URL)
		default:
			d.require(false, "invalid_blocks", "unsupported element "+e.Type)
		}
		line.WriteString(cmp.Or(e.Text.text, e.URL))
	}
	d.lines = append(d.lines, visible(line.String()))
}
