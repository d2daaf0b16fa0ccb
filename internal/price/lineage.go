package price

import (
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// lineage is one seller's undated id with its dated snapshots, in all regions and modes. A fine-tune has its own.
type lineage struct{ seller, stem string }

// idEnding matches what sets the ids of a lineage apart. Its first group is the snapshot.
var idEnding = regexp.MustCompile(`^(?:[-@](20\d\d-?\d\d-?\d\d|\d\d-20\d\d|[01]\d[0-3]\d|00\d))?(?:-v\d(?::\d)?|(?:-non)?-reasoning)?(?:-latest|@latest|@default|:batch)?$`)

// bareID is an id in lower case, without a region.
func bareID(id string) string {
	id = strings.ToLower(id)
	if region := regionIn(id); region != "" {
		id = strings.TrimSuffix(strings.TrimPrefix(id, region+"."), "@"+region)
	}
	return id
}

// splitID gives an id's stem and the digits of its snapshot, if it names one.
func splitID(id string) (stem, snapshot string) {
	const longestEnding = len("-2006-01-02-non-reasoning-latest")
	id = bareID(id)
	for i := max(1, len(id)-longestEnding); i < len(id); i++ {
		if id[i] != '-' && id[i] != '@' && id[i] != ':' {
			continue
		}
		if parts := idEnding.FindStringSubmatch(id[i:]); parts != nil {
			return id[:i], strings.ReplaceAll(parts[1], "-", "")
		}
	}
	return id, ""
}

func snapshotOf(id string) string {
	_, snapshot := splitID(id)
	return snapshot
}

func lineageOf(key bench.OfferKey) lineage {
	stem, _ := splitID(key.ID)
	return lineage{key.Seller, stem}
}

// byLineage groups the offers of those sellers.
func byLineage(offers []*bench.SellerOffer, sellers map[string]bool) map[lineage][]*bench.SellerOffer {
	all := map[lineage][]*bench.SellerOffer{}
	for _, o := range offers {
		if sellers[o.Seller] {
			key := lineageOf(o.OfferKey)
			all[key] = append(all[key], o)
		}
	}
	return all
}

// snapshots lists those that the offers name, each once, in order.
func snapshots(offers []*bench.SellerOffer) []string {
	var all []string
	for _, o := range offers {
		if snapshot := snapshotOf(o.ID); snapshot != "" {
			all = append(all, snapshot)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// newestSnapshot gives "" if there is none, or if several cannot be ordered because they are not whole dates.
func newestSnapshot(offers []*bench.SellerOffer) string {
	all := snapshots(offers)
	partial := func(snapshot string) bool { return len(snapshot) < len("20060102") }
	unordered := len(all) > 1 && slices.ContainsFunc(all, partial)
	if len(all) == 0 || unordered {
		return ""
	}
	return all[len(all)-1]
}
