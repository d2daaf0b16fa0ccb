package question

import (
	"cmp"
	"slices"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
)

// aboutLists reads a question about which models are best, or nil if it is none.
func (q *question) aboutLists() []string {
	narrowed := q.listFilter() != "" || q.has(category, board)
	asksForOrder := q.has(best, pick, cheap, cheapest, cheaper, value, fast, latency, window, chart, price, index)
	if !narrowed && !asksForOrder && q.budget == "" {
		if q.has(good, many, better) && !q.has(help) {
			return q.unsure("top", "pick")
		}
		return nil
	}
	if q.has(seller, workload, deal, cutoff, size, why, trend, providers, replace) || q.usage != "" {
		q.reading.Sure = false // no list answers these
	}
	goodAndCheap := q.has(cheap) && q.has(best, good, pick)
	switch {
	case q.budget != "":
		if q.has(board, fast, latency) {
			return q.unsure(q.pick(), q.top())
		}
		return []string{q.pick()}
	case q.has(value, chart), goodAndCheap:
		if q.listFilter() != "" {
			return q.unsure(q.pick(), q.top(), q.frontier())
		}
		return []string{q.frontier()}
	case q.has(pick) && q.order() == "" && !q.has(board):
		return []string{q.pick()}
	case q.has(price) && !narrowed && !q.has(many):
		return q.unsure(q.top(), q.frontier())
	}
	return []string{q.top(), q.pick()}
}

func (q *question) top() string {
	var day string
	switch {
	case q.date != "":
		day = string(q.date)
	case q.has(was) && q.days > 1:
		day = string(q.snapshot.Date.Add(-q.days))
	}
	return command.Join("top", q.one(count), cmp.Or(q.one(board), q.task()), q.listFilter(), prefixed("by:", q.order()), prefixed("on ", day))
}

func (q *question) pick() string { return command.Join("pick", q.task(), q.budget, q.listFilter()) }

func (q *question) frontier() string {
	return command.Join("chart", prefixed("vs ", cmp.Or(q.one(board), q.task())))
}

// task is the category to rank by. The best at calling tools are the best agents.
func (q *question) task() string {
	if q.has(tools) && q.has(best, good, pick) && !q.has(category) {
		return string(bench.Agents)
	}
	if q.needsVision() {
		return ""
	}
	return q.one(category)
}

// needsVision tells "models that support vision" from "best at vision".
func (q *question) needsVision() bool {
	return q.has(support) && slices.ContainsFunc(q.all(category), func(t term) bool { return t.value == string(bench.Vision) }) && len(q.all(category)) == 1
}

func (q *question) order() string {
	if q.has(cheapest, cheap, cheaper, price) && q.has(latency, fast, window) {
		q.reading.Sure = false // a list has one order
	}
	switch {
	case q.has(cheapest, cheap, cheaper, price) && q.budget == "":
		return "price"
	case q.has(latency):
		return "latency"
	case q.has(fast):
		return "speed"
	case q.has(window):
		return "context"
	}
	return q.when(index, "index")
}

// listFilter writes the limits on which models are listed.
func (q *question) listFilter() string { return q.filter("") }

// filter is listFilter without the kind of term that names the question's subject, and so is no limit.
func (q *question) filter(subject kind) string {
	var limits []string
	for i, t := range q.terms {
		limit, negated := limitOf(t), q.isNegated(i)
		switch {
		case negated && t.kind == lab:
			limit = "not:" + t.value
		case negated && t.kind == family:
			limit = "not:" + q.newest(t.value).Lab.ID
		case negated:
			limit = ""
			q.reading.Sure = false // no filter says that
		case t.kind == subject:
			limit = ""
		}
		if !slices.Contains(limits, limit) {
			limits = append(limits, limit)
		}
	}
	if q.needsVision() {
		limits = append(limits, "needs:images")
	}
	if q.size != "" && !q.has(open) { // only open models state their size
		limits = append(limits, "open")
	}
	return command.Join(append(limits, q.size, q.context)...)
}

func limitOf(t term) string {
	if t.kind == lab || t.kind == family {
		return string(t.kind) + ":" + t.value
	}
	return map[kind]string{open: "open", tools: "needs:tools", image: "needs:images", pdf: "needs:pdf", audio: "needs:audio", video: "needs:video"}[t.kind]
}

// isNegated reports whether "not" comes before a term, with only small words and other labs between them.
func (q *question) isNegated(i int) bool {
	if q.terms[i].kind == filler {
		return false
	}
	for _, before := range slices.Backward(q.terms[:i]) {
		isListed := before.kind == lab && q.terms[i].kind == lab
		if before.kind != filler && !isListed {
			return before.kind == not
		}
	}
	return false
}
