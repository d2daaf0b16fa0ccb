package answer

import (
	"slices"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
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
