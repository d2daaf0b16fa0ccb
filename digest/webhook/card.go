package webhook

import (
	"strings"

	"benchwatch/digest/notify"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// maxCard is in bytes. Teams takes about 28 KB, with what it adds itself:
// https://learn.microsoft.com/connectors/teams
const maxCard = 24_000

// maxRun is in characters, so that no title or note can use up the card.
const maxRun = 1000

type teamsMessage struct {
	Type        string       `json:"type"`
	Attachments []attachment `json:"attachments"`
}

type attachment struct {
	ContentType string  `json:"contentType"`
	ContentURL  *string `json:"contentUrl"`
	Content     card    `json:"content"`
}

// card is an Adaptive Card. All of its text is in TextRuns, which unlike TextBlocks read no Markdown.
type card struct {
	Type    string      `json:"type"`
	Version string      `json:"version"`
	Body    []paragraph `json:"body"`
	Actions []openURL   `json:"actions,omitempty"`
}

type paragraph struct {
	Type    string    `json:"type"`
	Spacing string    `json:"spacing,omitempty"`
	Inlines []textRun `json:"inlines"`
}

type textRun struct {
	Type     string   `json:"type"`
	Text     string   `json:"text"`
	Size     string   `json:"size,omitempty"`
	Weight   string   `json:"weight,omitempty"`
	FontType string   `json:"fontType,omitempty"`
	Subtle   bool     `json:"isSubtle,omitempty"`
	Link     *openURL `json:"selectAction,omitempty"`
}

type openURL struct {
	Type  string `json:"type"`
	Title string `json:"title,omitempty"`
	URL   string `json:"url"`
}

var (
	titleStyle   = textRun{Size: "Large", Weight: "Bolder"}
	headingStyle = textRun{Weight: "Bolder"}
	noteStyle    = textRun{Size: "Small", Subtle: true}
)

func renderTeams(e notify.Envelope) []byte {
	build := richCard
	if e.Plain {
		build = plainCard
	}
	render := func(m message.Message) []byte {
		c := build(m)
		c.Type, c.Version = "AdaptiveCard", "1.2"
		return encode(teamsMessage{"message", []attachment{{ContentType: "application/vnd.microsoft.card.adaptive", Content: c}}})
	}
	return render(e.Message.Fit(func(m message.Message) bool { return len(render(m)) <= maxCard }))
}

func plainCard(m message.Message) (c card) {
	for line := range strings.SplitSeq(m.Plain(textWidth, false), "\n") {
		c.add(message.Text(line), textRun{}, "Small")
	}
	return c
}

func richCard(m message.Message) (c card) {
	c.add(message.Text(m.Title), titleStyle, "")
	for _, b := range m.Blocks {
		c.add(message.Text(b.Heading), headingStyle, "Medium")
		style := textRun{}
		if b.Note {
			style = noteStyle
		}
		if b.Table != nil {
			for _, row := range b.Table.Grid(textWidth) {
				// A card collapses plain spaces, which would undo the columns.
				run := textRun{Type: "TextRun", Text: strings.ReplaceAll(row, " ", "\u00a0"), FontType: "Monospace", Size: "Small"}
				c.Body = append(c.Body, paragraph{"RichTextBlock", "None", []textRun{run}})
			}
		}
		for _, line := range b.Lines {
			if b.Bullets {
				line = append(message.Text("• "), line...)
			}
			c.add(line, style, "Small")
		}
	}
	c.add(m.Credits, noteStyle, "Medium")
	for _, button := range m.Buttons {
		if link := linkTo(button.URL); link != nil { // a command needs a bot
			link.Title = plaintext.Clean(button.Label)
			c.Actions = append(c.Actions, *link)
		}
	}
	return c
}

// add appends a line, unless it is empty.
func (c *card) add(line message.Line, style textRun, spacing string) {
	p := paragraph{Type: "RichTextBlock", Spacing: spacing}
	for _, span := range line {
		run := style
		run.Type, run.Text, run.Link = "TextRun", plaintext.Clip(plaintext.Clean(span.Text), maxRun), linkTo(span.URL)
		if span.Bold {
			run.Weight = "Bolder"
		}
		if span.Code {
			run.FontType = "Monospace"
		}
		if run.Text != "" {
			p.Inlines = append(p.Inlines, run)
		}
	}
	if len(p.Inlines) > 0 {
		c.Body = append(c.Body, p)
	}
}

func linkTo(raw string) *openURL {
	if url := message.SafeURL(raw); url != "" {
		return &openURL{Type: "Action.OpenUrl", URL: url}
	}
	return nil
}
