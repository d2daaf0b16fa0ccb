package graph

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"time"
)

// Decode reads what Encode wrote of the same type. It does not notice every change to the bytes, so
// keep them under a checksum.
func Decode[T any](data []byte) (root *T, err error) {
	defer func() {
		if cause := recover(); cause != nil { // bad bytes show as an index or a type out of place
			root, err = nil, fmt.Errorf("damaged data: %v", cause)
		}
	}()
	root = new(T)
	d := decoder{data: data}
	pointers, strings := d.size(d.number()), d.size(d.number())
	d.pointers = append(make([]reflect.Value, 0, pointers), reflect.ValueOf(root))
	d.strings = append(make([]string, 0, strings), "")
	for i := 0; i < len(d.pointers); i++ {
		d.value(d.pointers[i].Elem())
	}
	return root, nil
}

type decoder struct {
	data     []byte
	at       int
	pointers []reflect.Value
	strings  []string
}

func (d *decoder) number() uint64 {
	if first := d.data[d.at]; first < 0x80 { // as most are
		d.at++
		return uint64(first)
	}
	n, size := binary.Uvarint(d.data[d.at:])
	if size <= 0 {
		panic("a number is cut short")
	}
	d.at += size
	return n
}

// size refuses a count that the remaining bytes could not hold, before memory is spent on it.
func (d *decoder) size(n uint64) int {
	if n > uint64(len(d.data)-d.at) {
		panic("a length is too great")
	}
	return int(n)
}

func (d *decoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(d.number() != 0)
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		v.SetInt(int64(d.number()))
	case reflect.Float32, reflect.Float64:
		v.SetFloat(math.Float64frombits(bits.ReverseBytes64(d.number())))
	case reflect.String:
		v.SetString(d.string())
	case reflect.Pointer:
		d.pointer(v)
	case reflect.Struct:
		d.fields(v)
	case reflect.Slice:
		d.slice(v)
	case reflect.Array:
		d.elements(v)
	case reflect.Map:
		d.entries(v)
	default:
		v.SetUint(d.number())
	}
}

func (d *decoder) string() string {
	n := int(d.number())
	if n == len(d.strings) {
		size := d.size(d.number())
		d.strings = append(d.strings, string(d.data[d.at:d.at+size]))
		d.at += size
	}
	return d.strings[n]
}

func (d *decoder) pointer(v reflect.Value) {
	n := int(d.number())
	if n == 0 {
		return
	}
	if n == len(d.pointers)+1 {
		d.pointers = append(d.pointers, reflect.New(v.Type().Elem()))
	}
	v.Set(d.pointers[n-1])
}

func (d *decoder) fields(v reflect.Value) {
	if v.Type() == timeType {
		if err := v.Addr().Interface().(*time.Time).UnmarshalText([]byte(d.string())); err != nil {
			panic(err)
		}
		return
	}
	for n := d.number(); n > 0; n = d.number() {
		d.value(v.Field(int(n - 1)))
	}
}

func (d *decoder) slice(v reflect.Value) {
	switch n := d.number(); {
	case n == 1:
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	case n > 1:
		size := d.size(n - 1)
		v.Grow(size) // in one allocation, where MakeSlice takes two
		v.SetLen(size)
		v.SetCap(size)
		d.elements(v)
	}
}

func (d *decoder) elements(v reflect.Value) {
	for i := range v.Len() {
		d.value(v.Index(i))
	}
}

func (d *decoder) entries(v reflect.Value) {
	n := d.number()
	if n == 0 {
		return
	}
	v.Set(reflect.MakeMap(v.Type()))
	for range d.size(n - 1) {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		d.value(key)
		d.value(value)
		v.SetMapIndex(key, value)
	}
}
