package board

import (
	"fmt"

	"github.com/retro/retro/internal/pc/x86"
)

// Bits of ports 61h and 62h that report on the timer, and the XT's keyboard acknowledge.
const (
	refreshToggle = 1 << 4
	speakerOut    = 1 << 5
	keyboardClear = 1 << 7
)

// floating is what a read finds where nothing drives the bus.
const floating = 0xFF

// In reads a port for Go code, and charges for it.
func (b *Board) In(port uint16) byte {
	v := b.readPort(port)
	b.Work(b.model.Port + b.model.Instruction)
	return v
}

// Out writes a port for Go code, and charges for it.
func (b *Board) Out(port uint16, v byte) {
	b.writePort(port, v)
	b.Work(b.model.Port + b.model.Instruction)
}

func (b *Board) readPort(port uint16) byte {
	if port >= 0x100 {
		v, ok := b.VGA.In(b.Now(), port)
		if ok {
			return v
		}
	}
	b.sync()
	switch {
	case port&^1 == 0x20:
		v := b.pic.Read(port)
		b.devicesChanged()
		return v
	case port&^3 == portTimer:
		return b.timer.chip.Read(port)
	case port == 0x60:
		b.takeKeyByte()
		return b.keyboard.data
	case port == 0x61 && b.model.AT:
		refresh := bitIf(b.timer.chip.Rises(1)&1 == 1, refreshToggle)
		return b.port61&0x0F | refresh | bitIf(b.timer.chip.Out(2), speakerOut)
	case port == 0x61:
		return b.port61 // a plain latch on the XT
	case port == 0x62 && !b.model.AT:
		return bitIf(b.timer.chip.Out(2), speakerOut)
	case port == 0x64 && b.model.AT:
		return 0x14 | bitIf(b.keyboard.unread, 1) // self-test passed, not locked, a byte waits
	case port&^1 == 0xA0 && b.model.AT:
		return b.pic2.Read(port)
	}
	b.ignorePort(port)
	return floating
}

func (b *Board) writePort(port uint16, v byte) {
	if port >= 0x100 && b.VGA.Out(b.Now(), port, v) {
		return
	}
	b.sync()
	switch {
	case port&^1 == 0x20:
		b.pic.Write(port, v)
		b.devicesChanged()
	case port&^3 == portTimer:
		b.noteSound(port, v)
		b.writeTimer(port, v)
	case port == 0x61:
		if v&keyboardClear != 0 && !b.model.AT {
			b.takeKeyByte()
		}
		b.noteSound(port, v&(speakerGate|speakerData))
		b.port61 = v
		b.timer.chip.SetGate(2, v&speakerGate != 0)
		b.moveSpeaker(b.Now(), &b.timer.chip)
	case port&^1 == 0xA0 && b.model.AT:
		b.pic2.Write(port, v)
	default:
		b.ignorePort(port)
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

func (u *bus) Read(addr uint32) byte {
	u.CPU.Elapsed += u.model.videoWait()
	return u.VGA.Read(addr)
}

func (u *bus) Write(addr uint32, v byte) {
	if u.observer != nil {
		u.observer.Draw(addr, v)
	}
	b, wait := (*Board)(u), u.model.videoWait()
	b.idle.disturbed = true
	b.VGA.Write(b.Now(), addr, v)
	if b.disabled&DirectVideo == 0 && b.observer == nil {
		w := b.VGA.Window(b.Now())
		b.Memory.Map(x86.Window{Base: w.Base, Bytes: w.Bytes, Wait: wait, Until: b.deadlineFor(w.Until)})
	}
	b.CPU.Elapsed += wait
}

func (u *bus) In(port uint16) byte {
	(*Board)(u).noteRead(port)
	if u.observer != nil {
		u.observer.In(port)
	}
	v := (*Board)(u).readPort(port)
	u.CPU.Elapsed += u.model.Port
	return v
}

func (u *bus) Out(port uint16, v byte) {
	u.idle.disturbed = true
	(*Board)(u).writePort(port, v)
	if u.observer != nil {
		u.observer.Out(port, v)
	}
	if what := u.VGA.Unsupported(); what != "" && u.CPU.Seg[x86.CS] != romSegment {
		(*Board)(u).Stop(fmt.Errorf("at %s: %s is not supported", (*Board)(u).lastInstruction(), what))
	}
	u.CPU.Elapsed += u.model.Port
}
