package discordfake

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"
)

// https://discord.com/developers/docs/interactions/receiving-and-responding
const (
	ackDeadline = 3 * time.Second
	tokenLife   = 15 * time.Minute

	typed, clicked, completing = 2, 3, 4 // the types of interaction

	withMessage, deferredMessage, deferredUpdate, update, withChoices = 4, 5, 6, 7, 8 // and of response
)

var responsesTo = map[int][]int{
	typed:      {withMessage, deferredMessage},
	clicked:    {withMessage, deferredMessage, deferredUpdate, update},
	completing: {withChoices},
}

// interaction is the state behind one token.
type interaction struct {
	id       string
	kind     int
	user     User
	began    time.Time
	original *Post // the clicked message, then the first response
	thinking bool  // original is a placeholder
	choices  []Choice

	acked   chan struct{}
	answers chan Post
}

func (i *interaction) acknowledged() bool {
	select {
	case <-i.acked:
		return true
	default:
		return false
	}
}

func (i *interaction) answer(p *Post) {
	select {
	case i.answers <- *p:
	default: // the user only waits for the first
	}
}

func (s *Server) callback(r *request) (any, Fault) {
	i := s.interactions[r.PathValue("token")]
	if i == nil || i.id != r.PathValue("id") {
		return nil, unknownInteraction
	}
	return nil, s.respond(i, r.upload)
}

// respond takes the first response, by either transport.
func (s *Server) respond(i *interaction, u upload) Fault {
	var response struct {
		Type int
		Data json.RawMessage
	}
	var data struct {
		Flags   int
		Choices []Choice
	}
	var rule rules
	rule.require(json.Unmarshal(u.json, &response) == nil, "it is not JSON")
	rule.require(response.Data == nil || json.Unmarshal(response.Data, &data) == nil, "its data is malformed")
	rule.require(slices.Contains(responsesTo[i.kind], response.Type), "type %d does not answer an interaction of type %d", response.Type, i.kind)
	rule.require(response.Type != withChoices || data.Choices != nil, "it has no list of choices")
	rule.choices(data.Choices)
	switch {
	case i.acknowledged():
		return alreadyAnswered
	case time.Since(i.began) > ackDeadline:
		s.Violate("a first response came after three seconds")
		return unknownInteraction
	case rule.why != "":
		s.Violate("a response was refused: %s", rule.why)
		return invalidForm
	}
	u.json, i.choices = response.Data, data.Choices
	var refusal Fault
	switch response.Type {
	case withMessage:
		var p *Post
		p, refusal = s.reply(i, u)
		i.original = cmp.Or(p, i.original)
	case update:
		refusal = s.rewrite(i, u)
	case deferredMessage:
		i.original, i.thinking = &Post{Text: "benchwatch is thinking…"}, true
		s.show(i, i.original, data.Flags)
	}
	if refusal.Status == 0 {
		close(i.acked)
	}
	return refusal
}

func (s *Server) show(i *interaction, p *Post, flags int) {
	if flags&ephemeral != 0 {
		p.PrivateTo = i.user.ID
	}
	s.add(i.user.Channel, p)
}

func (s *Server) reply(i *interaction, u upload) (*Post, Fault) {
	d := read(u, nil, "users")
	if !s.valid(d) {
		return nil, invalidForm
	}
	s.show(i, &d.Post, d.message.Flags)
	i.answer(&d.Post)
	return &d.Post, Fault{}
}

// rewrite changes the original message, but never who sees it.
func (s *Server) rewrite(i *interaction, u upload) Fault {
	p := i.original
	d := read(u, p, "users")
	if !s.valid(d) {
		return invalidForm
	}
	d.Channel, d.PrivateTo, d.id, d.at = p.Channel, p.PrivateTo, p.id, p.at
	*p, i.thinking = d.Post, false
	i.answer(p)
	return Fault{}
}

// open finds the interaction that an edit or follow-up is for. One that overtakes the first response fails.
func (s *Server) open(r *request) *interaction {
	if i := s.interactions[r.PathValue("token")]; i != nil && i.original != nil && i.acknowledged() && time.Since(i.began) < tokenLife {
		return i
	}
	return nil
}

func (s *Server) editResponse(r *request) (any, Fault) {
	i := s.open(r)
	if i == nil {
		return nil, unknownWebhook
	}
	refusal := s.rewrite(i, r.upload)
	return i.original.stored(), refusal
}

// followUp adds a message, unless there is a placeholder to fill.
func (s *Server) followUp(r *request) (any, Fault) {
	i := s.open(r)
	if i == nil || i.thinking {
		return s.editResponse(r)
	}
	p, refusal := s.reply(i, r.upload)
	if p == nil {
		return nil, refusal
	}
	return p.stored(), Fault{}
}
