package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"benchwatch/digest/notify"
)

const (
	tokenFix    = "reset the token on the Bot page of the Developer Portal and set DISCORD_BOT_TOKEN"
	addressFix  = "check the address in the configuration, and any proxy"
	webhookFix  = "create a new one under Edit Channel > Integrations > Webhooks and put its address in the configuration"
	webhookGone = "the webhook was deleted or its address is wrong: " + webhookFix
)

// goneReasons has the error codes that say a channel is closed to us. Nothing else pauses one.
// https://discord.com/developers/docs/topics/opcodes-and-status-codes#json.
var goneReasons = map[int]string{
	10003:  "the channel no longer exists: subscribe in another one",
	10004:  "the bot is no longer in the server: invite it again with the link from `benchwatch setup discord`",
	10015:  webhookGone,
	50027:  webhookGone,
	40067:  "the forum requires a tag on each post: turn that off, or add ?thread_id= and a post's id to the webhook's address",
	50001:  "the bot cannot see the channel: give it View Channel there (and Connect in a voice channel), add it to a private thread, or invite it to the server again",
	50008:  "the channel takes no messages: use a text or announcement channel",
	50013:  "the bot may not post in the channel: give it Send Messages, Embed Links and Attach Files there",
	50083:  "the thread is archived: open it again",
	160005: "the thread is locked: unlock it",
}

// The codes that are acted on.
const (
	tooLate           = 10062
	alreadyPublished  = 40033
	alreadyAnswered   = 40060
	missingAccess     = 50001
	missingPermission = 50013
	blockedByAutoMod  = 200000
	forumNeedsThread  = 220001
	harmfulLink       = 240000
)

// refusal is an answer from Discord other than success. Nothing of its body but numbers is ever
// shown, since a proxy's error page may quote the secret address.
type refusal struct {
	*notify.Failure
	status int
	code   int
}

func (r *refusal) Unwrap() error { return r.Failure }

func newRefusal(resp *notify.Response, asBot bool) *refusal {
	r := &refusal{status: resp.Status}
	if r.status == http.StatusTooManyRequests {
		wait, _ := readRateLimit(resp)
		r.Failure = notify.RateLimited(wait)
		return r
	}
	var said struct {
		Code *int `json:"code"`
	}
	fromDiscord := json.Unmarshal(resp.Body, &said) == nil && said.Code != nil
	if fromDiscord {
		r.code = *said.Code
	}
	outcome, reason := r.classify(asBot && fromDiscord)
	detail := fmt.Sprintf("HTTP %d", r.status)
	if r.code != 0 {
		detail += fmt.Sprintf(", code %d", r.code)
	}
	cause, fix, _ := strings.Cut(reason, ": ")
	reason = strings.TrimSuffix(cause+" ("+detail+"): "+fix, ": ")
	r.Failure = &notify.Failure{Outcome: outcome, Reason: reason, After: resp.RetryAfter()}
	return r
}

// classify gives a reason of the form "cause: fix". sawToken says that Discord itself has answered
// a request with the bot token.
func (r *refusal) classify(sawToken bool) (notify.Outcome, string) {
	byStatus := notify.StatusOutcome(r.status)
	switch {
	case byStatus == notify.Unknown:
		return notify.Unknown, "Discord is having trouble"
	case goneReasons[r.code] != "":
		return notify.Gone, goneReasons[r.code]
	case r.code == blockedByAutoMod, r.code == harmfulLink:
		return notify.Refused, "the server's filters blocked the message: check its AutoMod rules"
	case byStatus == notify.Refused:
		return notify.Refused, "Discord refused what was sent"
	case r.code == tooLate:
		return notify.Gone, "the reply missed Discord's three seconds: check this machine's load and network"
	case r.status == http.StatusUnauthorized && sawToken:
		return notify.Unauthorised, "Discord rejects the bot token: " + tokenFix
	}
	return notify.Later, "the request was turned away: " + addressFix
}

// readRateLimit reads a 429. One that is not JSON comes from the proxy in front of Discord, whose
// limit covers every route.
func readRateLimit(resp *notify.Response) (wait time.Duration, global bool) {
	var said struct {
		RetryAfter json.Number `json:"retry_after"`
		Global     bool        `json:"global"`
	}
	fromProxy := json.Unmarshal(resp.Body, &said) != nil
	wait = cmp.Or(notify.Seconds(said.RetryAfter.String()), resp.RetryAfter()) // the header is rounded
	return wait, said.Global || fromProxy || resp.Header.Get("X-RateLimit-Global") == "true"
}

func hasStatus(err error, status int) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && r.status == status
}

func hasCode(err error, code int) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && r.code == code
}

// isTemporary reports whether the same request may yet succeed.
func isTemporary(err error) bool { return notify.Is(err, notify.Later, notify.Unknown) }

// refusesForm reports whether a message may be accepted in a plainer form.
func refusesForm(err error) bool {
	return notify.Is(err, notify.Refused) || hasCode(err, missingPermission)
}
