package discord

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"benchwatch/bot/internal/platform"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// Limits from https://discord.com/developers/docs/resources/message and /components/reference.
const (
	maxContent  = 2000
	maxCardText = 4000 // in all of a message's text displays
	maxTitle    = 128  // our own
)

const (
	heading     = "### "
	smallPrint  = "-# "
	accent      = 0x0072B2
	sharePrefix = "share"
	nothing     = "Nothing to show."
)

// post is a message with all that Discord adds to it.
type post struct {
	message.Message
	plain    bool     // text only
	commands bool     // buttons may run commands
	share    string   // the command behind "Share to channel"
	lead     string   // our own markdown, above the message
	ping     string   // the one role to notify
	roles    []string // ids in the text, to be shown by name without notifying
	mark     mark     // by which the message is found again
	replaces bool     // it is an edit
	overCard bool     // of a message that has components, and so can never have content again
}

// payload is the body of every create, reply and edit. Its components and attachments are always
// written, since an edit keeps what it does not name.
type payload struct {
	Content         json.RawMessage                  `json:"content,omitempty"` // a string, or null to clear it
	Embeds          []struct{}                       `json:"embeds,omitzero"`   // only ever cleared
	Components      []component                      `json:"components"`
	Attachments     []attachment                     `json:"attachments"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags           `json:"flags,omitempty"`
	Nonce           string                           `json:"nonce,omitempty"`
	EnforceNonce    bool                             `json:"enforce_nonce,omitempty"`
	ThreadName      string                           `json:"thread_name,omitempty"` // of the post that a webhook opens in a forum

	chart *message.Image
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

// render makes every payload, and so is the one place that switches mentions off.
func (p post) render() *payload {
	out := &payload{
		Components:      []component{},
		Attachments:     []attachment{},
		AllowedMentions: discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
	}
	if _, err := strconv.ParseUint(p.ping, 10, 64); err == nil {
		out.AllowedMentions.Roles = []string{p.ping}
		p.lead = "<@&" + p.ping + ">"
	}
	if p.replaces { // Discord turns a message into components only once these are empty
		out.Content, out.Embeds = json.RawMessage("null"), []struct{}{}
	}
	switch {
	case p.plain && p.overCard:
		out.Flags, out.Components = componentsV2, []component{textDisplay(p.plainText())}
	case p.plain:
		out.Content, _ = json.Marshal(p.plainText()) // a string always encodes
	default:
		out.Flags, out.Components, out.chart = componentsV2, p.card(), p.Chart
	}
	if c := out.chart; c != nil {
		out.Attachments = []attachment{{ID: "0", Filename: c.Name, Description: label(c.Alt, maxAlt)}}
	}
	return out
}

func title(m message.Message) string {
	return escape(label(m.Title, maxTitle))
}

func (p post) body(m message.Message, links bool) []string {
	pieces := markBody(m, links)
	for _, id := range p.roles {
		for i := range pieces {
			pieces[i] = strings.ReplaceAll(pieces[i], " "+id, " <@&"+id+">")
		}
	}
	return pieces
}

// plainText is the message without components, cut to fit.
func (p post) plainText() string {
	if message.SafeURL(p.More.URL) != "" { // the one link that plain text keeps
		p.More.Text = p.More.URL
	}
	text, _ := platform.Fit(p.Message, func(m message.Message) (string, bool) {
		lines := []string{p.lead}
		if t := title(m); t != "" {
			lines = append(lines, "**"+t+"**")
		}
		text := cmp.Or(joinLines(append(lines, p.body(m, false)...)), nothing) + p.mark.suffix
		return text, plaintext.Length(text) <= maxContent
	})
	return text
}

// card is the message as components: its text, chart, small print and buttons, in one container.
func (p post) card() []component {
	fitted := p.fittedText(true)
	first := textDisplay(fitted.text)
	first.ID = p.mark.textID
	parts := []component{first}
	if p.Chart != nil {
		parts = append(parts, gallery(p.Chart))
	}
	if fitted.notes != "" {
		parts = append(parts, component{Type: separatorType}, textDisplay(fitted.notes))
	}
	container := component{Type: containerType, ID: p.mark.containerID, Accent: accent, Components: append(parts, p.rows()...)}
	if p.lead == "" {
		return []component{container}
	}
	return []component{textDisplay(p.lead), container}
}

// cardText is a card's text, and the small print at its end.
type cardText struct{ text, notes string }

// fittedText cuts a card's text to fit, and gives up links where they alone would fill it.
func (p post) fittedText(links bool) cardText {
	fitted, ok := platform.Fit(p.Message, func(m message.Message) (cardText, bool) {
		c := p.cardText(m, links)
		return c, plaintext.Length(p.lead+c.text+c.notes) <= maxCardText
	})
	if !ok && links {
		return p.fittedText(false)
	}
	return fitted
}

func (p post) cardText(m message.Message, links bool) cardText {
	pieces := p.body(m, links)
	if t := title(m); t != "" {
		pieces = slices.Insert(pieces, 0, heading+t)
	}
	end := len(pieces)
	for end > 0 && strings.HasPrefix(pieces[end-1], smallPrint) {
		end--
	}
	text, notes := joinLines(pieces[:end]), joinLines(pieces[end:])
	if text == "" {
		return cardText{text: cmp.Or(notes, nothing)}
	}
	return cardText{text, notes}
}

func joinLines(lines []string) string { return strings.TrimSpace(strings.Join(lines, "\n")) }
