package message

import (
	"regexp"
	"strings"
	"time"
)

const momentLayout = "2006-01-02 15:04 UTC"

var writtenMoment = regexp.MustCompile(`\b\d{4}-\d\d-\d\d \d\d:\d\d UTC\b`)

// Moment writes a time to the minute.
func Moment(t time.Time) string { return t.UTC().Format(momentLayout) }

// ReplaceMoments rewrites each time in text that Moment wrote, for a platform that can show it in
// its reader's zone.
func ReplaceMoments(text string, write func(time.Time) string) string {
	if !strings.Contains(text, " UTC") { // the pattern is slow, and seldom needed
		return text
	}
	return writtenMoment.ReplaceAllStringFunc(text, func(written string) string {
		at, err := time.Parse(momentLayout, written)
		if err != nil {
			return written
		}
		return write(at)
	})
}
