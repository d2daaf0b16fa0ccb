package format1

// history finds each endpoint's earlier states. Format 1 forgot a board's version on the day that the next
// one came, but still has it in the days before.
type history struct {
	boards map[string][]string    // with their versions, by the hash of their reading
	last   map[[2]string]endpoint // by source and id
}

func (h history) addReading(hash string, r *reading) {
	var boards []string
	for _, t := range r.Tables {
		boards = append(boards, t.Board+" "+t.Version)
	}
	h.boards[hash] = boards
}

// follow gives an endpoint those past states that hold a board or version which no newer one does. It
// must be given the days in order.
func (h history) follow(e *endpoint) {
	seen := map[string]bool{}
	addsOne := func(state endpoint) bool {
		had := len(seen)
		for _, board := range h.boards[state.ReadingHash] {
			seen[board] = true
		}
		return len(seen) > had
	}
	addsOne(*e)
	key := [2]string{e.Source, e.ID}
	last := h.last[key]
	for _, state := range append([]endpoint{last}, last.Earlier...) {
		if addsOne(state) {
			state.Failure, state.Earlier = "", nil
			e.Earlier = append(e.Earlier, state)
		}
	}
	h.last[key] = *e
}
