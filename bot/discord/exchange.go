package discord

import (
	"context"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"benchwatch/bot"
	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const apology = "Sorry, that went wrong. Please try again."

// response is the first response to an interaction. It fixes who sees the message.
type response struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data,omitempty"`
}

// responder carries the first response: as a callback, or as the body of Discord's own request.
type responder func(context.Context, response) error

// exchange is one interaction and all that is said in return.
type exchange struct {
	*Bot
	*interaction
	respond responder
}

func (x exchange) run(ctx context.Context) error {
	if x.Type == discordgo.InteractionApplicationCommandAutocomplete {
		return x.respond(ctx, response{discordgo.InteractionApplicationCommandAutocompleteResult, x.suggest(x.interaction)})
	}
	thinking, stop := context.WithTimeout(ctx, x.timing.answer)
	defer stop()
	answered := make(chan bot.Reply, 1)
	go func() { answered <- x.answer(thinking) }()

	select {
	case reply := <-answered:
		// An upload could outlast the deadline, and over HTTP its failure would go unseen.
		if reply.Chart == nil {
			return x.answerAtOnce(ctx, reply)
		}
		answered <- reply
	case <-time.After(x.timing.quick):
	}
	// Discord may have taken a deferral whose own answer was lost.
	if err := x.respond(ctx, x.deferral()); err != nil && !notify.Is(err, notify.Unknown) {
		return err
	}
	select {
	case reply := <-answered:
		return x.answerLate(ctx, reply)
	case <-thinking.Done():
		return x.answerLate(ctx, bot.Reply{Message: message.Say(apology)})
	}
}

// answer asks the bot of the interaction's server. A panic, or too long a wait for a worker, gives an apology.
func (x exchange) answer(ctx context.Context) bot.Reply {
	reply := bot.Reply{Message: message.Say(apology)}
	if x.workers.Acquire(ctx, 1) == nil {
		defer x.workers.Release(1)
		x.guarded("a Discord command", func() { reply = x.answers(x.GuildID).Answer(ctx, x.request(x.interaction)) })
	}
	return reply
}

// replaces reports whether the answer takes the place of the message that was clicked. A public
// message is everyone's, so it is never rewritten.
func (x exchange) replaces() bool { return x.onPrivateMessage() && !x.shares() }

// private is the reply as the user alone sees it.
func private(reply bot.Reply) post {
	return post{Message: reply.Message, commands: true, share: reply.Share, roles: pingedRoles(reply)}
}

// pingedRoles are those of the subscriptions that a reply describes.
func pingedRoles(reply bot.Reply) (ids []string) {
	channel, _ := reply.Data.(bench.Channel)
	for _, s := range channel.Subscriptions() {
		if s.Ping != "" {
			ids = append(ids, s.Ping)
		}
	}
	return ids
}

// public is the reply as the channel sees it, if it should. When sharing fails, the reply that says
// why has nothing to share and stays private.
func (x exchange) public(reply bot.Reply) (post, bool) {
	p := post{Message: reply.Message, commands: true, roles: pingedRoles(reply)}
	switch {
	case reply.Announce:
		p.lead = "<@" + x.user() + "> changed this channel's news."
	case x.shares() && reply.Share != "":
		p.lead = "Shared by <@" + x.user() + ">"
	}
	return p, p.lead != ""
}

func (x exchange) answerAtOnce(ctx context.Context, reply bot.Reply) error {
	respond := func(kind discordgo.InteractionResponseType, flags discordgo.MessageFlags, p post) error {
		return degrade(p, flags, func(body *payload) error { return x.respond(ctx, response{kind, body}) })
	}
	forAll, isPublic := x.public(reply)
	var err error
	switch {
	case x.replaces():
		err = respond(discordgo.InteractionResponseUpdateMessage, 0, x.replacement(reply))
	case isPublic && x.shares(), isPublic && !x.click():
		return respond(discordgo.InteractionResponseChannelMessageWithSource, 0, forAll)
	default:
		err = respond(discordgo.InteractionResponseChannelMessageWithSource, discordgo.MessageFlagsEphemeral, private(reply))
	}
	if err != nil || !isPublic {
		return err
	}
	return x.followUp(ctx, forAll, 0)
}

// replacement is the private reply in place of the message that was clicked, or of a placeholder.
func (x exchange) replacement(reply bot.Reply) post {
	p := private(reply)
	p.replaces = x.replaces()
	p.overCard = p.replaces && x.Message.Flags&componentsV2 != 0
	return p
}

// deferral shows the channel nothing, since it is not yet known whether the answer is for everyone.
func (x exchange) deferral() response {
	if x.onPrivateMessage() || x.shares() {
		return response{Type: discordgo.InteractionResponseDeferredMessageUpdate}
	}
	return response{discordgo.InteractionResponseDeferredChannelMessageWithSource, struct {
		Flags discordgo.MessageFlags `json:"flags"`
	}{discordgo.MessageFlagsEphemeral}}
}

func (x exchange) answerLate(ctx context.Context, reply bot.Reply) error {
	forAll, isPublic := x.public(reply)
	var err error
	switch {
	case !x.shares(): // before any follow-up, which would otherwise fill the private placeholder
		err = degrade(x.replacement(reply), 0, func(body *payload) error {
			return x.amend(ctx, http.MethodPatch, "/messages/@original", body)
		})
	case !isPublic:
		err = x.followUp(ctx, private(reply), discordgo.MessageFlagsEphemeral)
	}
	if err != nil || !isPublic {
		return err
	}
	return x.followUp(ctx, forAll, 0)
}

func (x exchange) followUp(ctx context.Context, p post, flags discordgo.MessageFlags) error {
	return degrade(p, flags, func(body *payload) error { return x.amend(ctx, http.MethodPost, "", body) })
}

// amend edits or follows the first response. It tries again only where that cannot repeat a
// message. A 404 means that it overtook the first response.
func (x exchange) amend(ctx context.Context, method, suffix string, body *payload) error {
	return x.replies.retry(ctx, call{method: method, path: x.webhookPath() + suffix, body: body, chart: body.chart}, func(err error) bool {
		if notify.Is(err, notify.Unknown) {
			return method == http.MethodPatch
		}
		return hasStatus(err, http.StatusNotFound) || notify.Is(err, notify.Later)
	})
}

// degrade sends a post, and while Discord refuses it, sends less: no chart, then plain text.
func degrade(p post, flags discordgo.MessageFlags, send func(*payload) error) error {
	for {
		body := p.render()
		body.Flags |= flags
		err := send(body)
		switch {
		case p.plain || !refusesForm(err):
			return err
		case p.Chart != nil:
			p.Chart = nil
		default:
			p.plain = true
		}
	}
}
