package read

import (
	"bytes"
	"fmt"

	"github.com/mmcdole/gofeed"
)

// maxFeedMarks bounds elements, and so nesting. A feed of 800 posts has about 12,000.
const maxFeedMarks = 150_000

// Feed parses RSS, Atom or JSON Feed.
func Feed(data []byte) (*gofeed.Feed, error) {
	if bytes.Count(data, []byte("<"))+bytes.Count(data, []byte("{")) > maxFeedMarks {
		return nil, fmt.Errorf("read the feed: more than %d tags", maxFeedMarks)
	}
	feed, err := gofeed.NewParser().Parse(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("read the feed: %w", err)
	}
	return feed, nil
}
