package answer

import (
	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

// Watching confirms a watch. It tells what holds already, such as a disputed price or an end date,
// since that will not come as news.
func (svc *Service) Watching(subject Subject, u command.Usage) message.Message {
	rb := svc.newReply(Question{}, "")
	rb.Title = "Watching " + subject.Name
	rb.say("From now on this channel hears of its price changes, retirement, new versions and large moves, and of any new model that is as good for less.")
	var lines []message.Line
	if !subject.Media {
		lines = append(rb.priceLines(subject.Model), subject.otherDeal())
	}
	if u.PerDay > 0 {
		lines = append(lines, labelled("Your use", MonthOf(subject.Model, u.Workload, u.PerDay)))
	} else if subject.Price != nil {
		rb.hint("To hear of changes in dollars a month, give a volume:", "watch "+u.For(subject.ID)+" x 5k/day")
	}
	rb.lines("", append(lines, rb.retirement(subject.Model))...)
	rb.mayBeTotals(subject, u, "watch")
	rb.hint("To stop:", "unwatch "+subject.ID)
	answer, _ := rb.done(nil)
	return answer.Message
}

// MonthOf writes a volume, with what a month of it costs where that is known.
func MonthOf(m *bench.Model, w bench.Workload, perDay float64) string {
	text := Size(w)
	if w.ID != bench.Totals {
		text = volume(perDay) + " of " + text
	}
	if m.Price == nil {
		return text
	}
	return message.USD(price.Monthly(m.Price.Rates, w, perDay).USD) + " a month" + priceMarks(m.Price).Aside() + ", for " + text
}
