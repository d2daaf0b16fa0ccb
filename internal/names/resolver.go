package names

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
	"benchwatch/internal/plaintext"
)

// revision must change with any rule that moves a label, so that history is recomputed.
const revision = "3"

// Resolver gives labels their models. It is safe for concurrent use.
type Resolver struct {
	*registry
	operator    *index
	successors  map[*entry]*entry // the operator's entries that take over the registry's
	fingerprint string
}

// New makes a resolver that honours the operator's entries.
func New(operator map[string]bench.ModelEntry) (*Resolver, error) {
	r := &Resolver{registry: builtIn(), operator: newIndex(), successors: map[*entry]*entry{}}
	hash := sha256.New()
	fmt.Fprint(hash, revision, string(registryYAML))
	for _, key := range slices.Sorted(maps.Keys(operator)) {
		m := operator[key]
		if err := r.addOperator(key, m); err != nil {
			return nil, fmt.Errorf("models.%s: %w", plaintext.Clip(plaintext.Clean(key), maxName), err)
		}
		fmt.Fprintf(hash, "%q %q %q %q", key, m.Name, m.Lab, slices.Sorted(slices.Values(m.Aliases)))
	}
	r.fingerprint = fmt.Sprintf("%x", hash.Sum(nil)[:8])
	return r, nil
}

// Fingerprint changes whenever the same labels could resolve differently.
func (r *Resolver) Fingerprint() string { return r.fingerprint }

func (r *Resolver) addOperator(key string, m bench.ModelEntry) error {
	if plaintext.Fold(key) == "" {
		return errors.New("the id needs a letter or digit, as in my-model")
	}
	e := &entry{id: label.Slugify(key), name: r.Parse(key, false), operator: true}
	if known := r.models.find(e.name.Key, e.name); known.isNameLike(pattern{Label: e.name}) {
		e.id = known.entry.id // another spelling of its name
	}
	if r.operator.entries[e.id] != nil {
		return fmt.Errorf("another entry has the id %s: put their aliases under one", e.id)
	}
	e.Identity = Identity{Name: plaintext.Clip(plaintext.Clean(m.Name), maxName), Lab: LabOf(m.Lab), Known: true}
	if old := r.models.entries[e.id]; old != nil {
		r.succeed(old, e)
	}
	for _, text := range append([]string{key, e.id}, m.Aliases...) {
		if strings.TrimSpace(text) == "" {
			continue
		}
		if plaintext.Fold(text) == "" {
			return fmt.Errorf("an alias needs a letter or digit: remove %q", plaintext.Clip(text, maxName))
		}
		for _, l := range r.readingsOfAlias(text) {
			if rival := r.addAlias(l, e); rival != nil {
				return fmt.Errorf("%q also names models.%s: keep it under one of them", plaintext.Clip(text, maxName), rival.id)
			}
		}
	}
	return nil
}

// readingsOfAlias gives what an alias would be on each kind of board.
func (r *Resolver) readingsOfAlias(text string) []*label.Label {
	readings := []*label.Label{r.Parse(text, false), r.Parse(text, true)}
	if own := r.ParseOwn(text); own.SetUp != "" {
		readings = append(readings, own)
	}
	return readings
}

func (r *Resolver) addAlias(l *label.Label, e *entry) (rival *entry) {
	p := pattern{Label: l, entry: e}
	known := r.models.find(l.Key, l)
	taken := cmp.Or(known.entry, r.operator.find(l.Key, l).entry)
	if taken != nil && taken != e && l.Vendor != "" && LabOf(l.Vendor) != taken.Lab {
		p.vendor = plaintext.Fold(l.Vendor) // "acme/gpt-5" must not take every GPT-5 with it
	}
	if known.isNameLike(p) {
		r.succeed(known.entry, e)
	}
	return r.operator.add(p)
}

// succeed hands all of a registry entry's labels to the operator's, which may leave out the rest.
func (r *Resolver) succeed(old, e *entry) {
	r.successors[old] = e
	if old.id == e.id {
		e.Name, e.Lab = cmp.Or(e.Name, old.Name), cmp.Or(e.Lab, old.Lab)
	}
}

// entryFor finds the entry that takes a label, were its name the key.
func (r *Resolver) entryFor(key string, l *label.Label) *entry {
	known, operators := r.models.find(key, l), r.operator.find(key, l)
	if operators.entry == nil {
		return cmp.Or(r.successors[known.entry], known.entry)
	}
	if known.entry == nil || operators.specificity() >= known.specificity() {
		return operators.entry
	}
	return cmp.Or(r.successors[known.entry], known.entry)
}

func (r *Resolver) entryByID(id string) *entry {
	known := r.models.entries[id]
	return cmp.Or(r.operator.entries[id], r.successors[known], known)
}

// ParseEffort reads an effort, or gives "".
func ParseEffort(text string) bench.Effort { return label.Effort(strings.TrimSpace(text)) }
