package slackfake

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchwatch/internal/testkit/standin"
)

const ackDeadline = 3 * time.Second

// User is a person in a channel.
type User struct {
	ID, Channel string
	// AppURL is where the app serves its routes under /slack/. "" uses Socket Mode.
	AppURL string
	// OnAck, if set, is called when the app has acknowledged a typed command.
	OnAck func()
}

// Type sends "/bench text" and returns the first answer. "@S123" in text mentions that user group.
// It fails unless the app acknowledges within three seconds.
func (s *Server) Type(u User, text string) (Post, error) {
	to, responseURL := s.expect(u, time.Time{})
	form := url.Values{
		"command": {"/bench"}, "text": {rewrite(text)}, "team_id": {Team}, "channel_id": {u.Channel},
		"user_id": {u.ID}, "user_name": {handle(u.ID)}, "response_url": {responseURL},
	}
	payload := object{}
	for key := range form {
		payload[key] = form.Get(key)
	}
	ack, err := s.dispatch(u, "slash_commands", payload, "/slack/commands", form.Encode())
	if err != nil {
		return Post{}, err
	}
	if u.OnAck != nil {
		u.OnAck()
	}
	var m wireMessage
	if json.Unmarshal(ack, &m) == nil && m.Text != "" { // the acknowledgement is itself an answer
		s.mu.Lock()
		s.respond(to, read(m))
		s.mu.Unlock()
	}
	return standin.Await(to.answers)
}

// Click presses the button with this label and returns the first answer. A button that opens a
// link is only acknowledged, and gives the zero Post.
func (s *Server) Click(u User, on Post, label string) (Post, error) {
	i := slices.IndexFunc(on.Buttons, func(b Button) bool { return b.Label == label })
	if i < 0 {
		return Post{}, fmt.Errorf("no button %q among %v", label, on.Buttons)
	}
	button := on.Buttons[i]
	to, responseURL := s.expect(u, on.at)
	payload := object{
		"type": "block_actions", "response_url": responseURL,
		"team":      object{"id": Team},
		"channel":   object{"id": u.Channel},
		"user":      object{"id": u.ID, "username": handle(u.ID), "team_id": Team},
		"container": object{"type": "message", "channel_id": u.Channel, "message_ts": timestamp(on.at), "thread_ts": on.Thread, "is_ephemeral": on.PrivateTo != ""},
		"actions":   []object{{"type": "button", "block_id": "actions", "action_id": button.actionID, "value": button.Value}},
	}
	if on.PrivateTo == "" {
		payload["message"] = s.stored(&on, false)
	}
	if err := s.interact(u, payload); err != nil || button.URL != "" {
		return Post{}, err
	}
	return standin.Await(to.answers)
}

// interact sends a click or a choice.
func (s *Server) interact(u User, payload object) error {
	encoded, err := json.Marshal(payload)
	if err != nil {
		return err
	}
	_, err = s.dispatch(u, "interactive", payload, "/slack/interactions", url.Values{"payload": {string(encoded)}}.Encode())
	return err
}

// ResponseURL makes a response URL for a command that a test sends by itself.
func (s *Server) ResponseURL(u User) string {
	_, address := s.expect(u, time.Time{})
	return address
}

func (s *Server) expect(u User, clicked time.Time) (*response, string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := s.newID("R")
	s.responses[id] = &response{
		channel: u.Channel, user: u.ID, clicked: clicked,
		expires: time.Now().Add(responseLife), answers: make(chan Post, responseUses),
	}
	return s.responses[id], s.secretURL("responses", id)
}

// dispatch hands a request to the app over the user's transport, and returns the acknowledgement.
func (s *Server) dispatch(u User, kind string, payload object, path, body string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), ackDeadline)
	defer cancel()
	if u.AppURL != "" {
		return postSigned(ctx, u.AppURL+path, body)
	}
	sockets := s.liveSockets()
	if len(sockets) == 0 {
		return nil, errors.New("the app has no socket open")
	}
	ack := make(chan []byte, 1)
	s.mu.Lock()
	id := s.newID("envelope")
	s.acks[id] = ack
	s.mu.Unlock()
	sockets[len(sockets)-1].send(object{"type": kind, "envelope_id": id, "payload": payload, "accepts_response_payload": kind == "slash_commands"})
	select {
	case body := <-ack:
		return body, nil
	case <-ctx.Done():
		return nil, errors.New("the app did not acknowledge within three seconds")
	}
}

func postSigned(ctx context.Context, address, body string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header = Sign(SigningSecret, time.Now(), body)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the app answered %s", resp.Status)
	}
	return io.ReadAll(resp.Body)
}

// Sign returns the headers with which Slack sends a form.
// https://docs.slack.dev/authentication/verifying-requests-from-slack
func Sign(secret string, at time.Time, body string) http.Header {
	stamp := strconv.FormatInt(at.Unix(), 10)
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprintf(mac, "v0:%s:%s", stamp, body)
	return http.Header{
		"Content-Type":              {"application/x-www-form-urlencoded"},
		"X-Slack-Request-Timestamp": {stamp},
		"X-Slack-Signature":         {fmt.Sprintf("v0=%x", mac.Sum(nil))},
	}
}
