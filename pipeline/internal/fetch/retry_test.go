package fetch

import (
	"context"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

func TestARateLimitIsWaitedOutIfTheRunHasTime(t *testing.T) {
	for name, c := range map[string]struct {
		header   string
		deadline time.Duration
		read     bool
	}{
		"in a daily run":     {`"resolvers";r=0;t=240`, 10 * time.Minute, true},
		"among other quotas": {`"api";r=9;t=9000, "resolvers";r=0;t=240`, 10 * time.Minute, true},
		"in a poll":          {`"resolvers";r=0;t=240`, 2 * time.Minute, false},
		"of an hour":         {`"resolvers";r=0;t=3600`, 10 * time.Minute, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			client := NewClient(inProcess(func(*http.Request) *http.Response {
				if time.Since(start) >= 240*time.Second {
					return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}
				}
				return &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{"Ratelimit": {c.header}}, Body: http.NoBody}
			}))
			ctx, cancel := context.WithTimeout(t.Context(), c.deadline)
			defer cancel()
			var told time.Duration
			_, err := client.Get(ctx, Request{URL: "http://127.0.0.1/", OnWait: func(wait time.Duration) { told = wait }})
			if (err == nil) != c.read || told != time.Since(start) {
				t.Errorf("%s: got %v after %s, having told of %s", name, err, time.Since(start), told)
			}
		})
	}
}
