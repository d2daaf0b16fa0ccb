package names

import (
	"bytes"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
	"benchwatch/internal/plaintext"
)

//go:embed registry.yaml
var registryYAML []byte

type registryFile struct {
	Hosts   []string           `yaml:"hosts"`
	Implied map[string]string  `yaml:"implied"`
	Labs    map[string]labFile `yaml:"labs"`
}

type labFile struct {
	Name     string                  `yaml:"name"`
	Aliases  []string                `yaml:"aliases"`
	Shops    []string                `yaml:"shops"`
	Resells  bool                    `yaml:"resells"`
	Families map[string]label.Habits `yaml:"families"`
	Models   []string                `yaml:"models"`
	Media    []string                `yaml:"media"`
}

// registry is the embedded knowledge of labs and models. It never changes once loaded.
type registry struct {
	label.Grammar
	labs   map[string]labFile
	shops  map[string]string // lab ids, by the labKey of each provider
	models *index
}

var builtIn = sync.OnceValue(func() *registry {
	r, err := loadRegistry(registryYAML)
	if err != nil {
		panic("names: registry.yaml: " + err.Error()) // embedded, so any test finds it
	}
	return r
})

func loadRegistry(data []byte) (*registry, error) {
	var file registryFile
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil {
		return nil, err
	}
	r := &registry{
		Grammar: label.Grammar{Hosts: map[string]bool{}, Vendors: map[string]string{}, Implied: file.Implied, Families: map[string]*label.Family{}},
		labs:    file.Labs, shops: map[string]string{}, models: newIndex(),
	}
	for _, host := range file.Hosts {
		r.Hosts[plaintext.Fold(host)] = true
	}
	for id, lab := range file.Labs {
		r.addLab(id, lab)
	}
	for _, id := range slices.Sorted(maps.Keys(file.Labs)) {
		lab := file.Labs[id]
		for i, line := range slices.Concat(lab.Models, lab.Media) {
			if err := r.addModel(line, r.lab(id), i >= len(lab.Models)); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

func (r *registry) addLab(id string, lab labFile) {
	for _, name := range append([]string{id, lab.Name}, lab.Aliases...) {
		key := labKey(name)
		r.Vendors[plaintext.Fold(name)], r.Vendors[key], r.Vendors[key+"ai"], r.shops[key] = id, id, id, id
	}
	for _, shop := range lab.Shops {
		r.shops[labKey(shop)] = id
	}
	for pattern, habits := range lab.Families {
		r.AddFamily(pattern, label.Family{Habits: habits, Lab: id})
	}
}

// addModel reads "Name" or "Name = alias, $premium alias". The id is the name in lower case.
func (r *registry) addModel(line string, lab bench.Lab, media bool) error {
	name, aliases, _ := strings.Cut(line, " = ")
	e := &entry{id: label.Slugify(strings.ReplaceAll(name, "+", " plus")), Identity: Identity{Name: name, Lab: lab, Known: true}}
	e.name, e.media = r.Parse(name, media), media
	patterns := []pattern{{Label: e.name, entry: e}}
	if aliases != "" {
		for alias := range strings.SplitSeq(aliases, ", ") {
			alias, premium := strings.CutPrefix(alias, "$")
			patterns = append(patterns, pattern{Label: r.Parse(alias, media), entry: e, premium: premium})
		}
	}
	for _, p := range patterns {
		if rival := r.models.add(p); rival != nil {
			return fmt.Errorf("%s and %s share a label", rival.Name, name)
		}
	}
	return nil
}
