package slackfake

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// method is one method of the Web API: https://docs.slack.dev/reference/methods
type method struct {
	token, scope string
	perMinute    int
	act          func(*Server, url.Values) (object, Fault)
}

var methods = map[string]method{
	"auth.test":                    {BotToken, "", 600, (*Server).authTest},
	"chat.postMessage":             {BotToken, "chat:write", 0, nil}, // limited by channel, and read outside the lock
	"chat.update":                  {BotToken, "chat:write", 50, (*Server).updateMessage},
	"conversations.history":        {BotToken, "", 50, (*Server).history},
	"chat.postEphemeral":           {BotToken, "chat:write", 100, (*Server).postEphemeral},
	"conversations.info":           {BotToken, "", 50, (*Server).channelInfo},
	"usergroups.list":              {BotToken, "usergroups:read", 20, (*Server).listGroups},
	"views.publish":                {BotToken, "", 100, (*Server).publishHome},
	"users.info":                   {BotToken, "users:read", 100, (*Server).userInfo},
	"files.getUploadURLExternal":   {BotToken, "files:write", 100, (*Server).startUpload},
	"files.completeUploadExternal": {BotToken, "files:write", 100, (*Server).completeUpload},
	"apps.connections.open":        {AppToken, "", 50, (*Server).openSocket},
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("method")
	m, known := methods[name]
	if err := r.ParseForm(); err != nil || !known {
		writeJSON(w, Fault{Error: "unknown_method"}, nil)
		return
	}
	form := r.PostForm
	if m.act == nil {
		d := read(wireMessage{Text: form.Get("text"), Blocks: json.RawMessage(form.Get("blocks")), Metadata: json.RawMessage(form.Get("metadata"))})
		d.Thread, d.Broadcast = form.Get("thread_ts"), form.Get("reply_broadcast") == "true"
		m.act = func(s *Server, form url.Values) (object, Fault) { return s.postMessage(form.Get("channel"), d) }
	}
	token := cmp.Or(form.Get("token"), strings.TrimSpace(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer")))
	w.Header().Set("X-OAuth-Scopes", strings.Join(s.opts.Scopes, ","))
	s.serve(w, r, Call{Method: name, Channel: form.Get("channel")}, func() (object, Fault) {
		s.noteArgs(name, form)
		switch {
		case token == "":
			return nil, Fault{Error: "not_authed"}
		case token != BotToken && token != AppToken:
			return nil, Fault{Error: "invalid_auth"}
		case token != m.token:
			return nil, Fault{Error: "not_allowed_token_type"}
		case m.scope != "" && !slices.Contains(s.opts.Scopes, m.scope):
			return missingScope(m.scope)
		case m.perMinute > 0 && !s.allow(name, m.perMinute, m.perMinute):
			return nil, RateLimit(2)
		}
		return m.act(s, form)
	})
}

func missingScope(scope string) (object, Fault) {
	return object{"needed": scope}, Fault{Error: "missing_scope"}
}

func (s *Server) authTest(url.Values) (object, Fault) {
	return object{"team": "Stand-in", "team_id": Team, "user": "benchwatch", "user_id": BotUser, "bot_id": botID}, Fault{}
}

func (s *Server) postMessage(id string, d *draft) (object, Fault) {
	switch c := s.channel(id); {
	case c.closedToBot() != "":
		return nil, Fault{Error: c.closedToBot()}
	case c.Archived:
		return nil, Fault{Error: "is_archived"}
	case c.ReadOnly:
		return nil, Fault{Error: "restricted_action_read_only_channel"}
	case c.ThreadOnly && d.Thread == "":
		return nil, Fault{Error: "restricted_action_thread_only_channel"}
	}
	if wait := s.workspaceWait(); wait > 0 {
		return nil, RateLimit(wait)
	}
	if f := s.publish(id, d); f.Error != "" {
		return nil, f
	}
	return object{"channel": id, "ts": timestamp(d.at)}, Fault{}
}

func (s *Server) postEphemeral(form url.Values) (object, Fault) {
	d := read(wireMessage{Text: form.Get("text"), Blocks: json.RawMessage(form.Get("blocks"))})
	if f := s.admit(d); f.Error != "" {
		return nil, f
	}
	d.Channel, d.PrivateTo, d.Thread = form.Get("channel"), form.Get("user"), form.Get("thread_ts")
	s.add(&d.Post)
	return object{"message_ts": timestamp(d.at)}, Fault{}
}

func (s *Server) channelInfo(form url.Values) (object, Fault) {
	c, scope := s.channel(form.Get("channel")), "channels:read"
	if c.Private {
		scope = "groups:read"
	}
	if !slices.Contains(s.opts.Scopes, scope) {
		return missingScope(scope)
	}
	return object{"channel": object{"id": form.Get("channel"), "is_read_only": c.ReadOnly, "is_thread_only": c.ThreadOnly}}, Fault{}
}

func (s *Server) listGroups(url.Values) (object, Fault) {
	return object{"usergroups": []object{{"id": "S0TEAM", "handle": "some-group"}}}, Fault{}
}

// https://docs.slack.dev/reference/methods/chat.update
func (s *Server) updateMessage(form url.Values) (object, Fault) {
	id, ts := form.Get("channel"), form.Get("ts")
	c := s.channel(id)
	i := slices.IndexFunc(c.posts, func(p *Post) bool { return timestamp(p.at) == ts })
	switch {
	case c.closedToBot() != "":
		return nil, Fault{Error: c.closedToBot()}
	case i < 0:
		return nil, Fault{Error: "message_not_found"}
	case c.posts[i].byUser != "" || c.posts[i].PrivateTo != "":
		return nil, Fault{Error: "cant_update_message"}
	}
	old := c.posts[i]
	d := read(wireMessage{Text: form.Get("text"), Blocks: json.RawMessage(form.Get("blocks")), Metadata: old.message.Metadata})
	if f := s.admit(d); f.Error != "" {
		return nil, f
	}
	d.Channel, d.at, d.Edits = id, old.at, old.Edits+1
	c.posts[i] = &d.Post
	return object{"channel": id, "ts": ts, "text": d.message.Text}, Fault{}
}

func timestamp(t time.Time) string { return fmt.Sprintf("%d.%06d", t.Unix(), t.Nanosecond()/1000) }

// history pages from the newest message back. A cursor is the last timestamp given, in microseconds.
func (s *Server) history(form url.Values) (object, Fault) {
	c, scope := s.channel(form.Get("channel")), "channels:history"
	if c.Private {
		scope = "groups:history"
	}
	oldest, errOldest := strconv.ParseFloat(cmp.Or(form.Get("oldest"), "0"), 64)
	cursor, errCursor := strconv.ParseInt(cmp.Or(form.Get("cursor"), "0"), 10, 64)
	limit, _ := strconv.Atoi(form.Get("limit"))
	limit = min(cmp.Or(limit, 100), cmp.Or(s.opts.HistoryPage, 999))
	switch {
	case c.closedToBot() != "":
		return nil, Fault{Error: c.closedToBot()}
	case !slices.Contains(s.opts.Scopes, scope):
		return missingScope(scope)
	case errOldest != nil:
		return nil, Fault{Error: "invalid_ts_oldest"}
	case errCursor != nil:
		return nil, Fault{Error: "invalid_cursor"}
	}
	page := []object{}
	for _, p := range slices.Backward(c.posts) {
		at := p.at.UnixMicro()
		given := cursor != 0 && at >= cursor
		if p.PrivateTo != "" || p.Thread != "" || given || float64(at)/1e6 <= oldest {
			continue
		}
		if len(page) == limit {
			next := object{"next_cursor": strconv.FormatInt(cursor, 10)}
			return object{"messages": page, "has_more": true, "response_metadata": next}, Fault{}
		}
		page = append(page, s.stored(p, form.Get("include_all_metadata") == "1"))
		cursor = at
	}
	return object{"messages": page, "has_more": false}, Fault{}
}

func (s *Server) stored(p *Post, allMetadata bool) object {
	m := object{"type": "message", "ts": timestamp(p.at), "text": p.message.Text}
	if p.byUser != "" {
		m["user"] = p.byUser
		// Other people's messages hold whatever Block Kit has gained since a client was built.
		m["blocks"] = []object{{"type": "section", "block_id": "theirs", "accessory": object{"type": "next_years_element"}},
			{"type": "actions", "elements": []object{{"type": "next_years_element"}}}}
		return m
	}
	m["bot_id"] = botID
	if !p.Plain {
		m["blocks"] = p.message.Blocks
	}
	var metadata object
	if !s.opts.DropMetadata && json.Unmarshal(p.message.Metadata, &metadata) == nil {
		if !allMetadata {
			delete(metadata, "event_payload")
		}
		m["metadata"] = metadata
	}
	return m
}

func (s *Server) userInfo(form url.Values) (object, Fault) {
	id := form.Get("user")
	p := s.users[id]
	return object{"user": object{
		"id": id, "name": handle(id), "team_id": cmp.Or(p.Team, Team),
		"is_admin": p.Admin, "is_restricted": p.Guest, "is_stranger": p.Stranger,
	}}, Fault{}
}

// handle is the name that a user's id goes by.
func handle(user string) string { return "user-" + strings.ToLower(user) }

type file struct {
	length int
	data   []byte
	ready  time.Time // zero until the upload is completed
}

func (s *Server) startUpload(form url.Values) (object, Fault) {
	length, _ := strconv.Atoi(form.Get("length"))
	if length < 1 || form.Get("filename") == "" {
		return nil, Fault{Error: "invalid_arguments"}
	}
	id := s.newID("F")
	s.files[id] = &file{length: length}
	return object{"file_id": id, "upload_url": s.secretURL("upload", id)}, Fault{}
}

func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	var data []byte
	part, _, err := r.FormFile("file")
	if err == nil {
		defer part.Close()
		data, err = io.ReadAll(part)
	}
	s.serve(w, r, Call{Method: Upload}, func() (object, Fault) {
		f := s.files[r.PathValue("id")]
		if err != nil || f == nil || len(data) != f.length {
			s.Violate("an upload is not the file that was announced")
			return nil, Fault{Status: http.StatusBadRequest}
		}
		f.data = data
		return nil, Fault{}
	})
}

func (s *Server) completeUpload(form url.Values) (object, Fault) {
	var files []struct {
		ID string `json:"id"`
	}
	if json.Unmarshal([]byte(form.Get("files")), &files) != nil || len(files) == 0 {
		return nil, Fault{Error: "invalid_arguments"}
	}
	for _, named := range files {
		f := s.files[named.ID]
		if f == nil || f.data == nil || !f.ready.IsZero() {
			return nil, Fault{Error: "file_not_found"}
		}
		f.ready = time.Now().Add(s.opts.FileDelay)
	}
	return object{"files": files}, Fault{}
}
