package board

import (
	"bytes"
	"fmt"

	"github.com/retro/retro/bios"
)

// IBM's PCs had BASIC in this part of the ROM, and some programs call into it.
// It ran on to FE000h, but our fonts lie there, and its entry points do not.
const basicStart, basicEnd = 0xF6000, 0xFB000

// basicTraps stands in for it, so that a program which goes there is stopped at once.
var basicTraps = bytes.Repeat([]byte{bios.LeafOpcode}, basicEnd-basicStart)

// BASICError ends a program that has entered ROM BASIC, in the way given.
func BASICError(how string) error {
	return fmt.Errorf("the program entered IBM's ROM BASIC %s, and retro has none: run BASIC programs with GW-BASIC instead", how)
}

func (b *Board) refuseBASIC(addr uint32) {
	if addr >= basicStart && addr < basicEnd {
		b.Stop(BASICError("at " + Address{b.IP().Segment, b.IP().Offset - 1}.String()))
	}
}
