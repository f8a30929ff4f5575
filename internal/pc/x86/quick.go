package x86

import (
	"math/bits"

	"github.com/retro/retro/internal/pc/clock"
)

// runCached is where the time goes. It runs instructions until limit: the common
// kinds in line, and the rest by their handlers, which are always right. A kind
// that meets anything unusual goes to its handler too, before it has changed anything.
//
// Its one call is to runSlowly, and nothing that changes lives across that, so its variables
// stay in the host's registers. All else that it uses is small enough to be inlined.
func (c *Fast) runCached() {
	m, n := c.Memory, c.current()
	left, count := c.limit-c.Elapsed, c.Instructions
	for {
		if !c.hasLine(n.line) {
			left -= c.fetchLine(n.line)
		}
		k, next, cost := n.kind, n.following, n.cost
		var taken bool
	dispatch:
		switch k {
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
			cost += n.multiplierCost(uint32(*n.dst))
			c.multiplyWords(*n.dst)
		case kindIMUL:
			cost += n.multiplierCost(magnitude(int32(int16(*n.dst))))
			spilt := c.multiplySignedWords(*n.dst)
			c.setCarryOverflow(spilt, spilt)

		case kindROL, kindSHL:
			by := uint8(*n.src)
			if by-1 >= 15 {
				goto slow
			}
			cost += n.extra * clock.Picos(by)
			r := uint32(*n.dst) << (by & 15)
			if k == kindROL {
				r |= r >> 16
				c.setCarryOverflow(r&1, (r>>15^r)&1)
			} else {
				c.result, c.operands = uint64(r), r&FlagAF
			}
			*n.dst = uint16(r)
		case kindSHR, kindSAR:
			by, v := uint8(*n.src), uint32(*n.dst)
			if by-1 >= 15 {
				goto slow
			}
			if cost += n.extra * clock.Picos(by); k == kindSAR {
				v = uint32(int16(v))
			}
			*n.dst = c.shiftedRight(v >> ((by - 1) & 15))
		case kindROR:
			by := uint8(*n.src)
			if by-1 >= 15 {
				goto slow
			}
			cost += n.extra * clock.Picos(by)
			r := uint32(bits.RotateLeft16(*n.dst, -int(by)))
			c.setCarryOverflow(r>>15, (r>>15^r>>14)&1)
			*n.dst = uint16(r)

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
		case kindCountByte:
			a, _ := n.bytes()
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
		case kindMoveDword:
			*n.dst, *n.dstHigh = *n.src, *n.srcHigh

		case kindLoad, kindWithWord:
			addr, ok := m.readable(*n.segment, n.offset())
			if !ok {
				goto slow
			}
			if cost += c.splitWord(addr); k == kindWithWord {
				c.operand[0], k = m.wordAt(addr), n.then
				goto dispatch
			}
			*n.dst = m.wordAt(addr)
		case kindLoadByte, kindWithByte:
			addr := unwrapped(*n.segment, n.offset())
			v := m.ram[addr]
			if addr >= m.device {
				i := uint(addr - m.window.Base)
				if i >= uint(len(m.window.Bytes)) {
					goto slow
				}
				v, cost = m.window.Bytes[i], cost+c.timing.Card.Read
			}
			if k == kindWithByte {
				c.operand[0], k = uint16(v), n.then
				goto dispatch
			}
			n.setByte(v)
		case kindWithDword:
			addr, ok := m.readableDword(*n.segment, n.offset())
			if !ok {
				goto slow
			}
			c.operand[0], c.operand[1], k = m.wordAt(addr), m.wordAt(addr+2), n.then
			cost += c.split(uint16(addr), dwordWide)
			goto dispatch
		case kindLoadPointer:
			addr, ok := m.readableDword(*n.segment, n.offset())
			if !ok {
				goto slow
			}
			*n.dst, *n.src = m.wordAt(addr), m.wordAt(addr+2)
			cost += c.splitWords(addr)
		case kindLODSB:
			addr, ok := m.readable(*n.segment, c.Reg[SI])
			if !ok {
				goto slow
			}
			c.Reg[AX] = c.Reg[AX]&0xFF00 | uint16(m.ram[addr])
			c.Reg[SI] += uint16(c.stride(byteWide))
		case kindLODSW:
			addr, ok := m.readable(*n.segment, c.Reg[SI])
			if !ok {
				goto slow
			}
			c.Reg[AX], cost = m.wordAt(addr), cost+c.splitWord(addr)
			c.Reg[SI] += uint16(c.stride(wordWide))

		case kindStore:
			addr, ok := m.writable(*n.segment, n.offset())
			if !ok {
				goto slow
			}
			m.setWordAt(addr, *n.src)
			cost += c.splitWord(addr)
		case kindSTOSW:
			addr, ok := m.writable(c.Seg[ES], c.Reg[DI])
			if !ok {
				goto slow
			}
			m.setWordAt(addr, c.Reg[AX])
			c.Reg[DI] += uint16(c.stride(wordWide))
			cost += c.splitWord(addr)
		case kindStoreDword:
			addr, ok := m.writableDword(*n.segment, n.offset())
			if !ok {
				goto slow
			}
			m.setDwordAt(addr, uint32(*n.srcHigh)<<16|uint32(*n.src))
			cost += c.split(uint16(addr), dwordWide)
		case kindStoreByte, kindSTOSB:
			addr := unwrapped(c.Seg[ES], c.Reg[DI])
			if k == kindStoreByte {
				addr = unwrapped(*n.segment, n.offset())
			}
			if m.marks[addr] == 0 {
				m.ram[addr] = n.sourceByte()
			} else if i := uint(addr - m.window.Base); i < uint(len(m.window.Bytes)) && c.limit-left+cost < m.window.Until {
				m.window.Bytes[i], cost = n.sourceByte(), cost+c.timing.Card.Write
			} else {
				goto slow
			}
			if k == kindSTOSB {
				c.Reg[DI] += uint16(c.stride(byteWide))
			}
		case kindIntoWord:
			addr, ok := m.writable(*n.segment, n.offset())
			if !ok {
				goto slow
			}
			a, b := uint32(m.wordAt(addr)), uint32(*n.src)
			if cost += 2 * c.splitWord(addr); n.class == classCount {
				m.setWordAt(addr, c.counted(a, a+n.step()))
			} else if r, arithmetic := c.apply(n.operation(), a, b); arithmetic {
				m.setWordAt(addr, c.summed(a, b, uint32(r)))
			} else {
				m.setWordAt(addr, c.masked(uint32(r)))
			}
		case kindIntoByte:
			addr := unwrapped(*n.segment, n.offset())
			if m.marks[addr] != 0 {
				goto slow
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

		case kindPUSH, kindCALL:
			addr, ok := m.writable(c.Seg[SS], c.Reg[SP]-2)
			if !ok {
				goto slow
			}
			v := *n.dst
			if k == kindCALL {
				v, next = n.next, n.target
			}
			c.Reg[SP] -= 2
			m.setWordAt(addr, v)
			cost += c.splitWord(addr)
		case kindPOP:
			addr, ok := m.readable(c.Seg[SS], c.Reg[SP])
			if !ok {
				goto slow
			}
			c.Reg[SP] += 2
			*n.dst, cost = m.wordAt(addr), cost+c.splitWord(addr)
		case kindCallFar:
			addr, ok := m.writableDword(c.Seg[SS], c.Reg[SP]-4)
			if !ok {
				goto slow
			}
			m.setWordAt(addr, n.next)
			m.setWordAt(addr+2, c.Seg[CS])
			c.Reg[SP] -= 4
			c.Seg[CS], next, cost = uint16(n.disp), n.target, cost+c.splitWords(addr)
		case kindRET:
			addr, ok := m.readable(c.Seg[SS], c.Reg[SP])
			if next = m.cache.after(n, n.at&^0xFFFF|address(m.wordAt(addr))); !ok || next == nil {
				goto slow
			}
			c.Reg[SP] += 2 + uint16(n.imm)
			cost += c.splitWord(addr)
		case kindReturnFar:
			addr, ok := m.readableDword(c.Seg[SS], c.Reg[SP])
			to := address(m.wordAt(addr+2))<<16 | address(m.wordAt(addr))
			if next = m.cache.after(n, to); !ok || next == nil {
				goto slow
			}
			c.Reg[SP] += 4 + uint16(n.imm)
			c.Seg[CS], cost = uint16(to>>16), cost+c.splitWords(addr)
		case kindJumpRM:
			if next = m.cache.after(n, n.at&^0xFFFF|address(*n.dst)); next == nil {
				goto slow
			}

		case kindJMP:
			next = n.target
		case kindLOOP:
			if c.Reg[CX]--; c.Reg[CX] != 0 {
				next, cost = n.target, cost+n.extra
			}
		case kindJZ:
			taken = c.zero()
			goto branch
		case kindJNZ:
			taken = !c.zero()
			goto branch
		case kindJC:
			taken = c.carry() != 0
			goto branch
		case kindJNC:
			taken = c.carry() == 0
			goto branch
		case kindJBE:
			taken = (c.carry() != 0 || c.zero()) != n.negated()
			goto branch
		case kindJS:
			taken = c.negative() != n.negated()
			goto branch
		case kindJL:
			taken = c.less() != n.negated()
			goto branch
		case kindJLE:
			taken = (c.less() || c.zero()) != n.negated()
			goto branch
		default:
			goto slow
		}
	done:
		count++
		if left, n = left-cost, next; left > 0 {
			continue
		}
		c.IP, c.pipeline, c.Elapsed, c.Instructions = uint16(n.at), n.before, c.limit-left, count
		return

	branch:
		if c.mispredicted != 0 {
			cost += c.predict(n.at, taken)
		}
		if taken {
			next, cost = n.target, cost+n.extra
		}
		goto done

	slow:
		c.Elapsed, c.Instructions = c.limit-left, count
		if n = c.runSlowly(n); n == nil {
			return
		}
		left, count = c.limit-c.Elapsed, c.Instructions
	}
}
