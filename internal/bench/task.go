package bench

import "strings"

// ForTask describes the board of one task, where a team's own results have several.
func (b BoardInfo) ForTask(t *Table) BoardInfo {
	b.ID, b.Name = t.Board, b.Name+": "+t.Name
	b.Aliases = []string{strings.TrimPrefix(t.Board, OwnPrefix), t.Name}
	return b
}
