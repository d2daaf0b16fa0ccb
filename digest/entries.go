package digest

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
)

const (
	maxLines   = 13 // leaves room in 15 for the title and the credits
	maxEntries = 6  // told whole, besides those of watched models
	maxStories = 3  // major launches, each with a second line
	fewSmall   = 3  // small items that are told whole, on a day with nothing larger
)

// entry is all that a digest says of one model in one place: an event, and the model's rank moves.
type entry struct {
	event    *bench.Event
	moves    []*bench.Event
	priority int
	watched  bool
	repeats  bool // it names the same cheaper equal as one before it, and has no monthly figure
}

// entries gathers the events, most important first. In a full digest each stands alone.
func (v View) entries() []*entry {
	all := make([]*entry, len(v.Events))
	for i := range v.Events {
		e := &v.Events[i]
		all[i] = &entry{event: e, priority: e.Weight, watched: v.watch(e.Model) != nil}
		if all[i].watched {
			all[i].priority += bench.PriorityWatched
		}
	}
	byPriority := func(a, b *entry) int { return cmp.Compare(b.priority, a.priority) }
	slices.SortStableFunc(all, byPriority)
	if v.Full {
		return all
	}

	// News of the model itself heads its moves, else the most important of them does.
	heads := map[string]*entry{}
	for _, it := range all {
		head := heads[it.event.Model]
		firstMove := head == nil && it.event.Kind == bench.RankChange
		displacesMove := head == nil || head.event.Kind == bench.RankChange
		takesOver := placesModel(*it.event) && displacesMove
		if firstMove || takesOver {
			heads[it.event.Model] = it
		}
	}
	var entries []*entry
	suggested := map[string]bool{}
	for _, it := range all {
		if e := it.event; e.Kind == bench.CheaperEqual && e.Facts.Other != "" {
			it.repeats = suggested[e.Facts.Other] && v.monthly(*e) == ""
			suggested[e.Facts.Other] = true
		}
		head := heads[it.event.Model]
		if it.event.Kind != bench.RankChange || head == it {
			entries = append(entries, it)
			continue
		}
		head.priority = max(head.priority, it.priority)
		if !head.quotes(*it.event) {
			head.moves = append(head.moves, it.event)
		}
	}
	slices.SortStableFunc(entries, byPriority)
	return entries
}

// placesModel reports whether an event says where its model stands.
func placesModel(e bench.Event) bool { return e.Kind == bench.NewModel || e.Facts.Verdict.Rank > 0 }

// quotes reports whether the entry's own text already gives the place that a move tells.
func (it *entry) quotes(move bench.Event) bool {
	if move.Board == string(bench.Calibrated) && it.event.Facts.Verdict.Rank > 0 {
		return true
	}
	return it.event.Kind == bench.NewModel && move.Board == it.event.Board
}

// isStory reports whether the entry is a major launch.
func (it *entry) isStory() bool { return it.event.Kind == bench.NewModel && it.event.Major }

// small reports whether the entry reads as well in a list: a lesser launch, a board's details, a quiet snapshot.
func (it *entry) small() bool {
	e := it.event
	switch {
	case it.repeats:
		return true
	case it.watched:
		return false
	case e.Kind == bench.NewModel, e.Kind == bench.FollowUp:
		return !e.Major && e.Template != "" // one stored in format 1 does not say how large it is
	case e.Kind == bench.RankChange:
		return it.priority < bench.PriorityMainBoardLead
	}
	return e.Kind == bench.NewVersion && e.Facts.From == 0
}

// list names the line that an entry shares with others of its sort, when it is not told whole.
func (it *entry) list() string {
	if it.isStory() {
		return "major_launch"
	}
	return it.event.Kind.Info().Template
}

// layout is how a digest tells its entries.
type layout struct {
	whole   []*entry
	stories int        // the first so many major launches of whole take two lines
	lists   [][]*entry // a line each
}

func (l layout) lines() int {
	n := len(l.whole) + l.stories + len(l.lists)
	if len(l.lists) > 0 {
		n++ // where to read them whole
	}
	return n
}

// arrange fits the entries into so many lines, telling whole as many as an editor would.
func arrange(entries []*entry, room int) layout {
	watched := 0
	for _, it := range entries {
		if it.watched {
			watched++
		}
	}
	l := layOut(entries, watched+maxEntries)
	for most := min(len(l.whole), room); l.lines() > room && most > 0; most-- {
		l = layOut(entries, most)
	}
	if over := l.lines() - room; over > 0 { // more sorts of news than lines
		l.lists = l.lists[:len(l.lists)-over]
	}
	return l
}

// layOut tells at most so many entries whole.
func layOut(entries []*entry, most int) (l layout) {
	smallOfSort, anyLarge := map[string]int{}, false
	for _, it := range entries {
		if it.small() {
			smallOfSort[it.list()]++
		} else if it.priority > bench.PriorityLaunch {
			anyLarge = true
		}
	}
	for _, it := range entries {
		leadsQuietDay := !anyLarge && len(l.whole) < fewSmall
		hasCompany := smallOfSort[it.list()] > 1 // a list of one saves nothing
		switch {
		case len(l.whole) >= most, it.small() && hasCompany && !leadsQuietDay:
			l.addToList(it)
		case it.isStory() && l.stories < maxStories:
			l.whole, l.stories = append(l.whole, it), l.stories+1
		case it.isStory() && !it.watched:
			l.addToList(it)
		default:
			l.whole = append(l.whole, it)
		}
	}
	return l
}

func (l *layout) addToList(it *entry) {
	i := slices.IndexFunc(l.lists, func(list []*entry) bool { return list[0].list() == it.list() })
	if i < 0 {
		i = len(l.lists)
		l.lists = append(l.lists, nil)
	}
	l.lists[i] = append(l.lists[i], it)
}
