package discordfake

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The values of Call.Method.
const (
	CreateMessage = "create message"
	History       = "history"
	EditMessage   = "edit message"
	Crosspost     = "crosspost"
	Webhook       = "webhook"
	Register      = "register commands"
	Callback      = "interaction callback"
	Edit          = "edit response"
	FollowUp      = "follow up"
	Lookup        = "look up" // every other GET
)

// https://discord.com/developers/docs/topics/opcodes-and-status-codes#json
var (
	unauthorised       = Fault{Status: http.StatusUnauthorized}
	unknownChannel     = Fault{Status: http.StatusNotFound, Code: 10003}
	unknownMessage     = Fault{Status: http.StatusNotFound, Code: 10008}
	unknownWebhook     = Fault{Status: http.StatusNotFound, Code: 10015}
	unknownInteraction = Fault{Status: http.StatusNotFound, Code: 10062}
	alreadyPublished   = Fault{Status: http.StatusBadRequest, Code: 40033}
	alreadyAnswered    = Fault{Status: http.StatusBadRequest, Code: 40060}
	tagRequired        = Fault{Status: http.StatusBadRequest, Code: 40067}
	missingAccess      = Fault{Status: http.StatusForbidden, Code: 50001}
	notYourMessage     = Fault{Status: http.StatusForbidden, Code: 50005}
	notForText         = Fault{Status: http.StatusBadRequest, Code: 50008}
	missingPermission  = Fault{Status: http.StatusForbidden, Code: 50013}
	wrongChannelType   = Fault{Status: http.StatusBadRequest, Code: 50024}
	badWebhookToken    = Fault{Status: http.StatusUnauthorized, Code: 50027}
	invalidForm        = Fault{Status: http.StatusBadRequest, Code: 50035}
	lockedThread       = Fault{Status: http.StatusForbidden, Code: 160005}
	forumNeedsThread   = Fault{Status: http.StatusBadRequest, Code: 220001}
)

// https://discord.com/developers/docs/reference#user-agent
var validAgent = regexp.MustCompile(`^DiscordBot \(\S+, \S+\)`)

// request is a call with its body read.
type request struct {
	*http.Request
	Call
	upload
}

// action is what a route does, under the lock.
type action func(*request) (any, Fault)

func (s *Server) routes() {
	route := func(pattern, method string, act action) {
		verb, path, _ := strings.Cut(pattern, " ")
		s.mux.HandleFunc(verb+" "+apiPrefix+path, s.serve(method, act))
	}
	route("POST /channels/{channel}/messages", CreateMessage, s.asBot(s.createMessage))
	route("PATCH /channels/{channel}/messages/{message}", EditMessage, s.asBot(s.editMessage))
	route("GET /channels/{channel}/messages", History, s.asBot(s.history))
	route("POST /channels/{channel}/messages/{message}/crosspost", Crosspost, s.asBot(s.crosspost))
	route("PUT /applications/"+AppID+"/commands", Register, s.asBot(s.register))
	route("POST /interactions/{id}/{token}/callback", Callback, s.callback)
	route("PATCH /webhooks/"+AppID+"/{token}/messages/@original", Edit, s.editResponse)
	route("POST /webhooks/"+AppID+"/{token}", FollowUp, s.followUp)
	for path, act := range map[string]action{
		"/applications/@me":                      s.application,
		"/applications/" + AppID + "/commands":   s.listCommands,
		"/users/@me":                             fixed(botUser),
		"/users/@me/guilds":                      s.listGuilds,
		"/guilds/" + Guild:                       fixed(guild),
		"/guilds/" + Guild + "/members/" + botID: fixed(object{"user": botUser, "roles": []string{botRole}}),
		"/guilds/{guild}/channels":               s.listChannels,
		"/channels/{channel}":                    s.getChannel,
		"/gateway/bot":                           s.gatewayInfo,
	} {
		route("GET "+path, Lookup, s.asBot(act))
	}
	route("POST /webhooks/{channel}/{token}", Webhook, s.executeWebhook)
	route("GET /webhooks/{channel}/{token}", Lookup, s.getWebhook)
	s.mux.HandleFunc("GET /socket/", s.serveGateway)
}

func fixed(result object) action { return func(*request) (any, Fault) { return result, Fault{} } }

// serve applies the next fault around act. A refusal by act is a Fault too.
func (s *Server) serve(method string, act action) http.HandlerFunc {
	return func(w http.ResponseWriter, hr *http.Request) {
		r := &request{hr, Call{Method: method, Channel: hr.PathValue("channel")}, readUpload(hr.Header, hr.Body)}
		if r.cutShort { // the client died, which breaks no rule
			panic(http.ErrAbortHandler)
		}
		var result any
		f := s.Next(r.Call)
		if none := (Fault{}); f == none || f.Accept {
			s.mu.Lock()
			refusal := s.admit(r, w.Header())
			if refusal == none {
				s.keep(method, r.json)
				result, refusal = act(r)
			}
			s.mu.Unlock()
			f.Accept = false
			f = cmp.Or(f, refusal)
		}
		s.write(w, hr, result, f)
	}
}

func (s *Server) asBot(act action) action {
	return func(r *request) (any, Fault) {
		if r.Header.Get("Authorization") != "Bot "+BotToken {
			return nil, unauthorised
		}
		return act(r)
	}
}

// limit is a number of requests in a number of Options.Interval.
type limit struct{ requests, intervals int }

// Only the global limit is documented (https://discord.com/developers/docs/topics/rate-limits).
// Those of routes are what Discord's headers are reported to say.
var (
	globalLimit = limit{50, 1}
	routeLimits = map[string]limit{CreateMessage: {5, 5}, History: {5, 5}, Webhook: {5, 2}, Crosspost: {10, 3600}}
)

type window struct {
	left int
	ends time.Time
}

// spend counts a request against a limit. left is negative once that is broken.
func (s *Server) spend(key string, l limit) (left int, reset float64) {
	w, now := s.windows[key], time.Now()
	if w == nil || !now.Before(w.ends) {
		w = &window{l.requests, now.Add(time.Duration(l.intervals) * s.opts.Interval)}
		s.windows[key] = w
	}
	w.left--
	if w.left < 0 {
		s.Violate("%s: over the rate limit", key)
	}
	return w.left, float64(w.ends.Sub(now).Milliseconds()+1) / 1000
}

// admit applies the rules that hold for every route.
func (s *Server) admit(r *request, reply http.Header) Fault {
	if !validAgent.MatchString(r.UserAgent()) {
		s.Violate("%s: User-Agent %q", r.Call.Method, r.UserAgent())
		return Fault{Status: http.StatusForbidden, Body: "error code: 1010"}
	}
	asBot := r.Header.Get("Authorization") != ""
	if asBot && r.PathValue("token") != "" {
		s.Violate("%s: the bot token was sent where none is needed", r.Call.Method)
	}
	if s.opts.Interval < 0 {
		return Fault{}
	}
	if asBot {
		if left, reset := s.spend("all routes", globalLimit); left < 0 {
			return Fault{Status: http.StatusTooManyRequests, RetryAfter: reset, Global: true}
		}
	}
	if l, limited := routeLimits[r.Call.Method]; limited {
		left, reset := s.spend(r.Call.Method+" "+r.Channel, l)
		reply.Set("X-RateLimit-Limit", strconv.Itoa(l.requests))
		reply.Set("X-RateLimit-Remaining", strconv.Itoa(max(left, 0)))
		reply.Set("X-RateLimit-Reset-After", strconv.FormatFloat(reset, 'f', 3, 64))
		if left < 0 {
			return RateLimit(reset)
		}
	}
	return Fault{}
}

// queryNumber reads a parameter that must be from 1 to most.
func (r *request) queryNumber(name string, standard, most int) (int, bool) {
	n := cmp.Or(int(number(r.URL.Query().Get(name))), standard)
	return n, n >= 1 && n <= most
}
