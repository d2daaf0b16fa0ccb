package slackfake

import (
	"encoding/json"
	"net/http"
	"slices"
	"time"
)

// Post is one message, as its readers see it.
type Post struct {
	Channel   string
	PrivateTo string   // the one user who sees it, or "" for everybody
	Text      string   // all that is shown, a line for each line, without markup or buttons
	Preview   string   // what a notification shows
	Mentions  []string // what would notify somebody: "@here", "@channel", "@everyone", user and group ids
	Links     []string // what can be clicked, addresses that Slack would find in text included
	Buttons   []Button
	Images    [][]byte
	Plain     bool // it has no blocks
	Edits     int
	Cards     int
	Table     [][]string // the cells of its native table
	Thread    string     // the timestamp of the message that it replies to
	Broadcast bool       // a reply that the channel sees too
	Raw       string     // text, blocks and metadata as sent; a bot's delivery id is in here

	at      time.Time
	byUser  string
	picker  string // the action id of its menu of channels
	message wireMessage
}

// Button is a button of a Post.
type Button struct {
	Label, Value, URL string
	actionID          string
}

// Channel is the state of a channel. The zero value is a public channel with the bot in it.
type Channel struct {
	Private    bool
	Outside    bool // the bot is not a member
	Archived   bool
	Deleted    bool
	ReadOnly   bool
	ThreadOnly bool
	Shared     bool // with another organisation
}

// Profile is what users.info says of a user. The zero value is a full member.
type Profile struct {
	Admin, Guest, Stranger bool
	Team                   string // "" for this workspace
}

type channel struct {
	Channel
	posts []*Post
}

// SetChannel changes a channel's state and keeps its messages.
func (s *Server) SetChannel(id string, state Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.channel(id).Channel = state
}

// SetUser changes a user's profile.
func (s *Server) SetUser(id string, p Profile) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.users[id] = p
}

// Chat adds a message from a person to a channel's history.
func (s *Server) Chat(channel, user, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(&Post{Channel: channel, Text: text, byUser: user, message: wireMessage{Text: text}})
}

// Posts returns what the app has posted to a channel for everybody, oldest first.
func (s *Server) Posts(channel string) []Post { return s.PrivatePosts(channel, "") }

// PrivatePosts returns what one user alone sees in a channel, oldest first.
func (s *Server) PrivatePosts(channel, user string) []Post {
	s.mu.Lock()
	defer s.mu.Unlock()
	var posts []Post
	for _, p := range s.channel(channel).posts {
		if p.PrivateTo == user && p.byUser == "" {
			posts = append(posts, *p)
		}
	}
	return posts
}

func (s *Server) channel(id string) *channel {
	if s.channels[id] == nil {
		s.channels[id] = &channel{}
	}
	return s.channels[id]
}

// add gives a post its timestamp, which is also its id within the channel.
func (s *Server) add(p *Post) {
	c := s.channel(p.Channel)
	p.at = time.Now().Add(s.opts.Skew).Truncate(time.Microsecond)
	if n := len(c.posts); n > 0 && !p.at.After(c.posts[n-1].at) {
		p.at = c.posts[n-1].at.Add(time.Microsecond)
	}
	c.posts = append(c.posts, p)
}

// closedToBot is the Web API's error for a channel that the bot cannot use, or "".
func (c *channel) closedToBot() string {
	switch {
	case c.Deleted, c.Outside && c.Private:
		return "channel_not_found"
	case c.Outside:
		return "not_in_channel"
	}
	return ""
}

// publish posts a draft for everybody, within the channel's rate.
func (s *Server) publish(channel string, d *draft) Fault {
	if !s.allow("posting to "+channel, 60, 3) {
		return RateLimit(1)
	}
	if f := s.admit(d); f.Error != "" {
		return f
	}
	d.Channel = channel
	s.add(&d.Post)
	return Fault{}
}

// admit refuses a draft that broke a limit or shows a file that is not ready.
func (s *Server) admit(d *draft) Fault {
	if d.refusal != "" {
		s.Violate("%s: %s", d.refusal, d.why)
		return Fault{Error: d.refusal}
	}
	hasNewerBlocks := d.Cards > 0 || d.Table != nil
	if s.opts.BasicBlocks && hasNewerBlocks {
		return Fault{Error: "invalid_blocks"}
	}
	for _, id := range d.files {
		f := s.files[id]
		if f == nil || f.ready.IsZero() || time.Now().Before(f.ready) {
			return Fault{Error: "invalid_blocks"}
		}
		d.Images = append(d.Images, f.data)
	}
	return Fault{}
}

func readJSON(r *http.Request) *draft {
	var m wireMessage
	if err := json.NewDecoder(r.Body).Decode(&m); err != nil {
		return &draft{refusal: "invalid_payload", why: err.Error()}
	}
	return read(m)
}

// https://docs.slack.dev/messaging/sending-messages-using-incoming-webhooks
func (s *Server) serveWebhook(w http.ResponseWriter, r *http.Request) {
	id, d := r.PathValue("channel"), readJSON(r)
	s.serve(w, r, Call{Method: Webhook, Channel: id}, func() (object, Fault) {
		switch c := s.channel(id); {
		case c.Deleted:
			return nil, Fault{Status: http.StatusNotFound, Error: "no_service"}
		case c.Archived:
			return nil, Fault{Status: http.StatusGone, Error: "channel_is_archived"}
		}
		if len(d.Buttons) > 0 {
			s.Violate("a webhook posted a button, whose click nothing acknowledges")
		}
		return nil, s.publish(id, d)
	})
}

// response is the state behind one response URL.
// https://docs.slack.dev/interactivity/handling-user-interaction#message_responses
type response struct {
	channel, user string
	clicked       time.Time // the timestamp of the clicked message, or zero for a command
	expires       time.Time
	uses          int
	answers       chan Post
}

const (
	responseUses = 5
	responseLife = 30 * time.Minute
)

func (s *Server) serveResponse(w http.ResponseWriter, r *http.Request) {
	d := readJSON(r)
	s.mu.Lock()
	to := s.responses[r.PathValue("id")]
	s.mu.Unlock()
	if to == nil || time.Now().After(to.expires) {
		writeText(w, Fault{Status: http.StatusNotFound, Error: "expired_url"})
		return
	}
	s.serve(w, r, Call{Method: Response, Channel: to.channel}, func() (object, Fault) { return nil, s.respond(to, d) })
}

func (s *Server) respond(to *response, d *draft) Fault {
	to.uses++
	if to.uses > responseUses {
		s.Violate("a response URL was used %d times", to.uses)
		return Fault{Status: http.StatusNotFound, Error: "used_url"}
	}
	c, m := s.channel(to.channel), d.message
	clicked := slices.IndexFunc(c.posts, func(p *Post) bool { return p.at.Equal(to.clicked) })
	if m.DeleteOriginal {
		if clicked >= 0 {
			c.posts = slices.Delete(c.posts, clicked, clicked+1)
		}
		return Fault{}
	}
	if f := s.admit(d); f.Error != "" {
		return f
	}
	d.Channel, d.Thread = to.channel, m.Thread
	// The answer to a click replaces the message unless it says otherwise, and cannot change who sees it.
	replaces := m.ReplaceOriginal == nil || *m.ReplaceOriginal
	if clicked >= 0 && replaces {
		d.at, d.PrivateTo = to.clicked, c.posts[clicked].PrivateTo
		c.posts[clicked] = &d.Post
	} else {
		if m.ResponseType != "in_channel" {
			d.PrivateTo = to.user
		}
		s.add(&d.Post)
	}
	to.answers <- d.Post
	return Fault{}
}
