package slack

import (
	"context"
	"errors"
	"time"

	"github.com/slack-go/slack"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/guard"
)

const (
	answerTimeout = time.Minute // half of it for a chart
	// A signature is good for five minutes either side of its timestamp, and Slack last repeats an event after five.
	replayWindow = 10 * time.Minute
)

// take starts on a request and returns at once, since Slack wants an acknowledgement within three
// seconds. A request whose key it has seen is dropped. The result is what the acknowledgement
// should say, if anything.
func (b *Bot) take(key string, r request) *payload {
	if !b.trusts(r.responseURL) {
		b.log.Warn("ignored a Slack request whose response URL is not Slack's", "user", r.user)
		return aside("benchwatch cannot answer: the response URL is neither Slack's nor at SLACK_API_URL.")
	}
	if !b.start(key, r.user, func(ctx context.Context) error { return b.answer(ctx, r) }) {
		return aside("benchwatch is busy. Try again in a moment.")
	}
	return nil
}

func (b *Bot) takeCommand(key string, c slack.SlashCommand) *payload {
	b.learnGroups(c.Text)
	return b.take(key, fromCommand(c))
}

// takeClick reports false for a click that will get no answer, though it needs one.
func (b *Bot) takeClick(key string, c slack.InteractionCallback) bool {
	if channel := chosenAtHome(c); channel != "" {
		return b.start(key, c.User.ID, func(ctx context.Context) error { return b.subscribeFromHome(ctx, c.User.ID, channel) })
	}
	click, ok := fromClick(c)
	return !ok || b.take(key, click) == nil
}

// start does work in the background, once for each key. It reports false if there is no place for it.
func (b *Bot) start(key, user string, work func(context.Context) error) bool {
	if _, isNew := b.seen.SetIfAbsent(key, struct{}{}); !isNew {
		return true
	}
	started := b.workers.start(user, func() {
		ctx, cancel := context.WithTimeout(context.Background(), answerTimeout)
		defer cancel()
		if err := b.guard("a Slack request", func() error { return work(ctx) }); err != nil {
			b.log.Warn("cannot answer in Slack", "user", user, "error", err)
		}
	})
	if !started {
		b.seen.Invalidate(key)
	}
	return started
}

// aside is a private remark that leaves any clicked message in place.
func aside(text string) *payload {
	return &payload{Text: text, ResponseType: slack.ResponseTypeEphemeral, ReplaceOriginal: new(false)}
}

func (b *Bot) answer(ctx context.Context, r request) error {
	err := b.guard("a Slack command", func() error { return b.respond(ctx, r, b.ask(ctx, r)) })
	if _, panicked := errors.AsType[guard.Panic](err); panicked {
		return b.client.postHook(ctx, r.responseURL, aside("Something went wrong with that command. The log has the details."))
	}
	return err
}

func (b *Bot) ask(ctx context.Context, r request) bot.Reply {
	reply := b.answers.Answer(ctx, bot.Request{
		Text:      r.text,
		Channel:   bench.Address{Platform: bench.Slack, ID: r.channel},
		User:      r.user,
		Authorise: func(ctx context.Context) error { return b.authorise(ctx, r.user) },
		Reachable: func(ctx context.Context) error { return b.reachable(ctx, r.channel) },
	})
	b.nameGroups(ctx, reply.Blocks)
	return reply
}
