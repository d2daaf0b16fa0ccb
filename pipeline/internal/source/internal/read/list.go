package read

import (
	"errors"
	"iter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// List is a JSON array, or object, of rows. A row that does not fit T costs only that row.
type List[T any] struct {
	Misfits
	keys []string
	rows []*T
}

// Misfits counts the rows that could not be decoded.
type Misfits struct {
	Count int
	First string // what was wrong with the first
}

func (m *Misfits) misfit(cause string) {
	m.Count++
	if m.Count == 1 {
		m.First = cause
	}
}

// Len is the number of rows that were decoded.
func (l *List[T]) Len() int { return len(l.rows) }

// All yields each row with its key, which is empty in an array.
func (l *List[T]) All() iter.Seq2[string, *T] {
	return func(yield func(string, *T) bool) {
		for i := range l.rows {
			if !yield(l.keys[i], l.rows[i]) {
				return
			}
		}
	}
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (l *List[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	open, err := dec.ReadToken()
	kind := open.Kind()
	if err != nil || kind == 'n' {
		return err
	}
	if kind != '[' && kind != '{' {
		return errors.New("not a list")
	}
	for next := dec.PeekKind(); next != ']' && next != '}'; next = dec.PeekKind() {
		if len(l.rows)+l.Count >= MaxRows {
			return errTooManyRows
		}
		var key string
		if kind == '{' {
			name, err := dec.ReadToken()
			if err != nil {
				return err
			}
			key = name.String()
		}
		if err := l.decodeRow(dec, key); err != nil {
			return err
		}
	}
	_, err = dec.ReadToken()
	return err
}

func (l *List[T]) decodeRow(dec *jsontext.Decoder, key string) error {
	if dec.PeekKind() == 'n' {
		return dec.SkipValue()
	}
	depth, start := dec.StackDepth(), dec.InputOffset()
	row := new(T)
	err := json.UnmarshalDecode(dec, row)
	if err == nil {
		l.keys, l.rows = append(l.keys, key), append(l.rows, row)
		return nil
	}
	if _, broken := errors.AsType[*jsontext.SyntacticError](err); broken || errors.Is(err, errTooManyRows) {
		return err
	}
	l.misfit(explain(err))
	// The decoder stopped before, inside or after the row. Move it to the row's end.
	if dec.InputOffset() == start {
		return dec.SkipValue()
	}
	for dec.StackDepth() > depth {
		if _, err := dec.ReadToken(); err != nil {
			return err
		}
	}
	return nil
}
