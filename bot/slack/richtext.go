package slack

import (
	"github.com/slack-go/slack"

	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// richText renders one block. As in Slack's own composer, lines share a section, which also leaves
// more of a message's size for its words.
func richText(b message.Block) []slack.RichTextElement {
	var parts []slack.RichTextElement
	lines := []message.Line{{{Text: b.Heading, Bold: true}}}
	if grid := grid(b.Table); grid != "" {
		parts = append(section(lines...), &slack.RichTextPreformatted{
			Type:     slack.RTEPreformatted,
			Elements: []slack.RichTextSectionElement{slack.NewRichTextSectionTextElement(defuse(grid), nil)},
		})
		lines = nil
	}
	if !b.Bullets {
		return append(parts, section(append(lines, b.Lines...)...)...)
	}
	parts = append(parts, section(lines...)...)
	var items []slack.RichTextElement
	for _, l := range b.Lines {
		items = append(items, section(l)...)
	}
	if len(items) > 0 {
		parts = append(parts, list{slack.RTEList, slack.RTEListBullet, items})
	}
	return parts
}

// list stands in for slack-go's type, which always sends an offset that Slack's own types lack.
type list struct {
	Type     slack.RichTextElementType     `json:"type"`
	Style    slack.RichTextListElementType `json:"style"`
	Elements []slack.RichTextElement       `json:"elements"`
}

func (l list) RichTextElementType() slack.RichTextElementType { return l.Type }

// section returns one section, or none for blank lines, since Slack refuses an empty one.
func section(lines ...message.Line) []slack.RichTextElement {
	var elements []slack.RichTextSectionElement
	for _, s := range runs(lines) {
		var style *slack.RichTextSectionTextStyle
		if s.Bold || s.Code {
			style = &slack.RichTextSectionTextStyle{Bold: s.Bold, Code: s.Code}
		}
		if text := defuse(s.Text); s.URL != "" {
			elements = append(elements, slack.NewRichTextSectionLinkElement(s.URL, text, style))
		} else {
			elements = append(elements, slack.NewRichTextSectionTextElement(text, style))
		}
	}
	if len(elements) == 0 {
		return nil
	}
	return []slack.RichTextElement{slack.NewRichTextSection(elements...)}
}

// runs joins lines into the fewest spans, each with clean text and a safe URL or none.
func runs(lines []message.Line) message.Line {
	var out message.Line
	add := func(s message.Span) {
		last := len(out) - 1
		if last >= 0 && out[last].URL == s.URL && out[last].Bold == s.Bold && out[last].Code == s.Code {
			out[last].Text += s.Text
		} else if s.Text != "" {
			out = append(out, s)
		}
	}
	for _, line := range lines {
		if blank(plaintext.Clean(line.String())) {
			continue
		}
		if len(out) > 0 {
			add(message.Span{Text: "\n"})
		}
		for _, s := range line {
			s.Text, s.URL = plaintext.Clip(plaintext.Clean(s.Text), maxSpan), message.SafeURL(s.URL)
			add(s)
		}
	}
	return out
}
