package leaderboard

import (
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
)

// Publisher names who measured a board. Where another source carries it, a link may lead to that
// one's page, so it is named too: "Mercor, via Epoch AI".
func Publisher(s *bench.Snapshot, b *bench.Board) string {
	carrier := b.Source
	if source := s.Source(b.Source); source != nil {
		carrier = source.Name
	}
	if b.Publisher == "" {
		return carrier
	}
	ownSite := strings.Contains(plaintext.Fold(carrier), plaintext.Fold(b.Publisher))
	if ownSite || strings.HasPrefix(plaintext.Fold(b.Name), plaintext.Fold(carrier)) {
		return b.Publisher
	}
	return b.Publisher + ", via " + carrier
}
