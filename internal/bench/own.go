package bench

import "strings"

// OwnPrefix begins the id of an operator's own board, and of its source, so that none clashes with a built-in one.
const OwnPrefix = "own-"

// Own reports whether the board is the operator's own.
func (b *BoardInfo) Own() bool { return strings.HasPrefix(b.Source, OwnPrefix) }
