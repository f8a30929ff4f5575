package x86

const (
	longestCached = 8       // bytes; a longer instruction is decoded each time
	buckets       = 1 << 13 // of the index, by the low bits of the linear address
	nodesInChunk  = 1 << 8
	mostNodes     = 1 << 16 // then the cache starts again, so that its size is bounded
)

// A node is the instruction at one CS:IP, linked to those that may follow it.
// Writing to its bytes makes it stale, and it is decoded again in place, so
// links to it stay good.
type node struct {
	kind             kind
	dstHalf, srcHalf uint8 // the numbers of byte registers, as half takes them
	following        *node
	target           *node // of a relative jump or call

	// Operands point at a register, at imm, or at a word that is always 0.
	dst, src          *uint16
	segment, one, two *uint16 // a memory operand is at segment:(one + two + disp)

	instruction
	sibling *node // the next in its bucket
}

// A cache holds the nodes. It finds them by address, and by the bytes that they came from.
type cache struct {
	index  [buckets]*node
	chunks []*[nodesInChunk]node
	used   int
	nought uint16
}

// find returns the node for an address, or nil.
func (k *cache) find(at address) *node {
	n := k.index[(at>>16<<4+at)%buckets]
	for n != nil && n.at != at {
		n = n.sibling
	}
	return n
}

// nodeAt returns the node for an address, adding a stale one if need be.
func (k *cache) nodeAt(at address) *node {
	if n := k.find(at); n != nil {
		return n
	}
	if k.used == len(k.chunks)*nodesInChunk {
		k.chunks = append(k.chunks, new([nodesInChunk]node))
	}
	n := &k.chunks[k.used/nodesInChunk][k.used%nodesInChunk]
	k.used++
	head := &k.index[linear(at.split())%buckets]
	*n = node{instruction: instruction{at: at}, sibling: *head}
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

// invalidate makes stale every node that was decoded from the byte at addr.
func (k *cache) invalidate(addr uint32) {
	for back := range uint32(longestCached) {
		start := addr - back
		for n := k.index[start%buckets]; n != nil; n = n.sibling {
			if linear(n.at.split()) == start && back < uint32(n.length()) {
				n.kind = kindStale
			}
		}
	}
}

// current returns the node at CS:IP, freshly decoded if it was stale. It stays
// stale if a write to its bytes could go unnoticed.
func (c *Fast) current() *node {
	if c.cache.used >= mostNodes {
		c.cache.flush()
	}
	n := c.cache.nodeAt(c.here())
	if n.kind != kindStale {
		return n
	}
	c.decode(&n.instruction)
	segment := n.at &^ 0xFFFF
	n.following = c.cache.nodeAt(segment | address(n.next))
	start, length := linear(n.at.split()), uint32(n.length())
	if length > longestCached || n.next < c.IP || start+length > memorySize {
		return n
	}
	for addr := start; addr < start+length; addr++ {
		c.marks[addr] |= markCode
	}
	c.classify(n)
	if n.kind >= kindCALL {
		n.target = c.cache.nodeAt(segment | address(n.imm))
	}
	return n
}

func (n *node) words() (dst, src uint32) { return uint32(*n.dst), uint32(*n.src) }
func (n *node) offset() uint16           { return *n.one + *n.two + n.disp }
func (n *node) setByte(v byte)           { *n.dst = withHalf(*n.dst, n.dstHalf, v) }

func (n *node) bytes() (dst, src uint32) {
	return uint32(half(*n.dst, n.dstHalf)), uint32(half(*n.src, n.srcHalf))
}

// step is 1 for INC and -1 for DEC, in opcodes FE and FF.
func (n *node) step() uint32 { return 1 - 2*uint32(n.reg) }

// negated reports whether a conditional jump is taken when its condition fails.
func (n *node) negated() bool { return n.opcode&1 != 0 }
