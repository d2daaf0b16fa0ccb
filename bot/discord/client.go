package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"benchwatch/digest/notify"
	"benchwatch/internal/clock"
	"benchwatch/internal/message"
)

const (
	requestTimeout = 15 * time.Second
	maxResponse    = 16 << 20
	connections    = 64 // as many as the outbox uses at once
	// The form of the agent is prescribed: https://discord.com/developers/docs/reference#user-agent.
	userAgent = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ") benchwatch"
	// silent is below discordgo's lowest log level. Its log goes around ours and quotes payloads.
	silent = discordgo.LogError - 1
)

var apiSuffix = regexp.MustCompile(`(/api)?(/v\d+)?/*$`)

// apiRoot turns an origin, with or without /api and a version, into the root of API v10.
func apiRoot(configured string) (string, error) {
	root := cmp.Or(strings.TrimSpace(configured), "https://discord.com")
	if _, ok := parseURL(root); !ok {
		return "", errors.New("DISCORD_API_URL is not an http or https address: correct it, or leave it unset for Discord itself")
	}
	return apiSuffix.ReplaceAllString(root, "") + "/api/v10", nil
}

// parseURL gives no error, since that would quote an address that may be secret.
func parseURL(raw string) (*url.URL, bool) {
	u, err := url.Parse(strings.TrimSpace(raw))
	return u, err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http")
}

// client makes REST calls through discordgo, each once. Its errors hold no address.
type client struct {
	root      string // what paths are relative to
	token     string // "" for calls whose address is their credential
	pace      *pacer
	transport http.RoundTripper
}

func newClient(root, token string) *client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = connections
	return &client{root: root, token: token, pace: newPacer(), transport: transport}
}

// call is one request.
type call struct {
	method string
	path   string
	bucket string // the rate limit that it counts against, or "" for an interaction, which has none
	body   any
	chart  *message.Image
	into   any
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// session is a discordgo session that retries nothing, logs nothing and follows no redirect.
func (c *client) session(transport roundTripFunc) *discordgo.Session {
	s, _ := discordgo.New(c.token) // never fails
	s.UserAgent, s.LogLevel = userAgent, silent
	s.MaxRestRetries, s.ShouldRetryOnRateLimit, s.ShouldReconnectOnError = 0, false, false
	s.Client = &http.Client{
		Transport:     transport,
		Timeout:       requestTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return s
}

func lookup(path string, into any) call {
	route, _, _ := strings.Cut(path, "?")
	return call{method: http.MethodGet, path: path, bucket: "GET " + route, into: into}
}

func (c *client) get(ctx context.Context, path string, into any) error {
	return c.do(ctx, lookup(path, into))
}

func (c *client) do(ctx context.Context, r call) error {
	contentType, body, err := r.encode()
	if err != nil {
		return &notify.Failure{Outcome: notify.Refused, Reason: fmt.Sprintf("encode request: %v", err)}
	}
	if r.bucket != "" {
		if err := c.pace.wait(ctx, r.bucket); err != nil {
			return err
		}
	}
	// discordgo's errors lose the status and headers of a 429 or a 502, so the answer is kept here.
	// With a session of its own, a call never waits in discordgo's limiter.
	var answer *http.Response
	var data []byte
	s := c.session(func(req *http.Request) (*http.Response, error) {
		resp, err := c.transport.RoundTrip(req)
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		if data, err = io.ReadAll(io.LimitReader(resp.Body, maxResponse)); err != nil {
			return nil, err
		}
		answer = &http.Response{StatusCode: resp.StatusCode, Header: resp.Header, Body: http.NoBody}
		return answer, nil
	})
	_, err = s.RequestWithLockedBucket(r.method, c.root+r.path, contentType, body, s.Ratelimiter.LockBucket(""), 0, discordgo.WithContext(ctx))
	if answer == nil {
		return notify.TransportFailure(err)
	}
	return c.judge(r, answer, data)
}

// insist makes a call that no outbox stands behind, and repeats it briefly while again says so.
func (c *client) insist(ctx context.Context, r call, again func(error) bool) error {
	const tries, pause, longestPause = 4, 200 * time.Millisecond, 5 * time.Second
	for try := 1; ; try++ {
		err := c.do(ctx, r)
		if !again(err) || try == tries {
			return err
		}
		if wait := max(time.Duration(try)*pause, notify.Classify(err).After); wait > longestPause || !clock.Sleep(ctx, wait) {
			return err
		}
	}
}

func (c *client) judge(r call, resp *http.Response, data []byte) error {
	if r.bucket != "" && resp.Header.Get("X-RateLimit-Remaining") == "0" {
		c.pace.hold(r.bucket, seconds(resp.Header.Get("X-RateLimit-Reset-After")))
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		refused := newRefusal(resp, data, c.token != "")
		switch {
		case r.bucket == "" || refused.status != http.StatusTooManyRequests:
		case refused.global:
			c.pace.hold(everyRoute, refused.after)
		default:
			c.pace.hold(r.bucket, refused.after)
		}
		return refused
	}
	if r.into != nil && resp.StatusCode != http.StatusNoContent && json.Unmarshal(data, r.into) != nil {
		return &notify.Failure{Outcome: notify.Unknown, Reason: "the answer is not from Discord's API: check the address in the configuration, and any proxy"}
	}
	return nil
}

func (r call) encode() (contentType string, body []byte, err error) {
	switch {
	case r.chart != nil:
		file := &discordgo.File{Name: r.chart.Name, ContentType: "image/png", Reader: bytes.NewReader(r.chart.PNG)}
		return discordgo.MultipartBodyWithJSON(r.body, []*discordgo.File{file})
	case r.body != nil:
		body, err = json.Marshal(r.body)
	}
	return "application/json", body, err
}
