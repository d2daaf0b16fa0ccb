package slack

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/slack-go/slack"

	"benchwatch/internal/plaintext"
)

// request is a slash command or a click, whichever transport brought it.
type request struct {
	text        string
	channel     string
	user        string
	thread      string // of the clicked message
	responseURL string // a secret
	share       bool   // "Share to channel" was clicked
	onPrivate   bool   // the click was on a message that only this user sees
}

func fromCommand(c slack.SlashCommand) request {
	return request{text: typed(c.Text), channel: c.ChannelID, user: c.UserID, responseURL: c.ResponseURL}
}

// fromClick reports false for what needs no answer, such as a button that opens a link.
func fromClick(c slack.InteractionCallback) (request, bool) {
	actions := c.ActionCallback.BlockActions
	if c.Type != slack.InteractionTypeBlockActions || len(actions) == 0 || actions[0] == nil {
		return request{}, false
	}
	r := request{
		text:        actions[0].Value,
		channel:     cmp.Or(c.Channel.ID, c.Container.ChannelID),
		user:        c.User.ID,
		thread:      c.Container.ThreadTs,
		responseURL: c.ResponseURL,
		share:       strings.HasPrefix(actions[0].ActionID, actionShare),
		onPrivate:   c.Container.IsEphemeral,
	}
	return r, r.share || strings.HasPrefix(actions[0].ActionID, actionRun)
}

var (
	reference = regexp.MustCompile(`<[^<>]+>`)
	// A name that is pasted from a message keeps its bold or italics.
	styled = regexp.MustCompile(`\B\*([^*\s][^*]*)\*\B|\b_(\S.*?)_\b`)
	// Slack's entities, what keyboards make of quotes and dashes, and the marks around pasted code.
	retyper = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">",
		"“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "—", "--", "–", "-", "`", "")
)

// typed recovers what the user typed from what Slack made of it. A user group becomes its id.
// https://docs.slack.dev/messaging/formatting-message-text#retrieving-messages
func typed(text string) string {
	text = reference.ReplaceAllStringFunc(text, func(ref string) string {
		target, label, _ := strings.Cut(ref[1:len(ref)-1], "|")
		if group, ok := strings.CutPrefix(target, "!subteam^"); ok {
			return group
		}
		switch {
		case strings.HasPrefix(target, "!"):
			return "@" + target[1:]
		case strings.HasPrefix(target, "@"), strings.HasPrefix(target, "#"):
			return target[:1] + cmp.Or(label, target[1:])
		case strings.Contains(target, ":") && !strings.Contains(target, " "):
			return cmp.Or(label, target)
		}
		return ref
	})
	text = styled.ReplaceAllString(plaintext.Clean(retyper.Replace(text)), "$1$2")
	return strings.Join(strings.Fields(text), " ")
}

// trusts reports whether an answer may go to this response URL.
func (b *Bot) trusts(responseURL string) bool {
	u, err := url.Parse(responseURL)
	if err != nil || u.User != nil {
		return false
	}
	host := strings.ToLower(u.Host)
	slacksOwn := u.Scheme == "https" && slices.Contains([]string{"hooks.slack.com", "hooks.slack-gov.com"}, host)
	configured := u.Scheme == b.apiURL.Scheme && strings.EqualFold(host, b.apiURL.Host)
	return slacksOwn || configured
}
