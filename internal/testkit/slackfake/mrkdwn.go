package slackfake

import (
	"cmp"
	"regexp"
	"strings"
)

// How Slack reads and rewrites text: https://docs.slack.dev/messaging/formatting-message-text
var (
	reference = regexp.MustCompile(`<[^<>]*>`)
	address   = regexp.MustCompile(`\b[a-z]+://\S+|\bwww\.\w\S*`)
	domain    = regexp.MustCompile(`\b[a-z0-9-]+\.(?:com|org|net|dev|ai|io)\b`)
	broadcast = regexp.MustCompile(`(?i)\B@(?:here|channel|everyone)\b`)
	group     = regexp.MustCompile(`\B@(S[A-Z0-9]+)\b`)
	styled    = regexp.MustCompile("(?s:```\n?(.*?)\n?```)|`([^`\n]+)`|\\B\\*([^*\n]+)\\*\\B|\\b_([^_\n]+)_\\b|\\B~([^~\n]+)~\\B")

	escaper   = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	unescaper = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")
)

// mrkdwn notes the mentions and links in text, and returns what is shown. Unless text is verbatim,
// Slack also finds bare ones.
func (d *draft) mrkdwn(text string, verbatim bool) string {
	if !verbatim {
		bare := reference.ReplaceAllString(text, " ")
		d.Mentions = append(d.Mentions, broadcast.FindAllString(bare, -1)...)
		d.Links = append(d.Links, address.FindAllString(bare, -1)...)
		d.Links = append(d.Links, domain.FindAllString(bare, -1)...)
	}
	text = reference.ReplaceAllStringFunc(text, func(ref string) string {
		target, label, _ := strings.Cut(ref[1:len(ref)-1], "|")
		switch {
		case strings.HasPrefix(target, "!subteam^"), strings.HasPrefix(target, "@"):
			id := strings.TrimPrefix(target[1:], "subteam^")
			d.Mentions = append(d.Mentions, id)
			return "@" + id
		case strings.HasPrefix(target, "!"):
			d.Mentions = append(d.Mentions, "@"+target[1:])
			return "@" + target[1:]
		}
		d.Links = append(d.Links, unescaper.Replace(target))
		return cmp.Or(label, target)
	})
	return visible(unescaper.Replace(styled.ReplaceAllString(text, "$1$2$3$4$5")))
}

func visible(s string) string { return strings.ReplaceAll(s, "\u2060", "") }

// rewrite does to a typed command what Slack does for an app that asks for escaping.
func rewrite(typed string) string {
	text := domain.ReplaceAllString(escaper.Replace(typed), "<http://$0|$0>")
	text = broadcast.ReplaceAllStringFunc(text, func(name string) string { return "<!" + name[1:] + ">" })
	return group.ReplaceAllString(text, "<!subteam^$1|@some-group>")
}
