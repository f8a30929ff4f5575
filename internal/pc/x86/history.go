package x86

import (
	"encoding/binary"

	"github.com/retro/retro/internal/pc/clock"
)

// history is the CPU's memory of what it has run.
type history struct {
	pipeline pipeline
	contents uint64 // a hash that stands for the caches and the predictor, which are too big to compare often
}

// A predictor says how surely each jump is taken, from 0 to 3, by the low byte of its offset.
type predictor [256]uint8

func scramble(v uint64) uint64 {
	v *= 0x9E3779B97F4A7C15
	return (v ^ v>>29) * 0xBF58476D1CE4E5B9
}

// jumpWeights is what one step of each of the predictor's entries adds to the hash.
var jumpWeights = func() (weights [256]uint64) {
	for i := range weights {
		weights[i] = scramble(uint64(i+1) << 32)
	}
	return weights
}()

// A codeCache has the numbers of the lines of code that are in the CPU's cache, or its
// board's: by set, and the latest used first. Data is taken to be there always.
type codeCache [boardSets][2]uint16

// A 486 or Pentium has 8 KB of cache, and a 386's board 64 KB.
const lineBytes, chipSets, boardSets = 32, 128, 1024

// A lineSet has a bit for each line of memory.
type lineSet [memorySize / lineBytes / 64]uint64

// add reports whether the line is new to the set.
func (s *lineSet) add(number uint16) bool {
	word, mask := &s[int(number/64)%len(s)], uint64(1)<<(number%64)
	isNew := *word&mask == 0
	*word |= mask
	return isNew
}

// A line is where in the cache an instruction's first byte belongs.
type line struct{ number, set uint16 }

func (p *prices) lineAt(addr uint32) line {
	number := uint16(addr/lineBytes) & p.lineMask
	return line{number, number & p.setMask}
}

func (c *Fast) isLatest(l line) bool { return c.sets[l.set%boardSets][0] == l.number }

func (c *Fast) isCached(l line) bool {
	return l.number != 0 && (c.isLatest(l) || c.sets[l.set%boardSets][1] == l.number)
}

func (c *Fast) fill(l line, latest, older uint16) {
	hash := func(set [2]uint16) uint64 { return scramble(uint64(set[0])<<16 | uint64(set[1])) }
	set := &c.sets[l.set%boardSets]
	c.contents -= hash(*set)
	*set = [2]uint16{latest, older}
	c.contents += hash(*set)
}

// fetchLine makes a line the latest used of its set, and charges for it if it was not in the cache.
func (c *Fast) fetchLine(l line) {
	set := c.sets[l.set%boardSets]
	if c.fill(l, l.number, set[0]); set[1] != l.number {
		c.Elapsed += c.missCost(l)
		c.markLine(l.number, c.eviction != 0)
	}
}

// missCost is the time to bring a line in. A 486's board has a second cache, which is taken to hold all code that has been run.
func (c *Fast) missCost(l line) clock.Picos {
	if c.refetch == 0 {
		return c.lineMiss
	}
	if !c.fetched.add(l.number) {
		return c.refetch
	}
	c.contents += scramble(uint64(l.number) << 40)
	return c.lineMiss
}

// markLine says whether writes to a line must come to evict.
func (m *Memory) markLine(number uint16, fetched bool) {
	const all = uint64(markFetched) * 0x0101010101010101
	marks := m.marks[uint32(number)*lineBytes:][:lineBytes]
	for i := 0; i < lineBytes; i += 8 {
		binary.LittleEndian.PutUint64(marks[i:], binary.LittleEndian.Uint64(marks[i:])&^all|all*uint64(bit(fetched)))
	}
}

// evict is for a write to RAM. A Pentium has a cache for code alone, and must drop the line from it.
func (c *Fast) evict(addr uint32) {
	c.markLine(uint16(addr/lineBytes), false)
	if l := c.lineAt(addr); c.eviction != 0 && c.isCached(l) {
		set := c.sets[l.set%boardSets]
		c.fill(l, set[0]^set[1]^l.number, 0)
		c.Elapsed += c.eviction
	}
}

// took teaches the Pentium's predictor that a jump was taken, and returns the cost if it
// guessed wrong. A jump that it had given up on goes straight to being surely taken.
func (c *Fast) took(at address) clock.Picos {
	was := c.branches[uint8(at)]
	if c.mispredicted == 0 || was == 3 {
		return 0
	}
	c.branches[uint8(at)] = 3 - was&1
	c.contents += uint64(3-was&1-was) * jumpWeights[uint8(at)]
	return clock.Picos(1-was>>1) * c.mispredicted
}

// passed is took for a jump that was not taken.
func (c *Fast) passed(at address) clock.Picos {
	was := c.branches[uint8(at)]
	if was == 0 {
		return 0
	}
	c.branches[uint8(at)] = was - 1
	c.contents -= jumpWeights[uint8(at)]
	return clock.Picos(was>>1) * c.mispredicted
}
