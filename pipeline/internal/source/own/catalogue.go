package own

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/source"
)

// Add puts the operator's boards, and a source for each, in the catalogue. Its errors are faults in config.
func Add(c *source.Catalogue, boards []config.OwnBoard, resolver *names.Resolver) error {
	for _, b := range boards {
		if err := add(c, b, resolver); err != nil {
			return err
		}
	}
	slices.SortFunc(c.Sources, func(a, b source.Source) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(c.Boards, func(a, b bench.BoardInfo) int { return cmp.Compare(a.ID, b.ID) })
	return nil
}

func add(c *source.Catalogue, b config.OwnBoard, resolver *names.Resolver) error {
	var old *bench.BoardInfo
	if b.Replaces != "" {
		old = find(c, b.Replaces)
		switch {
		case old == nil || old.Mode != "" || strings.HasPrefix(old.ID, bench.OwnPrefix):
			return fmt.Errorf("own_boards.%s: replaces: %q is not a built-in language board: `benchwatch ask sources ID` lists a source's boards", b.ID, b.Replaces)
		case strings.HasPrefix(old.CopyOf, bench.OwnPrefix):
			return fmt.Errorf("own_boards.%s: replaces: another board already replaces %q: keep one", b.ID, b.Replaces)
		}
		b.Name, b.Link = cmp.Or(b.Name, old.Name), cmp.Or(b.Link, old.URL)
		b.Category, b.Scale = cmp.Or(b.Category, old.Category), cmp.Or(b.Scale, old.Scale)
		b.Weight, b.LowerIsBetter = cmp.Or(b.Weight, &old.Weight), b.LowerIsBetter || old.LowerIsBetter
	}
	src, board, err := New(b, resolver)
	if err != nil {
		return err
	}
	if find(c, board.ID) != nil {
		return fmt.Errorf("own_boards.%s: two boards have this id: change one", b.ID)
	}
	if old != nil {
		standIn(&board, old)
	}
	c.Sources, c.Boards = append(c.Sources, src), append(c.Boards, board)
	return nil
}

// standIn makes the old board a copy of the new, so that it is left out while the new one has results.
func standIn(board, old *bench.BoardInfo) {
	board.Aliases = slices.Concat(board.Aliases, []string{old.ID}, old.Aliases)
	board.Publisher, board.Unit, board.Role, board.Composite = old.Publisher, old.Unit, old.Role, old.Composite
	board.Reason = "The operator's copy of " + old.Name + "."
	board.CopyOf, old.CopyOf = old.CopyOf, board.ID
}

func find(c *source.Catalogue, id string) *bench.BoardInfo {
	if i := slices.IndexFunc(c.Boards, func(b bench.BoardInfo) bool { return b.ID == id }); i >= 0 {
		return &c.Boards[i]
	}
	return nil
}
