package question

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
)

// subjects are the terms that may each stand for one model. A lab whose models bear its name is one
// only beside another.
func (q *question) subjects() []term {
	var found []term
	for i, t := range q.terms {
		if t.kind == lab && q.brands[t.value] && q.has(compare, better) {
			t.kind = family
		}
		isName := t.kind == model || t.kind == family
		if isName && !q.isNegated(i) {
			found = append(found, t)
		}
	}
	return found
}

// isAboutModels tells a question about one model, or a few, from one about a list. A family is a list
// where the question ranks it.
func (q *question) isAboutModels() bool {
	subjects := q.subjects()
	if len(subjects) != 1 || subjects[0].kind == model {
		return len(subjects) > 0
	}
	if q.has(replace, why, trend, providers) || q.usage != "" {
		return true
	}
	if q.has(best, cheapest, pick, many, value) || q.budget+q.size != "" {
		return false
	}
	wholeBrand := q.brands[subjects[0].value]
	return !wholeBrand || !q.has(price, retire, news)
}

// nameFor is how a command names the term's model.
func (q *question) nameFor(t term) string {
	if t.kind == model {
		return t.value
	}
	newest := q.newest(t.value)
	q.reading.Families = append(q.reading.Families, Family{t.value, t.typed, newest})
	return newest.ID
}

func (q *question) aboutModels() []string {
	var named []string
	for _, t := range q.subjects() {
		if name := q.nameFor(t); !slices.Contains(named, name) {
			named = append(named, name)
		}
	}
	all := strings.Join(named, " vs ")
	priceMoved := q.has(price) && q.has(change, drop)
	becameOther := q.has(become) && q.has(cheaper, better) && !q.has(replace) && !q.asksForMore()
	newsOfOne := q.has(change, news) && !q.has(replace) && len(named) == 1
	switch {
	case q.has(why) && len(named) == 1 && !q.has(price, retire):
		return []string{command.Join("why", all, q.when(index, "by:index"))}
	case q.has(trend), priceMoved, becameOther, newsOfOne:
		return []string{command.Join("trend", all, q.daySpan())}
	case len(named) == 1:
		return q.aboutOne(all)
	case q.has(retire):
		return q.unsure("retiring "+named[0], "retiring "+named[1])
	case q.has(price, cheaper, cheapest, deal) || q.usage != "":
		return []string{q.cost(all)}
	}
	on := q.one(category)
	if b := q.snapshot.Board(q.one(board)); b != nil {
		on = string(b.Category)
	}
	return []string{command.Join("compare", all, prefixed("on ", on))}
}

// asksForMore tells "can I get something cheaper than it" from "did it get cheaper".
func (q *question) asksForMore() bool {
	return slices.ContainsFunc(q.terms, func(t term) bool { return t.typed == "than" || t.typed == "can" })
}

func (q *question) aboutOne(name string) []string {
	lessThanIt := q.has(replace, cheaper)
	switch {
	case q.budget != "":
		return q.unsure(q.pick(), "cheaper "+name, "cost "+name)
	case q.has(retire) && !q.has(replace):
		return []string{command.Join("retiring", name)}
	case q.has(providers, cheapest) && !q.has(replace, seller):
		return []string{"providers " + name}
	case lessThanIt && !q.has(seller):
		return []string{command.Join("cheaper", name, prefixed("category:", q.one(category)), q.filter(family), q.one(workload), q.usage)}
	case q.has(price, cheap, seller, deal) || q.usage != "":
		return []string{q.cost(name)}
	case q.has(better, compare):
		return q.unsure("model "+name, command.Join("top", q.one(category)), "cheaper "+name)
	case q.has(drop) && !q.has(when):
		return q.unsure("trend "+name, "why "+name, "model "+name)
	case q.has(board):
		return []string{"model " + name + " on " + q.one(board)}
	case q.date != "":
		return q.unsure("trend "+name, "top on "+string(q.date))
	}
	if fact := q.fact(); fact != "" {
		q.reading.Fact = fact
		q.reading.Model, _, _ = strings.Cut(name, " effort:")
		return []string{"model " + name}
	}
	on := cmp.Or(q.when(fast, "speed"), q.when(latency, "speed"), q.one(category))
	return []string{command.Join("model", name, prefixed("on ", on))}
}

func (q *question) cost(names string) string {
	work := q.one(workload)
	if work == "" && q.one(category) == string(bench.Agents) {
		work = "agent"
	}
	return command.Join("cost", names, prefixed("on ", q.one(seller)), q.one(deal), work, q.usage)
}

func (q *question) fact() Fact {
	asksIfItSees := q.one(category) == string(bench.Vision) && !q.has(good, best)
	switch {
	case q.has(cutoff):
		return Cutoff
	case q.has(tools):
		return Tools
	case q.has(image, video, audio, pdf), asksIfItSees:
		return Inputs
	case q.has(window), q.context != "":
		return Context
	case q.has(release, when):
		return Released
	case q.has(open):
		return Weights
	case q.has(size):
		return Size
	case q.has(maker):
		return Maker
	}
	return ""
}
