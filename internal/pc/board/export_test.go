package board

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// Dump describes all memory, every device and the rest of the board's state, but
// for the search for waiting loops, which depends on where the host paused.
func (b *Board) Dump() string {
	var text strings.Builder
	s := b.state
	s.idle, s.skipped, s.routines, s.limit = idle{}, 0, nil, 0
	fmt.Fprintf(&text, "memory %x\nvideo %x\n%+v\n", sha256.Sum256(b.Memory.Bytes()), b.VGA.Sum(), s)
	for _, d := range b.devices {
		fmt.Fprintf(&text, "%+v\n", d)
	}
	return text.String()
}
