package slack

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/slack-go/slack"

	"benchwatch/digest/notify"
	"benchwatch/internal/address"
)

const (
	fixInvite   = "type /invite @benchwatch there"
	fixPosting  = "use another channel, or ask a Slack admin to allow posts there"
	fixToken    = "copy the Bot User OAuth Token from the app's OAuth & Permissions page into SLACK_BOT_TOKEN"
	fixScope    = "add it on the app's OAuth & Permissions page and reinstall the app"
	fixManifest = "paste the output of `benchwatch setup slack` on the app's App Manifest page, which also adds the Home tab, and reinstall the app"
	fixWebhook  = "create a new incoming webhook in Slack and put its address in the config"
	fixApp      = "create an app-level token with connections:write on the app's Basic Information page and put it in SLACK_APP_TOKEN"
)

const (
	errReadOnly   = "restricted_action_read_only_channel"
	errThreadOnly = "restricted_action_thread_only_channel"
)

// errNoResult stands for {"ok":false} without an error's name, which slack-go takes for success.
var errNoResult = &notify.Failure{Outcome: notify.Unknown, Reason: "Slack answered with neither a result nor an error"}

var errNoToken = &notify.Failure{Outcome: notify.Unauthorised, Reason: "benchwatch has no Slack bot token: " + fixToken}

// meanings sorts Slack's errors by how their names begin; the first match counts.
// https://docs.slack.dev/reference/methods/chat.postMessage#errors
var meanings = []struct {
	prefixes   []string
	outcome    notify.Outcome
	cause, fix string
}{
	{[]string{"not_in_channel"}, notify.Gone, "benchwatch is not in the channel", fixInvite},
	{[]string{"channel_not_found"}, notify.Gone, "benchwatch cannot see the channel", "if it is private, " + fixInvite},
	{[]string{"is_archived", "channel_is_archived"}, notify.Gone, "the channel is archived", "unarchive it"},
	{[]string{errReadOnly}, notify.Gone, "the channel is read-only", fixPosting},
	{[]string{errThreadOnly}, notify.Gone, "the channel takes only replies in threads", fixPosting},
	{
		[]string{"restricted_action", "ekm_access_denied", "app_access_restricted", "channel_is_limited_access", "action_prohibited",
			"posting_to_general_channel_denied", "messages_tab_disabled", "no_permission", "access_denied"},
		notify.Gone, "the workspace keeps benchwatch out of the channel", "ask a Slack admin to let it post there",
	},
	{
		[]string{"invalid_auth", "not_authed", "token_", "account_inactive", "not_allowed_token_type", "team_access_not_granted"},
		notify.Unauthorised, "Slack refused the token", fixToken,
	},
	{[]string{"no_service", "no_team", "no_active_hooks", "team_disabled", "invalid_token"}, notify.Gone, "the webhook no longer works", fixWebhook},
	{[]string{"expired_url", "used_url"}, notify.Gone, "the command can no longer be answered", ""},
	{[]string{"internal_error", "fatal_error", "rollup_error"}, notify.Unknown, "Slack failed part-way", ""},
	{[]string{"invalid_", "msg_", "metadata_", "no_text", "missing_text", "slack_connect_", "too_many_"}, notify.Refused, "Slack refused the message", ""},
	{[]string{"ratelimited", "rate_limited", "message_limit_exceeded"}, notify.Later, "Slack's rate limit was reached", ""},
}

// errorName matches what is safe to repeat: a proxy's error page may quote a secret address.
var errorName = regexp.MustCompile(`^[a-z_]{1,60}$`)

// namedFailure explains one of Slack's error names, or returns nil for one that it does not know.
func namedFailure(code string) *notify.Failure {
	if !errorName.MatchString(code) {
		return nil
	}
	for _, m := range meanings {
		if slices.ContainsFunc(m.prefixes, func(p string) bool { return strings.HasPrefix(code, p) }) {
			reason := fmt.Sprintf("%s (%s): %s", m.cause, code, m.fix)
			return &notify.Failure{Outcome: m.outcome, Reason: strings.TrimSuffix(reason, ": ")}
		}
	}
	return nil
}

// refusesBlocks reports whether Slack has named a message's blocks as its reason to refuse it. It counts a table as an attachment.
func refusesBlocks(err error) bool {
	if !notify.Is(err, notify.Refused) {
		return false
	}
	return strings.Contains(err.Error(), "(invalid_blocks") || strings.Contains(err.Error(), "(invalid_attachments")
}

// apiFailure explains an error from slack-go.
func apiFailure(err error) *notify.Failure {
	if status, ok := errors.AsType[slack.StatusCodeError](err); ok {
		return statusFailure(status.Code, "check SLACK_API_URL and any proxy")
	}
	refusal, ok := errors.AsType[slack.SlackErrorResponse](err)
	switch {
	case !ok:
		f := *notify.Classify(err)
		f.Reason = address.RedactText(f.Reason)
		return &f
	case refusal.Err == "missing_scope":
		return lacksScope(cmp.Or(refusal.Needed, "that this needs"))
	case !errorName.MatchString(refusal.Err):
		return errNoResult
	}
	// Whatever else it means, Slack said no, so nothing was posted.
	return cmp.Or(namedFailure(refusal.Err), &notify.Failure{Outcome: notify.Later, Reason: "Slack answered " + refusal.Err})
}

// readFailure explains an error from reading a channel. Reading takes a scope for each kind of
// channel, so a missing one closes this channel and not the whole platform.
func readFailure(err error) *notify.Failure {
	if refusal, ok := errors.AsType[slack.SlackErrorResponse](err); ok && refusal.Err == "missing_scope" {
		f := lacksScope("channels:history (groups:history for a private channel) to check what it delivered")
		f.Outcome = notify.Gone
		return f
	}
	f := apiFailure(err)
	if f.Outcome == notify.Refused { // says nothing about the message that is being looked for
		return &notify.Failure{Outcome: notify.Later, Reason: "cannot read the channel: " + f.Reason}
	}
	return f
}

// hookFailure explains a webhook's answer. Only an error that Slack names can pause the webhook: a
// bare status may be a proxy's.
func hookFailure(status int, code string) *notify.Failure {
	f := namedFailure(code)
	switch {
	case f == nil:
		return statusFailure(status, "check the webhook's address and any proxy")
	case f.Outcome == notify.Unauthorised: // the token is part of this one address
		return &notify.Failure{Outcome: notify.Gone, Reason: "the webhook no longer works (" + code + "): " + fixWebhook}
	}
	return f
}

// statusFailure explains an HTTP status that came without one of Slack's error names.
func statusFailure(status int, fix string) *notify.Failure {
	if status < http.StatusMultipleChoices {
		return errNoResult
	}
	f := &notify.Failure{Outcome: notify.StatusOutcome(status), Reason: fmt.Sprintf("the answer was HTTP %d", status)}
	if f.Outcome == notify.Later {
		f.Reason += ": " + fix
	}
	return f
}

func lacksScope(scope string) *notify.Failure {
	return &notify.Failure{Outcome: notify.Unauthorised, Reason: "the Slack app lacks the scope " + scope + ": " + fixScope}
}
