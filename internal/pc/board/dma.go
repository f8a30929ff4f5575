package board

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/dma"
)

// A dmaController is the 8237, with the registers that give its channels the top of their addresses.
// It serves the Sound Blaster, and on the XT the memory refresh.
type dmaController struct {
	chip  dma.Controller
	pages [8]byte // at ports 80h to 87h

	rises   int64         // of counter 1, that the chip has been given
	stopsAt time.Duration // when the refresh channel's count runs out for good
}

// pagePorts is each channel's page register.
var pagePorts = [4]uint16{0x87, 0x83, 0x81, 0x82}

const chipPorts = 0x10

// newDMAController returns the chip as the BIOS leaves it.
func newDMAController() Device {
	const portCount, portMode, portMasks, singleAutoRead = 1, 0xB, 0xF, 0x58
	r := &dmaController{stopsAt: clock.Never}
	r.chip.Write(portCount, 0xFF)
	r.chip.Write(portCount, 0xFF)
	r.chip.Write(portMode, singleAutoRead)
	r.chip.Write(portMasks, 0xF&^(1<<refreshChannel))
	return r
}

func (r *dmaController) Decodes(port uint16) bool {
	return port < chipPorts || slices.Contains(pagePorts[:], port)
}

func (r *dmaController) In(b *Board, port uint16) (byte, Reading) {
	if port >= chipPorts && b.model.AT { // an XT's pages cannot be read
		return r.pages[port&7], Steady
	}
	r.count(b)
	b.card.runDSP(b)
	if port < chipPorts {
		if v, ok := r.chip.Read(port); ok {
			return v, Changing
		}
	}
	return floating, Steady
}

func (r *dmaController) Out(b *Board, port uint16, v byte) bool {
	b.card.runDSP(b)
	if port < chipPorts {
		r.count(b)
		r.chip.Write(port, v)
		b.refreshChanged()
	} else {
		r.pages[port&7] = v
	}
	b.card.runDSP(b)
	return true
}

// next returns where a channel's next byte is. The address does not carry into the page, so a block wraps at 64 KB.
func (r *dmaController) next(channel int, at bool) (uint32, dma.Direction) {
	page := r.pages[pagePorts[channel]&7]
	if !at {
		page &= 0xF
	}
	offset, direction := r.chip.Next(channel)
	return uint32(page)<<16 | uint32(offset), direction
}

func (r *dmaController) Copy() Device { return new(*r) }

func (r *dmaController) NextEvent() time.Duration { return r.stopsAt }

func (r *dmaController) CatchUp(b *Board, now time.Duration) {
	if now >= r.stopsAt {
		b.refreshChanged()
	}
}
