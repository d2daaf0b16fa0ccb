// Command benchwatch follows the public LLM leaderboards and price lists, and tells Slack, Discord
// and feeds what changed.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"benchwatch/internal/memory"
)

func main() {
	c := &cli{getenv: os.Getenv, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(c.execute(setUpProcess(), os.Args[1:]))
}

// setUpProcess returns a context that ends when the process is told to stop.
func setUpProcess() context.Context {
	memory.Tune(os.Getenv)
	signal.Ignore(syscall.SIGPIPE) // a closed pipe must not end a run before it has delivered
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	return ctx
}
