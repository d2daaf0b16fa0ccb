package bench

import (
	"cmp"
	"strings"
)

// Category is the one task family that a board measures.
type Category string

// The categories of language boards.
const (
	Reasoning    Category = "reasoning"
	Knowledge    Category = "knowledge"
	Math         Category = "math"
	Coding       Category = "coding"
	Agents       Category = "agents"
	Instructions Category = "instruction-following"
	LongContext  Category = "long-context"
	Vision       Category = "vision"
	Writing      Category = "writing"
	Preference   Category = "preference"
)

// Categories lists the categories in the order that tables show them.
var Categories = []Category{Reasoning, Knowledge, Math, Coding, Agents, Instructions, LongContext, Vision, Writing, Preference}

// Mode is a pool of image or video models. Language boards have none.
type Mode string

// The media pools.
const (
	TextToImage  Mode = "text-to-image"
	ImageEditing Mode = "image-editing"
	TextToVideo  Mode = "text-to-video"
	ImageToVideo Mode = "image-to-video"
)

// Modes lists the media pools.
var Modes = []Mode{TextToImage, ImageEditing, TextToVideo, ImageToVideo}

// Scale says what a board's scores are.
type Scale string

// The scales. Adapters turn shares into percentages.
const (
	Percent Scale = "percent" // 0 to 100
	Rating  Scale = "rating"  // refitted over the whole pool at each update, such as Arena or ECI
	Points  Scale = "points"  // any other number
)

// Role marks a board that a formula reads by name.
type Role string

// The roles. The first three are the inputs of Quality; the rest are cross-checks.
const (
	RoleIntelligence  Role = "intelligence"
	RoleCorrect       Role = "correct"   // percent of AA-Omniscience answers
	RoleIncorrect     Role = "incorrect" // percent of AA-Omniscience answers
	RoleECI           Role = "eci"
	RoleCursorBench   Role = "cursorbench"
	RoleDeepSWE       Role = "deepswe"
	RoleFrontierCode  Role = "frontiercode"
	RoleTerminalBench Role = "terminal-bench"
	RoleBullshitBench Role = "bullshitbench"
	RoleWebDev        Role = "webdev"
	RoleHermes        Role = "hermes"
)

// BoardInfo is what is known of a board before any payload is read.
type BoardInfo struct {
	ID        string   `yaml:"id"`
	Name      string   `yaml:"name"`
	Aliases   []string `yaml:"aliases"` // other words that users type for it
	Source    string   `yaml:"source"`
	Publisher string   `yaml:"publisher"` // who measured it; not the source where that carries a copy
	URL       string   `yaml:"url"`
	Category  Category `yaml:"category"`
	Mode      Mode     `yaml:"mode"`
	Scale     Scale    `yaml:"scale"`
	Unit      string   `yaml:"unit"`     // of Points and Rating, such as "minutes"
	Interval  int      `yaml:"interval"` // see IntervalLevel
	Weight    float64  `yaml:"weight"`
	Reason    string   `yaml:"reason"` // why it has this weight
	Role      Role     `yaml:"role"`
	// CopyOf names the board that this one repeats. It is left out while that one is present.
	CopyOf string `yaml:"copy_of"`
	// SupersededBy names this board's next version. It is retired while that one is present.
	SupersededBy string `yaml:"superseded_by"`
	// Retired marks a superseded version, or a board that its publisher has given up. In a snapshot it is
	// also Frozen and of Weight 0, but it stays in the calibrated score.
	Retired bool `yaml:"retired"`
	// OwnLab is the id of the publisher's lab, if it ranks its own models too.
	OwnLab string `yaml:"own_lab"`
	// Composite boards are made of other boards, so they count in no score.
	Composite     bool `yaml:"composite"`
	Frozen        bool `yaml:"frozen"`
	LowerIsBetter bool `yaml:"lower_is_better"`
	Exponential   bool `yaml:"exponential"` // its scores double with each step of ability
}

// IntervalLevel is the confidence, in percent, of the intervals that the publisher gives.
func (b *BoardInfo) IntervalLevel() int { return cmp.Or(b.Interval, 95) }

// MeasuredBy is the publisher, or the source where none is named.
func (b *BoardInfo) MeasuredBy() string { return cmp.Or(b.Publisher, b.Source) }

// Merit gives a score, or a difference of two, the sign that makes higher better.
func (b *BoardInfo) Merit(score float64) float64 {
	if b.LowerIsBetter {
		return -score
	}
	return score
}

// Family names the benchmark, whichever source carries it and in whichever version.
func (b *BoardInfo) Family() string { return cmp.Or(b.SupersededBy, b.CopyOf, b.ID) }

// Board is one board on one day.
type Board struct {
	BoardInfo
	Version string
	Date    Day // of the content: the publisher's date, else the day it last changed
	Origin  Origin
	Stale   bool      // these are the last good values
	Results []*Result // one per configuration, best first
	Ranked  int       // how many of them have a Rank

	FormerWeight float64 // of a retired board

	// Counted is set when the board enters the index, which standardises by Mean and Deviation, and
	// Fitted when it enters the calibrated score.
	Counted, Fitted bool
	Mean, Deviation float64
}

// FitWeight is the board's weight in the calibrated score.
func (b *Board) FitWeight() float64 { return max(b.Weight, b.FormerWeight) }

// Result is the best run of one configuration on one board.
type Result struct {
	*Row
	Board         *Board
	Configuration *Configuration
	Variant       string // what the label says of the run: dated snapshot, scaffold, budget
	Others        []*Row // the configuration's other runs, best first
	Rank          int    // in the board's table; zero if self-reported or not the model's best
	AsOf          Day    // what its age runs from: the date that the source gives, else first sight

	Standard   Num     // 50 + 15z, where it enters the index
	Percentile float64 // mid-rank, above 0 and below 100

	// Fitted is set when it enters the calibrated score. Implied is then the score that it points to by
	// itself, and Lift how far its configuration's score would fall without it.
	Fitted        bool
	Implied, Lift float64
}

// InHouse reports whether the model's own lab publishes the board.
func (r *Result) InHouse() bool {
	return r.Board.OwnLab != "" && r.Board.OwnLab == r.Configuration.Model.Lab.ID
}

// Link is the deepest page that shows the result.
func (r *Result) Link() string { return cmp.Or(r.URL, r.Board.URL) }

// OwnPrefix begins the id of an operator's own board, and of its source, so that none clashes with a built-in one.
const OwnPrefix = "own-"

// Own reports whether the board is the operator's own.
func (b *BoardInfo) Own() bool { return strings.HasPrefix(b.Source, OwnPrefix) }
