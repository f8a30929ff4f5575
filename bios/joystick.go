package bios

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// gamePort is met by this project's own board.
type gamePort interface {
	HasGamePort() bool
	// TimeStick returns the lengths of the first stick's pulses, or 0 if there is no stick.
	TimeStick() (x, y time.Duration)
}

// hasGamePort is false on the XT, whose BIOS left the port to programs.
func (b *BIOS) hasGamePort() bool {
	port, ok := b.m.(gamePort)
	return ok && b.config.AT && port.HasGamePort()
}

const readButtons, readAxes = 0, 1

// readStick is INT 15h function 84h.
func (b *BIOS) readStick(r *Registers) {
	if r.DX == readButtons {
		r.AX = pair(0, b.m.In(0x201)&0xF0)
		return
	}
	// IBM's BIOS times a pulse by counter 0, which counts in twos, and divides by 16.
	x, y := b.m.(gamePort).TimeStick()
	r.AX, r.BX, r.CX, r.DX = uint16(clock.PIT.Count(x)/8), uint16(clock.PIT.Count(y)/8), 0, 0
}
