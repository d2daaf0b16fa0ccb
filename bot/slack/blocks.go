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
	smallPrint(markup(message.Text(f.byline), maxSpan))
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

func richText(b message.Block) []slack.RichTextElement {
	var parts []slack.RichTextElement
	if heading := spans(message.Line{{Text: b.Heading, Bold: true}}); len(heading) > 0 {
		parts = append(parts, slack.NewRichTextSection(heading...))
	}
	if grid := grid(b.Table); grid != "" {
		parts = append(parts, &slack.RichTextPreformatted{
			Type:     slack.RTEPreformatted,
			Elements: []slack.RichTextSectionElement{slack.NewRichTextSectionTextElement(defuser.Replace(grid), nil)},
		})
	}
	var lines []slack.RichTextElement
	for _, l := range b.Lines {
		if elements := spans(l); len(elements) > 0 {
			lines = append(lines, slack.NewRichTextSection(elements...))
		}
	}
	if b.Bullets && len(lines) > 0 {
		return append(parts, slack.NewRichTextList(slack.RTEListBullet, 0, lines...))
	}
	return append(parts, lines...)
}

func spans(line message.Line) []slack.RichTextSectionElement {
	var out []slack.RichTextSectionElement
	for _, s := range line {
		var style *slack.RichTextSectionTextStyle
		if s.Bold || s.Code {
			style = &slack.RichTextSectionTextStyle{Bold: s.Bold, Code: s.Code}
		}
		switch text, url := literal(s.Text, maxSpan), message.SafeURL(s.URL); {
		case text == "":
		case url != "":
			out = append(out, slack.NewRichTextSectionLinkElement(url, text, style))
		default:
			out = append(out, slack.NewRichTextSectionTextElement(text, style))
		}
	}
	return out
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
