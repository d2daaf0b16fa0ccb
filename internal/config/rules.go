package config

import (
	"fmt"
	"strings"

	"benchwatch/internal/bench"
)

// Rules limit what advice may suggest to a webhook's readers. They are the words of the command rules.
type Rules struct {
	Only    []string `yaml:"only"` // labs or sellers
	Sellers []string `yaml:"sellers"`
	Never   []string `yaml:"never"` // models or labs
	Needs   []string `yaml:"needs"`
}

func (r *Rules) validate() error {
	for _, word := range r.Needs {
		if bench.FeatureNamed(word) == 0 {
			return fmt.Errorf("needs: %.40q is not known: use one of %s", word, strings.Join(bench.AllFeatures.Names(), ", "))
		}
	}
	return nil
}
