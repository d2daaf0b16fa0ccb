package scan

import (
	"bytes"
	"slices"
)

// The comments that leave ids out.
const (
	IgnoreLine = "benchwatch:ignore"
	ignoreNext = IgnoreLine + "-next-line"
	ignoreFile = IgnoreLine + "-file"
)

func withoutIgnored(places []Place, text []byte) []Place {
	if !bytes.Contains(text, []byte(IgnoreLine)) {
		return places
	}
	ignored := map[int]bool{}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		switch {
		case bytes.Contains(line, []byte(ignoreFile)):
			return nil
		case bytes.Contains(line, []byte(ignoreNext)):
			ignored[number+1] = true
		case bytes.Contains(line, []byte(IgnoreLine)):
			ignored[number] = true
		}
	}
	return slices.DeleteFunc(places, func(p Place) bool { return ignored[p.Line] })
}
