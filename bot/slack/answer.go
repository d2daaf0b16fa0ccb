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
	answerTimeout = 30 * time.Second
	// A signature is good for five minutes either side of its timestamp.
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
	if _, isNew := b.seen.SetIfAbsent(key, struct{}{}); !isNew {
		return nil
	}
	if !b.workers.start(r.user, func() { b.answer(r) }) {
		return aside("benchwatch is busy. Try again in a moment.")
	}
	return nil
}

// aside is a private remark that leaves any clicked message in place.
func aside(text string) *payload {
	return &payload{Text: text, ResponseType: slack.ResponseTypeEphemeral, ReplaceOriginal: new(false)}
}

func (b *Bot) answer(r request) {
	ctx, cancel := context.WithTimeout(context.Background(), answerTimeout)
	defer cancel()
	err := b.guard("a Slack command", func() error { return b.respond(ctx, r, b.ask(ctx, r)) })
	if _, panicked := errors.AsType[guard.Panic](err); panicked {
		err = b.client.postHook(ctx, r.responseURL, aside("Something went wrong with that command. The log has the details."))
	}
	if err != nil {
		b.log.Warn("cannot answer in Slack", "channel", r.channel, "user", r.user, "error", err)
	}
}

func (b *Bot) ask(ctx context.Context, r request) bot.Reply {
	return b.answers.Answer(ctx, bot.Request{
		Text:      r.text,
		Channel:   bench.Address{Platform: bench.Slack, ID: r.channel},
		User:      r.user,
		Authorise: func(ctx context.Context) error { return b.authorise(ctx, r.user) },
		Reachable: func(ctx context.Context) error { return b.reachable(ctx, r.channel) },
	})
}
