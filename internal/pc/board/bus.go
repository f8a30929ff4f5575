package board

import (
	"fmt"

	"github.com/retro/retro/internal/pc/x86"
)

// floating is what a read finds where nothing drives the bus.
const floating = 0xFF

// In reads a port for Go code, and charges for it.
func (b *Board) In(port uint16) byte {
	v, _ := b.readPort(port)
	b.Work(b.model.Port + b.model.Instruction)
	return v
}

// Out writes a port for Go code, and charges for it.
func (b *Board) Out(port uint16, v byte) {
	b.writePort(port, v)
	b.Work(b.model.Port + b.model.Instruction)
}

// deviceAt returns the device that decodes a port, or nil, and whether it may
// affect the others. The video card cannot, and is polled in the tightest loops.
func (b *Board) deviceAt(port uint16) (d Device, wired bool) {
	if int(port) < len(b.decoder) && b.decoder[port] != 0 {
		d = b.devices[b.decoder[port]-1]
	}
	if _, video := d.(*display); video {
		return d, false
	}
	b.catchUp()
	return d, true
}

func (b *Board) readPort(port uint16) (v byte, kind Reading) {
	d, wired := b.deviceAt(port)
	if d != nil {
		v, kind = d.In(b, port)
	}
	if kind == Unanswered {
		b.ignorePort(port)
		return floating, Steady
	}
	if wired {
		b.devicesChanged()
	}
	return v, kind
}

func (b *Board) writePort(port uint16, v byte) {
	if d, wired := b.deviceAt(port); d == nil || !d.Out(b, port, v) {
		b.ignorePort(port)
	} else if wired {
		b.devicesChanged()
	}
}

// writeForCPU is writePort for x86 code and the firmware, which are watched.
func (b *Board) writeForCPU(port uint16, v byte) {
	b.idle.selecting = false
	b.writePort(port, v)
	b.idle.sideEffect = b.idle.sideEffect || !b.idle.selecting
	if b.observer.Out != nil {
		b.observer.Out(port, v)
	}
}

func bitIf(set bool, bit byte) byte {
	if set {
		return bit
	}
	return 0
}

// bus is the board as the CPU sees it.
type bus Board

func (u *bus) In(port uint16) byte {
	if u.observer.In != nil {
		u.observer.In(port)
	}
	v, kind := (*Board)(u).readPort(port)
	(*Board)(u).noteRead(port, kind)
	u.CPU.Elapsed += u.portWait
	return v
}

func (u *bus) Out(port uint16, v byte) {
	(*Board)(u).writeForCPU(port, v)
	if what := u.VGA.Unsupported(); what != "" && u.CPU.Seg[x86.CS] != romSegment {
		(*Board)(u).Stop(fmt.Errorf("at %s: %s is not supported", (*Board)(u).lastInstruction(), what))
	}
	u.CPU.Elapsed += u.portWait
}

// TimeStamp implements x86.TimeStamper.
func (u *bus) TimeStamp() uint64 {
	u.idle.sideEffect = true
	return uint64(u.stampOffset + u.model.rate().Count((*Board)(u).Now()))
}
