package slack

import (
	"cmp"
	"slices"
	"strings"

	"github.com/slack-go/slack"

	"benchwatch/bot/internal/platform"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// Slack's limits: https://docs.slack.dev/reference/block-kit/blocks
const (
	maxBlocks      = 50
	maxHeader      = 150
	maxText        = 3000 // one text object
	maxButtons     = 25
	maxLabel       = 75
	maxCardTitle   = 150
	maxCardBody    = 200
	maxCardButtons = 3
	maxPlain       = 4000 // a message without blocks
	// Undocumented: msg_blocks_too_long is reported near 13,000 characters.
	// https://github.com/slackapi/bolt-js/issues/2509
	maxMessage = 12_000
)

// Our own, so that one long name leaves room for everything else.
const (
	maxSpan      = 600
	maxAlt       = 1000
	maxPreview   = 600
	maxPlainLine = 1000
)

// payload is a message as webhooks and response URLs take it.
type payload struct {
	Text            string        `json:"text"`
	Blocks          []slack.Block `json:"blocks,omitempty"`
	UnfurlLinks     bool          `json:"unfurl_links"`
	UnfurlMedia     bool          `json:"unfurl_media"`
	Thread          string        `json:"thread_ts,omitempty"`
	ResponseType    string        `json:"response_type,omitempty"`
	ReplaceOriginal *bool         `json:"replace_original,omitempty"`
}

// frame is what a platform adds around a message. Its methods are the only renderers.
type frame struct {
	marker string // lets Find recognise the message
	ping   string // a mention in mrkdwn
	byline string // in mrkdwn: who shared the answer or made the change
	file   string // the id of the uploaded chart
	share  string // the command behind "Share to channel"

	interactive bool // something receives clicks, so there may be buttons
	basic       bool // no cards or native tables, which not every route or workspace is known to take
	home        bool // for the Home tab
}

// rich renders as much of m as fits in Block Kit.
func (f frame) rich(m message.Message) payload {
	if p, fits := f.whole(m); fits {
		return p
	}
	f.basic = true // which takes less room than native cells
	p, _ := platform.Fit(m, f.whole)
	return p
}

func (f frame) whole(m message.Message) (p payload, fits bool) {
	p = payload{Text: f.preview(m), Blocks: f.blocks(m)}
	return p, len(p.Blocks) <= maxBlocks && size(p) <= maxMessage
}

// forms is m in Block Kit, followed by its basic form if that differs.
func (f frame) forms(m message.Message) []payload {
	best := f.rich(m)
	isNewer := func(b slack.Block) bool { return b.BlockType() == slack.MBTTable || b.BlockType() == slack.MBTCard }
	if !slices.ContainsFunc(best.Blocks, isNewer) {
		return []payload{best}
	}
	f.basic = true
	return []payload{best, f.rich(m)}
}

// plain renders as much of m as fits in a message without blocks.
func (f frame) plain(m message.Message) payload {
	p, _ := platform.Fit(m, func(m message.Message) (payload, bool) {
		text := f.text(m)
		return payload{Text: text}, plaintext.Length(text) <= maxPlain
	})
	return p
}

// preview is what notifications and screen readers show of a message with blocks.
func (f frame) preview(m message.Message) string {
	text := strings.TrimSpace(strings.ReplaceAll(m.Plain(message.PhoneWidth, false), "\n\n", "\n"))
	return strings.TrimSpace(f.ping + " " + escapeWithin(cmp.Or(text, "benchwatch"), maxPreview))
}

func (f frame) text(m message.Message) string {
	parts := []string{
		f.ping,
		markup(message.Line{{Text: plaintext.Clip(m.Title, maxHeader), Bold: true}}, maxPlainLine),
	}
	for _, b := range m.Blocks {
		parts = append(parts, markupBlock(b))
	}
	parts = append(parts, markup(links(m.Buttons), maxPlainLine), markup(m.Credits, maxPlainLine), f.byline, f.marker)
	return cmp.Or(joinFilled(parts, "\n\n"), "benchwatch")
}

func markupBlock(b message.Block) string {
	lines := []string{markup(message.Line{{Text: b.Heading, Bold: true}}, maxPlainLine)}
	if grid := grid(b.Table); grid != "" {
		lines = append(lines, "```\n"+escape(grid)+"\n```")
	}
	for _, l := range b.Lines {
		text := markup(l, maxPlainLine)
		if b.Bullets {
			text = "• " + text
		}
		lines = append(lines, text)
	}
	return joinFilled(lines, "\n")
}

// grid lays out a table, or returns "" where there is nothing to show.
func grid(t *message.Table) string {
	if t == nil {
		return ""
	}
	return joinFilled(t.Grid(message.PhoneWidth), "\n")
}

func joinFilled(parts []string, sep string) string {
	return strings.Join(slices.DeleteFunc(parts, blank), sep)
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }
