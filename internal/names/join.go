package names

import (
	"cmp"
	"maps"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
)

// maxMembers bounds the names of one model, and with them the cost of a join. Real ones have under 20.
const maxMembers = 64

// join makes a name part of the other's model, unless their names contradict each other.
func join(n, to *node, reason string) {
	from, root := n.root(), to.root()
	if from == root || from.entry != nil || len(from.members)+len(root.members) >= maxMembers {
		return
	}
	moving := append([]*node{from}, from.members...)
	for _, a := range moving {
		if slices.ContainsFunc(root.members, func(b *node) bool { return clash(a.name, b.name) }) || clash(a.name, root.name) {
			return
		}
	}
	from.parent, from.reason, from.members = root, reason, nil
	root.members = append(root.members, moving...)
}

// clash reports whether two names give different versions or sizes.
func clash(a, b *label.Label) bool {
	differ := func(x, y string) bool { return x != y && x != "" && y != "" }
	return differ(a.Version(), b.Version()) || differ(label.SizeOf(a.Key), label.SizeOf(b.Key))
}

// narrower reports whether a name has a version or a word that labs set models apart with, and the
// other has not. Publishers do link "Qwen2.5-VL-72B" to "Qwen2.5-72B".
func narrower(l, other *label.Label) bool {
	addsVersion := l.Family != nil && l.Family == other.Family && l.Version() != "" && other.Version() == ""
	addsWord := slices.ContainsFunc(l.Beyond(other), func(w label.Word) bool { return w.Kind == label.Text && w.Distinguishes() })
	return addsVersion || addsWord
}

// followLinks joins the names that publishers say are one model, the surest kind of hint first.
func (d *draft) followLinks() {
	nodes := d.made // reading the hints makes more, which have no hints of their own
	for _, hint := range [...]struct {
		reason string
		of     func(*bench.Subject) string
	}{
		{byLink, func(m *bench.Subject) string { return m.Link }},
		{byWeights, func(m *bench.Subject) string { return m.Weights }},
		{byTitle, func(m *bench.Subject) string { return m.Name }},
	} {
		targets := map[*node]*node{}
		for _, n := range nodes {
			if target := d.agreedTarget(n, hint.of); target != nil {
				targets[n] = target
			}
		}
		for _, n := range slices.SortedFunc(maps.Keys(targets), byKey) {
			target := targets[n]
			addsAWord := narrower(target.name, n.name) && n.name.Family != nil && hint.reason != byLink
			if n.parent != nil || narrower(n.name, target.name) || addsAWord {
				continue
			}
			if hint.reason != byTitle || d.titleHolds(n, target) {
				join(n, target, hint.reason)
			}
		}
	}
}

// agreedTarget is the one node that all of a name's hints of one kind lead to, or nil.
func (d *draft) agreedTarget(n *node, hint func(*bench.Subject) string) (target *node) {
	split := false
	for _, u := range n.occurrences {
		if text := hint(u.hints); text != "" && !u.pointer {
			to := d.place(d.read(text, n.media)).node
			if target != nil && to != target {
				split = true
			}
			target = to
		}
	}
	if split || target == n {
		return nil
	}
	return target
}

// titleHolds trusts a display name to complete a clipped id ("k3" is "Kimi K3"), but not to drop a
// word, and only toward a model that exists.
func (d *draft) titleHolds(n, target *node) bool {
	exists := target.entry != nil || len(target.occurrences) > 0
	return exists && target.name.Family != nil && n.name.Version() == target.name.Version() &&
		!slices.ContainsFunc(n.name.Beyond(target.name), func(w label.Word) bool { return w.Kind == label.Text && n.name.Family != nil }) &&
		!slices.ContainsFunc(n.occurrences, func(u occurrence) bool { return u.hints.Name == "" })
}

// joinSiblings makes an unsized name one with its only sized sibling.
func (d *draft) joinSiblings() {
	sizes := map[string][]string{} // the sized keys of each stem
	note := func(key string) {
		if stem := label.Stem(key); stem != key && len(sizes[stem]) < 2 && !slices.Contains(sizes[stem], key) {
			sizes[stem] = append(sizes[stem], key)
		}
	}
	for _, n := range d.made {
		if n.listed() {
			note(n.key)
		}
	}
	for _, keys := range []map[string][]pattern{d.models.patterns, d.operator.patterns} {
		for key := range keys {
			note(key)
		}
	}
	for key := range d.assigned {
		note(key)
	}
	for _, n := range d.nodesWhere(func(n *node) bool { return len(sizes[label.Stem(n.key)]) == 1 }) {
		stem := label.Stem(n.key)
		sizeIsTier := n.name.Family != nil && n.name.Family.Closed && !n.name.Has("oss") // "Gemini 1.5 Flash-8B"
		if sizeIsTier || !specific(n.name) {
			continue
		}
		switch {
		case n.key == stem:
			d.joinSibling(n, sizes[stem][0])
		case d.nodes[stem] == nil:
			d.joinSibling(n, stem)
		}
	}
}

// joinShortened makes a name one with the only longer name that it could be short for.
func (d *draft) joinShortened() {
	longer := map[string]*label.Label{} // by the short key; nil if there are several
	note := func(l *label.Label) {
		for _, key := range [...]string{l.Tierless(), l.Familyless()} {
			if key == "" || d.nodes[key] == nil {
				continue
			}
			switch other, noted := longer[key]; {
			case !noted:
				longer[key] = l
			case other != nil && other.Key != l.Key:
				longer[key] = nil
			}
		}
	}
	for _, n := range d.made {
		if len(n.occurrences) > 0 {
			note(n.name)
		}
	}
	for _, e := range d.models.entries {
		note(e.name)
	}
	for _, n := range d.nodesWhere(func(n *node) bool { return longer[n.key] != nil && len(n.occurrences) > 0 && d.assigned[n.key] == "" }) {
		l := longer[n.key]
		to := d.nodes[l.Key]
		if e := d.entryFor(l.Key, l.Bare()); e != nil {
			to = d.entryNode(e)
		}
		if to != nil && !keptApart(n, to) {
			join(n, to, byShortening)
		}
	}
}

// specific reports whether a name without its size is more than a bare family: "Qwen" is not "Qwen 7B".
func specific(l *label.Label) bool {
	words := slices.DeleteFunc(slices.Clone(l.Name), func(w label.Word) bool { return w.Kind == label.Size || w.Kind == label.Active })
	return len(words) > 1 || l.Family == nil
}

// joinSibling joins a name to the one with that key, which may be absent today.
func (d *draft) joinSibling(n *node, key string) {
	sibling, id := d.nodes[key], d.assigned[key]
	if e := d.entryFor(key, n.name.Bare()); e != nil && d.admits(e, n.media) {
		// A known model's small namesake is a distillation: "deepseek-r1:8b".
		if !e.operator && n.name.Sized() && !n.name.Large() {
			return
		}
		sibling, id = d.entryNode(e), e.id
	}
	if own := d.assigned[n.key]; own != "" && id != "" && own != id {
		return // they have been two models
	}
	switch {
	case sibling == nil:
		if id != "" && n.parent == nil {
			n.id, n.reason = id, bySize
		}
	case !keptApart(n, sibling):
		join(n, sibling, bySize)
	}
}

// siblingGap is the most days between two sources' release dates for one model.
const siblingGap = 45

// keptApart reports whether a lab, a board or OpenRouter lists both names, or dates them far apart:
// "Gemini 1.5 Flash" was not "Gemini 1.5 Flash-8B".
func keptApart(a, b *node) bool {
	listedBy := map[*publisher][2]bool{}
	var released [2]bench.Day
	for side, n := range [...]*node{a, b} {
		for _, u := range n.occurrences {
			if u.AlternateOffer || u.authority() == reseller {
				continue
			}
			if u.publisher.provider != "" {
				sides := listedBy[u.publisher]
				sides[side] = true
				listedBy[u.publisher] = sides
			}
			if day := u.hints.Released; day != "" {
				released[side] = min(day, cmp.Or(released[side], day))
			}
		}
	}
	first, last := min(released[0], released[1]), max(released[0], released[1])
	bothListed := slices.Contains(slices.Collect(maps.Values(listedBy)), [2]bool{true, true})
	farApart := first != "" && first.Add(siblingGap) < last
	return bothListed || farApart
}
