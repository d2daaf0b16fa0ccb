package names

import (
	"cmp"
	"slices"

	"benchwatch/internal/names/internal/label"
)

// giveIDs gives every model its id, and notes it under each of the model's names.
func (d *draft) giveIDs(assigned AssignedIDs) {
	taken := make(map[string]bool, max(len(assigned), len(d.nodes)))
	for _, id := range assigned {
		taken[id] = true
	}
	var unnamed []*node
	for _, n := range d.made {
		if n.parent == nil && n.listed() {
			n.id = cmp.Or(d.assigned[n.key], n.id, d.inherited(n))
			if n.id == "" {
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
		if e := d.entryByID(n.id); e != nil && n.parent == nil && n.listed() {
			n.parent, n.reason = d.entryNode(e), cmp.Or(n.reason, byEarlierDay)
		}
	}
	for _, n := range d.made {
		if len(n.occurrences) > 0 {
			assigned[n.key] = n.root().id
		}
	}
}

// newID is the model's name, made longer if another model has it. The operator may have written the
// longer form into config, and then means this model.
func (d *draft) newID(root *node, taken map[string]bool) string {
	occurrences := slices.Clip(root.occurrences)
	for _, n := range root.members {
		occurrences = append(occurrences, n.occurrences...)
	}
	name := d.bestName(occurrences)
	slug := name.Slug()
	var id string
	switch reread := d.read(slug, root.media).AsName(); {
	case reread.Key != name.Key && reread.Slug() != slug: // in config, it would name another model
		id = label.Suffixed(slug, label.Hash(root.key))
	case !taken[slug] && d.entryByID(slug) == nil:
		return slug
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

// inherited is the id that a model had under a shorter or longer form of its name. A model that is
// first listed under its real name does not keep its code name's id, so that it counts as a launch.
func (d *draft) inherited(root *node) (id string) {
	for _, n := range root.members {
		akin := n.name.Name[0].Text == root.name.Name[0].Text && n.name.Version() == root.name.Version()
		inherits := akin || len(root.occurrences) == 0
		if old := d.assigned[n.key]; old != "" && inherits {
			id = min(old, cmp.Or(id, old))
		}
	}
	return id
}
