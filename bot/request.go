// Package bot is the one command language behind /bench and `benchwatch ask`, and its answers.
// The platform packages beneath it only translate and carry.
package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// Answerer is what a platform needs of the bot.
type Answerer interface {
	// Answer always gives a reply: errors, floods and panics become polite ones.
	Answer(ctx context.Context, r Request) Reply
	// Suggest completes a partly typed option. It is quick, and returns at most 25 choices.
	Suggest(kind OptionKind, typed string) []Choice
}

// Request is one command from a user.
type Request struct {
	Text    string        // what follows /bench, with the platform's own markup undone
	Channel bench.Address // zero on the command line
	User    string        // the platform's id of the user
	Guild   string        // the id of the Discord server, which is also that of its @everyone role
	// Authorise is called before a channel's subscriptions or watches change. Its error says,
	// in words for the user, why they may not do that. Nil allows everything.
	Authorise func(ctx context.Context) error
	// Reachable is called before a channel subscribes or watches. Its error says, in words for
	// the user, why the bot cannot post there. Nil means that it can.
	Reachable func(ctx context.Context) error
	// Undrawn leaves out a chart's PNG, for an asker that will not show it. The reply still tells that there is a chart.
	Undrawn bool
	// Webhooks gives the channels of the operator's config. Only the command line has it.
	Webhooks func(ctx context.Context) ([]bench.Channel, error)
}

// Reply is the answer to a Request.
type Reply struct {
	message.Message
	// Announce marks a change to the channel's subscriptions: everyone there sees the reply, and
	// the platform says who made it. Other replies are private.
	Announce bool
	// Share is the command that "Share to channel" runs again in public, or "" for no such button.
	// It is at most message.MaxCommand long.
	Share string
	// Command is the command that was run, with model ids, or "" if none was.
	Command string
	// Export is the answer's tables, where they were asked for as Markdown or CSV.
	Export string
	// Failed marks a refusal, such as an unknown name or bad syntax. Its Data has "error" and,
	// for an ambiguous name, "choices".
	Failed bool
	// Data is the answer for `ask --json`.
	Data any
}

func (r Request) inChat() bool { return r.Channel != bench.Address{} }

// JSON is the reply's Data as one object, which opens with "command" if one was run.
func (r Reply) JSON() (json.RawMessage, error) {
	data, err := marshal(r.Data)
	if err != nil || r.Command == "" {
		return data, err
	}
	object, err := marshal(struct {
		Command string `json:"command"`
	}{r.Command})
	fields, isObject := bytes.CutPrefix(data, []byte("{"))
	if err != nil || !isObject || string(fields) == "}" {
		return object, err
	}
	object[len(object)-1] = ','
	return append(object, fields...), nil
}

// marshal leaves <, > and & as they are.
func marshal(v any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return nil, fmt.Errorf("write an answer as JSON: %w", err)
	}
	return bytes.TrimSpace(out.Bytes()), nil
}
