package slack

import (
	"context"
	"net/url"
	"regexp"
	"time"

	"github.com/slack-go/slack"

	"benchwatch/internal/message"
)

const groupNameLife = 24 * time.Hour

var (
	typedGroup = regexp.MustCompile(`<!subteam\^(S[A-Z0-9]+)\|@?([^<>]+)>`)
	// A subscription keeps only a group's id, which outlasts a change of name.
	describedGroup = regexp.MustCompile(`user group (S[A-Z0-9]+)\b`)
)

// learnGroups notes the names that come with a command, which takes no scope.
func (b *Bot) learnGroups(sent string) {
	for _, m := range typedGroup.FindAllStringSubmatch(sent, -1) {
		b.groups.Set(m[1], m[2])
	}
}

// nameGroups writes each user group of a reply by its name, as text that notifies nobody.
func (b *Bot) nameGroups(ctx context.Context, blocks []message.Block) {
	for _, block := range blocks {
		for _, line := range block.Lines {
			for i, span := range line {
				m := describedGroup.FindStringSubmatchIndex(span.Text)
				if m == nil {
					continue
				}
				if name := b.groupName(ctx, span.Text[m[2]:m[3]]); name != "" {
					line[i].Text = span.Text[:m[0]] + "@" + name + span.Text[m[1]:]
				}
			}
		}
	}
}

// groupName is "" where Slack will not say.
func (b *Bot) groupName(ctx context.Context, id string) string {
	if name, ok := b.groups.GetIfPresent(id); ok {
		return name
	}
	var list struct {
		slack.SlackResponse
		Groups []struct{ ID, Handle string } `json:"usergroups"`
	}
	if err := b.call(ctx, "usergroups.list", url.Values{}, &list); err != nil {
		b.log.Debug("cannot name a Slack user group", "error", apiFailure(err))
	}
	for _, group := range list.Groups {
		b.groups.Set(group.ID, group.Handle)
	}
	name, _ := b.groups.GetIfPresent(id)
	return name
}
