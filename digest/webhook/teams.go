package webhook

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"benchwatch/digest/notify"
	"benchwatch/internal/config"
)

// Teams is a notify.Sender for the webhooks of Microsoft Teams' Workflows.
type Teams struct{ poster }

// NewTeams makes a sender for the webhooks.
func NewTeams(hooks []config.Webhook) notify.Sender { return Teams{newPoster(hooks)} }

// Send posts the message once. A success says that the flow has started: Teams does not report what
// becomes of the card after that.
func (t Teams) Send(ctx context.Context, e notify.Envelope) error {
	resp, err := t.post(ctx, e.Channel, renderTeams(e), nil)
	switch {
	case err != nil:
		return err
	case resp.OK() && resp.IsPage():
		return &notify.Failure{Outcome: notify.Later, Reason: "the address leads to a web page: check it, and any proxy"}
	case resp.OK():
		return nil
	case flowIsGone(resp):
		return &notify.Failure{Outcome: notify.Gone, Reason: `the workflow is deleted, turned off or closed to us: turn it on, let "Anyone" trigger it, and copy its address again`}
	}
	return statusFailure(resp)
}

// flowIsGone needs an error in Power Automate's own form, since a bare status may be a proxy's.
func flowIsGone(resp *notify.Response) bool {
	var reply struct {
		Error struct {
			Code string `json:"code"`
		} `json:"error"`
	}
	if json.Unmarshal(resp.Body, &reply) != nil || reply.Error.Code == "" {
		return false
	}
	if resp.Status == http.StatusBadRequest {
		return reply.Error.Code == "WorkflowTriggerIsNotEnabled"
	}
	return slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound}, resp.Status)
}
