package bench

// Scope says which inputs a snapshot, its history and its news are made of.
type Scope int

// The scopes. The zero value is the one that is safe to publish.
const (
	// Public leaves out the team's own boards and negotiated prices, unless config marks them public.
	Public Scope = iota
	// Team has every input. It is for the terminal, the team's Slack workspace, the Discord servers
	// that config names, and the operator's webhooks.
	Team
)

// ByScope holds one value for each scope.
type ByScope[T any] [Team + 1]T

// Scoped is the public value and the team's. A single value serves both.
func Scoped[T any](values ...T) ByScope[T] {
	return ByScope[T]{Public: values[0], Team: values[len(values)-1]}
}
