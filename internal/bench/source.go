package bench

import "time"

// Cadence is how often a source is read.
type Cadence string

// The cadences.
const (
	Daily  Cadence = "daily"
	Weekly Cadence = "weekly"
	Frozen Cadence = "frozen" // read until it has been read once
)

// SourceState is the health of a source's fetch, apart from the age of its content.
type SourceState string

// The states.
const (
	StateOK     SourceState = "ok"
	StateStale  SourceState = "stale"
	StateFrozen SourceState = "frozen"
	StateOff    SourceState = "off"
)

// Ids of the sources that the price and launch rules name.
const (
	ModelsDev          = "models-dev"
	LiteLLM            = "litellm"
	OpenRouter         = "openrouter"
	OpenRouterSpeed    = "openrouter-speed"
	ArtificialAnalysis = "artificial-analysis"
)

// SourceInfo is what is known of a source before it is read.
type SourceInfo struct {
	ID      string  `yaml:"id"`
	Name    string  `yaml:"name"`
	URL     string  `yaml:"url"` // the page for people
	Licence string  `yaml:"licence"`
	Credit  string  `yaml:"credit"` // exact words that the publisher requires, if any
	Cadence Cadence `yaml:"cadence"`
	// Restriction states terms that limit sharing the data, if there are any.
	Restriction string `yaml:"restriction"`
	// Described marks an adapter that was written from a description and has met no real payload.
	Described bool `yaml:"described"`
}

// Source is a source on one day.
type Source struct {
	SourceInfo
	State       SourceState
	Cause       string  // why it is stale or off, in the words of the parser or the network
	Faults      []Fault // those causes in plain words, and what is held
	LastSuccess time.Time
	Changed     Day // when its content last changed
	Rows        int
	Problems    []string // rows that were skipped
}

// Endpoint is the stored state of one independently fetched piece of a source, such as one of Arena's
// files. A day's endpoints are all that is needed to build its snapshot. Endpoints are stored as JSON.
type Endpoint struct {
	Source      string    `json:"source"`
	ID          string    `json:"id"`
	ReadingHash string    `json:"reading_hash,omitempty"` // under which Reading is stored
	Reading     *Reading  `json:"-"`                      // the last good values; nil if there never were any
	Parser      string    `json:"parser,omitempty"`       // identifies the code and settings that made Reading
	Fetches     []Fetch   `json:"fetches,omitempty"`
	LastSuccess time.Time `json:"last_success,omitzero"`
	Changed     Day       `json:"changed,omitempty"`
	Failure     string    `json:"failure,omitempty"` // why the whole endpoint is stale
	// PlainFailure says the same to readers who cannot mend it.
	PlainFailure string `json:"plain_failure,omitempty"`
	// Past identifies the last readings that were believed, newest first.
	Past   []string      `json:"past,omitempty"`
	Former []FormerPrice `json:"former,omitempty"`
	Held   Holds         `json:"held,omitempty"`

	// Earlier holds, newest first, the endpoint's last state with each board or version that it has since
	// dropped, so that their results stay in the calibrated score.
	Earlier []Endpoint `json:"earlier,omitempty"`
}

// States lists the endpoint and its earlier states, newest first.
func (e *Endpoint) States() []*Endpoint {
	states := []*Endpoint{e}
	for i := range e.Earlier {
		states = append(states, &e.Earlier[i])
	}
	return states
}

// Fetch is one stored answer, with what a conditional request needs.
type Fetch struct {
	Key          string `json:"key"` // the request, without secrets
	Payload      string `json:"payload"`
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`
}

// Stale reports whether the endpoint's values for a board, or with "" its offers, are old ones.
func (e *Endpoint) Stale(board string) bool { return e.Failure != "" || e.Held.Has(board) }
