package names

import (
	"strings"
	"testing"

	"benchwatch/internal/bench"
)

func TestEveryEntryIsReachedByItsNameAndID(t *testing.T) {
	r, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	for id, e := range r.models.entries {
		for _, text := range []string{id, e.Name} {
			m := r.Resolve([]Mention{{Subject: bench.Subject{Label: text}, Media: e.media}}, nil).Matches[0]
			if m.Model != id || m.Effort != bench.EffortDefault || m.AlternateOffer {
				t.Errorf("%q is %+v, want plain %s", text, m, id)
			}
		}
	}
}

func TestRegistryFaults(t *testing.T) {
	for want, data := range map[string]string{
		"Kettle 4 and Urn 2 share a label": "labs: {teapot: {models: [Kettle 4, Urn 2 = kettle4]}}",
		"field modles not found":           "labs: {teapot: {modles: []}}",
	} {
		if _, err := loadRegistry([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
