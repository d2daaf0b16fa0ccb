package discordfake

import (
	"regexp"
	"slices"
	"strings"
)

// How Discord reads text: https://discord.com/developers/docs/reference#message-formatting. Its
// markdown has no specification, so this is the part that its help pages describe.
var (
	mention = regexp.MustCompile(`@everyone|@here|<@!?(\d+)>|<@(&\d+)>`)
	// token matches, at the start of the text: 1 a code block, 2 inline code, 3 an escaped character,
	// 4 and 5 a masked link, 6 an address in brackets, 7 a bare address or invite, or a style.
	token = regexp.MustCompile("^(?:(?s:```\n?(.+?)\n?```)|`([^`]+)`|" + `\\([^\pL\pN\s])|\[([^\[\]]+)\]\((https?://[^\s)]+)\)|<(https?://[^\s>]+)>|` +
		`(https?://[^\s<\x{200b}]+|discord\.gg/\w+)|\*+|__|~~|\|\|)`)
	invisible = strings.NewReplacer("\u200b", "", "\u2061", "", "\u2062", "", "\u2063", "", "\u2064", "")
	lineStart = regexp.MustCompile(`^(?:-# |#{1,3} |> )`)
)

// mentions notes who is notified. Only content and text displays can do that, and neither a backslash nor a code block
// stops it. https://discord.com/developers/docs/resources/message#allowed-mentions-object
func (d *draft) mentions(text string) {
	parse := d.parse
	var roles, users []string
	if a := d.message.AllowedMentions; a != nil {
		d.require(len(a.Roles) == 0 || !slices.Contains(a.Parse, "roles"), "roles are both parsed and listed")
		roles, users = a.Roles, a.Users
		// What a null list does is not documented, so it is taken to change nothing.
		if a.Parse != nil {
			parse = a.Parse
		}
	}
	for _, m := range mention.FindAllStringSubmatch(text, -1) {
		who, kind, listed := m[0], "everyone", false
		switch user, role := m[1], m[2]; {
		case user != "":
			who, kind, listed = user, "users", slices.Contains(users, user)
		case role != "":
			who, kind, listed = role, "roles", slices.Contains(roles, role[1:])
		}
		if listed || slices.Contains(parse, kind) {
			d.Mentions = append(d.Mentions, who)
		}
	}
}

// markdown adds what text shows to the draft, and notes its links.
func (d *draft) markdown(text string) {
	if text == "" {
		return
	}
	var shown strings.Builder
	for i := 0; i < len(text); {
		if i == 0 || text[i-1] == '\n' {
			if marker := lineStart.FindString(text[i:]); marker != "" {
				i += len(marker)
				continue
			}
		}
		var m []string
		if strings.IndexByte("`\\[<hd*_~|", text[i]) >= 0 {
			m = token.FindStringSubmatch(text[i:])
		}
		if m == nil {
			shown.WriteByte(text[i])
			i++
			continue
		}
		if link := m[5] + m[6] + m[7]; link != "" {
			d.Links = append(d.Links, link)
		}
		shown.WriteString(m[1] + m[2] + m[3] + m[4] + m[6] + m[7])
		i += len(m[0])
	}
	d.lines = append(d.lines, invisible.Replace(shown.String()))
}
