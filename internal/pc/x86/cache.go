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
	kind, then         kind  // then follows a kind that only reads the memory operand
	dstShift, srcShift uint8 // where in their words byte operands are
	line               line
	immediate          [2]uint16
	before             pipeline
	following          *node
	target             *node // of a jump or call; if that can vary, the first that it had

	// Operands point at a register, at immediate, or at the core's operand.
	dst, src          *uint16
	segment, one, two *uint16 // a memory operand is at segment:(one + two + disp)

	instruction
	sibling          *node   // the next in its bucket
	dstHigh, srcHigh *uint16 // the upper halves of doublewords
}

// A cache holds the nodes. It finds them by address, and by the bytes that they came from.
type cache struct {
	index  [buckets]*node
	chunks []*[nodesInChunk]node
	used   int
	nought uint16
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
	n.kind, n.following, n.target = kindStale, nil, nil
	n.at, n.before, n.line, n.sibling = at, before, c.lineOf(at), *head
	*head = n
	return n
}

// flush drops every node. Marks left in memory cost one slow write each.
func (k *cache) flush() {
	if k.used > 0 {
		clear(k.index[:])
		k.used = 0
	}
}

// forget makes stale every node that was decoded from the byte at addr.
func (m *Memory) forget(addr uint32) {
	for back := range uint32(m.marks[addr] & markCode) {
		start := addr - back
		for n := m.cache.index[start%buckets]; n != nil; n = n.sibling {
			if unwrapped(n.at.split()) == start && back < uint32(n.length()) {
				n.kind = kindStale
			}
		}
	}
	m.marks[addr] &^= markCode
}

// current returns the node at CS:IP, freshly decoded if it was stale.
func (c *Fast) current() *node {
	if c.cache.used >= mostNodes {
		c.cache.flush()
	}
	n := c.findOrAdd(c.here(), c.pipeline)
	if n.kind == kindStale {
		c.refresh(n)
	}
	return n
}

// refresh decodes the node at CS:IP. It stays stale if a write to its bytes could go unnoticed, or if it is watched.
func (c *Fast) refresh(n *node) {
	c.Decodes++
	c.decode(&n.instruction)
	segment := n.at &^ 0xFFFF
	start, length := unwrapped(n.at.split()), n.length()
	if length > uint16(markCode) || n.next < length && n.next != 0 || start+uint32(length)-1 > c.lines || start == c.watch.At && start != 0 {
		n.following, n.target = nil, nil
		return
	}
	for i := range mark(length) {
		at := &c.marks[start+uint32(i)]
		*at = max(*at, *at&^markCode|(i+1))
	}
	c.classify(n)
	if traits[n.class].uses&jumps == 0 {
		n.following = c.nodeAt(segment|address(n.next), n.after, n.following)
	}
	switch {
	case n.kind == kindCallFar:
		n.target = c.nodeAt(address(n.disp<<16|n.imm), n.after, n.target)
	case n.kind >= kindJumpIf:
		n.target = c.nodeAt(segment|address(n.imm), n.taken, n.target)
	case n.kind >= kindCALL:
		n.target = c.nodeAt(segment|address(n.imm), n.after, n.target)
	default:
		n.target = nil
	}
}

// runSlowly is for a node that cannot be done in line as it is. It decodes the node, or runs
// its handler. It returns the node to go on with, or nil at the limit.
func (c *Fast) runSlowly(n *node) *node {
	if n.kind == kindStale {
		c.IP, c.pipeline = uint16(n.at), n.before
		if c.cache.used >= mostNodes {
			n = c.current()
		} else {
			c.refresh(n)
		}
		if n.kind > kindOther {
			return n
		}
	}
	c.begin(&n.instruction)
	switch next := n.following; {
	case c.Elapsed >= c.limit:
		return nil
	case next != nil && next.at == c.here() && next.before == c.pipeline:
		return next
	}
	next := c.nodeAt(c.here(), c.pipeline, n.target)
	if n.target == nil {
		n.target = next
	}
	return next
}
