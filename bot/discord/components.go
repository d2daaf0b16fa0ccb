package discord

import (
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// Types and limits from https://discord.com/developers/docs/components/reference. With every button
// that is allowed here, a message has 36 of the 40 components that it may have.
const (
	actionRowType   = 1
	buttonType      = 2
	textDisplayType = 10
	galleryType     = 12
	separatorType   = 14
	containerType   = 17

	componentsV2 discordgo.MessageFlags = 1 << 15 // which no edit can take off again

	maxAlt        = 1024
	maxLabel      = 80
	maxCustomID   = 100
	buttonsPerRow = 5
	maxButtons    = 5 * buttonsPerRow
)

// component is a part of a message, of any type. discordgo knows only rows and their controls.
type component struct {
	Type       int                   `json:"type"`
	ID         uint32                `json:"id,omitempty"`
	Content    string                `json:"content,omitempty"`
	Accent     int                   `json:"accent_color,omitempty"`
	Components []component           `json:"components,omitempty"`
	Items      []galleryItem         `json:"items,omitempty"`
	Style      discordgo.ButtonStyle `json:"style,omitempty"`
	Label      string                `json:"label,omitempty"`
	URL        string                `json:"url,omitempty"`
	CustomID   string                `json:"custom_id,omitempty"`
}

type galleryItem struct {
	Media struct {
		URL string `json:"url"`
	} `json:"media"`
	Description string `json:"description,omitempty"`
}

func textDisplay(markdown string) component {
	return component{Type: textDisplayType, Content: markdown}
}

// gallery shows an attached chart.
func gallery(chart *message.Image) component {
	item := galleryItem{Description: label(chart.Alt, maxAlt)}
	item.Media.URL = "attachment://" + chart.Name
	return component{Type: galleryType, Items: []galleryItem{item}}
}

// rows lays out the buttons. A command button's id is "N:command", since ids must differ even
// where commands do not.
func (p post) rows() []component {
	var buttons, share []component
	if id := sharePrefix + ":" + p.share; p.share != "" && plaintext.Length(id) <= maxCustomID {
		share = append(share, component{Type: buttonType, Label: "Share to channel", Style: discordgo.PrimaryButton, CustomID: id})
	}
	for i, b := range p.Buttons {
		text, url, id := label(b.Label, maxLabel), message.SafeURL(b.URL), strconv.Itoa(i)+":"+b.Command
		if text == "" || len(buttons)+len(share) == maxButtons {
			continue
		}
		switch {
		case url != "":
			buttons = append(buttons, component{Type: buttonType, Label: text, Style: discordgo.LinkButton, URL: url})
		case p.commands && b.Command != "" && plaintext.Length(id) <= maxCustomID:
			buttons = append(buttons, component{Type: buttonType, Label: text, Style: discordgo.SecondaryButton, CustomID: id})
		}
	}
	var rows []component
	for row := range slices.Chunk(append(buttons, share...), buttonsPerRow) {
		rows = append(rows, component{Type: actionRowType, Components: row})
	}
	return rows
}
