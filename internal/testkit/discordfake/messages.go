package discordfake

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"time"
)

// Post is one message, as its readers see it.
type Post struct {
	Channel   string
	PrivateTo string   // the one user who sees it, or "" for everybody
	Text      string   // all that is shown, a line for each line, without markup or buttons
	Mentions  []string // what would notify somebody: "@everyone", "@here", user ids, and role ids after "&"
	Links     []string // what can be clicked, addresses that Discord would find in text included
	Buttons   []Button
	Images    []Image
	Plain     bool   // it has no container or embed
	Thread    string // the name of the forum post that it opened
	Published bool   // to the followers of an announcement channel
	Edits     int
	Raw       string // the JSON as sent; a bot's delivery id is in here

	id      string
	at      time.Time
	author  object
	message wireMessage
}

// Button is a button of a Post.
type Button struct{ Label, Value, URL string }

// Image is a file that a Post shows.
type Image struct {
	Name, Alt string
	Data      []byte
}

// Chat adds a message from somebody else to a channel's history.
func (s *Server) Chat(channel, user, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(channel, &Post{Text: text, author: object{"id": user}, message: wireMessage{Content: &text}})
}

// Posts returns what the app has posted to a channel for everybody, oldest first.
func (s *Server) Posts(channel string) []Post { return s.PrivatePosts(channel, "") }

// PrivatePosts returns what one user alone sees in a channel, oldest first.
func (s *Server) PrivatePosts(channel, user string) []Post {
	s.mu.Lock()
	defer s.mu.Unlock()
	var posts []Post
	for _, p := range s.channel(channel).posts {
		if p.PrivateTo == user && p.author == nil {
			posts = append(posts, *p)
		}
	}
	return posts
}

func (s *Server) add(channel string, p *Post) {
	p.Channel, p.id, p.at = channel, s.newID(), time.Now()
	c := s.channel(channel)
	c.posts = append(c.posts, p)
}

// stored is a message as the API returns it, which is without its nonce.
func (p *Post) stored() json.RawMessage {
	flags := p.message.Flags & componentsV2
	if p.Published {
		flags |= crossposted
	}
	if p.PrivateTo != "" {
		flags |= ephemeral
	}
	out := object{
		"id": p.id, "channel_id": p.Channel, "author": botUser, "flags": flags,
		"content": p.message.Content, "embeds": p.message.Embeds, "components": p.message.Components,
	}
	if p.author != nil {
		out["author"] = p.author
	}
	data, _ := json.Marshal(out)
	return data
}

// valid notes a draft that broke a limit.
func (s *Server) valid(d *draft) bool {
	if d.why != "" {
		s.Violate("a message was refused: %s", d.why)
	}
	return d.why == ""
}

// https://discord.com/developers/docs/resources/message#create-message
func (s *Server) createMessage(r *request) (any, Fault) {
	c, d := s.channel(r.Channel), read(r.upload, nil, "everyone", "roles", "users")
	needed := SendMessages
	if c.isThread() {
		needed = SendInThreads
	}
	if !d.Plain { // whether a container needs this as an embed does is not documented
		needed |= EmbedLinks
	}
	if len(r.files) > 0 {
		needed |= AttachFiles
	}
	d.require(d.message.Flags&ephemeral == 0, "only a response can be ephemeral")
	switch hidden := s.visible(r.Channel); {
	case hidden.Status != 0:
		return nil, hidden
	case c.Type == Voice && s.granted(r.Channel)&Connect == 0:
		return nil, missingAccess
	case c.Type == Forum:
		return nil, notForText
	case c.Locked:
		return nil, lockedThread
	case s.granted(r.Channel)&needed != needed:
		return nil, missingPermission
	case !s.valid(d):
		return nil, invalidForm
	}
	// A nonce is its author's, whatever the channel.
	if earlier := s.nonces[d.message.Nonce]; d.message.EnforceNonce && earlier != nil && time.Since(earlier.at) < s.opts.NonceLife {
		return earlier.stored(), Fault{}
	}
	if s.granted(r.Channel)&MentionAnyone == 0 {
		d.Mentions = slices.DeleteFunc(d.Mentions, func(who string) bool { return who == "&"+QuietRole })
	}
	s.add(r.Channel, &d.Post)
	if d.message.Nonce != "" {
		s.nonces[d.message.Nonce] = &d.Post
	}
	return d.stored(), Fault{}
}

// https://discord.com/developers/docs/resources/message#edit-message
func (s *Server) editMessage(r *request) (any, Fault) {
	c := s.channel(r.Channel)
	i := slices.IndexFunc(c.posts, func(p *Post) bool { return p.id == r.PathValue("message") })
	switch hidden := s.visible(r.Channel); {
	case hidden.Status != 0:
		return nil, hidden
	case i < 0:
		return nil, unknownMessage
	case c.posts[i].author != nil:
		return nil, notYourMessage
	}
	p := c.posts[i]
	d := read(r.upload, p, "everyone", "roles", "users")
	if !s.valid(d) {
		return nil, invalidForm
	}
	d.Channel, d.id, d.at, d.Published, d.Edits = p.Channel, p.id, p.at, p.Published, p.Edits+1
	*p = d.Post
	return p.stored(), Fault{}
}

// history gives the newest first, and nothing, without an error, to a bot that may not read it.
func (s *Server) history(r *request) (any, Fault) {
	size, ok := r.queryNumber("limit", 50, 100)
	if !ok {
		return nil, invalidForm
	}
	page, before := []json.RawMessage{}, cmp.Or(number(r.URL.Query().Get("before")), math.MaxInt64)
	for _, p := range slices.Backward(s.channel(r.Channel).posts) {
		if s.granted(r.Channel)&ReadHistory != 0 && p.PrivateTo == "" && len(page) < size && number(p.id) < before {
			page = append(page, p.stored())
		}
	}
	return page, s.visible(r.Channel)
}

func (s *Server) crosspost(r *request) (any, Fault) {
	c := s.channel(r.Channel)
	i := slices.IndexFunc(c.posts, func(p *Post) bool { return p.id == r.PathValue("message") })
	switch {
	case i < 0:
		return nil, unknownMessage
	case c.posts[i].author != nil:
		return nil, missingPermission
	case c.Type != Announcement:
		return nil, wrongChannelType
	case c.posts[i].Published:
		return nil, alreadyPublished
	}
	c.posts[i].Published = true
	return c.posts[i].stored(), Fault{}
}

func (s *Server) getWebhook(r *request) (any, Fault) {
	switch {
	case s.channel(r.Channel).Deleted:
		return nil, unknownWebhook
	case r.PathValue("token") != SecretMark:
		return nil, badWebhookToken
	}
	return object{"id": r.Channel, "type": 1, "name": "Stand-in", "channel_id": r.Channel, "guild_id": Guild, "token": SecretMark}, Fault{}
}

// https://discord.com/developers/docs/resources/webhook#execute-webhook
func (s *Server) executeWebhook(r *request) (any, Fault) {
	if _, refusal := s.getWebhook(r); refusal.Status != 0 {
		return nil, refusal
	}
	query, d := r.URL.Query(), read(r.upload, nil, "users")
	for _, b := range d.Buttons {
		d.require(b.Value == "", "a webhook that no application owns cannot have interactive components")
	}
	if query.Get("with_components") != "true" {
		d.require(d.message.Flags&componentsV2 == 0, "its components are ignored without with_components, so it is empty")
		d.Buttons = nil
	}
	c := s.channel(r.Channel)
	opensPost := c.Type == Forum && !query.Has("thread_id")
	d.Thread = d.message.ThreadName
	d.within("thread_name", d.Thread, 0, 100)
	d.require(opensPost || d.Thread == "", "thread_name is only for a new post in a forum")
	switch {
	case opensPost && d.Thread == "":
		return nil, forumNeedsThread
	case opensPost && c.NeedsTag:
		return nil, tagRequired
	case !s.valid(d):
		return nil, invalidForm
	}
	s.add(cmp.Or(query.Get("thread_id"), r.Channel), &d.Post)
	if query.Get("wait") != "true" {
		return nil, Fault{}
	}
	return d.stored(), Fault{}
}
