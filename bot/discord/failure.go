package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"benchwatch/digest/notify"
)

const (
	tokenFix    = "reset the token on the Bot page of the Developer Portal and set DISCORD_BOT_TOKEN"
	turnedAway  = "the request was turned away: check the address in the configuration, and any proxy"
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
	50001:  "the bot cannot see the channel: give it View Channel there, or invite it to the server again",
	50008:  "the channel takes no messages: use a text or announcement channel",
	50013:  "the bot may not post in the channel: give it Send Messages, Embed Links and Attach Files there",
	50083:  "the thread is archived: open it again",
	160005: "the thread is locked: unlock it",
	220001: "the webhook belongs to a forum: add ?thread_id= and a post's id to its address",
}

// The codes that are acted on.
const (
	tooLate           = 10062
	alreadyPublished  = 40033
	alreadyAnswered   = 40060
	missingPermission = 50013
	blockedByAutoMod  = 200000
	harmfulLink       = 240000
)

// refusal is an answer from Discord other than success. Nothing of its body but numbers is ever
// shown, since a proxy's error page may quote the secret address.
type refusal struct {
	status  int
	code    int
	after   time.Duration
	global  bool
	failure *notify.Failure
}

func (r *refusal) Error() string { return r.failure.Reason }
func (r *refusal) Unwrap() error { return r.failure }

func newRefusal(resp *http.Response, body []byte, asBot bool) *refusal {
	var said struct {
		Code       *int        `json:"code"`
		RetryAfter json.Number `json:"retry_after"`
		Global     bool        `json:"global"`
	}
	// What is not JSON comes from the proxy in front of Discord, whose limit covers every route.
	fromProxy := json.Unmarshal(body, &said) != nil
	r := &refusal{
		status: resp.StatusCode,
		after:  cmp.Or(seconds(said.RetryAfter.String()), seconds(resp.Header.Get("Retry-After"))), // the header is rounded
		global: said.Global || fromProxy || resp.Header.Get("X-RateLimit-Global") == "true",
	}
	if said.Code != nil {
		r.code = *said.Code
	}
	r.failure = r.classify(asBot, said.Code != nil)
	return r
}

func (r *refusal) classify(asBot, fromDiscord bool) *notify.Failure {
	fail := func(outcome notify.Outcome, reason string) *notify.Failure {
		detail := fmt.Sprintf("HTTP %d", r.status)
		if r.code != 0 {
			detail += fmt.Sprintf(", code %d", r.code)
		}
		cause, fix, _ := strings.Cut(reason, ": ")
		reason = strings.TrimSuffix(cause+" ("+detail+"): "+fix, ": ")
		return &notify.Failure{Outcome: outcome, Reason: reason, After: r.after}
	}
	switch {
	case r.status == http.StatusTooManyRequests:
		return rateLimited(r.after)
	case r.status >= http.StatusInternalServerError, r.status == http.StatusRequestTimeout:
		return fail(notify.Unknown, "Discord is having trouble")
	case goneReasons[r.code] != "":
		return fail(notify.Gone, goneReasons[r.code])
	case r.code == blockedByAutoMod, r.code == harmfulLink:
		return fail(notify.Refused, "the server's filters blocked the message: check its AutoMod rules")
	case r.status == http.StatusBadRequest, r.status == http.StatusRequestEntityTooLarge:
		return fail(notify.Refused, "Discord refused what was sent")
	case r.code == tooLate:
		return fail(notify.Gone, "the reply missed Discord's three seconds: check this machine's load and network")
	case r.status == http.StatusUnauthorized && asBot && fromDiscord:
		return fail(notify.Unauthorised, "Discord rejects the bot token: "+tokenFix)
	}
	// Not a word about this channel, so no reason to pause it.
	return fail(notify.Later, turnedAway)
}

func rateLimited(after time.Duration) *notify.Failure {
	return &notify.Failure{Outcome: notify.Later, Reason: "Discord's rate limit was reached", After: after}
}

// seconds reads a wait, which Discord gives as a decimal. It is at most a day.
func seconds(text string) time.Duration {
	if s, err := strconv.ParseFloat(text, 64); err == nil && s > 0 {
		return time.Duration(min(s, 24*60*60) * float64(time.Second))
	}
	return 0
}

func is(err error, outcome notify.Outcome) bool {
	return err != nil && notify.Classify(err).Outcome == outcome
}

func hasStatus(err error, status int) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && r.status == status
}

func hasCode(err error, code int) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && r.code == code
}

// passing reports whether the same request may yet succeed.
func passing(err error) bool { return is(err, notify.Later) || is(err, notify.Unknown) }

// refusesForm reports whether a message may be accepted in a plainer form.
func refusesForm(err error) bool { return is(err, notify.Refused) || hasCode(err, missingPermission) }
