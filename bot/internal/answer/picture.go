package answer

import (
	"context"
	"runtime/debug"
	"sync"
	"time"

	"benchwatch/internal/chart"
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
	drawing turns
	png     []byte // guarded by drawing
}

// turns lets as many goroutines in at once as it has room for.
type turns chan struct{}

func (t turns) take(ctx context.Context) bool {
	select {
	case t <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (t turns) leave() { <-t }

// picture finds the chart that key stands for on this snapshot.
func (d *Service) picture(key string, build func() (*chart.Chart, error)) *picture {
	p, _ := d.pictures.SetIfAbsent(key, &picture{chart: sync.OnceValues(build), drawing: make(turns, 1)})
	return p
}

// attach adds a picture, if the data makes one. Whatever goes wrong, the text still stands.
func (s *sheet) attach(ctx context.Context, name string, p *picture) {
	defer func() {
		if v := recover(); v != nil {
			s.log.Error("panic in a chart", "command", s.command, "panic", v, "stack", string(debug.Stack()))
			s.note("The chart could not be drawn.")
		}
	}()
	c, err := p.chart()
	if err != nil {
		return
	}
	png, err := s.draw(ctx, p, c)
	if err != nil {
		s.log.Warn("answering without a chart", "command", s.command, "error", err)
		s.note("The chart could not be drawn just now: ask again in a moment.")
		return
	}
	s.Message.Chart = &message.Image{Name: name + ".png", Alt: c.Alt, PNG: png}
}

func (d *Service) draw(ctx context.Context, p *picture, c *chart.Chart) (png []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if ctx.Err() != nil || !p.drawing.take(ctx) {
		return nil, ctx.Err()
	}
	defer p.drawing.leave()
	if p.png == nil {
		if !d.easels.take(ctx) {
			return nil, ctx.Err()
		}
		defer d.easels.leave()
		p.png, err = c.PNG()
	}
	return p.png, err
}
