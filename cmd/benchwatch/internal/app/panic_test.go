package app

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/standin"
)

func TestAPanicInARunIsReportedAndServeGoesOn(t *testing.T) {
	t.Parallel()
	stage := benchtest.NewStage(t)
	a := open(t, t.TempDir(), stage.Config(t, ""), stage.Now)
	var mended atomic.Bool
	a.Pipeline.Now = func() time.Time {
		if !mended.Load() {
			panic("a fault that quotes private data")
		}
		return stage.Now()
	}
	url := serve(t, a, ServeOptions{Schedule: true})
	standin.Eventually(t, "bad health", func() bool {
		status, body := get(t, url+"/healthz")
		if strings.Contains(body, "private data") {
			t.Fatalf("the health check says %s", body)
		}
		return status == http.StatusServiceUnavailable && strings.Contains(body, "a fault of its own")
	})
	mended.Store(true)
	stage.Advance(afterPanic)
	standin.Eventually(t, "the next run", func() bool {
		_, body := get(t, url+"/healthz")
		return strings.Contains(body, `"status":"ok"`) && strings.Contains(body, `"last_run":"2030-01-07"`)
	})
}
