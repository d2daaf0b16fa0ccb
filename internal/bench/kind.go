package bench

import "slices"

// Kind is a kind of news. A new one needs a row in kindTable, a rule in digest/diff and its words
// in templates/news.tmpl.
type Kind string

// The kinds of news. They are stored, and config and the site's routes filter by these names.
const (
	NewModel        Kind = "new_model"
	FollowUp        Kind = "follow_up"
	Retracted       Kind = "retracted"
	NewVersion      Kind = "new_version"
	RankChange      Kind = "rank"
	PriceChange     Kind = "price"
	Retiring        Kind = "retiring"
	Rescored        Kind = "rescored"
	SourceStale     Kind = "source_stale"
	SourceRecovered Kind = "source_recovered"
	MissedRun       Kind = "missed_run"
	PriceDisputed   Kind = "price_disputed"
	CheaperEqual    Kind = "cheaper_equal"
)

// Priorities order a digest, highest first. They are stored as an event's Weight. A rank move gives
// up a point for each place, and so does a launch for each place that it is expected to have.
const (
	PriorityWatched           = 1000 // added for a reader who watches the model
	PriorityMajorLaunch       = 990
	PriorityOverallLead       = 900
	PriorityMissedRun         = 850
	PriorityRetracted         = 820
	PriorityReminder          = 800
	PriorityCheaperEqual      = 750
	PriorityMajorFollowUp     = 720
	PriorityProminentPrice    = 700
	PriorityBetterVersion     = 680
	PriorityProminentRetiring = 650
	PriorityOverallMove       = 620
	PriorityDispute           = 600
	PriorityMainBoardLead     = 520 // at full weight in the index
	PriorityMajorFirstPrice   = 520
	PriorityBoardLead         = 480
	PriorityExpectedLaunch    = 470
	PriorityPrice             = 450
	PriorityLabLaunch         = 410 // its lab is known
	PriorityLaunch            = 400
	PriorityFollowUp          = 380
	PriorityMethod            = 360
	PriorityStale             = 350
	PriorityRescored          = 340
	PriorityRetiring          = 330
	PriorityBoardMove         = 300
	PriorityMediaLaunch       = 280
	PriorityRecovered         = 200
	PriorityVersion           = 150
)

// Netting says which events a digest of several days sums up as one.
type Netting int

// The ways of netting.
const (
	NetNever    Netting = iota
	NetByModel          // the last word on a model stands
	NetByBoard          // a model's moves on one board add up
	NetByPrice          // a model's price moves add up
	NetByOutage         // a source's failing and recovering cancel
)

// KindFilter is how a channel asks for some kinds of news.
type KindFilter struct {
	Name  string // as a subscription is described
	Words string // a regular expression for what people type
}

// KindInfo is all that the kinds of news differ in, apart from their rules and words.
type KindInfo struct {
	Kind     Kind
	Priority int    // unless its rule gives another
	Template string // in news.tmpl, unless its rule names another
	Filter   KindFilter
	Title    string // of its feed, and of its section in a whole digest
	Icon     string
	Net      Netting
	// Section orders the headings of a whole digest; kinds without one follow. Ranks come late, so
	// that their many lines bury no price or retirement.
	Section    int
	BriefAlone bool // its brief form makes sense as a headline
	OfSource   bool // it is about a source or benchwatch itself, not a model
}

var sourceHealth = KindFilter{"the health of sources", `source[ _-](?:stale|recovered)|(?:stale )?sources?|stale|missed[ _-]runs?`}

// A kind without a Filter is only for channels that watch the model.
var kindTable = []KindInfo{
	{
		Kind: NewModel, Priority: PriorityLaunch, Template: "new_model", Title: "New models", Icon: "🆕", Section: 1, BriefAlone: true,
		Filter: KindFilter{"new models", `new(?:[ _-]models?)?|launch(?:es)?|releases?`},
	},
	{
		Kind: FollowUp, Priority: PriorityFollowUp, Template: "follow_up", Title: "Follow-ups", Icon: "🔎", Net: NetByModel, Section: 2, BriefAlone: true,
		Filter: KindFilter{"follow-ups", `follow[ _-]?ups?`},
	},
	{
		Kind: Retracted, Priority: PriorityRetracted, Template: "retracted", Title: "Retractions", Icon: "↩️",
		Filter: KindFilter{"retractions", `retract(?:ed|ions?)`},
	},
	{
		Kind: NewVersion, Priority: PriorityVersion, Template: "new_version", Title: "New versions", Icon: "🔁", Net: NetByModel,
		Filter: KindFilter{"new versions", `(?:new[ _-])?versions?`},
	},
	{
		Kind: RankChange, Priority: PriorityBoardMove, Template: "rank", Title: "Rank changes", Icon: "📈", Net: NetByBoard, Section: 4, BriefAlone: true,
		Filter: KindFilter{"rank changes", `rank(?:ing)?s?`},
	},
	{
		Kind: PriceChange, Priority: PriorityPrice, Template: "price", Title: "Price changes", Icon: "💲", Net: NetByPrice, Section: 2,
		Filter: KindFilter{"price changes", `prices?|pricing`},
	},
	{
		Kind: Retiring, Priority: PriorityRetiring, Template: "retiring", Title: "Retirements", Icon: "⏳", Net: NetByModel, Section: 3,
		Filter: KindFilter{"retirements", `retir(?:ing|ements?)|deprecations?`},
	},
	{
		Kind: Rescored, Priority: PriorityRescored, Template: "rescored", Title: "Rescored boards", Icon: "📐", OfSource: true,
		Filter: KindFilter{"rescored boards", `rescor(?:ed|ings?)`},
	},
	{Kind: SourceStale, Priority: PriorityStale, Template: "source_stale", Title: "Stale sources", Icon: "⚠️", Net: NetByOutage, Filter: sourceHealth, OfSource: true},
	{Kind: SourceRecovered, Priority: PriorityRecovered, Template: "source_recovered", Title: "Recovered sources", Icon: "✅", Net: NetByOutage, Filter: sourceHealth, OfSource: true},
	{Kind: MissedRun, Priority: PriorityMissedRun, Template: "missed_run", Title: "Missed runs", Icon: "⚠️", Filter: sourceHealth, OfSource: true},
	{Kind: PriceDisputed, Priority: PriorityDispute, Template: "price_disputed", Title: "Disputed prices", Icon: "❓", Net: NetByModel},
	{Kind: CheaperEqual, Priority: PriorityCheaperEqual, Template: "cheaper_equal", Title: "Cheaper equals", Icon: "💡"},
}

// AllKinds lists every kind, and Kinds those that anyone can subscribe to.
var (
	AllKinds = kindsWhere(func(KindInfo) bool { return true })
	Kinds    = kindsWhere(func(k KindInfo) bool { return k.Filter.Name != "" })
)

func kindsWhere(keep func(KindInfo) bool) (kinds []Kind) {
	for _, info := range kindTable {
		if keep(info) {
			kinds = append(kinds, info.Kind)
		}
	}
	return kinds
}

// Info is the kind's row in the table. A kind that a later release stored has only its name.
func (k Kind) Info() KindInfo {
	if i := slices.IndexFunc(kindTable, func(info KindInfo) bool { return info.Kind == k }); i >= 0 {
		return kindTable[i]
	}
	return KindInfo{Kind: k, Title: string(k)}
}

// Kinds lists the kinds that the filter lets through.
func (f KindFilter) Kinds() []Kind {
	return kindsWhere(func(k KindInfo) bool { return k.Filter == f })
}

// KindFilters lists the filters in the order in which to try their Words: the table's last first,
// so that "new versions" is not taken for "new".
func KindFilters() []KindFilter {
	var filters []KindFilter
	for _, kind := range slices.Backward(Kinds) {
		filters = append(filters, kind.Info().Filter)
	}
	return slices.Compact(filters)
}
