package names

import (
	"maps"
	"slices"
	"strings"

	"benchwatch/internal/names/internal/label"
)

// Resolve gives each mention its model. The order of the mentions never matters, and the ledger is
// not changed. A blank label has no model.
func (r *Resolver) Resolve(mentions []Mention, ledger Ledger) Resolution {
	d := day{
		Resolver: r, mentions: mentions, ledger: ledger, uses: make([]*reading, len(mentions)),
		readings: make(map[spelling]*reading, len(mentions)/3), nodes: make(map[string]*node, len(ledger)), entries: map[*entry]*node{},
	}
	for i := range mentions {
		if m := &mentions[i]; strings.TrimSpace(m.Label) != "" {
			d.uses[i] = d.read(m.Label, m.Media)
		}
	}
	d.weighDoubts()
	d.placeLabels(false)
	d.placeLabels(true)
	d.followLinks()
	d.joinSiblings()
	d.joinShortened()

	res := Resolution{Matches: make([]Match, len(mentions)), Ledger: make(Ledger, len(ledger))}
	maps.Copy(res.Ledger, ledger)
	d.giveIDs(res.Ledger)
	byID := make(map[string][]int, len(d.nodes))
	for i, use := range d.uses {
		if use != nil {
			id := use.node.root().id
			byID[id] = append(byID[id], i)
		}
	}
	res.Models = make(map[string]Identity, len(byID))
	for id, uses := range byID {
		res.Models[id] = d.describe(id, uses)
		d.matchAll(uses, res.Matches)
	}
	return res
}

// day is the state of one call of Resolve.
type day struct {
	*Resolver
	mentions []Mention
	ledger   Ledger
	uses     []*reading // by mention; nil for a blank label
	readings map[spelling]*reading
	doubts   doubts
	nodes    map[string]*node // by key
	entries  map[*entry]*node
}

type spelling struct {
	text  string
	media bool
}

// reading is a distinct label, or a hint beside one, and where it has been placed.
type reading struct {
	*label.Label
	spelling
	node    *node
	match   Match // once known
	pointer bool  // it stands for whichever model its publisher links it to
}

// node is a name, or an entry. The nodes that prove to be one model form a tree.
type node struct {
	key   string // empty for an entry
	entry *entry
	name  *label.Label
	media bool
	uses  []int // mentions

	parent  *node
	reason  string  // why it has a parent
	members []*node // of a root: the others in its tree
	id      string  // of a root
}

func (n *node) root() *node {
	for n.parent != nil {
		n = n.parent
	}
	return n
}

func (d *day) read(text string, media bool) *reading {
	s := spelling{text, media}
	r := d.readings[s]
	if r == nil {
		r = &reading{Label: d.Parse(text, media), spelling: s}
		d.readings[s] = r
	}
	return r
}

func (d *day) placeLabels(media bool) {
	for i, use := range d.uses {
		if use == nil || use.media != media {
			continue
		}
		d.place(use)
		if link := d.mentions[i].Link; link != "" && use.node.entry == nil {
			if target := d.place(d.read(link, use.media)); points(use.Label, target.Label) {
				use = &reading{Label: use.Label, spelling: use.spelling, node: target.node, pointer: true}
				d.uses[i] = use
			}
		}
		use.node.uses = append(use.node.uses, i)
	}
}

// points reports whether a label is a moving alias of its link, as "deepseek-chat" is. Where it
// points today says nothing of other days or sellers.
func points(l, link *label.Label) bool {
	return l.Moving || l.Family != nil && l.Family == link.Family && !l.Numbered() && !l.Sized() && link.Version() != ""
}

// place finds a reading its node.
func (d *day) place(r *reading) *reading {
	if r.node != nil {
		return r
	}
	r.Label = d.settle(d.unbracket(r))
	e := d.entryFor(r.Key, r.Label)
	if e == nil || !d.admits(e, r.media) {
		r.node = d.nodeFor(r.Label, r.media)
		return r
	}
	r.node = d.entryNode(e)
	r.node.media = r.media
	return r
}

// admits keeps image and video labels apart from language ones. The operator's entries do not say
// which they are for, so the language labels are placed first.
func (d *day) admits(e *entry, media bool) bool {
	if known := d.models.entries[e.id]; known != nil {
		return known.media == media
	}
	return !media || d.entries[e] == nil || d.entries[e].media
}

func (d *day) nodeFor(l *label.Label, media bool) *node {
	n := d.nodes[l.Key]
	if n == nil {
		n = &node{key: l.Key, name: l, media: media}
		d.nodes[l.Key] = n
	} else if label.Compare(l, n.name) < 0 {
		n.name = l
	}
	return n
}

func (d *day) entryNode(e *entry) *node {
	n := d.entries[e]
	if n == nil {
		n = &node{entry: e, name: e.own, id: e.id}
		d.entries[e] = n
	}
	return n
}

// sortedNodes lists the names in an order that owes nothing to the order of the mentions.
func (d *day) sortedNodes() []*node {
	return slices.SortedFunc(maps.Values(d.nodes), func(a, b *node) int { return strings.Compare(a.key, b.key) })
}
