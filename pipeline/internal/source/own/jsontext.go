package own

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// checkJSON takes one value or several, and names the line of a fault.
func checkJSON(text string) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	for {
		var value json.RawMessage
		start := decoder.InputOffset()
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			continue
		}
		// A decoder's offsets leave out what lies between values, so Unmarshal finds the place.
		end := int64(len(text))
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text[start:]), &value)); ok {
			end, err = start+syntax.Offset, syntax
		}
		return fmt.Errorf("line %d is not valid JSON: %w", 1+strings.Count(text[:max(end-1, 0)], "\n"), err)
	}
}

// withoutNaN writes null for the NaN and Infinity that Python puts in JSON.
func withoutNaN(text string) string {
	var mended strings.Builder
	copied, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case !inString && strings.IndexByte("NI-", c) >= 0:
			for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
				if i >= copied && strings.HasPrefix(text[i:], word) {
					mended.WriteString(text[copied:i] + "null")
					copied = i + len(word)
				}
			}
		}
	}
	return mended.String() + text[copied:]
}
