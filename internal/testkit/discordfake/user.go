package discordfake

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"benchwatch/internal/testkit/standin"
)

// User is a person in a channel.
type User struct {
	ID, Channel string
	Permissions Permission // beyond those of an ordinary member
	// OwnInstall says that the user installed the app, and that the server, if any, did not.
	OwnInstall bool
	// AppURL is where the app serves /discord/interactions. "" uses the gateway.
	AppURL string
}

// Type sends a subcommand of /bench, written as Discord shows it ("top count:5 board:coding"), and
// returns the first answer. It fails unless the app responds within three seconds.
func (s *Server) Type(u User, text string) (Post, error) {
	i, err := s.submit(u, typed, text)
	if err != nil {
		return Post{}, err
	}
	return standin.Await(i.answers)
}

// Complete returns what the app offers for the last option of a partly typed subcommand.
func (s *Server) Complete(u User, text string) ([]Choice, error) {
	i, err := s.submit(u, completing, text)
	if err != nil {
		return nil, err
	}
	return i.choices, nil
}

// Click presses the button with this label and returns the first answer.
func (s *Server) Click(u User, on Post, label string) (Post, error) {
	n := slices.IndexFunc(on.Buttons, func(b Button) bool { return b.Label == label && b.Value != "" })
	if n < 0 {
		return Post{}, fmt.Errorf("no button %q among %v", label, on.Buttons)
	}
	s.mu.Lock()
	posts := s.channel(on.Channel).posts
	original := posts[slices.IndexFunc(posts, func(p *Post) bool { return p.id == on.id })]
	s.mu.Unlock()
	i, err := s.dispatch(u, clicked, object{"component_type": 2, "custom_id": on.Buttons[n].Value}, original)
	if err != nil {
		return Post{}, err
	}
	return standin.Await(i.answers)
}

func (s *Server) submit(u User, kind int, text string) (*interaction, error) {
	s.mu.Lock()
	data, err := s.fill(text, kind == completing)
	bench, _ := find(s.commands, "bench")
	s.mu.Unlock()
	if u.OwnInstall && !slices.Contains(bench.Installs, userInstall) {
		return nil, errors.New("/bench is not offered to users who install the app")
	}
	if err != nil {
		return nil, err
	}
	return s.dispatch(u, kind, data, nil)
}

func (s *Server) begin(u User, kind int, data object, on *Post) (*interaction, object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := &interaction{id: s.newID(), kind: kind, user: u, began: time.Now(), original: on, acked: make(chan struct{}), answers: make(chan Post, 1)}
	token := i.id + "-" + SecretMark
	s.interactions[token] = i
	payload := object{
		"id": i.id, "application_id": AppID, "token": token, "type": kind, "version": 1, "data": data,
		"channel_id": u.Channel, "channel": s.describe(u.Channel), "app_permissions": s.granted(u.Channel).String(),
	}
	if user := (object{"id": u.ID, "username": "user-" + u.ID}); s.channel(u.Channel).Type == Direct {
		payload["user"] = user
	} else {
		payload["guild_id"], payload["member"] = Guild, object{"user": user, "permissions": (Invited | u.Permissions).String()}
	}
	payload["authorizing_integration_owners"] = object{"0": Guild}
	if u.OwnInstall {
		payload["authorizing_integration_owners"] = object{"1": u.ID}
	}
	if on != nil {
		payload["message"] = on.stored()
	}
	return i, payload
}

// dispatch hands an interaction to the app over the user's transport, and waits for the first response.
func (s *Server) dispatch(u User, kind int, data object, on *Post) (*interaction, error) {
	i, payload := s.begin(u, kind, data, on)
	ctx, cancel := context.WithTimeout(context.Background(), ackDeadline)
	defer cancel()
	if u.AppURL != "" {
		return i, s.postSigned(ctx, i, payload)
	}
	s.mu.Lock()
	current := s.session
	s.mu.Unlock()
	if current == nil || current.ended.Load() {
		return nil, errors.New("the app has no gateway session")
	}
	current.dispatch("INTERACTION_CREATE", payload)
	select {
	case <-i.acked:
		return i, nil
	case <-ctx.Done():
		return nil, errors.New("the app did not respond within three seconds")
	}
}

func (s *Server) postSigned(ctx context.Context, i *interaction, payload object) error {
	body, _ := json.Marshal(payload)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, i.user.AppURL+"/discord/interactions", bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header = Sign(time.Now(), string(body))
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	u := readUpload(resp.Header, resp.Body)
	s.mu.Lock()
	defer s.mu.Unlock()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("the app answered %s", resp.Status)
	}
	s.keep(Callback, u.json)
	if refusal := s.respond(i, u); refusal.Status != 0 {
		return fmt.Errorf("the app's response was refused with code %d", refusal.Code)
	}
	return nil
}

// Sign returns the headers with which Discord sends an interaction.
// https://discord.com/developers/docs/interactions/overview#setting-up-an-endpoint
func Sign(at time.Time, body string) http.Header {
	stamp := strconv.FormatInt(at.Unix(), 10)
	return http.Header{
		"Content-Type":          {"application/json"},
		"X-Signature-Timestamp": {stamp},
		"X-Signature-Ed25519":   {hex.EncodeToString(ed25519.Sign(signingKey, []byte(stamp+body)))},
	}
}
