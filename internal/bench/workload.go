package bench

// Workload is the size of one request.
type Workload struct {
	ID  string `json:"id"`
	In  int    `json:"in"`
	Out int    `json:"out"`
	// CacheRead and CacheWrite are the tokens of In that are read from the cache and written to it, where the user said.
	CacheRead  int `json:"cached,omitempty"`
	CacheWrite int `json:"written,omitempty"`
}

// StatesCaching reports whether the user said how much of the input is cached.
func (w Workload) StatesCaching() bool { return w.CacheRead+w.CacheWrite > 0 }

// Totals is the id of a workload that is a month's tokens, in requests of unknown size. Its volume is one a month.
const Totals = "totals"

// Prompt is the input tokens of one request, or zero if that is not known.
func (w Workload) Prompt() int {
	if w.ID == Totals {
		return 0
	}
	return w.In
}

// Size is the workload without its name, so that two with the same tokens are equal.
func (w Workload) Size() Workload {
	if w.ID != Totals {
		w.ID = ""
	}
	return w
}

// Workloads are the five standard requests.
var Workloads = []Workload{
	{ID: "chat", In: 400, Out: 300},
	{ID: "summary", In: 12_000, Out: 600},
	{ID: "code-edit", In: 6_000, Out: 1_500},
	{ID: "agent", In: 60_000, Out: 4_000},
	{ID: "extraction", In: 2_000, Out: 200},
}

// FindWorkload looks a standard workload up by id.
func FindWorkload(id string) (Workload, bool) {
	for _, w := range Workloads {
		if w.ID == id {
			return w, true
		}
	}
	return Workload{}, false
}

// DaysPerMonth turns a daily volume into a monthly one.
const DaysPerMonth = 30

// Seconds is how long one request takes.
func (s Speed) Seconds(w Workload) Num {
	wait := s.FirstAnswer.Or(s.FirstToken)
	if !wait.OK || s.TokensPerSecond.V <= 0 {
		return Num{}
	}
	return Some(wait.V + float64(w.Out)/s.TokensPerSecond.V)
}
