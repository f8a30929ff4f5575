package board

import (
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
)

// Firmware returns the board as a trap sees it. A trap's work is done in an
// instant, and each access adds to a cost that is paid when the trap returns.
func (b *Board) Firmware() bios.Machine { return firmware{b} }

type firmware struct{ b *Board }

func (f firmware) Read(addr uint32) byte {
	if addr &= addressMask; addr >= videoStart && addr < videoEnd {
		f.b.charge += f.b.model.VideoByte
		return f.b.VGA.Read(addr)
	}
	f.b.charge += f.b.model.Instruction
	return f.b.Memory.Peek(addr)
}

func (f firmware) Write(addr uint32, v byte) {
	switch addr &= addressMask; {
	case addr < videoStart:
		f.b.charge += f.b.model.Instruction
		f.b.Memory.Poke(addr, v)
	case addr < videoEnd:
		f.b.idle.sideEffect = true
		f.b.charge += f.b.model.VideoByte
		if f.b.account != nil {
			f.b.account.draw(addr, v)
		}
		f.b.VGA.Write(f.b.Now(), addr, v)
	}
}

func (f firmware) In(port uint16) byte {
	f.b.charge += f.b.model.Port
	v, kind := f.b.readPort(port)
	f.b.idle.sideEffect = f.b.idle.sideEffect || kind != Steady
	return v
}

func (f firmware) Out(port uint16, v byte) {
	f.b.charge += f.b.model.Port
	f.b.writeForCPU(port, v)
}

func (f firmware) SetVideoMode(mode byte, keepMemory bool) bool {
	f.b.idle.sideEffect = true
	if !f.b.VGA.SetMode(f.b.Now(), video.Mode(mode), keepMemory) {
		return false
	}
	f.b.modeSets++
	switch {
	case keepMemory: // only the palette is loaded
		f.b.charge += 256 * 3 * f.b.model.Port
	case video.Mode(mode) == video.Mode13h:
		f.b.charge += 64000 * f.b.model.VideoByte
	case video.Mode(mode) >= video.Mode0Dh: // all four planes at once
		f.b.charge += 65536 * f.b.model.VideoByte
	default:
		f.b.charge += 16384 * f.b.model.VideoByte
	}
	return true
}

// ModeSets counts the times that the BIOS has set a video mode.
func (b *Board) ModeSets() int { return b.modeSets }

func (f firmware) Now() time.Duration {
	f.b.idle.sideEffect = true
	return f.b.Now()
}

func (f firmware) Doze(until time.Duration) {
	f.b.idle.sideEffect = true
	f.b.await(until, true)
}

func (f firmware) Ignore(interrupt, function byte) {
	if interrupt == 0x10 && function == 0 {
		return // a mode that the card lacks, which it lists by number
	}
	f.b.ignore(unknown{number: uint16(interrupt), function: uint16(function)})
}

// Caller returns the address of the INT that reached the running trap, if its stub has pushed nothing.
func (b *Board) Caller() Address {
	const intLength = 2
	return Address{Segment: b.Word(b.stackTop() + 2), Offset: b.Word(b.stackTop()) - intLength}
}

// Charge adds to the cost of the running trap.
func (b *Board) Charge(cost clock.Picos) { b.charge += cost }

// DropCharge drops that cost, for work that is done before time starts.
func (b *Board) DropCharge() { b.charge = 0 }
