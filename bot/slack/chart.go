package slack

import (
	"bytes"
	"context"
	"crypto/sha256"
	"sync"
	"time"

	"github.com/slack-go/slack"

	"benchwatch/internal/message"
)

const (
	uploadTimeout = 10 * time.Second
	maxCharts     = 1000
)

// upload returns the file id of a chart. The file is shared with no channel and gets no public address.
func (b *Bot) upload(ctx context.Context, chart *message.Image) (string, error) {
	if b.cfg.BotToken == "" {
		return "", errNoToken
	}
	ctx, cancel := context.WithTimeout(ctx, uploadTimeout)
	defer cancel()
	file, err := b.api.UploadFileContext(ctx, slack.UploadFileParameters{
		Filename: chart.Name, FileSize: len(chart.PNG), Reader: bytes.NewReader(chart.PNG),
	})
	if err != nil {
		return "", apiFailure(err)
	}
	return file.ID, nil
}

// charts remembers the uploads that Slack has shown, so that sharing a chart, or asking for it again,
// neither waits for Slack nor leaves another file in the workspace. The zero value is ready to use.
type charts struct {
	mu    sync.Mutex
	files map[[sha256.Size]byte]string
}

func (c *charts) file(chart *message.Image) string {
	key := sha256.Sum256(chart.PNG)
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.files[key]
}

func (c *charts) set(chart *message.Image, file string) {
	key := sha256.Sum256(chart.PNG)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.files == nil || len(c.files) >= maxCharts {
		c.files = map[[sha256.Size]byte]string{}
	}
	c.files[key] = file
}
