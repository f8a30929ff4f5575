package x86

import (
	"math/bits"

	"github.com/retro/retro/internal/pc/clock"
)

// runInLine is where the time goes. It does the common kinds of instruction from n on. It
// returns nil at the limit, which must still be to come, or else the first node that needs fetching,
// decoding or its handler, which is always right. A kind that meets anything unusual gives up
// before it has changed anything.
//
// Its variables must stay in the host's registers, so all that it uses is small enough to be
// inlined. A port or a device needs a call, so that is made outside the loop, which then starts afresh.
// The loop is made of gotos, for the compiler then lets its usual end run on into its top with no jump.
func (c *Fast) runInLine(n *node) *node {
start:
	m, left := c.Memory, c.limit-c.Elapsed
next:
	if left > 0 {
		c.Instructions++
		if n.prelude != 0 {
			if n.prelude&entersLine != 0 && !c.isLatest(n.line) {
				goto giveUp
			}
			if n.prelude == entersLine {
				goto prepared
			}
			if n.prelude&addressesWide != 0 {
				off := c.wideOffset(n)
				if c.ea, c.operand = uint16(off), [2]uint16{uint16(off), uint16(off >> 16)}; off >= segmentSize && n.class != classLEA {
					goto giveUp
				}
			}
			if n.prelude&loadsWord != 0 {
				addr, ok := m.readable(*n.segment, n.offset())
				if !ok || addr&1 != 0 && n.kind >= kindPUSH {
					goto giveUp
				}
				c.operand[0], left = m.wordAt(addr), left-c.splitWord(addr)
			} else if n.prelude&loadsByte != 0 {
				addr, ok := m.readable(*n.segment, n.offset())
				if !ok {
					goto giveUp
				}
				c.operand[0] = uint16(m.ram[addr])
			} else if n.prelude&loadsDword != 0 {
				addr, ok := m.readableDword(*n.segment, n.offset())
				if !ok {
					goto giveUp
				}
				c.operand[0], c.operand[1] = m.wordAt(addr), m.wordAt(addr+2)
				left -= c.split(uint16(addr), dwordWide)
			}
		}
	prepared:
		switch n.kind {
		case kindStale, kindOther, kindLast:
			goto giveUp
		case kindADD:
			a, b := n.words()
			*n.dst = c.summed(a, b, a+b)
		case kindADC:
			a, b := n.words()
			*n.dst = c.summed(a, b, a+b+c.carry())
		case kindSUB:
			a, b := n.words()
			*n.dst = c.summed(a, b, a-b)
		case kindSBB:
			a, b := n.words()
			*n.dst = c.summed(a, b, a-b-c.carry())
		case kindCMP:
			a, b := n.words()
			c.summed(a, b, a-b)
		case kindOR:
			*n.dst = c.masked(uint32(*n.dst | *n.src))
		case kindAND:
			*n.dst = c.masked(uint32(*n.dst & *n.src))
		case kindXOR:
			*n.dst = c.masked(uint32(*n.dst ^ *n.src))
		case kindTEST:
			c.masked(uint32(*n.dst & *n.src))
		case kindMOV:
			*n.dst = *n.src
		case kindINC:
			a := uint32(*n.dst)
			*n.dst = c.counted(a, a+1)
		case kindDEC:
			a := uint32(*n.dst)
			*n.dst = c.counted(a, a-1)
		case kindNOT:
			*n.dst = ^*n.dst
		case kindNEG:
			b := uint32(*n.dst)
			*n.dst = c.summed(0, b, -b)
		case kindXCHG:
			*n.dst, *n.src = *n.src, *n.dst
		case kindLEA:
			*n.dst = n.offset()
		case kindCBW:
			c.Reg[AX] = uint16(int8(c.Reg[AX]))
		case kindCWD:
			c.Reg[DX] = uint16(int16(c.Reg[AX]) >> 15)
		case kindNOP:
		case kindMUL:
			left -= n.multiplierCost(uint32(*n.dst))
			c.multiplyWords(*n.dst)
		case kindIMUL:
			left -= n.multiplierCost(magnitude(int32(int16(*n.dst))))
			spilt := c.multiplySignedWords(*n.dst)
			c.setCarryOverflow(spilt, spilt)

		case kindDouble:
			r := uint32(*n.dst) << 1
			c.result, c.operands, *n.dst = uint64(r), r&FlagAF, uint16(r)
		case kindHalve:
			*n.dst = c.shiftedRight(uint32(*n.dst))
		case kindROL, kindSHL:
			by := uint8(*n.src)
			if by-1 >= 15 {
				goto giveUp
			}
			left -= n.extra * clock.Picos(by)
			r := uint32(*n.dst) << (by & 15)
			if n.kind == kindROL {
				r |= r >> 16
				c.setCarryOverflow(r&1, (r>>15^r)&1)
			} else {
				c.result, c.operands = uint64(r), r&FlagAF
			}
			*n.dst = uint16(r)
		case kindSHR, kindSAR:
			by, v := uint8(*n.src), uint32(*n.dst)
			if by-1 >= 15 {
				goto giveUp
			}
			if left -= n.extra * clock.Picos(by); n.kind == kindSAR {
				v = uint32(int16(v))
			}
			*n.dst = c.shiftedRight(v >> ((by - 1) & 15))
		case kindROR:
			by := uint8(*n.src)
			if by-1 >= 15 {
				goto giveUp
			}
			left -= n.extra * clock.Picos(by)
			r := uint32(bits.RotateLeft16(*n.dst, -int(by)))
			c.setCarryOverflow(r>>15, (r>>15^r>>14)&1)
			*n.dst = uint16(r)
		case kindRCL:
			r := uint32(*n.dst)<<1 | c.carry()
			c.setCarryOverflow(r>>16, (r>>16^r>>15)&1)
			*n.dst = uint16(r)
		case kindRCR:
			r := c.carry()<<16 | uint32(*n.dst)
			c.setCarryOverflow(r&1, (r>>16^r>>15)&1)
			*n.dst = uint16(r >> 1)
		case kindShiftByte, kindShiftDword:
			by, v := uint8(*n.src), uint32(n.destinationByte())
			if n.kind == kindShiftDword {
				v, _ = n.dwords()
			}
			if by-1 >= 31 {
				goto giveUp
			}
			left -= n.extra * clock.Picos(by)
			r := n.shiftOut(uint64(v), by)
			if n.kind == kindShiftByte {
				n.setByte(c.summedBytes(0, 0, uint32(r)))
			} else {
				*n.dst, *n.dstHigh = uint16(c.summedDwords(0, 0, r)), uint16(r>>16)
			}
			// As it stands, OF compares the sign with the bit that left, which is right for SHL.
			if c.operands = uint32(c.result) & FlagAF; n.reg != opSHL {
				c.setCarryOverflow(c.carry(), n.width.sign(uint32(r^r<<1)))
			}

		case kindAddByte:
			a, b := n.bytes()
			n.setByte(c.summedBytes(a, b, a+b))
		case kindAdcByte:
			a, b := n.bytes()
			n.setByte(c.summedBytes(a, b, a+b+c.carry()))
		case kindSubByte:
			a, b := n.bytes()
			n.setByte(c.summedBytes(a, b, a-b))
		case kindSbbByte:
			a, b := n.bytes()
			n.setByte(c.summedBytes(a, b, a-b-c.carry()))
		case kindCmpByte:
			a, b := n.bytes()
			c.summedBytes(a, b, a-b)
		case kindOrByte:
			a, b := n.bytes()
			n.setByte(c.maskedByte(a | b))
		case kindAndByte:
			a, b := n.bytes()
			n.setByte(c.maskedByte(a & b))
		case kindXorByte:
			a, b := n.bytes()
			n.setByte(c.maskedByte(a ^ b))
		case kindTestByte:
			a, b := n.bytes()
			c.maskedByte(a & b)
		case kindMoveByte:
			n.setByte(n.sourceByte())
		case kindNotByte:
			n.setByte(^n.destinationByte())
		case kindNegateByte:
			b := uint32(n.destinationByte())
			n.setByte(c.summedBytes(0, b, -b))
		case kindExchangeByte:
			a, b := n.bytes()
			n.setByte(byte(b))
			*n.src ^= uint16(a^b) << (n.srcShift & 15)
		case kindCountByte:
			a := uint32(n.destinationByte())
			earlier := c.result
			n.setByte(c.summedBytes(a, 1, a+n.step()))
			c.keepCarry(earlier)

		case kindCombineDword:
			a, b := n.dwords()
			op := n.operation()
			r, arithmetic := c.apply(op, a, b)
			if c.summedDwords(a, b, r); !arithmetic {
				c.operands = uint32(c.result)
			}
			if op != opCMP {
				*n.dst, *n.dstHigh = uint16(r), uint16(r>>16)
			}
		case kindTestDword:
			a, b := n.dwords()
			c.masked(foldDword(a & b))
		case kindCountDword:
			a, _ := n.dwords()
			earlier := c.result
			r := c.summedDwords(a, 1, uint64(a)+uint64(int32(n.step())))
			*n.dst, *n.dstHigh = uint16(r), uint16(r>>16)
			c.keepCarry(earlier)
		case kindMoveDword:
			*n.dst, *n.dstHigh = *n.src, *n.srcHigh

		case kindLoad:
			addr, ok := m.readable(*n.segment, n.offset())
			if !ok {
				goto giveUp
			}
			*n.dst, left = m.wordAt(addr), left-c.splitWord(addr)
		case kindLoadByte:
			if addr := unwrapped(*n.segment, n.offset()); addr < m.device {
				n.setByte(m.ram[addr])
			} else if i := uint(addr - m.window.Base); i < uint(len(m.window.Bytes)) {
				n.setByte(m.window.Bytes[i])
				left -= c.timing.Card.Read
			} else if m.isDevice(addr) {
				goto call
			} else {
				goto giveUp
			}
		case kindLoadPointer:
			addr, ok := m.readableDword(*n.segment, n.offset())
			if !ok {
				goto giveUp
			}
			*n.dst, *n.src = m.wordAt(addr), m.wordAt(addr+2)
			left -= c.splitWords(addr)
		case kindLODSB:
			addr, ok := m.readable(*n.segment, c.Reg[SI])
			if !ok {
				goto giveUp
			}
			c.Reg[AX] = c.Reg[AX]&0xFF00 | uint16(m.ram[addr])
			c.Reg[SI] += uint16(c.stride(byteWide))
		case kindLODSW:
			addr, ok := m.readable(*n.segment, c.Reg[SI])
			if !ok {
				goto giveUp
			}
			c.Reg[AX], left = m.wordAt(addr), left-c.splitWord(addr)
			c.Reg[SI] += uint16(c.stride(wordWide))

		case kindIN, kindOUT, kindPortWide:
			goto call

		case kindStore:
			addr, ok := m.writable(*n.segment, n.offset())
			if !ok {
				goto giveUp
			}
			m.setWordAt(addr, *n.src)
			left -= c.splitWord(addr)
		case kindSTOSW:
			addr, ok := m.writable(c.Seg[ES], c.Reg[DI])
			if !ok {
				goto giveUp
			}
			c.Reg[DI] += uint16(c.stride(wordWide))
			m.setWordAt(addr, c.Reg[AX])
			left -= c.splitWord(addr)
		case kindStoreDword:
			addr, ok := m.writableDword(*n.segment, n.offset())
			if !ok {
				goto giveUp
			}
			m.setDwordAt(addr, uint32(*n.srcHigh)<<16|uint32(*n.src))
			left -= c.split(uint16(addr), dwordWide)
		case kindStoreByte, kindSTOSB:
			addr := unwrapped(c.Seg[ES], c.Reg[DI])
			if n.kind == kindStoreByte {
				addr = unwrapped(*n.segment, n.offset())
			}
			if m.marks[addr] == 0 {
				m.ram[addr] = n.sourceByte()
			} else if i := uint(addr - m.window.Base); i < uint(len(m.window.Bytes)) && c.limit-left+n.cost < m.window.Until {
				m.window.Bytes[i], left = n.sourceByte(), left-c.timing.Card.Write
			} else if m.isDevice(addr) {
				goto call
			} else {
				goto giveUp
			}
			if n.kind == kindSTOSB {
				c.Reg[DI] += uint16(c.stride(byteWide))
			}
		case kindIntoWord:
			addr, ok := m.writable(*n.segment, n.offset())
			if !ok {
				goto giveUp
			}
			a, b := uint32(m.wordAt(addr)), uint32(*n.src)
			if left -= 2 * c.splitWord(addr); n.class == classCount {
				m.setWordAt(addr, c.counted(a, a+n.step()))
			} else if r, arithmetic := c.apply(n.operation(), a, b); arithmetic {
				m.setWordAt(addr, c.summed(a, b, uint32(r)))
			} else {
				m.setWordAt(addr, c.masked(uint32(r)))
			}
		case kindIntoByte:
			addr := unwrapped(*n.segment, n.offset())
			if m.marks[addr] != 0 {
				goto giveUp
			}
			a, b := uint32(m.ram[addr]), uint32(n.sourceByte())
			if earlier := c.result; n.class == classCount {
				m.ram[addr] = c.summedBytes(a, 1, a+n.step())
				c.keepCarry(earlier)
			} else if r, arithmetic := c.apply(n.operation(), a, b); arithmetic {
				m.ram[addr] = c.summedBytes(a, b, uint32(r))
			} else {
				m.ram[addr] = c.maskedByte(uint32(r))
			}

		case kindPUSH:
			addr, ok := m.writable(c.Seg[SS], c.Reg[SP]-2)
			if !ok {
				goto giveUp
			}
			v := *n.dst
			c.Reg[SP] -= 2 // first: the host would make a load that followed the store wait for it
			m.setWordAt(addr, v)
			left -= c.splitWord(addr)
		case kindPOP:
			addr, ok := m.readable(c.Seg[SS], c.Reg[SP])
			if !ok {
				goto giveUp
			}
			c.Reg[SP] += 2
			*n.dst, left = m.wordAt(addr), left-c.splitWord(addr)
		case kindCALL:
			addr, ok := m.writable(c.Seg[SS], c.Reg[SP]-2)
			if !ok {
				goto giveUp
			}
			c.Reg[SP] -= 2
			m.setWordAt(addr, n.next)
			left, n = left-n.cost-c.splitWord(addr), n.target
			goto next
		case kindCallFar:
			addr, ok := m.writableDword(c.Seg[SS], c.Reg[SP]-4)
			if !ok {
				goto giveUp
			}
			c.Reg[SP] -= 4
			m.setDwordAt(addr, uint32(c.Seg[CS])<<16|uint32(n.next))
			c.Seg[CS], left, n = uint16(n.disp), left-n.cost-c.splitWords(addr), n.target
			goto next
		case kindRET:
			addr, ok := m.readable(c.Seg[SS], c.Reg[SP])
			next := m.cache.after(n, n.at&^0xFFFF|address(m.wordAt(addr)))
			if !ok || !next.checksLine() {
				goto giveUp
			}
			c.Reg[SP] += 2 + uint16(n.imm)
			left, n = left-n.cost-c.splitWord(addr), next
			goto next
		case kindReturnFar:
			addr, ok := m.readableDword(c.Seg[SS], c.Reg[SP])
			next := m.cache.after(n, address(m.dwordAt(addr)))
			if !ok || !next.checksLine() {
				goto giveUp
			}
			c.Reg[SP] += 4 + uint16(n.imm)
			c.Seg[CS], left, n = uint16(next.at>>16), left-n.cost-c.splitWords(addr), next
			goto next
		case kindJumpRM:
			next := m.cache.after(n, n.at&^0xFFFF|address(*n.dst))
			if !next.checksLine() {
				goto giveUp
			}
			left, n = left-n.cost, next
			goto next

		case kindJMP:
			left, n = left-n.cost, n.target
			goto next
		case kindLOOP:
			if c.Reg[CX]--; c.Reg[CX] != 0 {
				left, n = left-n.cost-n.extra, n.target
				goto next
			}
		case kindJZ:
			if c.zero() {
				goto taken
			}
			left -= c.passed(n.at)
		case kindJNZ:
			if !c.zero() {
				goto taken
			}
			left -= c.passed(n.at)
		case kindJC:
			if c.carry() != 0 {
				goto taken
			}
			left -= c.passed(n.at)
		case kindJNC:
			if c.carry() == 0 {
				goto taken
			}
			left -= c.passed(n.at)
		case kindJBE:
			if (c.carry() != 0 || c.zero()) != n.negated() {
				goto taken
			}
			left -= c.passed(n.at)
		case kindJS:
			if c.negative() != n.negated() {
				goto taken
			}
			left -= c.passed(n.at)
		case kindJO:
			if c.overflow() != n.negated() {
				goto taken
			}
			left -= c.passed(n.at)
		case kindJP:
			if c.parity() != n.negated() {
				goto taken
			}
			left -= c.passed(n.at)
		case kindJL:
			if c.less() != n.negated() {
				goto taken
			}
			left -= c.passed(n.at)
		case kindJLE:
			if (c.less() || c.zero()) != n.negated() {
				goto taken
			}
			left -= c.passed(n.at)
		default:
			goto giveUp
		}
		goto pass
	taken:
		if c.mispredicted != 0 {
			left -= c.took(n.at)
		}
		left, n = left-n.cost-n.extra, n.target
		goto next
	pass:
		left, n = left-n.cost, n.following
		goto next
	}
	c.IP, c.pipeline, c.Elapsed = uint16(n.at), n.before, c.limit-left
	return nil
call:
	c.IP, c.pipeline, c.Elapsed = n.next, n.after, c.limit-left+n.cost
	if n = c.callBus(n); c.Elapsed < c.limit {
		goto start
	}
	return nil
giveUp:
	c.Elapsed, c.Instructions = c.limit-left, c.Instructions-1
	return n
}

// callBus does a node that uses a port, or a byte of the device's memory, and returns the next.
func (c *Fast) callBus(n *node) *node {
	in := &n.instruction
	switch n.kind {
	case kindOUT:
		c.reachPort(in)
		c.bus.Out(*n.dst, byte(c.Reg[AX]))
		c.heedBus()
	case kindIN:
		c.reachPort(in)
		c.setByteRegister(AX, c.bus.In(*n.dst))
		c.heedBus()
	case kindPortWide:
		n.run(c, in)
	case kindLoadByte:
		c.Elapsed += c.timing.Card.Read
		n.setByte(c.readDevice(unwrapped(*n.segment, n.offset())))
	case kindSTOSB:
		c.writeDevice(unwrapped(c.Seg[ES], c.advance(in, DI)), n.sourceByte())
		c.Elapsed += c.timing.Card.Write
	default:
		c.writeDevice(unwrapped(*n.segment, n.offset()), n.sourceByte())
		c.Elapsed += c.timing.Card.Write
	}
	return n.following
}
