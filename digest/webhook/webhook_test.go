package webhook

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
)

const key = "twenty-four bytes of key"

// sent posts once to a receiver that answers as told, and gives what that received.
func sent(t *testing.T, newSender func([]config.Webhook) notify.Sender, e notify.Envelope, answer http.HandlerFunc) (header http.Header, body []byte, err error) {
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header = r.Header
		body, _ = io.ReadAll(r.Body)
		answer(w, r)
	}))
	secret := "whsec_" + base64.StdEncoding.EncodeToString([]byte(key))
	err = newSender([]config.Webhook{{URL: config.Secret(receiver.URL), Secret: config.Secret(secret)}}).Send(t.Context(), e)
	receiver.Close()
	return header, body, err
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if status == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "120.5")
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func TestSignedJSONFollowsTheSpecification(t *testing.T) {
	e := notify.Envelope{
		ID: "00112233445566778899aabb", FirstTry: time.Date(2030, 1, 7, 6, 0, 0, 0, time.UTC), Message: message.Message{Title: "Model news"},
		Events: []bench.Event{{ID: "new_model:kettle", Date: "2030-01-07", Kind: bench.NewModel, Text: "Kettle is new", Model: "kettle"}},
	}
	header, body, err := sent(t, NewSigned, e, answering(204, ""))
	mac := hmac.New(sha256.New, []byte(key))
	fmt.Fprintf(mac, "%s.%s.%s", e.ID, header.Get("Webhook-Timestamp"), body)
	if want := "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil)); err != nil || header.Get("Webhook-Signature") != want || header.Get("Webhook-Id") != e.ID {
		t.Errorf("got %v and %v, want the signature %s", err, header, want)
	}
	const want = `{"type":"digest.published","timestamp":"2030-01-07T06:00:00Z","data":{"title":"Model news","text":"Model news\n",` +
		`"events":[{"id":"new_model:kettle","date":"2030-01-07","kind":"new_model","text":"Kettle is new","model":"kettle"`
	if !strings.HasPrefix(string(body), want) {
		t.Errorf("got %s", body)
	}
}

func TestWhatAnAnswerMeans(t *testing.T) {
	for name, c := range map[string]struct {
		sender func([]config.Webhook) notify.Sender
		answer http.HandlerFunc
		want   notify.Outcome
		after  time.Duration
	}{
		"a wrong signature":     {NewSigned, answering(400, "bad signature"), notify.Later, 0},
		"a receiver's wait":     {NewSigned, answering(429, ""), notify.Later, 120500 * time.Millisecond},
		"a flow's wait":         {NewTeams, answering(429, ""), notify.Later, 120500 * time.Millisecond},
		"a flow that is off":    {NewTeams, answering(400, `{"error":{"code":"WorkflowTriggerIsNotEnabled"}}`), notify.Gone, 0},
		"a flow that is closed": {NewTeams, answering(401, `{"error":{"code":"DirectApiAuthorizationRequired"}}`), notify.Gone, 0},
		"a bad card":            {NewTeams, answering(400, `{"error":{"code":"TriggerInputSchemaMismatch"}}`), notify.Refused, 0},
	} {
		_, _, err := sent(t, c.sender, notify.Envelope{Message: message.Say("news")}, c.answer)
		if !notify.Is(err, c.want) || notify.Classify(err).After != c.after {
			t.Errorf("%s: got %#v", name, err)
		}
	}
}

func TestACardKeepsTextAsTextAndWithinItsSize(t *testing.T) {
	const markup = "**[click](https://example.com)** <at>all</at>"
	m := message.Message{Title: markup, More: message.Span{Text: "all of it", URL: "https://example.com/digest"}, Blocks: []message.Block{{Bullets: true}}}
	for range 1000 {
		m.Blocks[0].Lines = append(m.Blocks[0].Lines, message.Line{{Text: markup, URL: "javascript:alert(1)"}, {Text: " is new"}})
	}
	for _, plain := range []bool{false, true} {
		_, body, err := sent(t, NewTeams, notify.Envelope{Message: m, Plain: plain}, answering(202, ""))
		var got teamsMessage
		if err != nil || json.Unmarshal(body, &got) != nil || len(body) > 28_000 {
			t.Fatalf("%v, with %d bytes", err, len(body))
		}
		var text string
		for _, p := range got.Attachments[0].Content.Body {
			for _, run := range p.Inlines {
				text += run.Text
			}
		}
		if !strings.HasPrefix(text, markup+"• "+markup+" is new") || !strings.HasSuffix(text, "more: all of it") {
			t.Errorf("the card reads %q", text)
		}
		if strings.Contains(string(body), "javascript") || strings.Contains(string(body), `"TextBlock"`) {
			t.Errorf("the card is %s", body)
		}
	}
}
