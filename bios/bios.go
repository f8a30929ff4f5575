// Package bios is the ROM BIOS of an IBM PC: the tick, the time of day, the
// keyboard, video and the boot floppy.
//
// All that a program can see lives in the machine's memory: the vectors, the
// data area at segment 40h, and a ROM of real x86 stubs, so programs can hook
// and chain them. The stubs leave their work to Go routines called leaves.
// When the CPU meets [LeafOpcode] in the ROM, the emulator calls [BIOS.Leaf]
// with that byte's address and then carries on from the byte after it.
package bios

import "time"

// A Machine is the computer that the BIOS runs in. Addresses are linear.
type Machine interface {
	// Read and Write reach all that the CPU can: RAM, video memory and the ROM. A program's
	// pointer can take addr past the first MiB, where it should wrap as on an 8086.
	Read(addr uint32) byte
	Write(addr uint32, v byte)
	// In and Out reach the ports of the 8259, the timer, the keyboard and the VGA.
	In(port uint16) byte
	Out(port uint16, v byte)

	// SetVideoMode programs the adapter for a mode, or reports that it lacks it.
	SetVideoMode(mode byte, keepMemory bool) bool

	// Now is the time since power-on, as the battery clock would count it.
	Now() time.Duration
	// Doze lets time pass until the given moment, or until an interrupt is waiting.
	// It may instead return at once, if the emulator drops the leaf's registers and runs it again then.
	Doze(until time.Duration)

	// Ignore is told of each call that the BIOS passes over, as a real one would.
	Ignore(interrupt, function byte)
}

// Registers is the CPU's state as a leaf reads and changes it.
type Registers struct {
	AX, BX, CX, DX, SI, DI, BP, SP uint16
	DS, ES, SS                     uint16
	Flags                          uint16
}

// Config describes the machine to its BIOS.
type Config struct {
	AT    bool      // it has the AT's battery clock and timed wait
	CGA   bool      // its card is a CGA, so it has no EGA or VGA services
	Start time.Time // the date and time of day at power-on
}

// A BIOS holds the little state that lives outside the machine's memory.
type BIOS struct {
	m       Machine
	config  Config
	days    int           // midnights that the tick has passed
	waitEnd time.Duration // when the timed wait in progress ends
	floppy  floppy
	repeat  byte // the keyboard's delay and rate
	video   videoState
	bellEnd time.Duration // when the bell stops; 0 while it is silent
}

// New does the power-on work in m: it fills in the vectors and the data area,
// sets up the interrupt controller and counter 2, and selects text mode. The caller maps [ROM]
// at [ROMBase] and starts the timer.
func New(m Machine, config Config) *BIOS {
	b := &BIOS{m: m, config: config, repeat: usualRepeat}
	for n, offset := range &image().vectors {
		if offset != 0 {
			b.setWord(uint32(n)*4, offset)
			b.setWord(uint32(n)*4+2, romSegment)
		}
	}
	b.setWord(bdaEquipment, equipment)
	b.setWord(bdaMemoryKB, 640)
	b.setTicks(TicksAt(sinceMidnight(config.Start)))
	b.startController()
	b.startKeyboard()
	b.startVideo()
	b.finishSelfTest()
	return b
}

// Copy returns the BIOS as it is now, for a copy of its machine.
func (b *BIOS) Copy(m Machine) *BIOS {
	twin := *b
	twin.m = m
	return &twin
}

// SetAT changes [Config.AT], for an emulator that swaps the machine under a running program.
func (b *BIOS) SetAT(at bool) {
	if at && !b.config.AT && b.hasRTC() {
		b.startSecondController()
		b.m.Out(portPIC+1, b.m.In(portPIC+1)&^cascadeIRQ)
	}
	b.config.AT = at
}

// Leaf runs the routine at a linear address in the ROM, and reports whether there is one.
// The caller loads r from the CPU first, and copies it back afterwards.
func (b *BIOS) Leaf(addr uint32, r *Registers) bool {
	leaf, ok := image().leaves[addr]
	if ok {
		leaf(b, r)
	}
	return ok
}

// startController leaves the 8259 edge triggered at vector 8, with only the timer and keyboard unmasked.
func (b *BIOS) startController() {
	if !b.config.AT {
		b.sendWords(portPIC, 0x13, 0x08, 0x09, 0xFC)
		return
	}
	b.sendWords(portPIC, 0x11, 0x08, 0x04, 0x01, 0xFC)
	b.startSecondController()
}

const cascadeIRQ = 1 << 2

func (b *BIOS) startSecondController() { b.sendWords(portSecondPIC, 0x11, 0x70, 0x02, 0x01, 0xFF) }

func (b *BIOS) sendWords(port uint16, first byte, rest ...byte) {
	b.m.Out(port, first)
	for _, v := range rest {
		b.m.Out(port+1, v)
	}
}

// equipment says: one floppy drive, 80-column colour, no coprocessor, ports or joystick.
const equipment = 0x0021

func (b *BIOS) equipmentList(r *Registers) { r.AX = b.word(bdaEquipment) }

func (b *BIOS) memorySize(r *Registers) { r.AX = b.word(bdaMemoryKB) }
