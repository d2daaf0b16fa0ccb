package question

import (
	"cmp"
	"strconv"

	"benchwatch/bot/internal/command"
)

// commands applies the rules, of which the first that fits decides.
func (q *question) commands() []string {
	switch {
	case q.has(subscriptions) && !q.has(stop):
		return []string{"subscriptions"}
	case q.has(stop, notify, watch) && !q.has(sources):
		return q.unsure(q.channelChanges()...)
	case q.isAboutModels():
		return q.aboutModels()
	case q.has(stack):
		return []string{"stack"}
	case q.has(retire):
		return []string{command.Join("retiring", q.dayCount(), q.shop())}
	}
	if commands := q.aboutNews(); commands != nil {
		return commands
	}
	if mode := q.mediaMode(); mode != "" {
		return []string{command.Join("media", q.one(count), mode)}
	}
	if q.has(sources) && !q.has(best, pick, category) {
		return []string{"sources"}
	}
	if commands := q.aboutLists(); commands != nil {
		return commands
	}
	if q.has(help) {
		return []string{"help"}
	}
	return nil
}

// channelChanges are only ever offered.
func (q *question) channelChanges() []string {
	verb := "watch"
	if q.has(stop) {
		verb = "unwatch"
	}
	var commands []string
	for _, t := range q.all(model, family) {
		commands = append(commands, command.Join(verb, q.nameFor(t), q.usage))
	}
	if commands != nil {
		return commands
	}
	if q.has(stop) {
		return []string{"unsubscribe", "subscriptions"}
	}
	filter := command.Join(q.newsKinds(), q.one(category), q.when(open, "open"), prefixed("lab ", q.one(lab)))
	digest := command.Join("subscribe digest", filter, q.when(weekly, "weekly"))
	switch {
	case q.has(weekly, daily):
		return []string{digest}
	case filter == "":
		return []string{"subscribe", "subscribe digest weekly"}
	}
	return []string{command.Join("subscribe alerts", filter), digest}
}

func (q *question) newsKinds() string {
	prices := q.has(price, cheaper)
	launches := q.has(recent, release) && !prices
	return command.Join(command.Flag("new models", launches), command.Flag("prices", prices), q.when(retire, "retirements"))
}

// when is the text if the question has a term of the kind.
func (q *question) when(k kind, text string) string { return command.Flag(text, q.has(k)) }

func (q *question) dayCount() string {
	if q.days == 0 {
		return ""
	}
	return strconv.Itoa(q.days)
}

// daySpan is the length of time asked about, as in "30 days", or "".
func (q *question) daySpan() string { return command.Flag(q.dayCount()+" days", q.days > 0) }

// shop is the seller or lab whose end dates are asked for.
func (q *question) shop() string {
	if q.has(seller) {
		return q.one(seller)
	}
	return q.labOrMaker()
}

// labOrMaker is the lab named, or else that of the family named.
func (q *question) labOrMaker() string {
	if name := q.one(family); name != "" && !q.has(lab) {
		return q.newest(name).Lab.ID
	}
	return q.one(lab)
}

// priceNewsDays is how far back "price drops" looks.
const priceNewsDays = 30

func (q *question) aboutNews() []string {
	period := cmp.Or(string(q.date), q.period, q.daySpan())
	pricesMoved := q.has(price) && q.has(drop, change, news, recent)
	gotCheaper := q.has(cheaper) && q.has(become)
	dropped := q.has(drop) && period != ""
	launched := q.has(recent, release) || dropped
	isRanking := q.has(best, pick, cheapest, board)
	switch {
	case isRanking && !q.has(change, news):
		return nil
	case pricesMoved || gotCheaper:
		if q.days == 0 && q.date == "" {
			period = strconv.Itoa(priceNewsDays) + " days"
		}
		return q.unlessNarrowed(command.Join("digest", period, "prices"))
	case q.has(news, change) && !q.has(sources) && !q.has(release):
		return q.unlessNarrowed(command.Join("digest", period))
	case launched && !q.has(sources):
		if q.date != "" {
			q.days = max(q.snapshot.Date.Sub(q.date), 0) + 1
		}
		launches := command.Join("new", q.dayCount(), prefixed("lab:", q.labOrMaker()), q.when(open, "open"))
		if q.has(category, not, image, video) {
			return q.unsure(append([]string{launches}, q.aboutLists()...)...)
		}
		return []string{launches}
	}
	return nil
}

// unlessNarrowed is sure of a digest only if the question asks for all of it.
func (q *question) unlessNarrowed(digest string) []string {
	if id := q.labOrMaker(); id != "" {
		return q.unsure(digest, "new lab:"+id)
	}
	return []string{digest}
}

func (q *question) mediaMode() string {
	isInput := q.has(support) && !q.has(generate)
	switch {
	case q.has(mode):
		return q.one(mode)
	case isInput, q.has(category):
		return ""
	case q.has(video):
		return "text-to-video"
	}
	return q.when(image, "text-to-image")
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}
