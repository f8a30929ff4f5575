package x86

import "encoding/binary"

// runCached runs instructions until limit: the common kinds in line, and the rest by their handlers.
func (c *Fast) runCached() {
	for n := c.nodeHere(); ; {
		if !c.isLatest(n.line) {
			c.fetchLine(n.line)
		}
		if n.kind == kindStale {
			c.IP, c.pipeline = uint16(n.at), n.before
			if c.runCold() {
				if c.Elapsed >= c.limit {
					return
				}
				n = c.nodeHere()
				continue
			}
			n = c.current()
		}
		if n.kind > kindOther && c.Elapsed < c.limit {
			if n = c.runInLine(n); n == nil {
				return
			} else if n.kind == kindStale || !c.isLatest(n.line) {
				continue
			}
		}
		if c.begin(&n.instruction); c.Elapsed >= c.limit {
			return
		}
		if next := n.following; next != nil && next.at == c.here() && next.before == c.pipeline {
			n = next
			continue
		}
		next := c.nodeAt(c.here(), c.pipeline, n.target)
		if next.prelude |= entersLine; n.target == nil {
			n.target = next
		}
		n = next
	}
}

// Code is cold for its first few runs after it is written. Much of it is never run
// again, and a program may write more as fast as it runs it, so it gets no nodes.
// Instead, a small table has the latest instructions by their bytes.

const coldCount = 1 << 8

type coldInstruction struct {
	code, mask uint64 // its bytes; the mask is 0 if it is not the same at any address
	before     pipeline
	size       uint16
	follower   *coldInstruction // what came after it the last time
	instruction
}

func (e *coldInstruction) is(code uint64, before pipeline) bool {
	return e != nil && e.mask != 0 && code&e.mask == e.code && e.before == before
}

// runCold runs instructions for as long as they are cold, and reports whether the one at CS:IP was.
func (c *Fast) runCold() (ran bool) {
	for last := &c.cache.cold[0]; !ran || c.Elapsed < c.limit; ran = true {
		start := unwrapped(c.Seg[CS], c.IP)
		if c.marks[start]&markRuns == markRuns || c.IP > segmentSize-8 || start > memorySize-8 {
			break
		}
		c.marks[start] += oneRun
		if line := c.lineAt(start); !c.isLatest(line) {
			c.fetchLine(line)
		}
		code, e := binary.LittleEndian.Uint64(c.ram[start:]), last.follower
		if e.is(code, c.pipeline) {
			e.at, e.next = c.here(), c.IP+e.size
		} else {
			e = c.decodeCold(code)
			last.follower = e
		}
		last = e
		c.begin(&e.instruction)
	}
	return ran
}

func (c *Fast) decodeCold(code uint64) *coldInstruction {
	e := &c.cache.cold[scramble(code&0xFFFF|uint64(c.pipeline)<<16)>>56]
	if e.is(code, c.pipeline) {
		e.at, e.next = c.here(), c.IP+e.size
		return e
	}
	c.Decodes++
	c.decode(&e.instruction)
	e.before, e.size, e.mask = c.pipeline, e.length(), 0
	// The time of a 286's or 386's instruction depends on where it lies, and so does a jump's target.
	if c.model >= I80486 && e.size <= 8 && traits[e.class].uses&(jumps|mayJump) == 0 {
		e.mask = 1<<(8*e.size) - 1
	}
	e.code = code & e.mask
	return e
}
