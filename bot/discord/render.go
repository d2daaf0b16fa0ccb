package discord

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"benchwatch/internal/message"
)

// Limits from https://discord.com/developers/docs/resources/message and /components/reference.
const (
	maxContent     = 2000
	maxTitle       = 256
	maxDescription = 4096
	maxEmbedTotal  = 6000
	maxAlt         = 1024
	maxLabel       = 80
	maxCustomID    = 100
	buttonsPerRow  = 5
	maxButtons     = 5 * buttonsPerRow
)

const (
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
	ref      string   // small print by which the message is found again
}

// payload is the body of every create, reply and edit. Its lists are always written, since an edit
// keeps what it does not name. discordgo's own types lack the nonce and alt text.
type payload struct {
	Content         string                           `json:"content"`
	Embeds          []discordgo.MessageEmbed         `json:"embeds"`
	Components      []discordgo.ActionsRow           `json:"components"`
	Attachments     []attachment                     `json:"attachments"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags           `json:"flags,omitempty"`
	Nonce           string                           `json:"nonce,omitempty"`
	EnforceNonce    bool                             `json:"enforce_nonce,omitempty"`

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
		Embeds:          []discordgo.MessageEmbed{},
		Components:      []discordgo.ActionsRow{},
		Attachments:     []attachment{},
		AllowedMentions: discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
	}
	if _, err := strconv.ParseUint(p.ping, 10, 64); err == nil {
		out.AllowedMentions.Roles = []string{p.ping}
		p.lead = "<@&" + p.ping + ">"
	}
	if p.plain {
		if message.SafeURL(p.More.URL) != "" { // the one link that plain text keeps
			p.More.Text = p.More.URL
		}
		out.Content = p.text(fit(p.Message, func(m message.Message) bool { return message.Length(p.text(m)) <= maxContent }))
		return out
	}
	out.Content = p.lead
	out.Embeds = p.embeds(fit(p.Message, func(m message.Message) bool { return embedsFit(p.embeds(m)) }))
	out.Components = append(out.Components, p.rows()...)
	if c := p.Chart; c != nil {
		out.chart = c
		out.Attachments = []attachment{{ID: "0", Filename: c.Name, Description: label(c.Alt, maxAlt)}}
		out.Embeds[len(out.Embeds)-1].Image = &discordgo.MessageEmbedImage{URL: "attachment://" + c.Name}
	}
	return out
}

// fit is Message.Fit, but for small print so long that it leaves no room: that is then cut like
// any other text.
func fit(m message.Message, fits func(message.Message) bool) message.Message {
	if cut := m.Fit(fits); fits(cut) {
		return cut
	}
	m.Blocks = slices.Clone(m.Blocks)
	for i := range m.Blocks {
		m.Blocks[i].Note = false
	}
	return m.Fit(fits)
}

func title(m message.Message) string {
	return escape(label(m.Title, maxTitle/2))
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

func (p post) text(m message.Message) string {
	lines := []string{p.lead}
	if t := title(m); t != "" {
		lines = append(lines, "**"+t+"**")
	}
	lines = append(lines, p.body(m, false)...)
	if p.ref != "" {
		lines = append(lines, smallPrint+p.ref)
	}
	return cmp.Or(strings.TrimSpace(strings.Join(lines, "\n")), nothing)
}

// embeds fills one description after another.
func (p post) embeds(m message.Message) []discordgo.MessageEmbed {
	var embeds []discordgo.MessageEmbed
	for pieces := p.body(m, true); len(pieces) > 0; {
		n, size := 1, message.Length(pieces[0])
		for ; n < len(pieces); n++ {
			if size += 1 + message.Length(pieces[n]); size > maxDescription {
				break
			}
		}
		if text := strings.TrimSpace(strings.Join(pieces[:n], "\n")); text != "" {
			embeds = append(embeds, discordgo.MessageEmbed{Description: text, Color: accent})
		}
		pieces = pieces[n:]
	}
	if embeds == nil {
		embeds = []discordgo.MessageEmbed{{Color: accent}}
	}
	first, last := &embeds[0], &embeds[len(embeds)-1]
	if first.Title = title(m); first.Title == "" && first.Description == "" {
		first.Description = nothing
	}
	if p.ref != "" {
		last.Footer = &discordgo.MessageEmbedFooter{Text: p.ref}
	}
	return embeds
}

func embedsFit(embeds []discordgo.MessageEmbed) bool {
	total := 0
	for _, e := range embeds {
		size := message.Length(e.Description)
		if size > maxDescription {
			return false
		}
		total += size + message.Length(e.Title)
		if e.Footer != nil {
			total += message.Length(e.Footer.Text)
		}
	}
	return total <= maxEmbedTotal
}

// rows lays out the buttons. A command button's id is "N:command", since ids must differ even
// where commands do not.
func (p post) rows() []discordgo.ActionsRow {
	var buttons, share []discordgo.MessageComponent
	if id := sharePrefix + ":" + p.share; p.share != "" && message.Length(id) <= maxCustomID {
		share = append(share, discordgo.Button{Label: "Share to channel", Style: discordgo.PrimaryButton, CustomID: id})
	}
	for i, b := range p.Buttons {
		text, url, id := label(b.Label, maxLabel), message.SafeURL(b.URL), strconv.Itoa(i)+":"+b.Command
		switch {
		case text == "" || len(buttons)+len(share) == maxButtons:
		case url != "":
			buttons = append(buttons, discordgo.Button{Label: text, Style: discordgo.LinkButton, URL: url})
		case p.commands && b.Command != "" && message.Length(id) <= maxCustomID:
			buttons = append(buttons, discordgo.Button{Label: text, Style: discordgo.SecondaryButton, CustomID: id})
		}
	}
	var rows []discordgo.ActionsRow
	for row := range slices.Chunk(append(buttons, share...), buttonsPerRow) {
		rows = append(rows, discordgo.ActionsRow{Components: row})
	}
	return rows
}
