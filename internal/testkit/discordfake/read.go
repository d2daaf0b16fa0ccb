package discordfake

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"

	"benchwatch/internal/testkit/standin"
)

// Message flags.
const (
	crossposted  = 1 << 0
	ephemeral    = 1 << 6
	componentsV2 = 1 << 15
)

// upload is a body: JSON, alone or with files. https://discord.com/developers/docs/reference#uploading-files
type upload struct {
	json     []byte
	files    map[string]Image // by form field
	cutShort bool
}

func readUpload(header http.Header, body io.Reader) upload {
	data, err := io.ReadAll(body)
	u := upload{cutShort: err != nil, files: map[string]Image{}}
	switch kind, params, _ := mime.ParseMediaType(header.Get("Content-Type")); kind {
	case "application/json":
		u.json = data
	case "multipart/form-data":
		parts := multipart.NewReader(bytes.NewReader(data), params["boundary"])
		for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
			content, _ := io.ReadAll(part)
			if part.FormName() == "payload_json" {
				u.json = content
			} else {
				u.files[part.FormName()] = Image{Name: part.FileName(), Data: content}
			}
		}
	}
	return u
}

type wireMessage struct {
	Content         *string
	Embeds          []wireEmbed
	Components      []wireComponent
	Attachments     []struct{ ID, Filename, Description string }
	AllowedMentions *struct {
		Parse, Roles, Users []string
		RepliedUser         bool `json:"replied_user"`
	} `json:"allowed_mentions"`
	Flags        int
	Nonce        string
	EnforceNonce bool   `json:"enforce_nonce"`
	ThreadName   string `json:"thread_name"`
}

// wireEmbed has no fields or author: an embed that uses them is refused, not passed unjudged.
type wireEmbed struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Color       int    `json:"color,omitempty"`
	Footer      struct {
		Text string `json:"text"`
	} `json:"footer,omitzero"`
	Image struct {
		URL string `json:"url"`
	} `json:"image,omitzero"`
}

// draft is a Post being read, and the first rule that it breaks.
type draft struct {
	Post
	rules
	lines []string
	parse []string // the route's default for mentions
}

// rules keeps the first one that is broken.
type rules struct{ why string }

func (r *rules) require(ok bool, format string, args ...any) {
	if !ok && r.why == "" {
		r.why = fmt.Sprintf(format, args...)
	}
}

// within judges the length of a text, and returns it.
func (r *rules) within(what, text string, least, most int) int {
	n := standin.Length(text)
	r.require(n >= least && n <= most, "%s has %d characters, not %d to %d", what, n, least, most)
	return n
}

// read judges a message by https://discord.com/developers/docs/resources/message. An edit keeps
// what it does not name of the old one. parse is the route's default for mentions.
func read(u upload, old *Post, parse ...string) *draft {
	d := &draft{Post: Post{Raw: string(u.json)}, parse: parse}
	m := &d.message
	decoder := json.NewDecoder(bytes.NewReader(u.json))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(m); err != nil {
		d.require(false, "%v", err)
	}
	if old != nil {
		d.inherit(old, u.json)
	}
	if m.Content == nil {
		m.Content = new(string)
	}
	d.within("content", *m.Content, 0, 2000)
	d.within("nonce", m.Nonce, 0, 25)
	d.require(strings.TrimSpace(*m.Content) != "" || len(m.Embeds)+len(u.files)+len(m.Components) > 0, "it is empty")
	d.markdown(*m.Content)
	d.mentions(*m.Content)
	d.attachments(u.files)
	d.embeds()
	d.components()
	d.Text, d.Plain = strings.Join(d.lines, "\n"), len(m.Embeds) == 0 && !slices.ContainsFunc(m.Components, wireComponent.isContainer)
	return d
}

func (d *draft) inherit(old *Post, body []byte) {
	m := &d.message
	var named struct{ Content json.RawMessage } // null clears it
	_ = json.Unmarshal(body, &named)
	m.Flags |= old.message.Flags & componentsV2 // which cannot be removed
	if named.Content == nil {
		m.Content = old.message.Content
	}
	if m.Embeds == nil {
		m.Embeds = old.message.Embeds
	}
	if m.Components == nil {
		m.Components = old.message.Components
	}
	if m.Attachments == nil {
		d.Images = slices.Clone(old.Images)
	}
}

func (d *draft) attachments(files map[string]Image) {
	alts := map[string]string{}
	for _, a := range d.message.Attachments {
		field := "files[" + a.ID + "]"
		d.require(files[field].Name != "", "attachment %s has no file", a.ID)
		d.within("alt text", a.Description, 0, 1024)
		alts[field] = a.Description
	}
	for field, f := range files {
		d.require(len(f.Data) <= 10<<20, "%s is over 10 MiB", f.Name)
		f.Alt = alts[field]
		d.Images = append(d.Images, f)
	}
}

func (d *draft) embeds() {
	total := 0
	for _, e := range d.message.Embeds {
		size := d.within("a title", e.Title, 0, 256) + d.within("a description", e.Description, 0, 4096) + d.within("a footer", e.Footer.Text, 0, 2048)
		d.require(size > 0 || e.Image.URL != "", "an embed is empty")
		total += size
		shown := slices.ContainsFunc(d.Images, func(i Image) bool { return "attachment://"+i.Name == e.Image.URL })
		d.require(e.Image.URL == "" || shown, "the image %s is not attached", e.Image.URL)
		d.markdown(e.Title)
		d.markdown(e.Description)
		if e.Footer.Text != "" {
			d.lines = append(d.lines, e.Footer.Text)
		}
	}
	d.require(len(d.message.Embeds) <= 10, "there are over 10 embeds")
	d.require(total <= 6000, "the embeds have %d characters in all", total)
}
