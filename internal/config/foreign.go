package config

import (
	"io"
	"os"
	"reflect"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
)

// Foreign reports whether a file is another program's, as a config.yaml in the working folder often
// is: it has keys, and none is one of ours or a misspelling of one.
func Foreign(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var top map[string]yaml.Node
	if yaml.NewDecoder(io.LimitReader(file, maxFileSize)).Decode(&top) != nil {
		return false
	}
	const mostSlips = 2
	for key := range top {
		for _, ours := range keysOf(reflect.TypeFor[Config]()) {
			if levenshtein.ComputeDistance(strings.ToLower(key), ours) <= min(mostSlips, len(key)/3) {
				return false
			}
		}
	}
	return len(top) > 0
}
