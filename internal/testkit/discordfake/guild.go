package discordfake

import (
	"cmp"
	"strconv"
)

// Permission is a set of https://discord.com/developers/docs/topics/permissions.
type Permission int64

// The permissions that matter here.
const (
	Administrator  Permission = 1 << 3
	ManageChannels Permission = 1 << 4
	ManageServer   Permission = 1 << 5
	ViewChannel    Permission = 1 << 10
	SendMessages   Permission = 1 << 11
	EmbedLinks     Permission = 1 << 14
	AttachFiles    Permission = 1 << 15
	ReadHistory    Permission = 1 << 16
	MentionAnyone  Permission = 1 << 17
	Connect        Permission = 1 << 20
	ManageThreads  Permission = 1 << 34
	SendInThreads  Permission = 1 << 38

	// Invited is what the bot's role grants.
	Invited = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadHistory
)

func (p Permission) String() string { return strconv.FormatInt(int64(p), 10) }

// The values of Channel.Type besides 0, a text channel.
const (
	Direct        = 1
	Voice         = 2
	Announcement  = 5
	Thread        = 11
	PrivateThread = 12
	Stage         = 13
	Forum         = 15
)

// Channel is the state of a channel. The zero value is a text channel that the bot can use.
type Channel struct {
	Type        int
	Parent      string     // of a thread, which has its parent's permissions
	Allow, Deny Permission // the overwrite for the bot's role
	Locked      bool
	Deleted     bool
	Joined      bool // the bot was added to the private thread
	NeedsTag    bool // on each post of the forum
}

func (c Channel) isThread() bool { return c.Type == Thread || c.Type == PrivateThread }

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

func (s *Server) channel(id string) *channel {
	if s.channels[id] == nil {
		s.channels[id] = &channel{}
	}
	return s.channels[id]
}

func (s *Server) granted(id string) Permission {
	c := s.channel(cmp.Or(s.channel(id).Parent, id))
	return Invited&^c.Deny | c.Allow
}

// visible refuses a channel that the bot cannot see.
func (s *Server) visible(id string) Fault {
	c := s.channel(id)
	switch {
	case c.Type == PrivateThread && !c.Joined && s.granted(id)&ManageThreads == 0:
		return missingAccess
	case c.Deleted:
		return unknownChannel
	case s.granted(id)&ViewChannel == 0, s.opts.Uninvited:
		return missingAccess
	}
	return Fault{}
}

var (
	botUser = object{"id": botID, "username": "benchwatch", "bot": true}
	guild   = object{"id": Guild, "name": "Stand-in", "owner_id": "1", "roles": []object{
		{"id": Guild, "name": "@everyone", "permissions": "0"},
		{"id": botRole, "name": "benchwatch", "permissions": Invited.String()},
	}}
)

func (s *Server) describe(id string) object {
	c := s.channel(id)
	out := object{"id": id, "type": c.Type, "name": "channel-" + id, "guild_id": Guild, "last_message_id": nil}
	if c.isThread() {
		out["parent_id"], out["thread_metadata"] = c.Parent, object{"locked": c.Locked, "archived": c.Locked}
	} else {
		out["permission_overwrites"] = []object{{"id": botRole, "type": 0, "allow": c.Allow.String(), "deny": c.Deny.String()}}
	}
	if c.Joined {
		out["member"] = object{"id": id, "user_id": botID}
	}
	for _, p := range c.posts {
		if p.PrivateTo == "" {
			out["last_message_id"] = p.id
		}
	}
	return out
}

func (s *Server) getChannel(r *request) (any, Fault) {
	return s.describe(r.Channel), s.visible(r.Channel)
}

func (s *Server) listChannels(r *request) (any, Fault) {
	list := []object{}
	if r.PathValue("guild") != Guild {
		return list, Fault{}
	}
	for id, c := range s.channels {
		if !c.Deleted && !c.isThread() && c.Type != Direct {
			list = append(list, s.describe(id))
		}
	}
	return list, Fault{}
}

func (s *Server) servers() int {
	if s.opts.Uninvited {
		return 0
	}
	return s.opts.Servers + 1
}

// listGuilds gives the further servers first, so that a client must page to reach the real one.
func (s *Server) listGuilds(r *request) (any, Fault) {
	size, ok := r.queryNumber("limit", 200, 200)
	if !ok {
		return nil, invalidForm
	}
	list, last := []object{}, number(Guild)
	for id := max(last-int64(s.servers()), number(r.URL.Query().Get("after"))) + 1; id <= last && len(list) < size; id++ {
		features := []string{}
		if id%10 == 0 {
			features = []string{"COMMUNITY", "NEWS"}
		}
		list = append(list, object{"id": strconv.FormatInt(id, 10), "name": "Stand-in", "permissions": Invited.String(), "features": features})
	}
	return list, Fault{}
}

func (s *Server) application(*request) (any, Fault) {
	app := object{"id": AppID, "name": "benchwatch", "verify_key": PublicKey, "approximate_guild_count": s.servers(), "interactions_endpoint_url": nil}
	installs := object{"0": object{}}
	if s.opts.UserInstall {
		installs["1"] = object{}
	}
	app["integration_types_config"] = installs
	if s.opts.Endpoint != "" {
		app["interactions_endpoint_url"] = s.opts.Endpoint
	}
	return app, Fault{}
}
