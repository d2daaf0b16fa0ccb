package answer

import (
	"slices"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
	"benchwatch/internal/stack"
)

// Catalogue is the snapshot as stacks and rules need it.
func (svc *Service) Catalogue() stack.Catalogue {
	return stack.Catalogue{Snapshot: svc.Snapshot, Offers: svc.Offers}
}

// obey narrows some limits to a channel's rules, and says so.
func (rb *replyBuilder) obey(rules bench.Rules, limits advice.Limits) advice.Limits {
	rb.lines(rb.Catalogue().Mention(rules))
	return limits.Obeying(rules)
}

// Stack reports on the models that a channel watches.
func (svc *Service) Stack(title string, c bench.Channel) Answer {
	catalogue := svc.Catalogue()
	report := catalogue.Report(catalogue.Watched(c.Watches), c.Rules)
	var hints []message.Line
	if len(c.Watches) == 0 {
		hints = []message.Line{
			message.Text("It has no models yet."),
			Try("Add each that you use:", "watch gpt-5 50M in 10M out per month"),
			message.Text("In a terminal, benchwatch scan and benchwatch bill write these commands from your repository or usage export."),
		}
	} else if i := slices.IndexFunc(report.Rows, func(row stack.Row) bool { return row.PerDay == 0 && row.Found.Price() != nil }); i >= 0 {
		hints = []message.Line{Try("For dollars a month, give a volume:", report.Rows[i].Command()+" 50M in 10M out per month")}
	}
	return Answer{Message: report.Message(title, message.Block{Lines: hints}), Command: "stack", Data: report.Document()}
}

// Watching confirms a watch. It tells what holds already, such as a disputed price or an end date,
// since that will not come as news.
func (svc *Service) Watching(p Purchase, u command.Usage) message.Message {
	rb := svc.newReply(Question{}, "")
	rb.Title = "Watching " + p.Name()
	rb.say("From now on this channel hears of its price changes, retirement, new versions and large moves, and of any new model that is as good for less.")
	lines := []message.Line{rb.retirement(p.Model)}
	if !p.Model.Media {
		lines = rb.purchaseLines(p)
	}
	if u.PerDay > 0 {
		lines = append(lines, Labelled("Your use", MonthOf(p.Price(), u.Workload, u.PerDay)))
	} else if p.Price() != nil {
		rb.hint("To hear of changes in dollars a month, give a volume:", "watch "+u.For(p.Words())+" x 5k/day")
	}
	rb.lines(append(lines, p.tooLongLine(u.Workload, ""))...)
	rb.offerTotals(p, u, "watch")
	rb.hint("To stop:", "unwatch "+WatchWords(p.Watch()))
	answer, _ := rb.done(nil)
	return answer.Message
}

// WatchWords names what a watch is of in a command.
func WatchWords(w bench.Watch) string {
	if w.Offer == (bench.OfferKey{}) {
		return w.Model
	}
	return w.Offer.String()
}

// MonthOf writes a volume, with what a month of it costs if there is a price.
func MonthOf(p *bench.Price, w bench.Workload, perDay float64) string {
	text := Size(w)
	if w.ID != bench.Totals {
		text = volume(perDay) + " of " + text
	}
	if p == nil {
		return text
	}
	return message.USD(price.Monthly(p.Rates, w, perDay).Billed(w)) + " a month" + priceMarks(p).Aside() + ", for " + text
}
