// Package notify is the contract between the outbox and the chat platforms. A sender tries once
// and says what became of the message; the outbox alone retries, and records each step. Senders
// share its HTTP client and its pacer.
package notify

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// Envelope is one message for one channel.
type Envelope struct {
	// ID is the same on every attempt: 24 hex digits, so it can serve as a Discord nonce.
	ID      string
	Channel string // a channel id, or a webhook's name
	Message message.Message
	Events  []bench.Event // what the message tells, for a receiver that is a program
	Ping    string        // the id of the one role or user group to mention, or ""
	Plain   bool          // the rich form was refused: send text only
	// FirstTry is when the first attempt began. Find need not look further back, clock skew aside.
	FirstTry time.Time
	// OnPosted, if set, is given the platform's id of the message by an Editor's Send or Find.
	OnPosted func(messageID string)
}

// NewID makes an Envelope's ID.
func NewID() string {
	var id [12]byte
	_, _ = rand.Read(id[:]) // never fails
	return hex.EncodeToString(id[:])
}

// Posted passes on the platform's id of the message.
func (e Envelope) Posted(messageID string) {
	if e.OnPosted != nil {
		e.OnPosted(messageID)
	}
}

// Editor is a Sender that can change what it has posted.
type Editor interface {
	// Edit replaces a message, and notifies nobody. It is safe to repeat.
	Edit(ctx context.Context, messageID string, e Envelope) error
}

// Sender carries messages to one platform. It is safe for concurrent use, paces itself within the
// platform's limits, and puts no secret in an error.
type Sender interface {
	// Send posts the message once. Any error other than a *Failure counts as Unknown.
	Send(ctx context.Context, e Envelope) error
	// Find reports whether an earlier Send with this ID arrived. A webhook cannot be read back and
	// answers false, so it delivers at least once. When Find fails, nothing is sent again.
	Find(ctx context.Context, e Envelope) (bool, error)
}

// Outcome is what a failure means for the message.
type Outcome int

// The outcomes.
const (
	Unknown      Outcome = iota // it may have arrived: reconcile before any resend
	Later                       // it did not arrive: try again
	Refused                     // this payload will never be accepted
	Gone                        // the platform says that the channel is dead or closed to us: pause it
	Unauthorised                // the token is bad: every channel of the platform waits
)

// Failure is a failed Send or Find.
type Failure struct {
	Outcome Outcome
	Reason  string        // the cause and the fix, fit to show to users
	After   time.Duration // the wait that the platform asked for
	Shared  bool          // that wait is for every channel
}

func (f *Failure) Error() string { return f.Reason }

// Classify returns err as a Failure.
func Classify(err error) *Failure {
	if f, ok := errors.AsType[*Failure](err); ok {
		return f
	}
	return &Failure{Outcome: Unknown, Reason: err.Error()}
}

// Is reports whether err is a failure with one of the outcomes.
func Is(err error, outcomes ...Outcome) bool {
	return err != nil && slices.Contains(outcomes, Classify(err).Outcome)
}

// Check is one finding of `doctor`.
type Check struct {
	Name   string
	OK     bool
	Detail string
	Fix    string // what to do about a failure
}

// FailedCheck makes a finding of a failed call. A lasting failure has its fix after a colon.
func FailedCheck(name string, err error) Check {
	f := Classify(err)
	switch {
	case Is(f, Gone, Unauthorised):
		cause, fix, _ := strings.Cut(f.Reason, ": ")
		return Check{Name: name, Detail: cause, Fix: fix}
	case f.After > 0:
		return Check{Name: name, Detail: f.Reason, Fix: "run doctor again after that"}
	}
	return Check{Name: name, Detail: f.Reason, Fix: "check the network, any proxy and the address in the configuration"}
}

// Health is the state of a bot's connection.
type Health struct {
	Connected bool
	Detail    string // the transport, or why it is down
	Connects  int    // since start
}
