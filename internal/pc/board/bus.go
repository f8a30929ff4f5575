package board

import "github.com/retro/retro/internal/pc/video"

const portDAC = 0x3C9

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

// A reach is how much of the board an access to a port can affect.
type reach uint8

const (
	reachesAll    reach = iota
	reachesItself       // the video card, which is polled in the tightest loops
	reachesTimer        // and so the 8259; until the deadline, the other devices have nothing to do
	reachesSound        // the same for the sound card, whose status is read 40 times for each write
)

// deviceAt returns the device that decodes a port, or nil, once all that it can affect has caught up.
func (b *Board) deviceAt(port uint16) (d Device, r reach) {
	if int(port) < len(b.decoder) && b.decoder[port] != 0 {
		d = b.devices[b.decoder[port]-1]
	}
	switch d.(type) {
	case *display:
		return d, reachesItself
	case *timer:
		if b.CPU.Elapsed < b.CPU.Deadline {
			b.timer.CatchUp(b, b.Now())
			return d, reachesTimer
		}
	case *soundCard:
		if b.CPU.Elapsed < b.CPU.Deadline {
			return d, reachesSound
		}
	}
	b.catchUp()
	return d, reachesAll
}

// accessed follows an access that may have brought an event or an interrupt nearer.
func (b *Board) accessed(r reach) {
	switch r {
	case reachesItself:
	case reachesAll:
		b.devicesChanged()
	case reachesTimer:
		b.CPU.INTR = b.pic.Pending()
		b.CPU.Deadline = min(b.CPU.Deadline, b.deadlineFor(b.timer.nextRiseAt))
	case reachesSound:
		b.CPU.INTR = b.pic.Pending()
		b.CPU.Deadline = min(b.CPU.Deadline, b.deadlineFor(b.card.NextEvent()))
	}
}

func (b *Board) readPort(port uint16) (v byte, kind Reading) {
	d, r := b.deviceAt(port)
	if d != nil {
		v, kind = d.In(b, port)
	}
	if kind == Unanswered {
		b.ignorePort(port)
		return floating, Steady
	}
	b.accessed(r)
	return v, kind
}

func (b *Board) writePort(port uint16, v byte) {
	if d, r := b.deviceAt(port); d == nil || !d.Out(b, port, v) {
		b.ignorePort(port)
	} else if r != reachesItself {
		b.accessed(r)
	}
}

// writeForCPU is writePort for x86 code and the firmware, which are watched.
func (b *Board) writeForCPU(port uint16, v byte) {
	b.idle.selecting = false
	b.writePort(port, v)
	b.idle.sideEffect = b.idle.sideEffect || !b.idle.selecting
	if b.account != nil {
		b.account.out(port, v)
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

// In and Out take short ways to the ports that programs use in their tightest loops.
func (u *bus) In(port uint16) (v byte) {
	b := (*Board)(u)
	if b.account != nil {
		b.account.in(port)
	}
	if counter := port - portTimer; counter < 3 && b.timer.chip.CountLatched(int(counter)) {
		v, b.idle.sideEffect = b.timer.chip.Read(port), true // the time makes no difference
	} else {
		var kind Reading
		v, kind = b.readPort(port)
		b.noteRead(port, kind)
	}
	b.CPU.Elapsed, b.idle.usedPort = b.CPU.Elapsed+b.portWait, true
	return v
}

func (u *bus) Out(port uint16, v byte) {
	b := (*Board)(u)
	switch {
	case b.account != nil:
		b.writeForCPU(port, v)
	case port == portDAC && b.model.Video == video.VGA:
		b.idle.sideEffect = true
		b.VGA.WriteDAC(b.Now(), v)
	case isVideoPort(port):
		b.idle.sideEffect = true
		if !b.VGA.Out(b.Now(), port, v) {
			b.ignorePort(port)
		}
	case port == portTimerControl && v&0xF0 == latchCounter0 && b.CPU.Elapsed < b.CPU.Deadline && b.timer.latchAt(b.Now()):
		b.idle.sideEffect = true
		b.noteSound(port, v)
	default:
		b.writeForCPU(port, v)
	}
	b.CPU.Elapsed, b.idle.usedPort = b.CPU.Elapsed+b.portWait, true
}

// TimeStamp implements x86.TimeStamper.
func (u *bus) TimeStamp() uint64 {
	u.idle.sideEffect = true
	return uint64(u.stampOffset + u.model.rate().Count((*Board)(u).Now()))
}
