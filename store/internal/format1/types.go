package format1

import "time"

// These types never change. Gob finds a field of format 1 by its Go name, and its tag is its key in format 2.

type reading struct {
	Tables []struct {
		Board   string `json:"board,omitzero"`
		Name    string `json:"name,omitzero"`
		Version string `json:"version,omitzero"`
		Scale   string `json:"scale,omitzero"`
		Date    string `json:"date,omitzero"`
		Rows    []row  `json:"rows,omitzero"`
		Input   int    `json:"input,omitzero"`
		Origin  origin `json:"origin,omitzero"`
		Changed string `json:"changed,omitzero"`
	} `json:"tables,omitzero"`
	Offers []offer  `json:"offers,omitzero"`
	Speeds []sample `json:"speeds,omitzero"`
	Posts  []struct {
		Lab   string `json:"lab,omitzero"`
		Title string `json:"title,omitzero"`
		URL   string `json:"url,omitzero"`
		Date  string `json:"date,omitzero"`
	} `json:"posts,omitzero"`
	Problems []struct {
		Board string `json:"board,omitzero"`
		Lost  bool   `json:"lost,omitzero"`
		Text  string `json:"text,omitzero"`
	} `json:"problems,omitzero"`
	Origin   origin `json:"origin,omitzero"`
	Revision string `json:"revision"` // new in format 2
}

type origin struct {
	Source  string    `json:"source"`
	URL     string    `json:"url"`
	Payload string    `json:"payload"`
	Fetched time.Time `json:"fetched"`
}

// Subject is exported since gob takes an embedded type's name for that of its field.
type Subject struct {
	Label    string `json:"label,omitzero"`
	Name     string `json:"name,omitzero"`
	Effort   string `json:"effort,omitzero"`
	Lab      string `json:"lab,omitzero"`
	Link     string `json:"link,omitzero"`
	Weights  string `json:"weights,omitzero"`
	Released string `json:"released,omitzero"`
	Open     bool   `json:"open,omitzero"`
}

type num struct {
	V  float64 `json:"v"`
	OK bool    `json:"ok"`
}

type row struct {
	Subject
	Score        float64 `json:"score,omitzero"`
	Low          num     `json:"low,omitzero"`
	High         num     `json:"high,omitzero"`
	Date         string  `json:"date,omitzero"`
	URL          string  `json:"url,omitzero"`
	SelfReported bool    `json:"self_reported,omitzero"`
	Provisional  bool    `json:"provisional,omitzero"`
	Note         string  `json:"note,omitzero"`
	Details      []struct {
		Kind  string  `json:"kind,omitzero"`
		Value float64 `json:"value,omitzero"`
	} `json:"details,omitzero"`
	Seen string `json:"seen,omitzero"`
}

type offer struct {
	Subject
	Provider string `json:"provider,omitzero"`
	Kind     string `json:"kind,omitzero"`
	Rates    struct {
		Input     float64 `json:"input"`
		Output    float64 `json:"output"`
		CacheRead num     `json:"cache_read,omitzero"`
		Tiers     []struct {
			Above     int     `json:"above"`
			Input     float64 `json:"input"`
			Output    float64 `json:"output"`
			CacheRead num     `json:"cache_read,omitzero"`
		} `json:"tiers,omitzero"`
	} `json:"rates,omitzero"`
	Blend721   num    `json:"blend721,omitzero"`
	Context    int    `json:"context,omitzero"`
	Deprecated bool   `json:"deprecated,omitzero"`
	Retires    string `json:"retires,omitzero"`
	URL        string `json:"url,omitzero"`
}

type sample struct {
	Subject
	Provider string `json:"provider,omitzero"`
	Speed    struct {
		TokensPerSecond num `json:"tokens_per_second"`
		FirstToken      num `json:"first_token_seconds"`
		FirstAnswer     num `json:"first_answer_seconds"`
	} `json:"speed,omitzero"`
}

// endpoint is JSON in both formats. Format 1 refers to its reading by id, and format 2 by hash.
type endpoint struct {
	Source      string `json:"source"`
	ID          string `json:"id"`
	ReadingID   int64  `json:"reading,omitzero"`
	ReadingHash string `json:"reading_hash,omitzero"`
	Parser      string `json:"parser,omitzero"`
	Fetches     []struct {
		Key          string `json:"key"`
		Payload      string `json:"payload"`
		ETag         string `json:"etag,omitzero"`
		LastModified string `json:"last_modified,omitzero"`
	} `json:"fetches,omitzero"`
	LastSuccess string `json:"last_success,omitzero"`
	Changed     string `json:"changed,omitzero"`
	Failure     string `json:"failure,omitzero"`
	Held        []struct {
		Board string `json:"board"`
		Cause string `json:"cause"`
		Runs  int    `json:"runs"`
		Last  string `json:"last"`
	} `json:"held,omitzero"`
	Earlier []endpoint `json:"earlier,omitzero"` // only in format 2
}
