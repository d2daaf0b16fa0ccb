package slack

import (
	"cmp"
	"strconv"

	"github.com/slack-go/slack"

	"benchwatch/internal/message"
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
	id := func() string {
		if len(out) == 0 {
			return f.marker
		}
		return ""
	}
	smallPrint := func(text string) {
		if !blank(text) {
			out = append(out, slack.NewContextBlock(id(), mrkdwn(text)))
		}
	}

	if title := literal(m.Title, maxHeader); !blank(title) {
		out = append(out, slack.NewHeaderBlock(plainText(title), slack.HeaderBlockOptionBlockID(id())))
	}
	if f.ping != "" {
		out = append(out, slack.NewSectionBlock(mrkdwn(f.ping), nil, nil, slack.SectionBlockOptionBlockID(id())))
	}
	if f.file != "" && m.Chart != nil {
		file := &slack.SlackFileObject{ID: f.file}
		out = append(out, slack.NewImageBlockSlackFile(file, literal(cmp.Or(m.Chart.Alt, "Chart"), maxAlt), id(), nil))
	}
	for _, b := range m.Blocks {
		if text, ok := note(b); ok {
			smallPrint(text)
		} else if parts := richText(b); len(parts) > 0 {
			out = append(out, slack.NewRichTextBlock(id(), parts...))
		}
	}
	smallPrint(markup(m.Credits, maxText))
	smallPrint(f.byline)
	if buttons := f.buttons(m.Buttons); len(buttons) > 0 {
		out = append(out, slack.NewActionBlock(id(), buttons...))
	}
	if len(out) == 0 {
		smallPrint("benchwatch") // something has to carry the marker
	}
	return out
}

// note renders a block as small print, if it is meant to be and fits there.
func note(b message.Block) (string, bool) {
	if !b.Note {
		return "", false
	}
	text := markupBlock(b)
	return text, message.Length(text) <= maxText
}

func (f frame) buttons(buttons []message.Button) []slack.BlockElement {
	var out []slack.BlockElement
	add := func(action, label, value string) *slack.ButtonBlockElement {
		button := slack.NewButtonBlockElement(action+strconv.Itoa(len(out)), value, plainText(label))
		out = append(out, button)
		return button
	}
	for _, b := range buttons {
		switch label, url := literal(b.Label, maxLabel), message.SafeURL(b.URL); {
		case blank(label):
		case url != "":
			add(actionOpen, label, "").URL = url
		case f.commands && b.Command != "" && len([]rune(b.Command)) <= message.MaxCommand:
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
