package bios

import (
	"slices"
	"sync"

	"github.com/retro/retro/internal/pc/opcode"
)

const (
	// ROMBase is the linear address of the ROM, which runs to the top of memory.
	// Its first 32 KiB are empty, and free for an emulator's own stubs.
	ROMBase = 0xF0000
	// LeafOpcode marks a leaf in the ROM. No 8086 program has a use for the byte.
	LeafOpcode = 0xF1

	romSegment = ROMBase >> 4
	stubsStart = 0xE000
)

// ROM returns the 64 KiB that belong at [ROMBase].
func ROM(config Config) []byte {
	rom := slices.Clone(image().bytes[:])
	rom[0xFFFE] = 0xFE // the model byte
	if config.AT {
		rom[0xFFFE] = 0xFC
	}
	return rom
}

type leaf func(*BIOS, *Registers)

// A romImage is the assembled ROM, with where its stubs and leaves lie.
type romImage struct {
	bytes   [1 << 16]byte
	next    uint16
	vectors [256]uint16 // offsets in the ROM; 0 leaves a vector null
	leaves  map[uint32]leaf
}

var image = sync.OnceValue(assemble)

// assemble leaves two gaps. Where a stub lies decides its cache line and its alignment, and so
// its time, which a recording's hashes cover. Add new stubs at the end.
func assemble() *romImage {
	a := &romImage{next: stubsStart, leaves: map[uint32]leaf{}}

	// Vectors that nobody serves return at once. 60h to 67h are left null for programs to claim.
	for n := range a.vectors {
		if n < 0x60 || n > 0x67 {
			a.vectors[n] = a.next
		}
	}
	a.emit(opcode.IRET)

	// The EOI comes after INT 1Ch, so a slow hook holds up every IRQ.
	// The hook may destroy DS, AX and DX.
	a.begin(0x08)
	a.emit(opcode.STI, opcode.PushDS, opcode.PushAX, opcode.PushDX)
	a.leaf((*BIOS).tick)
	a.emit(opcode.INT, 0x1C)
	a.endOfInterrupt()
	a.emit(opcode.PopDX, opcode.PopAX, opcode.PopDS, opcode.IRET)

	a.next += 10
	a.service(0x11, (*BIOS).equipmentList)
	a.service(0x12, (*BIOS).memorySize)
	a.service(0x13, (*BIOS).diskService)
	a.service(0x1A, (*BIOS).timeService)

	a.begin(0x15)
	a.emit(opcode.STI)
	a.leaf((*BIOS).systemService)
	a.emit(opcode.JNC, 3)
	a.leaf((*BIOS).continueWait)
	a.emit(opcode.JC, back(3), opcode.IRET)

	a.next += 11
	a.begin(0x1C)
	a.emit(opcode.IRET)

	a.addVideo()

	for _, vector := range absentServices {
		a.service(vector, func(b *BIOS, r *Registers) { b.m.Ignore(vector, high(r.AX)) })
	}

	a.addKeyboard()
	a.addRTC()
	a.addEntryPoints()
	copy(a.bytes[configurationOffset:], configuration)
	copy(a.bytes[diskTableOffset:], diskTable)
	copy(a.bytes[0xFFF5:], "01/01/90")
	return a
}

// entryPoints are where IBM's handlers start, by vector. Every compatible BIOS
// keeps them, because programs jump there instead of saving a vector.
var entryPoints = [...]uint16{
	0x08: 0xFEA5, 0x09: 0xE987, 0x10: 0xF065, 0x11: 0xF84D, 0x12: 0xF841, 0x13: 0xEC59,
	0x14: 0xE739, 0x15: 0xF859, 0x16: 0xE82E, 0x17: 0xEFD2, 0x1A: 0xFE6E, 0x1C: 0xFF53,
}

func (a *romImage) addEntryPoints() {
	const length = 3
	for vector, entry := range entryPoints {
		if by := a.vectors[vector] - entry - length; entry != 0 {
			copy(a.bytes[entry:], []byte{opcode.JMPNear, byte(by), high(by)})
		}
	}
}

// absentServices are the vectors that programs commonly call and that nothing here serves:
// serial ports, printers, DOS's multiplexer, the mouse and NetBIOS.
var absentServices = []byte{0x14, 0x17, 0x2F, 0x33, 0x5C}

// back is the operand of a short jump to n bytes before the next instruction.
func back(n byte) byte { return -n }

func (a *romImage) emit(code ...byte) { a.next += uint16(copy(a.bytes[a.next:], code)) }

func (a *romImage) begin(vector byte) { a.vectors[vector] = a.next }

func (a *romImage) leaf(routine leaf) {
	a.leaves[ROMBase+uint32(a.next)] = routine
	a.emit(LeafOpcode)
}

func (a *romImage) endOfInterrupt() { a.emit(opcode.CLI, opcode.MovAL, 0x20, opcode.OutAL, portPIC) }

// service assembles a call that never waits.
func (a *romImage) service(vector byte, routine leaf) {
	a.begin(vector)
	a.emit(opcode.STI)
	a.leaf(routine)
	a.emit(opcode.IRET)
}
