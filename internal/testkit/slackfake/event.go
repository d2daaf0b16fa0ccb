package slackfake

import (
	"encoding/json"
	"errors"
	"net/url"
	"strings"
)

// Event is one delivery of the Events API: https://docs.slack.dev/apis/events-api
type Event struct {
	// TS is the timestamp of the message that it tells of.
	TS      string
	user    User
	payload object
}

// Writing is a message that a user, or an app, writes to the bot.
type Writing struct {
	Text    string // "@benchwatch" in it mentions the bot
	Thread  string
	Subtype string
	ByBot   bool
}

// Write adds a message to the user's channel, and returns its event: a direct message where the
// channel's id begins with D, else a mention.
func (s *Server) Write(u User, w Writing) Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	text := strings.ReplaceAll(rewrite(w.Text), "@benchwatch", "<@"+BotUser+">")
	p := &Post{Channel: u.Channel, Text: w.Text, Thread: w.Thread, byUser: u.ID, message: wireMessage{Text: text}}
	s.add(p)
	event := s.stored(p, false)
	event["type"], event["channel"] = "app_mention", u.Channel
	if strings.HasPrefix(u.Channel, "D") {
		event["type"], event["channel_type"] = "message", "im"
	}
	if w.Thread != "" {
		event["thread_ts"] = w.Thread
	}
	if w.Subtype != "" {
		event["subtype"] = w.Subtype
	}
	if w.ByBot {
		event["bot_id"] = "B0OTHER"
	}
	return Event{timestamp(p.at), u, s.wrap(u, event)}
}

// OpenHome returns the event of a user's opening the app's Home tab.
func (s *Server) OpenHome(u User) Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Event{user: u, payload: s.wrap(u, object{"type": "app_home_opened", "user": u.ID, "channel": "D" + u.ID, "tab": "home"})}
}

func (s *Server) wrap(u User, event object) object {
	return object{
		"type": "event_callback", "team_id": Team, "event_id": s.newID("Ev"), "event": event,
		"is_ext_shared_channel": s.channel(u.Channel).Shared,
		"authorizations":        []object{{"team_id": Team, "user_id": BotUser, "is_bot": true}},
	}
}

// Deliver sends an event, or sends it again as Slack does after a lost acknowledgement. It fails
// unless the app acknowledges within three seconds.
func (s *Server) Deliver(e Event) error {
	body, err := json.Marshal(e.payload)
	if err != nil {
		return err
	}
	_, err = s.dispatch(e.user, "events_api", e.payload, "/slack/events", string(body))
	return err
}

// Home is what a user's Home tab shows.
func (s *Server) Home(user string) Post {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.homes[user]
}

// Choose picks a channel in the menu of the user's Home tab.
func (s *Server) Choose(u User, channel string) error {
	picker := s.Home(u.ID).picker
	if picker == "" {
		return errors.New("the Home tab has no menu of channels")
	}
	payload := object{
		"type": "block_actions", "team": object{"id": Team}, "user": object{"id": u.ID, "team_id": Team},
		"container": object{"type": "view", "view_id": "V" + u.ID},
		"view":      object{"type": "home", "blocks": s.Home(u.ID).message.Blocks},
		"actions":   []object{{"type": "conversations_select", "block_id": "actions", "action_id": picker, "selected_conversation": channel}},
	}
	return s.interact(u, payload)
}

// https://docs.slack.dev/reference/methods/views.publish
func (s *Server) publishHome(form url.Values) (object, Fault) {
	var view struct {
		Type   string
		Blocks json.RawMessage
	}
	var blocks []node
	if json.Unmarshal([]byte(form.Get("view")), &view) != nil || view.Type != "home" || json.Unmarshal(view.Blocks, &blocks) != nil {
		s.Violate("views.publish was given no Home view")
		return nil, Fault{Error: "invalid_arguments"}
	}
	d := &draft{Post: Post{message: wireMessage{Blocks: view.Blocks}, Raw: string(view.Blocks)}, onHome: true}
	d.between("blocks of a view", len(blocks), 1, 100)
	d.unique("block_id", blocks, func(n node) string { return n.BlockID })
	for _, b := range blocks {
		d.block(b)
	}
	if s.admit(d).Error != "" {
		return nil, Fault{Error: "invalid_arguments"}
	}
	d.Text = strings.Join(d.lines, "\n")
	s.homes[form.Get("user_id")] = d.Post
	return nil, Fault{}
}
