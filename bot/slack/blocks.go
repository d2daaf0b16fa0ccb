package slack

import (
	"cmp"
	"strconv"

	"github.com/slack-go/slack"

	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// A button's action id is one of these and its position, since ids must differ within a block.
const (
	actionRun   = "run:"
	actionShare = "share:"
	actionOpen  = "open:"
)

// blocks lays m out. Its body is rich text, which is literal: mrkdwn cannot escape * _ ~ or `.
func (f frame) blocks(m message.Message) []slack.Block {
	var out []slack.Block
	// The marker goes on the first basic block: that Slack keeps the id of a card or a table is not documented.
	unplaced := f.marker
	id := func() string {
		marker := unplaced
		unplaced = ""
		return marker
	}
	smallPrint := func(text string) {
		if !blank(text) {
			out = append(out, slack.NewContextBlock(id(), mrkdwn(text)))
		}
	}
	body := func(b message.Block) {
		if parts := richText(b); len(parts) > 0 {
			out = append(out, slack.NewRichTextBlock(id(), parts...))
		}
	}

	buttons := f.buttons(m.Buttons)
	if f.hasCard(m) && len(buttons) <= maxCardButtons {
		out = append(out, card(m, buttons))
		buttons = nil
	} else if title := literal(m.Title, maxHeader); !blank(title) {
		out = append(out, slack.NewHeaderBlock(plainText(title), slack.HeaderBlockOptionBlockID(id())))
	}
	if f.ping != "" {
		out = append(out, slack.NewSectionBlock(mrkdwn(f.ping), nil, nil, slack.SectionBlockOptionBlockID(id())))
	}
	if f.file != "" && m.Chart != nil {
		file := &slack.SlackFileObject{ID: f.file}
		out = append(out, slack.NewImageBlockSlackFile(file, literal(cmp.Or(m.Chart.Alt, "Chart"), maxAlt), id(), nil))
	}
	var native *message.Table // the one that is not monospaced text
	if !f.basic {
		native = mainTable(m.Blocks)
	}
	for _, b := range m.Blocks {
		switch text, isNote := note(b); {
		case isNote:
			smallPrint(text)
		case native != nil && b.Table == native:
			body(message.Block{Heading: b.Heading})
			out = append(out, f.table(native, m.Title))
			body(message.Block{Lines: b.Lines, Bullets: b.Bullets})
			native = nil
		default:
			body(b)
		}
	}
	if !f.interactive {
		body(message.Block{Lines: []message.Line{links(m.Buttons)}})
	}
	smallPrint(markup(m.Credits, maxText))
	smallPrint(f.byline)
	if len(buttons) > 0 {
		out = append(out, slack.NewActionBlock(id(), buttons...))
	}
	if len(out) == 0 || unplaced != "" {
		smallPrint("benchwatch") // something has to carry the marker
	}
	return out
}

func (f frame) hasCard(m message.Message) bool {
	return !f.basic && !blank(plaintext.Clean(m.Gist)) && !blank(plaintext.Clean(m.Title))
}

func card(m message.Message, buttons []slack.BlockElement) slack.Block {
	block := slack.NewCardBlock().
		WithTitle(mrkdwn(escapeWithin(plaintext.Clean(m.Title), maxCardTitle))).
		WithBody(mrkdwn(escapeWithin(plaintext.Clean(m.Gist), maxCardBody)))
	if len(buttons) > 0 {
		block.WithActions(buttons...)
	}
	return block
}

func (f frame) table(t *message.Table, title string) slack.Block {
	if f.home {
		return dataTableBlock(t, title)
	}
	return tableBlock(t)
}

// links stands in for the buttons that open an address, where nothing would acknowledge a click.
func links(buttons []message.Button) message.Line {
	var line message.Line
	for _, b := range buttons {
		if message.SafeURL(b.URL) == "" {
			continue
		}
		if line != nil {
			line = append(line, message.Span{Text: " · "})
		}
		line = append(line, message.Span{Text: plaintext.Clip(b.Label, maxLabel), URL: b.URL})
	}
	return line
}

// note renders a block as small print, if it is meant to be and fits there.
func note(b message.Block) (string, bool) {
	if !b.Note {
		return "", false
	}
	text := markupBlock(b)
	return text, plaintext.Length(text) <= maxText
}

func (f frame) buttons(buttons []message.Button) []slack.BlockElement {
	if !f.interactive {
		return nil
	}
	var out []slack.BlockElement
	add := func(action, label, value string) *slack.ButtonBlockElement {
		button := slack.NewButtonBlockElement(action+strconv.Itoa(len(out)), value, plainText(label))
		out = append(out, button)
		return button
	}
	for _, b := range buttons {
		label, url := literal(b.Label, maxLabel), message.SafeURL(b.URL)
		if blank(label) {
			continue
		}
		switch {
		case url != "":
			add(actionOpen, label, "").URL = url
		case b.Command != "" && len([]rune(b.Command)) <= message.MaxCommand:
			add(actionRun, label, b.Command)
		}
	}
	out = out[:min(len(out), maxButtons-1)]
	if f.share != "" {
		add(actionShare, "Share to channel", f.share)
	}
	return out
}

func plainText(s string) *slack.TextBlockObject {
	return slack.NewTextBlockObject(slack.PlainTextType, s, false, false)
}

// mrkdwn is verbatim, or Slack would turn a bare @name into a mention.
func mrkdwn(s string) *slack.TextBlockObject {
	return slack.NewTextBlockObject(slack.MarkdownType, s, false, true)
}
