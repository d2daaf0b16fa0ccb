package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/bwmarrin/discordgo"

	"benchwatch/digest/notify"
	"benchwatch/internal/address"
	"benchwatch/internal/message"
)

const (
	// Discord allows 50 requests a second (https://discord.com/developers/docs/topics/rate-limits).
	// The rest is room for requests that the network bunches together.
	requestsPerSecond = 48
	apiPath           = "/api/v10"
	// The form of the agent is prescribed: https://discord.com/developers/docs/reference#user-agent.
	userAgent = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ") benchwatch"
)

var apiSuffix = regexp.MustCompile(`(/api)?(/v\d+)?/*$`)

// apiRoot turns an origin, with or without /api and a version, into the root of API v10.
func apiRoot(configured string) (string, error) {
	root := cmp.Or(strings.TrimSpace(configured), "https://discord.com")
	if _, ok := address.Parse(root); !ok {
		return "", errors.New("DISCORD_API_URL is not an http or https address: correct it, or leave it unset for Discord itself")
	}
	return apiSuffix.ReplaceAllString(root, "") + apiPath, nil
}

// client makes REST calls. discordgo's own cannot be cancelled while it waits, and its errors quote
// secret addresses.
type client struct {
	root  string // what paths are relative to
	token string // "" for calls whose address is their credential
	http  *notify.Client
	pacer *notify.Pacer
}

func newClient(root, token string) *client {
	return &client{root: root, token: token, http: notify.NewClient(), pacer: notify.NewPacer(requestsPerSecond)}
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

func lookup(path string, into any) call {
	route, _, _ := strings.Cut(path, "?")
	return call{method: http.MethodGet, path: path, bucket: "GET " + route, into: into}
}

func (c *client) get(ctx context.Context, path string, into any) error {
	return c.do(ctx, lookup(path, into))
}

// getPatiently is get, repeated briefly while it may yet succeed.
func (c *client) getPatiently(ctx context.Context, path string, into any) error {
	return c.retry(ctx, lookup(path, into), isTemporary)
}

// retry makes a call, and repeats it briefly while again says so.
func (c *client) retry(ctx context.Context, r call, again func(error) bool) error {
	return notify.Retry(ctx, again, func() error { return c.do(ctx, r) })
}

// do makes a call once.
func (c *client) do(ctx context.Context, r call) error {
	req, err := c.request(ctx, r)
	if err != nil {
		return &notify.Failure{Outcome: notify.Refused, Reason: fmt.Sprint("encode request: ", address.RedactText(err.Error()))}
	}
	if r.bucket != "" {
		if err := c.pacer.Wait(ctx, r.bucket, 0); err != nil {
			return err
		}
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return err
	}
	if r.bucket != "" {
		c.noteLimits(r.bucket, resp)
	}
	if !resp.OK() {
		return newRefusal(resp, c.token != "")
	}
	if r.into != nil && len(resp.Body) > 0 && json.Unmarshal(resp.Body, r.into) != nil {
		return &notify.Failure{Outcome: notify.Unknown, Reason: "the answer is not from Discord's API: " + addressFix}
	}
	return nil
}

func (c *client) noteLimits(bucket string, resp *notify.Response) {
	if resp.Header.Get("X-RateLimit-Remaining") == "0" {
		c.pacer.Hold(bucket, notify.Seconds(resp.Header.Get("X-RateLimit-Reset-After")))
	}
	if resp.Status != http.StatusTooManyRequests {
		return
	}
	wait, global := readRateLimit(resp)
	if global {
		bucket = notify.EveryKey
	}
	c.pacer.Hold(bucket, wait)
}

func (c *client) request(ctx context.Context, r call) (*http.Request, error) {
	contentType, body, err := r.encode()
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, r.method, c.root+r.path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", userAgent)
	if body != nil {
		req.Header.Set("Content-Type", contentType)
	}
	if c.token != "" {
		req.Header.Set("Authorization", "Bot "+c.token)
	}
	return req, nil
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
