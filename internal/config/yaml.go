package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
)

// decode reads YAML into c. It checks the document against Config first: the library's KnownFields
// forgives no letter case, and its errors name Go types, not keys, and quote values, which may be secrets.
func decode(data []byte, c *Config) error {
	root, err := onlyDocument(data)
	if root == nil {
		return err
	}
	if err := conform(root, reflect.TypeFor[Config](), ""); err != nil {
		return err
	}
	if err := root.Decode(c); err != nil {
		return errors.New(strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " "))
	}
	if c.Sources == nil {
		c.Sources = map[string]Source{}
	}
	return nil
}

// onlyDocument gives nil for a file with no settings.
func onlyDocument(data []byte) (root *yaml.Node, err error) {
	documents := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var doc yaml.Node
		err := documents.Decode(&doc)
		if errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: indent with plain spaces, not tabs or no-break spaces, leave out any ``` lines, save as UTF-8, and quote a value that holds \": \" or \" #\"",
				strings.TrimPrefix(err.Error(), "yaml: "))
		}
		body := doc.Content[0]
		if isNull(body) {
			continue
		}
		if root != nil {
			return nil, fmt.Errorf("line %d: a second YAML document begins: remove the \"---\" above it", body.Line)
		}
		root = body
	}
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// conform checks that n fits t, and forgives the case of keys and a list typed as "a, b".
func conform(n *yaml.Node, t reflect.Type, path string) error {
	if isNull(n) || n.Kind == yaml.AliasNode { // an alias was checked where it was defined
		return nil
	}
	switch t.Kind() {
	case reflect.Pointer:
		return conform(n, t.Elem(), path)
	case reflect.Struct, reflect.Map:
		if t == reflect.TypeFor[Watch]() && n.Kind == yaml.ScalarNode { // just the model's name
			*n = yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: "model"}, new(*n)}}
		}
		return conformMapping(n, t, path)
	case reflect.Slice:
		ofWords := t.Elem().Kind() == reflect.String || t.Elem() == reflect.TypeFor[Watch]()
		if n.Kind == yaml.ScalarNode && ofWords {
			*n = splitList(n)
		}
		if n.Kind != yaml.SequenceNode {
			return misfit(n, path, `a list, each item after "- "`)
		}
		for _, item := range n.Content {
			if err := conform(item, t.Elem(), path); err != nil {
				return err
			}
		}
		return nil
	}
	return conformScalar(n, t, path)
}

func conformMapping(n *yaml.Node, t reflect.Type, path string) error {
	if n.Kind != yaml.MappingNode {
		return misfit(n, path, `indented "key: value" lines`)
	}
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		if key.Tag == "!!merge" {
			continue
		}
		valueType, err := fieldType(key, t, path)
		if err != nil {
			return err
		}
		if err := conform(value, valueType, strings.TrimPrefix(path+"."+key.Value, ".")); err != nil {
			return err
		}
	}
	return nil
}

func fieldType(key *yaml.Node, t reflect.Type, path string) (reflect.Type, error) {
	if t.Kind() == reflect.Map {
		return t.Elem(), nil
	}
	name, keys := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(key.Value)), keysOf(t)
	if i := slices.Index(keys, name); i >= 0 {
		key.Value = name
		return t.Field(i).Type, nil
	}
	if path != "" {
		path = " under " + path
	}
	slices.Sort(keys)
	const longestKey = 40
	if len(name) > longestKey || strings.ContainsAny(name, "/=") { // a pasted secret, perhaps
		return nil, fmt.Errorf("line %d: unknown key%s: %s", key.Line, path, advise("", keys))
	}
	return nil, fmt.Errorf("line %d: unknown key %q%s: %s", key.Line, key.Value, path, advise(name, keys))
}

// keysOf lists a struct's keys, in the order of its fields.
func keysOf(t reflect.Type) []string {
	var keys []string
	for field := range t.Fields() {
		keys = append(keys, field.Tag.Get("yaml"))
	}
	return keys
}

func conformScalar(n *yaml.Node, t reflect.Type, path string) error {
	want := "text"
	switch {
	case t == reflect.TypeFor[time.Duration]():
		want = "a length of time such as 30m, or off"
		if slices.Contains([]string{"0", "off", "false", "no"}, strings.ToLower(n.Value)) {
			n.Value, n.Tag = "0s", "!!str"
		}
	case t.Kind() == reflect.Bool:
		want = "true or false"
	case t.Kind() == reflect.Int:
		want = "a whole number"
	case t.Kind() == reflect.Float64:
		want = "a plain number, with a point for decimals"
	}
	n.Value = strings.TrimSpace(n.Value)
	if t.Kind() != reflect.String { // a quoted number is still a number
		n.Value, n.Tag, n.Style = strings.ToLower(n.Value), "", 0
	}
	fraction := t.Kind() == reflect.Int && n.ShortTag() == "!!float"
	if n.Kind != yaml.ScalarNode || fraction || n.Decode(reflect.New(t).Interface()) != nil {
		return misfit(n, path, want)
	}
	return nil
}

func splitList(n *yaml.Node) yaml.Node {
	list := yaml.Node{Kind: yaml.SequenceNode, Line: n.Line}
	depth := 0 // a comma in brackets belongs to a label such as "Model (High, 32K)"
	for _, item := range strings.FieldsFunc(n.Value, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth == 0 && strings.ContainsRune(",;", r)
	}) {
		list.Content = append(list.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: item, Line: n.Line})
	}
	return list
}

func misfit(n *yaml.Node, path, want string) error {
	if path == "" {
		path = "the file"
	}
	return fmt.Errorf("line %d: %s must be %s", n.Line, path, want)
}

// advise offers the valid word nearest to a wrong one, else all of them.
func advise[T ~string](wrong string, valid []T) string {
	words := make([]string, len(valid))
	for i, v := range valid {
		words[i] = string(v)
	}
	distance := func(word string) int { return levenshtein.ComputeDistance(wrong, word) }
	if nearest := slices.MinFunc(words, func(a, b string) int { return distance(a) - distance(b) }); distance(nearest) <= min(2, len(wrong)/2) {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use one of " + strings.Join(words, ", ")
}
