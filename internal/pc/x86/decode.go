package x86

import "github.com/retro/retro/internal/pc/clock"

// A handler carries out an instruction. IP is already past it, and its cost is charged.
type handler func(*Fast, *instruction)

// An instruction is decoded and ready to run.
type instruction struct {
	cost  clock.Picos
	extra clock.Picos // for a jump taken, a bit shifted or an element repeated

	at   address // of its first prefix
	next uint16  // the offset after it
	imm  uint16  // an immediate, or where a relative jump leads

	// A memory operand is at seg:(base + index + disp). An instruction with two
	// immediates has its second in disp.
	disp             uint16
	seg, base, index uint8
	inMemory         bool  // else the r/m operand is register rm
	rm, reg          uint8 // reg is a register, or the operation within a group

	opcode       byte
	repeat       byte // the REP prefix, or 0
	width        width
	hasImmediate bool
	forced       bool // a prefix chose seg
	run          handler
}

// noRegister is a base or an index that adds nothing.
const noRegister = 8

func (in *instruction) length() uint16 { return in.next - uint16(in.at) }

const (
	prefixLock  = 0xF0
	prefixRepNE = 0xF2
	prefixRepE  = 0xF3

	// prefixesAtOnce bounds the work between two looks at the deadline.
	prefixesAtOnce = 16
)

// decode reads the instruction at CS:IP.
func (c *Fast) decode(in *instruction) {
	*in = instruction{at: c.here(), next: c.IP, seg: DS, base: noRegister, index: noRegister}
	c.decodeRest(in)
}

func (c *Fast) decodeRest(in *instruction) {
	for prefixes := range prefixesAtOnce {
		switch b := c.nextByte(in); b {
		case 0x26, 0x2E, 0x36, 0x3E:
			in.seg, in.forced = b>>3&3, true
		case prefixRepNE, prefixRepE:
			in.repeat = b
		case prefixLock: // nothing else wants the bus
		default:
			in.opcode = b
			c.decodeOpcode(in)
			c.setCost(in, prefixes)
			return
		}
	}
	in.cost = c.price(prefixesAtOnce * prefixClocks)
	in.run = func(c *Fast, in *instruction) { c.suspend(in, (*Fast).readMorePrefixes) }
}

// readMorePrefixes carries on through a run of prefixes, which may never end.
func (c *Fast) readMorePrefixes(in *instruction) {
	c.decodeRest(in)
	c.IP = in.next
	c.Elapsed += in.cost
	in.run(c, in)
}

func (c *Fast) nextByte(in *instruction) byte {
	in.next++
	return c.ram[linear(c.Seg[CS], in.next-1)]
}

func (c *Fast) nextWord(in *instruction) uint16 {
	return uint16(c.nextByte(in)) | uint16(c.nextByte(in))<<8
}

func (c *Fast) nextSigned(in *instruction) uint16 { return uint16(int8(c.nextByte(in))) }

func (c *Fast) decodeOpcode(in *instruction) {
	f := forms[c.model][in.opcode]
	if newIn80186(in.opcode) {
		c.first80186.note(in.at)
	} else if newAfter80186(in.opcode) && c.model == I8086 && !c.first80186.seen {
		c.firstLater.note(in.at)
	}
	if f.operands&byteOnly != 0 || f.operands&sized != 0 && in.opcode&1 == 0 {
		in.width = byteWide
	}
	switch {
	case f.operands&modRM != 0:
		c.decodeModRM(in)
	case f.operands&lowRegister != 0:
		in.rm = in.opcode & 7
	case f.operands&direct != 0:
		in.inMemory, in.disp = true, c.nextWord(in)
	}
	if f.group != nil {
		member := f.group[in.reg]
		f.run, f.operands = member.run, member.operands
	}
	c.decodeImmediates(in, f.operands)
	in.run = f.run
	if f.operands&memoryOnly != 0 && !in.inMemory {
		in.run = (*Fast).refuse
	}
}

func (c *Fast) decodeImmediates(in *instruction, o operands) {
	in.hasImmediate = o&(immByte|immSigned|immWord|immSized) != 0
	switch {
	case o&immSigned != 0:
		in.imm = c.nextSigned(in)
	case o&immByte != 0, o&immSized != 0 && in.width == byteWide:
		in.imm = uint16(c.nextByte(in))
	case o&(immWord|immSized) != 0:
		in.imm = c.nextWord(in)
	}
	switch {
	case o&relative != 0:
		in.imm += in.next
	case o&thenWord != 0:
		in.disp = c.nextWord(in)
	case o&thenByte != 0:
		in.disp = uint16(c.nextByte(in))
	}
}

func (c *Fast) decodeModRM(in *instruction) {
	b := c.nextByte(in)
	mod := b >> 6
	in.reg, in.rm, in.inMemory = b>>3&7, b&7, mod != 3
	if mod == 3 {
		return
	}
	if mod == 0 && in.rm == 6 {
		in.disp = c.nextWord(in)
		return
	}
	in.base = [8]uint8{BX, BX, BP, BP, SI, DI, BP, BX}[in.rm]
	if in.rm < 4 {
		in.index = SI + in.rm&1
	}
	if in.base == BP && !in.forced {
		in.seg = SS
	}
	switch mod {
	case 1:
		in.disp = c.nextSigned(in)
	case 2:
		in.disp = c.nextWord(in)
	}
}
