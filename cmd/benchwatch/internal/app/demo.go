package app

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"benchwatch/internal/demo"
	"benchwatch/internal/message"
)

// DemoNotice goes with everything that the demo shows.
const DemoNotice = "This is a demo: every lab, model, score and price is fictional."

// Demo runs the real pipeline over the fictional days in a temporary folder, and hands use the
// program and the last day's digest. It reads no config, so nothing is delivered anywhere.
func Demo(ctx context.Context, o Options, use func(*App, message.Message) error) (err error) {
	dir, err := os.MkdirTemp("", "benchwatch-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	recording, days := filepath.Join(dir, "recording"), demo.Days()
	if err := demo.Write(recording); err != nil {
		return err
	}
	o.Data, o.Config = filepath.Join(dir, "data"), demo.Config()
	o.Now = func() time.Time { return days[len(days)-1].Time().Add(12 * time.Hour) }
	a, err := Open(ctx, o)
	if err != nil {
		return err
	}
	defer a.Close()
	var last message.Message
	if _, err := a.Replay(ctx, recording, "", "", func(m message.Message) { last = m }); err != nil {
		return err
	}
	return use(a, last)
}
