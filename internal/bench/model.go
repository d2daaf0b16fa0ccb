package bench

import "slices"

// Effort is how hard a model was told to think.
type Effort string

// The efforts.
const (
	EffortDefault  Effort = "default" // the publisher did not say
	EffortNone     Effort = "none"
	EffortMinimal  Effort = "minimal"
	EffortLow      Effort = "low"
	EffortMedium   Effort = "medium"
	EffortHigh     Effort = "high"
	EffortXHigh    Effort = "xhigh"
	EffortMax      Effort = "max"
	EffortThinking Effort = "thinking"
)

// Efforts lists the efforts in the order that tables show them.
var Efforts = []Effort{EffortDefault, EffortNone, EffortMinimal, EffortLow, EffortMedium, EffortHigh, EffortXHigh, EffortMax, EffortThinking}

// Lab is a maker of models. The zero value is "unknown".
type Lab struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Model is one model on one day, whatever the sources call it.
type Model struct {
	ID       string // of a-z, 0-9, "." and "-" only, so it is safe in a path
	Name     string
	Lab      Lab
	Known    bool // in the registry or the operator's aliases; else auto-detected
	Media    bool // an image or video model
	Open     bool
	Released Day // the earliest credible date that a source gives
	Context  int

	Unlisted    bool     // only its offers lead to it: it is not among the snapshot's models
	Embedding   bool     // an embedding model, which is unlisted
	Description string   // a catalogue's, in a sentence or so
	Weights     string   // the Hugging Face repository, "org/name"
	Cutoff      string   // of its knowledge, as YYYY-MM
	Parameters  float64  // in billions; zero if unknown
	Features    Features // by its lab, else by most sellers
	Limits      Limits   // of its lab's offer, else the sellers' median

	Labels   []Label   // distinct, sorted
	Listings []Listing // sorted; empty when only resellers offer it

	Price     *Price // what to quote: the negotiated price, else ListPrice; nil if unpriced
	ListPrice *Price
	ListOffer *SellerOffer   // the lab's offer that ListPrice is; nil for a median
	Offers    []*SellerOffer // every way to buy it; of one seller's, the one that best stands for the model is first

	End            // by its own lab
	Delisted  bool // its lab's shop does not list it, so its price may be of something no longer sold
	Withdrawn bool // it is closed, and neither its lab's shop nor OpenRouter lists it

	Configurations []*Configuration // in no promised order: package leaderboard says which is best
	Publishers     int              // distinct publishers of the fitted results, at any effort
	// Rank and CalibratedRank count models, each by its best configuration. Tied models share one. Zero is unranked.
	Rank, CalibratedRank int

	Verbosity Verbosity
}

// Ended reports whether its lab has retired the model by that day, or has deprecated it and named no day.
func (m *Model) Ended(on Day) bool {
	if m.Retires == "" {
		return m.Deprecated
	}
	return m.Retires <= on
}

// Retired is Ended, and also true of a model that is deprecated and has yet to end: nobody should start on it.
func (m *Model) Retired(on Day) bool { return m.Deprecated || m.Ended(on) }

// Label is one source's name for a model.
type Label struct {
	Source string
	Text   string
	Reason string // why the resolver gave it to this model
}

// Listing is a place whose word makes a launch: a board, the lab's own catalogue or OpenRouter.
type Listing struct {
	Source   string
	Board    string // empty for a catalogue
	Own      bool   // the lab's own catalogue
	Version  string // the dated snapshot that the label names, if any
	Released Day    // as this listing gives it
	URL      string
}

// At finds the model at one effort, or nil.
func (m *Model) At(e Effort) *Configuration {
	if i := slices.IndexFunc(m.Configurations, func(c *Configuration) bool { return c.Effort == e }); i >= 0 {
		return m.Configurations[i]
	}
	return nil
}

// Configuration is a model at one effort, scored only on what was run at that effort.
type Configuration struct {
	Model   *Model
	Effort  Effort
	Results []*Result // by board id

	Speed        Speed
	SpeedOrigins []Origin
	ValuePrice   Blend // the price that Value divides by
	TaskCost     TaskCost

	Index          Num
	Coverage       int            // results that enter the index
	Publishers     int            // distinct publishers of those results
	Means          []CategoryMean // the index's arithmetic
	Calibrated     Estimate
	CategoryScores []CategoryScore // the calibrated score in each category that it has results in
	Rollups        []Rollup

	Quality, Value, Reliability Num
	CrossChecks                 []CrossCheck
	DeepSWE                     Num // the DeepSWE cross-check, 0 to 100
}

// Name is the model's name with the effort, where the publisher gave one.
func (c *Configuration) Name() string {
	if c.Effort == EffortDefault {
		return c.Model.Name
	}
	return c.Model.Name + " (" + string(c.Effort) + ")"
}

// Corroborated reports whether more than one publisher has measured the configuration. Those
// that are not stay out of index news.
func (c *Configuration) Corroborated() bool { return c.Publishers > 1 }

// ResultOn finds the configuration's result on a board, or nil.
func (c *Configuration) ResultOn(b *Board) *Result {
	if i := slices.IndexFunc(c.Results, func(r *Result) bool { return r.Board == b }); i >= 0 {
		return c.Results[i]
	}
	return nil
}

// CategoryScore finds the configuration's calibrated score in one category.
func (c *Configuration) CategoryScore(category Category) (CategoryScore, bool) {
	if i := slices.IndexFunc(c.CategoryScores, func(s CategoryScore) bool { return s.Category == category }); i >= 0 {
		return c.CategoryScores[i], true
	}
	return CategoryScore{}, false
}

// Rollup finds the configuration's roll-up in one category.
func (c *Configuration) Rollup(category Category) (Rollup, bool) {
	if i := slices.IndexFunc(c.Rollups, func(r Rollup) bool { return r.Category == category }); i >= 0 {
		return c.Rollups[i], true
	}
	return Rollup{}, false
}

// CategoryMean is the weighted mean of a configuration's standardised results in one category.
type CategoryMean struct {
	Category Category
	Mean     float64
	Results  int
}

// Estimate is a calibrated score with its 90% interval and the ranks, among models, that the
// interval spans.
type Estimate struct {
	Score               Num
	Error               float64 // standard error
	Low, High           float64
	BestRank, WorstRank int
	Boards              int     // that have tested the model, at any effort
	Provisional         bool    // they are few, or all of one publisher
	HeldBack            float64 // the points that an unconfirmed score has lost for being near the lead
}

// Interval is Low and High, which are absent without a score.
func (e Estimate) Interval() (low, high Num) {
	return Num{V: e.Low, OK: e.Score.OK}, Num{V: e.High, OK: e.Score.OK}
}

// Margin is half the interval's width.
func (e Estimate) Margin() Num { return Num{V: (e.High - e.Low) / 2, OK: e.Score.OK} }

// CategoryScore is a calibrated score moved toward the model's results in one category.
type CategoryScore struct {
	Category  Category
	Score     float64
	Error     float64 // standard error
	Low, High float64 // the 90% interval
	Boards    int     // of the category that have tested the model, at any effort
	Rank      int     // the model's in the category, if this is its best configuration there
}

// Rollup is a configuration's standing in one category, in percentile points.
type Rollup struct {
	Category  Category
	Score     float64
	Low, High float64 // its lowest and highest percentile
	Boards    int
	Live      bool // at least one of the boards is not frozen
}

// CrossCheck is an independent result that stands beside Quality.
type CrossCheck struct {
	Result *Result
	Note   string // such as "model-level", "family reference" or "includes DeepSWE"
}

// ModelEntry is the operator's word on a model: its name, its lab and the labels that mean it.
type ModelEntry struct {
	Name    string   `yaml:"name"`
	Lab     string   `yaml:"lab"`
	Aliases []string `yaml:"aliases"`
}
