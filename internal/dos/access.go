package dos

import (
	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
)

// memory is the machine's memory as a trap reaches it: each access costs
// emulated time, and offsets wrap within their segment.
type memory struct{ bus bios.Machine }

func at(segment, offset uint16) board.Address { return board.Address{Segment: segment, Offset: offset} }

func plus(a board.Address, n uint16) board.Address { return at(a.Segment, a.Offset+n) }

func high(w uint16) byte { return byte(w >> 8) }

func pair(high, low byte) uint16 { return uint16(high)<<8 | uint16(low) }

func (m memory) byte(a board.Address) byte { return m.bus.Read(a.Linear()) }

func (m memory) setByte(a board.Address, v byte) { m.bus.Write(a.Linear(), v) }

func (m memory) word(a board.Address) uint16 { return pair(m.byte(plus(a, 1)), m.byte(a)) }

func (m memory) setWord(a board.Address, v uint16) { m.setBytes(a, byte(v), high(v)) }

func (m memory) long(a board.Address) uint32 {
	return uint32(m.word(plus(a, 2)))<<16 | uint32(m.word(a))
}

func (m memory) setLong(a board.Address, v uint32) {
	m.setWord(a, uint16(v))
	m.setWord(plus(a, 2), uint16(v>>16))
}

func (m memory) pointer(a board.Address) board.Address { return at(m.word(plus(a, 2)), m.word(a)) }

func (m memory) setPointer(a, to board.Address) {
	m.setLong(a, uint32(to.Segment)<<16|uint32(to.Offset))
}

func (m memory) bytes(a board.Address, n uint16) []byte {
	p := make([]byte, n)
	for i := range n {
		p[i] = m.byte(plus(a, i))
	}
	return p
}

func (m memory) setBytes(a board.Address, p ...byte) {
	for i, v := range p {
		m.setByte(plus(a, uint16(i)), v)
	}
}

// buffer is bytes for a file's data, which runs on past the end of a segment.
func (m memory) buffer(a board.Address, n uint16) []byte {
	p := make([]byte, n)
	for i := range p {
		p[i] = m.bus.Read(a.Linear() + uint32(i))
	}
	return p
}

func (m memory) setBuffer(a board.Address, p []byte) {
	for i, v := range p {
		m.bus.Write(a.Linear()+uint32(i), v)
	}
}

// until returns the bytes before the first end, or limit bytes if there is none.
func (m memory) until(a board.Address, end byte, limit uint16) (p []byte) {
	for i := range limit {
		c := m.byte(plus(a, i))
		if c == end {
			break
		}
		p = append(p, c)
	}
	return p
}

// text reads a path.
func (m memory) text(a board.Address) string {
	const longest = 128
	return string(m.until(a, 0, longest))
}

// setText writes s and a zero byte.
func (m memory) setText(a board.Address, s string) { m.setBytes(a, append([]byte(s), 0)...) }
