package x86

const (
	buckets      = 1 << 15 // of the index, by the low bits of the linear address
	nodesInChunk = 1 << 8
	mostNodes    = 1 << 17 // then the cache starts again, so that its size is bounded
)

// A node is the instruction at one CS:IP, as met with one state of the pipeline, and
// linked to those that may follow it. Writing to its bytes makes it stale, and it is
// decoded again in place, so links to it stay good.
type node struct {
	kind               kind
	prelude            prelude
	dstShift, srcShift uint8 // where in their words byte operands are
	line               line
	immediate          [2]uint16
	near, dstMask      uint16
	before             pipeline
	following          *node
	target             *node // of a jump or call; if that can vary, the first that it had

	// Operands point at a register, at immediate, or at the core's operand.
	dst, src          *uint16
	segment, one, two *uint16 // a memory operand is at segment:(one + two + near)

	instruction
	sibling          *node   // the next in its bucket
	dstHigh, srcHigh *uint16 // the upper halves of doublewords
	decoded          decoding
}

// A prelude is what must be done before a node's kind.
type prelude uint8

const (
	// These read the memory operand into the core's. Each is the operand's width.
	loadsByte  = prelude(byteWide)
	loadsWord  = prelude(wordWide)
	loadsDword = prelude(dwordWide)
	// entersLine is for a node that a link from another line of the code cache leads to.
	entersLine prelude = 8
	// addressesWide works out a 32-bit address, into the core's ea, or for LEA its operand.
	addressesWide prelude = 16
)

// A cache holds the nodes. It finds them by address, and by the bytes that they came from.
type cache struct {
	index  [buckets]*node
	chunks []*[nodesInChunk]node
	used   int
	nought uint16
	cold   [coldCount]coldInstruction
}

// find returns the node for an address and a pipeline, or nil.
func (k *cache) find(at address, before pipeline) *node {
	n := k.index[(at>>16<<4+at)%buckets]
	for n != nil && (n.at != at || n.before != before) {
		n = n.sibling
	}
	return n
}

// nodeAt is find, but adds a stale node if need be. It tries a guess first.
func (c *Fast) nodeAt(at address, before pipeline, guess *node) *node {
	if guess != nil && guess.at == at && guess.before == before {
		return guess
	}
	return c.findOrAdd(at, before)
}

func (c *Fast) findOrAdd(at address, before pipeline) *node {
	k := &c.cache
	if n := k.find(at, before); n != nil {
		return n
	}
	if k.used == len(k.chunks)*nodesInChunk {
		k.chunks = append(k.chunks, new([nodesInChunk]node))
	}
	n := &k.chunks[k.used/nodesInChunk][k.used%nodesInChunk]
	k.used++
	head := &k.index[unwrapped(at.split())%buckets]
	n.kind, n.prelude, n.following, n.target, n.decoded.kind = kindStale, 0, nil, nil, kindStale
	n.at, n.before, n.line, n.sibling = at, before, c.lineAt(unwrapped(at.split())), *head
	*head = n
	return n
}

// flush drops every node. Marks left in memory cost one slow write each.
func (k *cache) flush() {
	if k.used > 0 {
		clear(k.index[:])
		clear(k.cold[:])
		k.used = 0
	}
}

// forget makes stale every node that was decoded from the byte at addr.
func (m *Memory) forget(addr uint32) {
	m.makeStale(addr, addr+1)
	m.marks[addr] &^= markCode | markRuns
}

// forgetAll is forget for a stretch of RAM that is about to be written with no eviction.
func (m *Memory) forgetAll(from, to uint32) {
	m.makeStale(from, to)
	clear(m.marks[from:to])
}

func (m *Memory) makeStale(from, to uint32) {
	for start := from + 1 - max(uint32(m.marks[from]&markCode), 1); start < to; start++ {
		if m.marks[start]&markCode == 0 {
			continue
		}
		for n := m.cache.index[start%buckets]; n != nil; n = n.sibling {
			if unwrapped(n.at.split()) == start && start+uint32(n.length()) > from {
				n.kind, n.prelude = kindStale, n.prelude&entersLine
			}
		}
	}
}

// nodeHere returns the node at CS:IP. All others may be dropped.
func (c *Fast) nodeHere() *node {
	if c.cache.used >= mostNodes {
		c.cache.flush()
	}
	return c.findOrAdd(c.here(), c.pipeline)
}

// current is nodeHere, freshly decoded if it was stale.
func (c *Fast) current() *node {
	n := c.nodeHere()
	if n.kind == kindStale {
		c.refresh(n)
	}
	return n
}

// refresh decodes the node at CS:IP. It stays stale if a write to its bytes could go unnoticed, or if it is watched.
func (c *Fast) refresh(n *node) {
	c.Decodes++
	start := unwrapped(n.at.split())
	watched := c.watching && c.watch.names(start)
	if !watched && c.takePatch(n, start) {
		c.markCode(start, n.length())
		return
	}
	c.decode(&n.instruction)
	if n.decoded.kind = kindStale; watched || !c.staysPut(&n.instruction) {
		n.following, n.target = nil, nil
		return
	}
	c.markCode(start, n.length())
	c.classify(n)
	c.keepDecoding(n, start)
	segment := n.at &^ 0xFFFF
	if traits[n.class].uses&jumps == 0 {
		n.following = c.link(n, segment|address(n.next), n.after, n.following)
	}
	switch {
	case n.kind == kindCallFar:
		n.target = c.link(n, address(n.disp<<16|n.imm), n.after, n.target)
	case n.kind >= kindJZ:
		n.target = c.link(n, segment|address(n.imm), n.taken, n.target)
	case n.kind >= kindCALL:
		n.target = c.link(n, segment|address(n.imm), n.after, n.target)
	default:
		n.target = nil
	}
}

func (m *Memory) markCode(start uint32, length uint16) {
	for i := range mark(length) {
		at := &m.marks[start+uint32(i)]
		*at = max(*at, *at&^markCode|(i+1))
	}
}

// staysPut reports whether an instruction is short enough to mark, and wraps round neither its segment nor memory.
func (m *Memory) staysPut(in *instruction) bool {
	length := in.length()
	return length <= uint16(markCode) && (in.next >= length || in.next == 0) && unwrapped(in.at.split())+uint32(length)-1 <= m.lines
}

// link is nodeAt for a node that from leads to.
func (c *Fast) link(from *node, at address, before pipeline, guess *node) *node {
	n := c.nodeAt(at, before, guess)
	if n.line != from.line {
		n.prelude |= entersLine
	}
	return n
}
