// Package graph writes values that point at each other, and reads them back with the same sharing,
// cycles included. The bytes hold no field names, so only the build that wrote them can read them.
//
// Every pointer and every string gets a number when it is first met, and later ones repeat the
// number. What the pointers lead to follows in that order, so a long chain needs no deep recursion.
// Most fields are empty, so a struct lists only the others, each after its number.
package graph

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"time"
)

var timeType = reflect.TypeFor[time.Time]()

// empty is how a zero value is written.
var empty = []byte{0}

// Encode writes all that root leads to. It refuses what it could not bring back: interfaces,
// functions, channels and unexported fields.
func Encode[T any](root *T) ([]byte, error) {
	e := encoder{pointers: map[any]int{root: 1}, strings: map[string]int{"": 0}, targets: []reflect.Value{reflect.ValueOf(root).Elem()}}
	for i := 0; i < len(e.targets) && e.err == nil; i++ {
		e.value(e.targets[i])
	}
	counts := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(len(e.targets))), uint64(len(e.strings)))
	return append(counts, e.data...), e.err
}

type encoder struct {
	data     []byte
	pointers map[any]int // from 1; nil is 0
	targets  []reflect.Value
	strings  map[string]int
	err      error
}

func (e *encoder) number(n uint64) { e.data = binary.AppendUvarint(e.data, n) }

func (e *encoder) value(v reflect.Value) {
	if !v.CanInterface() {
		e.err = fmt.Errorf("cannot encode an unexported %s", v.Type())
		return
	}
	switch v.Kind() {
	case reflect.Bool:
		e.boolean(v.Bool())
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		e.number(uint64(v.Int()))
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		e.number(v.Uint())
	case reflect.Float32, reflect.Float64:
		e.number(bits.ReverseBytes64(math.Float64bits(v.Float()))) // which makes a round figure short
	case reflect.String:
		e.string(v.String())
	case reflect.Pointer:
		e.pointer(v)
	case reflect.Struct:
		e.fields(v)
	case reflect.Slice:
		e.length(v)
		e.elements(v)
	case reflect.Array:
		e.elements(v)
	case reflect.Map:
		e.length(v)
		for key, value := range v.Seq2() {
			e.value(key)
			e.value(value)
		}
	default:
		e.err = fmt.Errorf("cannot encode a %s", v.Type())
	}
}

func (e *encoder) boolean(yes bool) {
	if yes {
		e.number(1)
	} else {
		e.number(0)
	}
}

// length is one more than the true one, so that zero can stand for nil.
func (e *encoder) length(v reflect.Value) {
	if v.IsNil() {
		e.number(0)
	} else {
		e.number(uint64(v.Len() + 1))
	}
}

func (e *encoder) elements(v reflect.Value) {
	for i := range v.Len() {
		e.value(v.Index(i))
	}
}

func (e *encoder) fields(v reflect.Value) {
	if v.Type() == timeType {
		e.string(v.Interface().(time.Time).Format(time.RFC3339Nano))
		return
	}
	for i := range v.NumField() {
		start := len(e.data)
		e.number(uint64(i + 1))
		valueStart := len(e.data)
		e.value(v.Field(i))
		if bytes.Equal(e.data[valueStart:], empty) {
			e.data = e.data[:start]
		}
	}
	e.number(0)
}

func (e *encoder) string(s string) {
	if n, met := e.strings[s]; met {
		e.number(uint64(n))
		return
	}
	n := len(e.strings)
	e.strings[s] = n
	e.number(uint64(n))
	e.number(uint64(len(s)))
	e.data = append(e.data, s...)
}

func (e *encoder) pointer(v reflect.Value) {
	if v.IsNil() {
		e.number(0)
		return
	}
	n, met := e.pointers[v.Interface()]
	if !met {
		e.targets = append(e.targets, v.Elem())
		n = len(e.targets)
		e.pointers[v.Interface()] = n
	}
	e.number(uint64(n))
}
