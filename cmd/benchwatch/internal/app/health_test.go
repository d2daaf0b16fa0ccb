package app

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
	"benchwatch/pipeline"
)

func TestHealthyHasOneMeaning(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault             slackfake.Fault
		noAddress         bool
		then              time.Duration
		runFails, healthy bool
	}{
		"all is well":                 {healthy: true},
		"cron runs late in the day":   {then: day + 17*time.Hour, healthy: true},
		"the last run is months old":  {then: 127 * day},
		"the last run is next year":   {then: -365 * day},
		"the webhook is paused":       {fault: slackfake.Fault{Status: 404, Body: "no_service"}, runFails: true},
		"a message has waited":        {fault: slackfake.Fault{Status: 503}, then: 61 * time.Minute, runFails: true},
		"the news was refused":        {fault: slackfake.Fault{Status: 400, Body: "invalid_payload"}, runFails: true},
		"the address's variable lost": {noAddress: true, runFails: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stage := benchtest.NewStage(t)
			slack := slackfake.New(t, slackfake.Options{Interval: -1, Hook: func(slackfake.Call) slackfake.Fault { return c.fault }})
			address := "url: " + slack.WebhookURL("C1")
			if c.noAddress {
				address = "url_env: UNSET"
			}
			a := open(t, t.TempDir(), stage.Config(t, "webhooks: [{name: skunkworks, platform: slack, "+address+"}]"), stage.Now)
			if err := a.Run(t.Context(), pipeline.Options{}, func(message.Message) {}); (err != nil) != c.runFails {
				t.Errorf("the run: %v", err)
			}
			stage.Advance(c.then)
			checks, err := a.Doctor(t.Context(), false)
			if err != nil || slices.ContainsFunc(checks, func(c notify.Check) bool { return !c.OK }) == c.healthy {
				t.Errorf("doctor: %+v, %v", checks, err)
			}
			url := serve(t, a, ServeOptions{})
			status, body := get(t, url+"/healthz")
			_, metrics := get(t, url+"/metrics")
			if (status == http.StatusOK) != c.healthy || strings.Contains(metrics, "benchwatch_healthy 1") != c.healthy {
				t.Errorf("/healthz: %d %s", status, body)
			}
			if strings.Contains(body+metrics, "skunkworks") {
				t.Errorf("the webhook is named in %s", body)
			}
		})
	}
}

func TestARunLeavesToServeWhatOnlyServeCanReach(t *testing.T) {
	t.Parallel()
	stage, dir, slack := benchtest.NewStage(t), t.TempDir(), slackfake.New(t, slackfake.Options{Interval: -1})
	url := serve(t, open(t, dir, stage.Config(t, "webhooks: [{name: team, url: "+slack.WebhookURL("C1")+"}]"), stage.Now), ServeOptions{Backups: true})
	get(t, url+"/healthz") // answered once it has started
	cron := open(t, dir, stage.Config(t, "webhooks: [{name: team, url_env: UNSET}]"), stage.Now)
	if err := cron.Run(t.Context(), pipeline.Options{}, func(message.Message) {}); err != nil {
		t.Error(err)
	}
	standin.Eventually(t, "the post, and the day's backup", func() bool {
		_, err := os.Stat(filepath.Join(dir, "backups", "benchwatch-2030-01-07.db"))
		return err == nil && len(slack.Posts("C1")) == 1
	})
}
