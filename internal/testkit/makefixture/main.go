// Command makefixture writes a database of today's format, for cmd/benchwatch/testdata: the demo's
// days, the last of them still owed to a channel that has a watch.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"time"

	"benchwatch/digest/outbox"
	"benchwatch/internal/bench"
	"benchwatch/internal/demo"
	"benchwatch/pipeline"
	"benchwatch/store"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./internal/testkit/makefixture FILE")
	}
	dir, err := os.MkdirTemp("", "fixture")
	if err == nil {
		err = errors.Join(write(context.Background(), dir, os.Args[1]), os.RemoveAll(dir))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func write(ctx context.Context, dir, file string) error {
	recording, data := dir+"/recording", dir+"/data"
	if err := demo.Write(recording); err != nil {
		return err
	}
	cfg, days := demo.Config(), demo.Days()
	p, err := pipeline.New(cfg)
	if err != nil {
		return err
	}
	if p.Store, err = store.Open(ctx, data); err != nil {
		return err
	}
	defer p.Store.Close()
	for _, day := range days[:len(days)-1] {
		if _, err := p.Run(ctx, pipeline.Options{Replay: recording, Date: day, History: true}); err != nil {
			return err
		}
	}
	err = p.Store.UpdateChannel(ctx, bench.Address{Platform: bench.Slack, ID: "C1"}, func(c *bench.Channel) error {
		c.Digest = &bench.Subscription{Launches: true, Ping: "S123"}
		c.Watches = []bench.Watch{{Model: "crumpet-3", Workload: bench.Workloads[0], PerDay: 1000}}
		return nil
	})
	if err != nil {
		return err
	}
	planner := &outbox.Outbox{Store: p.Store, Scope: cfg.Scope, Now: time.Now}
	if _, err := p.Run(ctx, pipeline.Options{Replay: recording, Plan: planner.Plan}); err != nil {
		return err
	}
	return store.Backup(ctx, data, file)
}
