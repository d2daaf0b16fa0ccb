package diff

import (
	"cmp"
	"strconv"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// Why watchers are reminded of an end.
const (
	ReminderDue bench.Reason = "reminder_due"
	EndedUnseen bench.Reason = "ended_unseen" // it came before the last reminder could
)

// Reminders are named by the days left.
const (
	firstReminder  = 90
	middleReminder = 30
	lastReminder   = 7
	afterEnd       = -1
)

// reminderDue is the reminder whose time has come, or 0 for none.
func reminderDue(end, today bench.Day) int {
	left := end.Sub(today)
	switch {
	case end == "" || left > firstReminder || left < -firstReminder:
		return 0
	case left < 0:
		return afterEnd
	case left <= lastReminder:
		return lastReminder
	case left <= middleReminder:
		return middleReminder
	}
	return firstReminder
}

// remind tells watchers again as an end comes near.
func (d *differ) remind(end ending, known *Known) decision {
	due := reminderDue(end.Retires, d.Today.Date)
	unsettled := end.Retires != known.Retires
	warned := due == afterEnd && known.Reminded == lastReminder
	if due == 0 || due == known.Reminded || unsettled || warned {
		return unchanged
	}
	known.Reminded = due
	e := d.aboutEnd(end)
	e.Weight, e.Reminder = bench.PriorityReminder, true
	if due == afterEnd {
		return d.tell(EndedUnseen, e, end.id(), string(end.Retires), "ended").forWatchers()
	}
	return d.tell(ReminderDue, e, end.id(), string(end.Retires), strconv.Itoa(due)).forWatchers()
}

// offerEnds tells the channels that buy an offer of its seller's date, and reminds them of it.
func (d *differ) offerEnds() {
	followed := map[string]*Known{}
	for _, key := range d.watched.offers {
		end, listed := offerEnding(d.Today, key)
		known := d.announced.OfferEnds[key.String()]
		if known == nil {
			first, wasListed := offerEnding(d.Before, key)
			if !wasListed {
				first = end
			}
			known = knownTerms(nil, first.End)
		}
		followed[key.String()] = known
		if !listed {
			continue
		}
		// The model's own news has told them of a date that is the lab's.
		c := d.endNews(end, known).forWatchers()
		labsDate := end.byLab || end.offer.Own
		if c.event != nil && labsDate && end.Retires == end.model.Retires && !end.model.Unlisted {
			c = silent(AlreadyTold)
		}
		d.record(bench.Retiring, end.model.ID, c)
		d.record(bench.Retiring, end.model.ID, d.remind(end, known))
	}
	d.announced.OfferEnds = followed
}

// offerEnding finds the end of an offer, by its seller's notice if the catalogues have dropped it.
func offerEnding(s *bench.Snapshot, key bench.OfferKey) (end ending, listed bool) {
	o := cmp.Or(findOffer(s, key), price.NoticeOf(s, key))
	if o == nil {
		return ending{}, false
	}
	watched := *o
	watched.OfferKey = key
	end = ending{End: o.End, model: o.Model, offer: &watched}
	if o.Retires == "" && price.EndsWithLab(o) {
		end.End, end.byLab = o.Model.End, true
		end.Successor = o.Successor // as this seller has it
	}
	return end, true
}
