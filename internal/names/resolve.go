package names

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"benchwatch/internal/names/internal/label"
)

// ResolveLabels resolves labels that come with no source or hint.
func (r *Resolver) ResolveLabels(labels []string, assigned AssignedIDs) Resolution {
	mentions := make([]Mention, len(labels))
	for i, text := range labels {
		mentions[i].Label = text
	}
	return r.Resolve(mentions, assigned)
}

// Resolve gives each mention its model. The order of the mentions never matters, and the ids that
// are passed in are not changed. A blank label has no model.
func (r *Resolver) Resolve(mentions []Mention, assigned AssignedIDs) Resolution {
	d := draft{
		Resolver: r, assigned: assigned, readings: make(map[spelling]*reading, len(mentions)/3), publishers: map[publisherKey]*publisher{},
		said: make(map[string]evidence, len(assigned)), nodes: make(map[string]*node, len(assigned)), entries: map[*entry]*node{},
	}
	occurrences := make([]occurrence, len(mentions))
	for i := range mentions {
		if m := &mentions[i]; strings.TrimSpace(m.Label) != "" {
			occurrences[i] = d.occurrenceOf(m)
			d.weigh(occurrences[i], m.Effort)
		}
	}
	d.placeLabels(occurrences)
	d.followLinks()
	d.joinSiblings()
	d.joinShortened()

	res := Resolution{Matches: make([]Match, len(mentions)), AssignedIDs: make(AssignedIDs, max(len(assigned), len(d.nodes)))}
	maps.Copy(res.AssignedIDs, assigned)
	d.giveIDs(res.AssignedIDs)
	models := d.gather()
	res.Models = make(map[string]Identity, len(models))
	for _, n := range models {
		id := n.root().id
		res.Models[id] = d.describe(id, n.occurrences)
		d.matchAll(n.occurrences)
	}
	for i, u := range occurrences {
		if u.reading != nil {
			res.Matches[i] = u.matchFor(&mentions[i])
		}
	}
	return res
}

// draft is a resolution while it is being worked out.
type draft struct {
	*Resolver
	assigned   AssignedIDs
	readings   map[spelling]*reading
	publishers map[publisherKey]*publisher
	said       map[string]evidence // by key
	nodes      map[string]*node    // by key
	made       []*node             // the same nodes
	entries    map[*entry]*node
}

type spelling struct {
	text  string
	media bool
	own   bool // see Mention.Own
}

func (r *registry) parse(s spelling) *label.Label {
	if s.own {
		return r.ParseOwn(s.text)
	}
	return r.Parse(s.text, s.media)
}

// reading is a distinct label, or a hint beside one, and where it has been placed.
type reading struct {
	*label.Label
	spelling
	node    *node
	match   Match    // once known
	weighed evidence // what has been noted of its key
	pointer bool     // it stands for whichever model its publisher links it to
}

// node is a name, or an entry. The nodes that prove to be one model form a tree.
type node struct {
	key         string // empty for an entry
	entry       *entry
	name        *label.Label
	media       bool
	occurrences []occurrence

	parent  *node
	reason  string  // why it has a parent
	members []*node // of a root: the others in its tree
	id      string  // of a root
}

// listed reports whether any of the day's labels is the name, or has been joined to it.
func (n *node) listed() bool { return len(n.occurrences) > 0 || len(n.members) > 0 }

func (n *node) root() *node {
	for n.parent != nil {
		n = n.parent
	}
	return n
}

func (d *draft) read(text string, media bool) *reading {
	return d.readSpelling(spelling{text: text, media: media})
}

func (d *draft) readSpelling(s spelling) *reading {
	r := d.readings[s]
	if r == nil {
		r = &reading{Label: d.parse(s), spelling: s}
		d.readings[s] = r
	}
	return r
}

// placeLabels gives every node its occurrences.
func (d *draft) placeLabels(occurrences []occurrence) {
	for _, media := range [...]bool{false, true} {
		for i := range occurrences {
			if u := &occurrences[i]; u.reading != nil && u.media == media {
				u.reading = d.follow(d.place(u.reading), u.hints.Link)
				u.node.occurrences = append(u.node.occurrences, *u)
			}
		}
	}
}

// follow sends a moving alias where its link points.
func (d *draft) follow(r *reading, link string) *reading {
	if link != "" && r.node.entry == nil {
		if target := d.place(d.read(link, r.media)); points(r.Label, target.Label) {
			return &reading{Label: r.Label, spelling: r.spelling, node: target.node, pointer: true}
		}
	}
	return r
}

// points reports whether a label is a moving alias of its link, as "deepseek-chat" is. Where it
// points today says nothing of other days or sellers.
func points(l, link *label.Label) bool {
	bareFamily := l.Family != nil && l.Family == link.Family && !l.Numbered() && !l.Sized() && link.Version() != ""
	return l.Moving || bareFamily
}

// place finds a reading its node.
func (d *draft) place(r *reading) *reading {
	if r.node != nil {
		return r
	}
	r.Label = d.settle(d.unbracket(r))
	e := cmp.Or(d.entryFor(r.Key, r.Label), d.entryForSetUp(r))
	if e == nil || !d.admits(e, r.media) {
		r.node = d.nodeFor(r.Label, r.media)
		return r
	}
	r.node = d.entryNode(e)
	r.node.media = r.media
	return r
}

// entryForSetUp finds the operator's alias that says a part of what a team's label does: "ft:gpt-5"
// takes every tune of it.
func (d *draft) entryForSetUp(r *reading) *entry {
	if r.SetUp == "" {
		return nil
	}
	l := d.Parse(r.text, false)
	if p := d.operator.find(l.Key, l); p.entry != nil && d.models.entries[p.entry.id] == nil && p.specificity() > 0 {
		return p.entry
	}
	return nil
}

// admits keeps image and video labels apart from language ones. The operator's entries do not say
// which they are for, so the language labels are placed first.
func (d *draft) admits(e *entry, media bool) bool {
	if known := d.models.entries[e.id]; known != nil {
		return known.media == media
	}
	return !media || d.entries[e] == nil || d.entries[e].media
}

func (d *draft) nodeFor(l *label.Label, media bool) *node {
	n := d.nodes[l.Key]
	if n == nil {
		n = &node{key: l.Key, name: l, media: media}
		d.nodes[l.Key] = n
		d.made = append(d.made, n)
	} else if label.Compare(l, n.name) < 0 {
		n.name = l
	}
	return n
}

func (d *draft) entryNode(e *entry) *node {
	n := d.entries[e]
	if n == nil {
		n = &node{entry: e, name: e.name, id: e.id}
		d.entries[e] = n
	}
	return n
}

// byKey orders nodes in a way that owes nothing to the order of the mentions.
func byKey(a, b *node) int { return strings.Compare(a.key, b.key) }

// nodesWhere picks names, by key.
func (d *draft) nodesWhere(pick func(*node) bool) []*node {
	nodes := slices.DeleteFunc(slices.Clone(d.made), func(n *node) bool { return !pick(n) })
	slices.SortFunc(nodes, byKey)
	return nodes
}

// gather moves the occurrences of each id into one node. Several roots may have been given one id on earlier days.
func (d *draft) gather() (models []*node) {
	byID := make(map[string]*node, len(d.nodes)+len(d.entries))
	for _, n := range slices.AppendSeq(slices.Clip(d.made), maps.Values(d.entries)) {
		if len(n.occurrences) == 0 {
			continue
		}
		if id := n.root().id; byID[id] == nil {
			byID[id] = n
			models = append(models, n)
		} else {
			byID[id].occurrences = append(byID[id].occurrences, n.occurrences...)
		}
	}
	return models
}
