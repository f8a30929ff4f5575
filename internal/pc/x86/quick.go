package x86

import "github.com/retro/retro/internal/pc/clock"

// runCached runs one instruction from the cache, and more until limit.
func (c *Fast) runCached() {
	n := c.current()
	for {
		if n.kind > kindOther {
			if n = c.runInLine(n); n == nil {
				return
			}
			if n.kind == kindStale {
				n = c.current()
				continue
			}
		}
		c.begin(&n.instruction)
		if c.Elapsed >= c.limit {
			return
		}
		if n = n.following; n.at != c.here() || n.kind == kindStale {
			n = c.current()
		}
	}
}

// runInLine is where the time goes. It does the common kinds of instruction
// from n on, and returns the first node that needs its handler (which is always
// right), or nil at the limit. Either way CS:IP is left at the next to run.
//
// It must make no calls, or its variables would leave the host's registers: all
// that it uses is small enough to be inlined.
func (c *Fast) runInLine(n *node) *node {
	end := max(c.limit, c.Elapsed+1)
	left, count := end-c.Elapsed, c.Instructions
run:
	for {
		next := n.following
		switch n.kind {
		case kindADD:
			a, b := n.words()
			*n.dst = c.summed(a, b, a+b, wordWide)
		case kindADC:
			a, b := n.words()
			*n.dst = c.summed(a, b, a+b+c.carry(), wordWide)
		case kindSUB:
			a, b := n.words()
			*n.dst = c.summed(a, b, a-b, wordWide)
		case kindSBB:
			a, b := n.words()
			*n.dst = c.summed(a, b, a-b-c.carry(), wordWide)
		case kindCMP:
			a, b := n.words()
			c.summed(a, b, a-b, wordWide)
		case kindOR:
			*n.dst = c.masked(uint32(*n.dst|*n.src), wordWide)
		case kindAND:
			*n.dst = c.masked(uint32(*n.dst&*n.src), wordWide)
		case kindXOR:
			*n.dst = c.masked(uint32(*n.dst^*n.src), wordWide)
		case kindINC:
			a := uint32(*n.dst)
			*n.dst = c.counted(a, a+1, wordWide)
		case kindDEC:
			a := uint32(*n.dst)
			*n.dst = c.counted(a, a-1, wordWide)
		case kindNOT:
			*n.dst = ^*n.dst
		case kindMOV:
			*n.dst = *n.src
		case kindXCHG:
			*n.dst, *n.src = *n.src, *n.dst
		case kindTEST:
			c.masked(uint32(*n.dst&*n.src), wordWide)
		case kindLEA:
			*n.dst = n.offset()
		case kindCBW:
			c.extendByte(nil)

		case kindROL, kindSHL:
			by := uint8(*n.src)
			if by-1 >= 15 {
				break run
			}
			left -= n.extra * clock.Picos(by)
			r := uint32(*n.dst) << (by & 15)
			carry := r >> 16 & 1
			if n.kind == kindROL {
				r |= r >> 16
			} else {
				c.setResult(r, wordWide)
			}
			c.setCarryOverflow(carry, r>>15&1^carry)
			*n.dst = uint16(r)
		case kindROR, kindSHR:
			by := uint8(*n.src)
			if by-1 >= 15 {
				break run
			}
			left -= n.extra * clock.Picos(by)
			r := uint32(*n.dst) << 16 >> (by & 15) // in the high half, with what fell out below
			carry := r >> 15 & 1
			if n.kind == kindROR {
				r |= r << 16
			} else {
				c.setResult(r>>16, wordWide)
			}
			c.setCarryOverflow(carry, (r^r<<1)>>31)
			*n.dst = uint16(r >> 16)

		case kindMoveByte:
			n.setByte(half(*n.src, n.srcHalf))
		case kindTestByte:
			a, b := n.bytes()
			c.masked(a&b, byteWide)
		case kindCountByte:
			a := uint32(half(*n.dst, n.dstHalf))
			n.setByte(byte(c.counted(a, a+n.step(), byteWide)))
		case kindCombineByte:
			a, b := n.bytes()
			if n.inMemory {
				addr, ok := c.readable(*n.segment, n.offset())
				if !ok {
					break run
				}
				if n.intoRegister() {
					b = uint32(c.ram[addr])
				} else {
					a = uint32(c.ram[addr])
				}
			}
			switch n.operation() {
			case opADD:
				n.setByte(byte(c.summed(a, b, a+b, byteWide)))
			case opSUB:
				n.setByte(byte(c.summed(a, b, a-b, byteWide)))
			case opCMP:
				c.summed(a, b, a-b, byteWide)
			case opAND:
				n.setByte(byte(c.masked(a&b, byteWide)))
			case opOR:
				n.setByte(byte(c.masked(a|b, byteWide)))
			case opXOR:
				n.setByte(byte(c.masked(a^b, byteWide)))
			default:
				break run
			}

		case kindLoad:
			addr, ok := c.readable(*n.segment, n.offset())
			if !ok {
				break run
			}
			*n.dst = c.wordAt(addr)
		case kindStore:
			addr, ok := c.writable(*n.segment, n.offset())
			if !ok {
				break run
			}
			c.setWordAt(addr, *n.src)
		case kindLoadByte:
			addr, ok := c.readable(*n.segment, n.offset())
			if !ok {
				break run
			}
			n.setByte(c.ram[addr])
		case kindStoreByte:
			addr, v := unwrapped(*n.segment, n.offset()), half(*n.src, n.srcHalf)
			if c.marks[addr] == 0 {
				c.ram[addr] = v
			} else if i := uint(addr - c.window.Base); i < uint(len(c.window.Bytes)) && end-left+n.cost < c.window.Until {
				c.window.Bytes[i] = v
				left -= c.window.Wait
			} else {
				break run
			}
		case kindSTOSB:
			addr, v := unwrapped(c.Seg[ES], c.Reg[DI]), byte(c.Reg[AX])
			if c.marks[addr] == 0 {
				c.ram[addr] = v
			} else if i := uint(addr - c.window.Base); i < uint(len(c.window.Bytes)) && end-left+n.cost < c.window.Until {
				c.window.Bytes[i] = v
				left -= c.window.Wait
			} else {
				break run
			}
			c.advance(DI, byteWide)
		case kindLODSB:
			addr, ok := c.readable(*n.segment, c.Reg[SI])
			if !ok {
				break run
			}
			c.setByteRegister(AX, c.ram[addr])
			c.advance(SI, byteWide)
		case kindLODSW:
			addr, ok := c.readable(*n.segment, c.Reg[SI])
			if !ok {
				break run
			}
			c.Reg[AX] = c.wordAt(addr)
			c.advance(SI, wordWide)

		case kindFromMemory, kindIntoMemory:
			addr, ok := c.writable(*n.segment, n.offset())
			if !ok {
				break run
			}
			a, b := uint32(c.wordAt(addr)), uint32(*n.src)
			if n.kind == kindFromMemory {
				a, b = uint32(*n.dst), a
			}
			r := uint16(a)
			switch n.operation() {
			case opADD:
				r = c.summed(a, b, a+b, wordWide)
			case opSUB:
				r = c.summed(a, b, a-b, wordWide)
			case opCMP:
				c.summed(a, b, a-b, wordWide)
			case opAND:
				r = c.masked(a&b, wordWide)
			case opOR:
				r = c.masked(a|b, wordWide)
			case opXOR:
				r = c.masked(a^b, wordWide)
			default:
				break run
			}
			if n.kind == kindFromMemory {
				*n.dst = r
			} else {
				c.setWordAt(addr, r)
			}

		case kindCountMemory:
			addr, ok := c.writable(*n.segment, n.offset())
			if !ok {
				break run
			}
			a := uint32(c.wordAt(addr))
			c.setWordAt(addr, c.counted(a, a+n.step(), wordWide))

		case kindPushMemory:
			from, readable := c.readable(*n.segment, n.offset())
			addr, ok := c.writable(c.Seg[SS], c.Reg[SP]-2)
			if !readable || !ok {
				break run
			}
			c.Reg[SP] -= 2
			c.setWordAt(addr, c.wordAt(from))
		case kindPUSH:
			addr, ok := c.writable(c.Seg[SS], c.Reg[SP]-2)
			if !ok {
				break run
			}
			c.Reg[SP] -= 2
			c.setWordAt(addr, *n.dst)
		case kindPOP:
			addr, ok := c.readable(c.Seg[SS], c.Reg[SP])
			if !ok {
				break run
			}
			c.Reg[SP] += 2
			*n.dst = c.wordAt(addr)
		case kindCALL:
			addr, ok := c.writable(c.Seg[SS], c.Reg[SP]-2)
			if !ok {
				break run
			}
			c.Reg[SP] -= 2
			c.setWordAt(addr, n.next)
			next = n.target
		case kindRET:
			addr, ok := c.readable(c.Seg[SS], c.Reg[SP])
			if !ok {
				break run
			}
			if next = c.cache.find(n.at&^0xFFFF | address(c.wordAt(addr))); next == nil {
				break run
			}
			c.Reg[SP] += 2 + n.imm

		case kindJMP:
			next = n.target
		case kindJZ:
			if c.zero() {
				next, left = n.target, left-n.extra
			}
		case kindJNZ:
			if !c.zero() {
				next, left = n.target, left-n.extra
			}
		case kindJC:
			if c.carry() != 0 {
				next, left = n.target, left-n.extra
			}
		case kindJNC:
			if c.carry() == 0 {
				next, left = n.target, left-n.extra
			}
		case kindJBE:
			if (c.carry() != 0 || c.zero()) != n.negated() {
				next, left = n.target, left-n.extra
			}
		case kindJS:
			if c.negative() != n.negated() {
				next, left = n.target, left-n.extra
			}
		case kindJL:
			if c.less() != n.negated() {
				next, left = n.target, left-n.extra
			}
		case kindJLE:
			if (c.less() || c.zero()) != n.negated() {
				next, left = n.target, left-n.extra
			}
		case kindLOOP:
			if c.Reg[CX]--; c.Reg[CX] != 0 {
				next, left = n.target, left-n.extra
			}
		default:
			break run
		}
		left -= n.cost
		count++
		if n = next; left <= 0 {
			break
		}
	}
	c.IP, c.Elapsed, c.Instructions = uint16(n.at), end-left, count
	if left <= 0 {
		return nil
	}
	return n
}
