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
