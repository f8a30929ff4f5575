package dos

// Conventional memory, in paragraphs of 16 bytes.
const (
	firstBlock = 0x07F0 // the first program's environment, which leaves its PSP at a round number
	firstPSP   = 0x0800
	memoryTop  = 0xA000
)

// arena is the little that DOS knows of memory beyond the chain of control blocks in it.
type arena struct{ strategy uint16 }

// The ways to choose among free blocks.
const (
	firstFit = iota
	bestFit
	lastFit
)

// A block is a memory control block: one paragraph that heads the memory it describes.
type block struct {
	at, owner, size uint16 // owner is a PSP, or 0 if the block is free
	last            bool
}

func (b block) data() uint16 { return b.at + 1 }

func (b block) end() uint16 { return b.data() + b.size }

func (k *kernel) startArena() {
	k.setBlock(block{at: firstBlock, size: memoryTop - firstBlock - 1, last: true})
}

// block reads a control block. One that runs past the top of the address space
// counts as broken, so every walk of the chain ends.
func (k *kernel) block(segment uint16) (block, error) {
	mark := k.byte(at(segment, 0))
	b := block{at: segment, owner: k.word(at(segment, 1)), size: k.word(at(segment, 3)), last: mark == 'Z'}
	if mark != 'M' && mark != 'Z' || b.end() <= segment {
		return b, errArenaBroken
	}
	return b, nil
}

func (k *kernel) setBlock(b block) {
	mark := byte('M')
	if b.last {
		mark = 'Z'
	}
	k.setBytes(at(b.at, 0), mark, byte(b.owner), high(b.owner), byte(b.size), high(b.size))
}

// grown returns a block joined with the free ones that follow it.
func (k *kernel) grown(b block) (block, error) {
	for !b.last {
		next, err := k.block(b.end())
		if err != nil || next.owner != 0 {
			return b, err
		}
		b.size, b.last = b.size+1+next.size, next.last
	}
	return b, nil
}

// walk visits every block, having joined free neighbours.
func (k *kernel) walk(visit func(block)) error {
	for segment := uint16(firstBlock); ; {
		b, err := k.block(segment)
		if err == nil && b.owner == 0 {
			b, err = k.grown(b)
			k.setBlock(b)
		}
		if err != nil {
			return err
		}
		if visit(b); b.last {
			return nil
		}
		segment = b.end()
	}
}

// trim writes a block back at a size no larger than it has, and frees the rest.
func (k *kernel) trim(b block, size uint16) {
	if size < b.size {
		k.setBlock(block{at: b.data() + size, size: b.size - size - 1, last: b.last})
		b.size, b.last = size, false
	}
	k.setBlock(b)
}

// allocate gives the current program some memory. If it fails, largest is the most that it could have.
func (k *kernel) allocate(size uint16) (segment, largest uint16, err error) {
	var chosen block
	err = k.walk(func(b block) {
		if b.owner != 0 {
			return
		}
		largest = max(largest, b.size)
		if b.size >= size && (chosen.at == 0 || k.strategy == lastFit || k.strategy == bestFit && b.size < chosen.size) {
			chosen = b
		}
	})
	switch {
	case err != nil:
		return 0, 0, err
	case chosen.at == 0:
		return 0, largest, errNoMemory
	case k.strategy == lastFit && chosen.size > size:
		k.trim(chosen, chosen.size-size-1)
		chosen.at, chosen.size = chosen.end()-size-1, size
	}
	chosen.owner = k.psp
	k.trim(chosen, size)
	return chosen.data(), largest, nil
}

func (k *kernel) allocateCall() error {
	segment, largest, err := k.allocate(k.r.BX)
	k.r.AX = segment
	if err != nil {
		k.r.BX = largest
	}
	return err
}

func (k *kernel) setOwner(segment, owner uint16) error {
	if _, err := k.block(segment - 1); err != nil {
		return errNotABlock
	}
	k.setWord(at(segment-1, 1), owner)
	return nil
}

func (k *kernel) free(segment uint16) error { return k.setOwner(segment, 0) }

// resize returns the size that the block has got. Like DOS, it takes all that it can even when that is too little.
func (k *kernel) resize(segment, size uint16) (uint16, error) {
	b, err := k.block(segment - 1)
	if err == nil {
		b, err = k.grown(b)
	}
	switch {
	case err != nil:
		return size, err
	case b.size < size:
		k.setBlock(b)
		return b.size, errNoMemory
	}
	b.owner = k.psp
	k.trim(b, size)
	return size, nil
}

func (k *kernel) resizeCall() (err error) {
	k.r.BX, err = k.resize(k.r.ES, k.r.BX)
	k.r.AX = k.r.ES
	return err
}

func (k *kernel) allocationStrategy() error {
	const upperMemoryBits = 0xC0 // there is none to prefer
	switch byte(k.r.AX) {
	case 0:
		k.r.AX = k.strategy
	case 1:
		k.strategy = min(k.r.BX&^upperMemoryBits, lastFit)
	case 2:
		k.setAL(0)
	default:
		return k.unknown()
	}
	return nil
}
