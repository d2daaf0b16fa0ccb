package bench

import "math"

// Facts is what an event says, as news.tmpl gets it. Each kind fills the fields that it has.
// Operators' templates name them, so they are never renamed.
type Facts struct {
	Lab        string `json:"lab,omitempty"`
	Source     string `json:"source,omitempty"`
	Board      string `json:"board,omitempty"`
	Mode       string `json:"mode,omitempty"`
	Effort     string `json:"effort,omitempty"`
	Price      string `json:"price,omitempty"`
	Context    string `json:"context,omitempty"`
	Score      string `json:"score,omitempty"`
	Was        string `json:"was,omitempty"`
	Now        string `json:"now,omitempty"`
	Cause      string `json:"cause,omitempty"`
	Confidence string `json:"confidence,omitempty"`
	Other      string `json:"other,omitempty"`
	OtherScore string `json:"other_score,omitempty"`
	Workload   string `json:"workload,omitempty"`

	Boards  []string `json:"boards,omitempty"`
	Others  []string `json:"others,omitempty"`
	New     []string `json:"new,omitempty"`
	Revised []string `json:"revised,omitempty"` // of a rescoring: the boards that Now is a version of, unless it is the whole source's
	Lost    []string `json:"lost,omitempty"`

	Date    Day `json:"date,omitempty"`
	From    int `json:"from,omitempty"`
	To      int `json:"to,omitempty"`
	Of      int `json:"of,omitempty"`
	Top     int `json:"top,omitempty"`
	Count   int `json:"count,omitempty"`
	Days    int `json:"days,omitempty"`
	Percent int `json:"percent,omitempty"`

	Open     bool `json:"open,omitempty"`
	Auto     bool `json:"auto,omitempty"`
	Unpriced bool `json:"unpriced,omitempty"`
	Disputed bool `json:"disputed,omitempty"`
	Median   bool `json:"median,omitempty"`
	Up       bool `json:"up,omitempty"`
	Kept     bool `json:"kept,omitempty"`
	Leads    bool `json:"leads,omitempty"`
	Entered  bool `json:"entered,omitempty"`
	Fell     bool `json:"fell,omitempty"`
	Departed bool `json:"departed,omitempty"`
	Returns  bool `json:"returns,omitempty"`
	Tied     bool `json:"tied,omitempty"`
	Theirs   bool `json:"theirs,omitempty"`
	Ruled    bool `json:"ruled,omitempty"`

	// What a new model is, and where it stands.
	Purpose  string   `json:"purpose,omitempty"` // in a catalogue's words
	Size     string   `json:"size,omitempty"`
	Inputs   []string `json:"inputs,omitempty"`  // besides text
	Weights  string   `json:"weights,omitempty"` // its Hugging Face repository
	FreeAt   []string `json:"free_at,omitempty"`
	ListedBy []string `json:"listed_by,omitempty"`
	Verdict  Verdict  `json:"verdict,omitzero"`

	// What a follow-up adds.
	FirstPrice bool `json:"first_price,omitempty"`
	FirstScore bool `json:"first_score,omitempty"`
	Settled    bool `json:"settled,omitempty"`

	// The price of cached input, where an offer's has moved.
	CachePrice    string `json:"cache_price,omitempty"`
	WasCachePrice string `json:"was_cache_price,omitempty"`

	// What ends, and when.
	Seller   string `json:"seller,omitempty"` // whose date it is, where Offer is set or a shop is left
	Offer    string `json:"offer,omitempty"`  // as a command takes it
	Earliest bool   `json:"earliest,omitempty"`
	Moved    Day    `json:"moved,omitempty"` // the date that Date replaces
	Later    Day    `json:"later,omitempty"` // the date that the catalogue Source gives

	WasRank int    `json:"was_rank,omitempty"` // on Board, of the snapshot that a better one replaces
	Former  string `json:"former,omitempty"`   // the leader that was displaced, where Other is the runner-up
	Claim   Kind   `json:"claim,omitempty"`    // the kind of news that is retracted
	Overall bool   `json:"overall,omitempty"`  // Board is the calibrated ranking
	Ended   bool   `json:"ended,omitempty"`    // its lab has retired the model
}

// SetChange notes which way a price moved, and by how many percent.
func (f *Facts) SetChange(was, now float64) {
	f.Up = now > was
	if was > 0 {
		f.Percent = int(math.Round(math.Abs(100 * (now/was - 1))))
	}
}

// Verdict places a model, in figures that are ready to be worded. Rank is zero without a score.
type Verdict struct {
	Rank      int    `json:"rank,omitempty"` // by the calibrated score
	Tied      bool   `json:"tied,omitempty"`
	BestRank  int    `json:"best_rank,omitempty"`
	WorstRank int    `json:"worst_rank,omitempty"`
	Score     string `json:"score,omitempty"`

	Predecessor     string `json:"predecessor,omitempty"`
	PredecessorRank int    `json:"predecessor_rank,omitempty"`
	Gain            string `json:"gain,omitempty"` // in points; with Loss, empty for a tie
	Loss            string `json:"loss,omitempty"`

	Rivals     []string `json:"rivals,omitempty"`
	Standing   Gap      `json:"standing,omitempty"` // against the first of Rivals
	BestOfSize bool     `json:"best_of_size,omitempty"`

	TaskCost  string  `json:"task_cost,omitempty"`
	RivalCost string  `json:"rival_cost,omitempty"` // of the first of Rivals
	CostRatio float64 `json:"cost_ratio,omitempty"` // TaskCost over RivalCost
	Estimated bool    `json:"estimated,omitempty"`  // one of the two costs is not measured

	Provisional bool `json:"provisional,omitempty"`
	Boards      int  `json:"boards,omitempty"`
	Evaluators  int  `json:"evaluators,omitempty"`
}

// Gap says how a model stands to a rival.
type Gap string

// The gaps.
const (
	Ahead  Gap = "ahead"
	Close  Gap = "close"
	Behind Gap = "behind"
)
