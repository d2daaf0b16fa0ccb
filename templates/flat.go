package templates

import "reflect"

// A template finds a field of an embedded struct several times slower than one of its own, and most of
// what news says is in Facts. So templates run on a copy of Fields that embeds nothing.
var (
	visibleFields = reflect.VisibleFields(reflect.TypeFor[Fields]())
	flatType      = flatten(visibleFields)
)

func flatten(fields []reflect.StructField) reflect.Type {
	own := make([]reflect.StructField, len(fields))
	for i, field := range fields {
		own[i] = reflect.StructField{Name: field.Name, Type: field.Type}
	}
	return reflect.StructOf(own)
}

// flat has the same names and values as f.
func (f Fields) flat() any {
	from, to := reflect.ValueOf(f), reflect.New(flatType)
	for i, field := range visibleFields {
		to.Elem().Field(i).Set(from.FieldByIndex(field.Index))
	}
	return to.Interface()
}
