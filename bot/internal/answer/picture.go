package answer

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"benchwatch/internal/chart"
	"benchwatch/internal/guard"
	"benchwatch/internal/message"
)

const (
	keptPictures = 48
	// patience is how long an answer waits for its turn to draw before it goes out as text.
	patience = 5 * time.Second
)

// A picture is a chart that is laid out once and drawn once, however many ask for it.
type picture struct {
	chart   func() (*chart.Chart, error)
	drawing *semaphore.Weighted
	png     []byte // guarded by drawing
}

// picture finds the chart that key stands for on this snapshot.
func (svc *Service) picture(key string, build func() (*chart.Chart, error)) *picture {
	p, _ := svc.pictures.SetIfAbsent(key, &picture{chart: sync.OnceValues(build), drawing: semaphore.NewWeighted(1)})
	return p
}

// attach adds a picture, if the data makes one. Whatever goes wrong, the text still stands.
func (rb *replyBuilder) attach(ctx context.Context, name string, p *picture) {
	var c *chart.Chart
	var png []byte
	var unplottable error
	err := guard.Do(rb.log, nil, "a chart", func() (err error) {
		c, unplottable = p.chart()
		if unplottable == nil && !rb.undrawn {
			png, err = rb.draw(ctx, p, c)
		}
		return err
	})
	if unplottable != nil {
		return
	}
	if err != nil {
		rb.log.Warn("answering without a chart", "command", rb.command, "error", err)
		rb.note("The chart could not be drawn just now: ask again in a moment.")
		return
	}
	rb.Message.Chart = &message.Image{Name: name + ".png", Alt: c.Alt, PNG: png}
}

func (svc *Service) draw(ctx context.Context, p *picture, c *chart.Chart) (png []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := p.drawing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.drawing.Release(1)
	if p.png == nil {
		if err := svc.renderSlots.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer svc.renderSlots.Release(1)
		p.png, err = c.PNG()
	}
	return p.png, err
}
