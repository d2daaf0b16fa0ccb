package bench

// Excerpt is a few figures behind an event, as they stood on its day. It is stored with the event,
// because boards change and vanish, and a reader may check the news months later.
type Excerpt struct {
	Title string       `json:"title"`
	Rows  []ExcerptRow `json:"rows"`
}

// ExcerptRow is one figure, in words, with who published it.
type ExcerptRow struct {
	Name      string `json:"name"`
	Figure    string `json:"figure"`
	Rank      string `json:"rank,omitempty"`
	Subject   bool   `json:"subject,omitempty"` // the event is about this row
	Publisher string `json:"publisher,omitempty"`
	URL       string `json:"url,omitempty"`
	Source    string `json:"source,omitempty"` // the id of the source that it was read from
}
