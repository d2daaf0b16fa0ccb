package answer

import (
	"fmt"
)

// Refusal is a question that cannot be answered as it stands, with the ones that may be meant.
type Refusal struct {
	Reason  string   `json:"error"`
	Choices []Choice `json:"choices,omitempty"`
	// Unread is set where the words were not understood, and so may be a sentence.
	Unread bool `json:"-"`
}

func (r *Refusal) Error() string { return r.Reason }

// Choice is one way to put a refused question right.
type Choice struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Command string `json:"command"`
}

// Refuse makes a Refusal without choices.
func Refuse(format string, args ...any) *Refusal {
	return &Refusal{Reason: fmt.Sprintf(format, args...)}
}

// Or adds a choice: the id and name of what may be meant, and the command that asks for it.
func (r *Refusal) Or(id, name, command string) *Refusal {
	r.Choices = append(r.Choices, Choice{id, name, command})
	return r
}

// unknownWords refuses words that name nothing, or several things.
func unknownWords(format string, args ...any) *Refusal {
	return &Refusal{Reason: fmt.Sprintf(format, args...), Unread: true}
}

// ErrNoSnapshot refuses a question that comes before the first run.
var ErrNoSnapshot = Refuse("There is no data yet: the first run has not finished. The operator can start one with benchwatch run, or try benchwatch demo.")

// maxChoices is one row of buttons in Discord.
const maxChoices = 5

// ErrNoHistory refuses a question about the past where there is no store.
var ErrNoHistory = Refuse("No history is kept here, so I cannot answer that.")
