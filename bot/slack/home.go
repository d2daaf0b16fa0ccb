package slack

import (
	"context"
	"net/url"
	"slices"

	"github.com/slack-go/slack"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const actionSubscribe = "subscribe"

// showHome publishes a user's Home tab, with a notice of what they last did there.
// https://docs.slack.dev/surfaces/app-home
func (b *Bot) showHome(ctx context.Context, user string, notice message.Line) error {
	// The tab is no channel's, so it asks under the user's id and sees no channel's stack or rules.
	m := b.ask(ctx, request{text: "top 10", channel: user, user: user}).Message
	m.Buttons = nil // a click here has no message to answer in
	m.Blocks = append(slices.Clip(m.Blocks), message.Block{Heading: "Ask, and get the news", Lines: []message.Line{
		message.Text("Ask in the Messages tab, or mention @benchwatch in a thread."),
		{{Text: "For a daily digest and launch alerts, type "}, {Text: "/invite @benchwatch", Code: true}, {Text: " in a channel, then choose it below."}},
	}})
	err := b.publishHome(ctx, user, homeBlocks(frame{home: true}, m, notice))
	if notify.Is(err, notify.Refused) {
		return b.publishHome(ctx, user, homeBlocks(frame{basic: true}, m, notice))
	}
	return err
}

func homeBlocks(f frame, m message.Message, notice message.Line) []slack.Block {
	picker := slack.NewOptionsSelectBlockElement(slack.OptTypeConversations, plainText("Subscribe a channel"), actionSubscribe)
	picker.Filter = &slack.SelectBlockElementFilter{Include: []string{"public", "private"}, ExcludeExternalSharedChannels: true}
	blocks := f.rich(m).Blocks
	blocks = append(blocks, slack.NewActionBlock("", picker))
	if parts := section(notice); parts != nil {
		blocks = append(blocks, slack.NewRichTextBlock("", parts...))
	}
	return blocks
}

func (b *Bot) publishHome(ctx context.Context, user string, blocks []slack.Block) error {
	view := slack.HomeTabViewRequest{Type: slack.VTHomeTab, Blocks: slack.Blocks{BlockSet: blocks}}
	if err := b.call(ctx, "views.publish", url.Values{"user_id": {user}, "view": {string(encode(view))}}, &slack.SlackResponse{}); err != nil {
		return apiFailure(err)
	}
	return nil
}

// chosenAtHome is the channel that a user has picked on the Home tab, or "".
func chosenAtHome(c slack.InteractionCallback) string {
	for _, action := range c.ActionCallback.BlockActions {
		if action != nil && action.ActionID == actionSubscribe {
			return action.SelectedConversation
		}
	}
	return ""
}

// subscribeFromHome tells the channel of the change, and the user only how it went: what a channel
// gets is shown, and replaced, in that channel alone.
func (b *Bot) subscribeFromHome(ctx context.Context, user, channel string) error {
	if err := b.authorise(ctx, user); err != nil {
		return b.showHome(ctx, user, message.Text("Not subscribed: "+err.Error()+"."))
	}
	current := b.ask(ctx, request{text: "subscriptions", channel: channel, user: user})
	if current.Failed {
		return b.showHome(ctx, user, firstLine(current.Message))
	}
	if c, ok := current.Data.(bench.Channel); ok && c.Digest != nil {
		return b.showHome(ctx, user, message.Text("That channel already gets a digest. To see or change it, type /bench subscriptions there."))
	}
	reply := b.ask(ctx, request{text: "subscribe", channel: channel, user: user})
	if !reply.Announce {
		return b.showHome(ctx, user, firstLine(reply.Message))
	}
	if err := b.inChannel(channel, noPreviews()...).show(ctx, frame{interactive: true, byline: changedBy(user)}, reply.Message); err != nil {
		return b.showHome(ctx, user, message.Text("Subscribed, but the channel may not have been told: "+err.Error()+"."))
	}
	return b.showHome(ctx, user, message.Text("Subscribed. The channel has been told."))
}

// firstLine is the reason that a refusal gives.
func firstLine(m message.Message) message.Line {
	if len(m.Blocks) == 0 || len(m.Blocks[0].Lines) == 0 {
		return nil
	}
	return m.Blocks[0].Lines[0]
}
