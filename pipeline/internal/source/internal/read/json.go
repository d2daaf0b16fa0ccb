package read

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"benchwatch/internal/bench"
)

// These bound what a document can make the decoder allocate, at over ten times the largest real
// one, models.dev. The decoder itself refuses nesting deeper than 10,000.
const (
	maxObjects = 750_000
	maxValues  = 4_000_000
	maxPages   = 10_000
)

var lenient = json.JoinOptions(
	jsontext.AllowDuplicateNames(true),
	jsontext.AllowInvalidUTF8(true),
	json.WithUnmarshalers(json.UnmarshalFromFunc(decodeNum)),
)

// JSON decodes the value at the start of data into v, in one pass. A bench.Num takes a number,
// null, or a number in a string.
func JSON(data []byte, v any) error {
	return decode(data, func(dec *jsontext.Decoder) error { return json.UnmarshalDecode(dec, v, lenient) })
}

// Pages decodes one or more JSON documents that follow each other.
func Pages[T any](data []byte) ([]*T, error) {
	var pages []*T
	err := decode(data, func(dec *jsontext.Decoder) error {
		for len(pages) < maxPages {
			page := new(T)
			if err := json.UnmarshalDecode(dec, page, lenient); errors.Is(err, io.EOF) && pages != nil {
				return nil
			} else if err != nil {
				return err
			}
			pages = append(pages, page)
		}
		return errTooManyRows
	})
	return pages, err
}

// Member decodes one member of a JSON object, and reads no further.
func Member(data []byte, name string, v any) error {
	return decode(data, func(dec *jsontext.Decoder) error {
		_, err := dec.ReadToken()
		for err == nil {
			var key jsontext.Token
			key, err = dec.ReadToken()
			if err != nil {
				break
			}
			if key.String() == name {
				return json.UnmarshalDecode(dec, v, lenient)
			}
			err = dec.SkipValue()
		}
		return err
	})
}

// After decodes the JSON value that follows a marker, such as a variable's name in a script.
func After(text []byte, marker string, v any) error {
	_, rest, ok := bytes.Cut(text, []byte(marker))
	if !ok {
		return fmt.Errorf("no %s", strings.Trim(marker, ":="))
	}
	return JSON(bytes.TrimLeft(rest, " \t\r\n="), v)
}

func decode(data []byte, walk func(*jsontext.Decoder) error) error {
	if bytes.Count(data, []byte("{")) > maxObjects || bytes.Count(data, []byte(",")) > maxValues {
		return fmt.Errorf("read JSON: more than %d objects or %d values", maxObjects, maxValues)
	}
	if err := walk(jsontext.NewDecoder(bytes.NewBuffer(data), lenient)); err != nil {
		return fmt.Errorf("read JSON: %s", explain(err))
	}
	return nil
}

// explain words a decoding error. The library's own wording names Go types and varies between runs.
func explain(err error) string {
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Sprintf("%v at byte %d", e.Err, e.ByteOffset)
	}
	if errors.Is(err, errTooManyRows) {
		return errTooManyRows.Error()
	}
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Sprintf("unexpected value at %.100q", "/"+string(bytes.TrimPrefix([]byte(e.JSONPointer), []byte("/"))))
	}
	return "no value"
}

func decodeNum(dec *jsontext.Decoder, n *bench.Num) error {
	value, err := dec.ReadValue()
	if err != nil || value.Kind() == 'n' {
		return err
	}
	if value.Kind() == '0' {
		v, err := strconv.ParseFloat(string(value), 64)
		*n = bench.Some(v)
		return err
	}
	*n, err = Number(string(bytes.Trim(value, `"`)))
	return err
}

// Text is a JSON value that a publisher writes in more than one way: a string, a number, a
// boolean, or an object with a "label".
type Text string

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (t *Text) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	switch dec.PeekKind() {
	case '{':
		var labelled struct {
			Label string `json:"label"`
		}
		err := json.UnmarshalDecode(dec, &labelled)
		*t = Text(labelled.Label)
		return err
	case 'n', '[':
		return dec.SkipValue()
	}
	token, err := dec.ReadToken()
	*t = Text(token.String())
	return err
}
