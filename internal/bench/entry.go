package bench

// ModelEntry is the operator's word on a model: its name, its lab and the labels that mean it.
type ModelEntry struct {
	Name    string   `yaml:"name"`
	Lab     string   `yaml:"lab"`
	Aliases []string `yaml:"aliases"`
}
