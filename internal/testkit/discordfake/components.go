package discordfake

import (
	"slices"
	"strings"
)

// https://discord.com/developers/docs/components/reference. Other types are refused, not passed unjudged.
const actionRow, button, textDisplay, mediaGallery, separator, container = 1, 2, 10, 12, 14, 17

type wireComponent struct {
	Type       int             `json:"type"`
	ID         int32           `json:"id,omitempty"`
	Components []wireComponent `json:"components,omitempty"`
	Content    string          `json:"content,omitempty"`
	Accent     int             `json:"accent_color,omitempty"`
	Style      int             `json:"style,omitempty"`
	Label      string          `json:"label,omitempty"`
	URL        string          `json:"url,omitempty"`
	CustomID   string          `json:"custom_id,omitempty"`
	Items      []struct {
		Media struct {
			URL string `json:"url"`
		} `json:"media"`
		Description string `json:"description,omitempty"`
	} `json:"items,omitempty"`
}

func (c wireComponent) isContainer() bool { return c.Type == container }

// layout is what a message's components add up to.
type layout struct {
	*draft
	count, text int
	ids         map[int32]bool
	customIDs   map[string]bool
	shown       map[string]bool // attachments, by name
}

func (d *draft) components() {
	m := d.message
	l := &layout{draft: d, ids: map[int32]bool{}, customIDs: map[string]bool{}, shown: map[string]bool{}}
	if m.Flags&componentsV2 == 0 {
		d.require(len(m.Components) <= 5, "there are over 5 rows")
		l.walk(m.Components, actionRow)
		return
	}
	d.require(*m.Content == "" && len(m.Embeds) == 0, "content and embeds cannot go with the components flag")
	l.walk(m.Components, actionRow, textDisplay, mediaGallery, separator, container)
	d.require(l.count >= 1 && l.count <= 40, "there are %d components, not 1 to 40", l.count)
	d.require(l.text <= 4000, "the text displays have %d characters in all", l.text)
	d.Images = slices.DeleteFunc(d.Images, func(i Image) bool { return !l.shown[i.Name] })
}

func (l *layout) walk(components []wireComponent, allowed ...int) {
	for _, c := range components {
		l.count++
		l.require(slices.Contains(allowed, c.Type), "a component of type %d is out of place", c.Type)
		l.require(c.ID >= 0 && !l.ids[c.ID], "the id %d is negative or repeated", c.ID)
		l.ids[c.ID] = c.ID != 0
		switch c.Type {
		case container:
			l.require(len(c.Components) > 0, "a container is empty")
			l.require(c.Accent >= 0 && c.Accent <= 0xFFFFFF, "an accent is not a colour")
			l.walk(c.Components, actionRow, textDisplay, mediaGallery, separator)
		case actionRow:
			l.require(len(c.Components) >= 1 && len(c.Components) <= 5, "a row needs 1 to 5 buttons")
			l.walk(c.Components, button)
		case textDisplay:
			l.require(strings.TrimSpace(c.Content) != "", "a text display is empty")
			l.text += l.within("a text display", c.Content, 1, 4000)
			l.markdown(c.Content)
			l.mentions(c.Content)
		case mediaGallery:
			l.gallery(c)
		case button:
			l.button(c)
		}
	}
}

func (l *layout) gallery(c wireComponent) {
	l.require(len(c.Items) >= 1 && len(c.Items) <= 10, "a gallery needs 1 to 10 items")
	for _, item := range c.Items {
		l.within("alt text", item.Description, 0, 1024)
		i := slices.IndexFunc(l.Images, func(i Image) bool { return "attachment://"+i.Name == item.Media.URL })
		l.require(i >= 0, "the image %s is not attached", item.Media.URL)
		if i >= 0 {
			l.Images[i].Alt = item.Description
			l.shown[l.Images[i].Name] = true
		}
	}
}

func (l *layout) button(b wireComponent) {
	const link = 5
	l.require(b.Style >= 1 && b.Style <= link, "a button has the style %d", b.Style)
	l.within("a label", strings.TrimSpace(b.Label), 1, 80)
	if b.Style == link {
		l.within("a button's link", b.URL, 1, 512)
		l.require(b.CustomID == "" && strings.HasPrefix(b.URL, "http"), "a link button needs an http address and no custom_id")
	} else {
		l.within("a custom_id", b.CustomID, 1, 100)
		l.require(b.URL == "" && !l.customIDs[b.CustomID], "custom_id %q is repeated, or comes with a link", b.CustomID)
		l.customIDs[b.CustomID] = true
	}
	l.Buttons = append(l.Buttons, Button{b.Label, b.CustomID, b.URL})
}
