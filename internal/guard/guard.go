// Package guard keeps a panic in one piece of work from ending the process.
package guard

import (
	"fmt"
	"log/slog"
	"runtime/debug"
)

// Panic is the error that a recovered panic becomes. Its text may be shown to anyone, so the value,
// which may quote any data, is left to the log.
type Panic struct{ What string }

func (p Panic) Error() string {
	return fmt.Sprintf("%s met a fault in benchwatch itself; the log has the details", p.What)
}

// Do runs work. If that panics, Do logs it with the stack, calls onPanic, which may be nil, and
// returns a Panic.
func Do(log *slog.Logger, onPanic func(), what string, work func() error) (err error) {
	defer func() {
		value := recover()
		if value == nil {
			return
		}
		log.Error("panic in "+what, "panic", value, "stack", string(debug.Stack()))
		if onPanic != nil {
			onPanic()
		}
		err = Panic{what}
	}()
	return work()
}
