package names

import (
	"cmp"
	"slices"

	"benchwatch/internal/names/internal/label"
)

// giveIDs gives every model its id, and enters its names in the ledger.
func (d *day) giveIDs(ledger AssignedIDs) {
	taken := make(map[string]bool, max(len(ledger), len(d.nodes)))
	for _, id := range ledger {
		taken[id] = true
	}
	listed := func(n *node) bool { return len(n.uses) > 0 || len(n.members) > 0 }
	var unnamed []*node
	for _, n := range d.made {
		if n.parent == nil && listed(n) {
			if n.id = cmp.Or(d.ledger[n.key], n.id, d.inherited(n)); n.id == "" {
				unnamed = append(unnamed, n)
			}
		}
	}
	slices.SortFunc(unnamed, byKey) // language models come first, and so get the plain ids
	for _, n := range unnamed {
		n.id = d.newID(n, taken)
		taken[n.id] = true
	}
	for _, n := range d.made {
		if e := d.entryByID(n.id); e != nil && n.parent == nil && listed(n) {
			n.parent, n.reason = d.entryNode(e), cmp.Or(n.reason, byLedger)
		}
	}
	for _, n := range d.made {
		if len(n.uses) > 0 {
			ledger[n.key] = n.root().id
		}
	}
}

// newID is the model's name, made longer if another model has it. The operator may have written the
// longer form into config, and then means this model.
func (d *day) newID(root *node, taken map[string]bool) string {
	uses := slices.Clip(root.uses)
	for _, n := range root.members {
		uses = append(uses, n.uses...)
	}
	name := d.bestName(uses)
	slug := name.Slug()
	id := slug
	switch reread := d.read(slug, root.media).AsName(); {
	case reread.Key != name.Key && reread.Slug() != slug: // in config, it would name another model
		id = label.Suffixed(slug, label.Hash(root.key))
	case !taken[slug] && d.entryByID(slug) == nil:
	case root.media:
		id = label.Suffixed(slug, "media")
	default:
		id = label.Suffixed(slug, label.Hash(root.key))
	}
	for taken[id] {
		id = label.Suffixed(slug, label.Hash(id))
	}
	return id
}

// inherited is the id that a model had under a shorter or longer form of its name. A code name
// hands down no id once somebody lists the real one: its unveiling is a launch.
func (d *day) inherited(root *node) (id string) {
	for _, n := range root.members {
		akin := n.name.Name[0].Text == root.name.Name[0].Text && n.name.Version() == root.name.Version()
		if old := d.ledger[n.key]; old != "" && (akin || len(root.uses) == 0) {
			id = min(old, cmp.Or(id, old))
		}
	}
	return id
}
