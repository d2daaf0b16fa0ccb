package app

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"benchwatch/digest/outbox"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/store"
)

// Origin is where the settings came from. The data folder remembers it, so that a run from cron or
// another folder does the same as one from the shell, or says what it lacks.
type Origin struct {
	File     string // the config file's absolute path, if there is one
	Switches []config.Switch
}

// purpose says which variables a command uses.
type purpose int

const (
	toRead    purpose = 1 << iota // the sources' keys
	toDeliver                     // the destinations' tokens and addresses
)

func purposeOf(s config.Switch) purpose {
	if s.To.Platform == "" {
		return toRead
	}
	return toDeliver
}

// servingLock is held on the data folder while `serve` runs.
const servingLock = "serve"

// adopt has the folder remember the config file, and the variables of those purposes. It refuses to
// read the sources without a key that they were read with, which would change the rankings.
func (a *App) adopt(ctx context.Context, uses purpose) error {
	if uses&toRead != 0 {
		setup, err := a.Store.Setup(ctx)
		if err != nil {
			return err
		}
		if err := a.checkKeys(setup); err != nil {
			return err
		}
	}
	var remember, forget []string
	for _, s := range a.Origin.Switches {
		if uses&purposeOf(s) == 0 {
			continue
		}
		moved, err := a.movedToFile(ctx, s)
		switch {
		case err != nil:
			return err
		case s.State == config.Set:
			remember = append(remember, s.Variable)
		case s.State == config.Needless || moved:
			forget = append(forget, s.Variable)
		}
	}
	return a.Store.UpdateSetup(ctx, func(setup *store.Setup) {
		all := slices.Compact(slices.Sorted(slices.Values(append(setup.Variables, remember...))))
		setup.Config = a.Origin.File
		setup.Variables = slices.DeleteFunc(all, func(name string) bool { return slices.Contains(forget, name) })
	})
}

// movedToFile reports whether the address that a variable used to hold is now that of a named webhook.
func (a *App) movedToFile(ctx context.Context, s config.Switch) (bool, error) {
	if !s.To.Platform.IsWebhook() {
		return false, nil
	}
	stored, err := a.Store.Subscriber(ctx, s.To)
	return slices.ContainsFunc(a.Config.Webhooks, func(w config.Webhook) bool { return outbox.Mark(w.URL) == stored.Mark }), err
}

// lacking lists the variables that the folder was run with, and that this process is without.
func (a *App) lacking(setup store.Setup, use purpose) (lacking []config.Switch) {
	for _, s := range a.Origin.Switches {
		if purposeOf(s) == use && s.State == config.Unset && slices.Contains(setup.Variables, s.Variable) {
			lacking = append(lacking, s)
		}
	}
	return lacking
}

func (a *App) checkKeys(setup store.Setup) error {
	if keys := a.lacking(setup, toRead); len(keys) > 0 {
		return UsageError{fmt.Errorf("this data was made with %s, which is not set here: %s", keys[0].Variable, setOrTurnOff(keys[0].Variable))}
	}
	return nil
}

func setOrTurnOff(variable string) string {
	return fmt.Sprintf("set it (cron does not see your shell's variables), or run with %s=off to do without it", variable)
}

// startServing tells other processes on the folder which destinations they can leave to this one.
func (a *App) startServing(ctx context.Context, scheduled bool) (stop func(), err error) {
	uses := toDeliver
	if scheduled {
		uses |= toRead
	}
	if err := a.adopt(ctx, uses); err != nil {
		return nil, err
	}
	if err := a.registerWebhooks(ctx); err != nil {
		return nil, err
	}
	served := slices.Collect(maps.Keys(a.outbox.Webhooks))
	for platform := range a.outbox.Senders {
		if !platform.IsWebhook() {
			served = append(served, bench.Address{Platform: platform})
		}
	}
	if err := a.Store.UpdateSetup(ctx, func(setup *store.Setup) { setup.Served = served }); err != nil {
		return nil, err
	}
	report, err := a.checkDelivery(ctx, !scheduled)
	if err != nil {
		return nil, err
	}
	for _, p := range report.problems {
		a.Log.Warn(p.name+": "+p.detail, "fix", p.fix)
	}
	return a.Store.LockShared(ctx, servingLock)
}
