package i8088

import (
	"math/bits"

	"github.com/retro/retro/internal/pc/x86"
)

// The chip multiplies and divides a bit at a time, on magnitudes, so the time
// depends on the numbers. It keeps the sign of the result in the bit that a
// REP prefix sets, so that prefix negates a product and a signed quotient.

func sizeOf(w x86.Width) uint {
	if w == x86.Byte {
		return 8
	}
	return 16
}

// magnitude reads v as a signed number of that many bits.
func magnitude(v uint32, size uint) (abs uint32, negative bool) {
	if v>>(size-1) == 0 {
		return v, false
	}
	return -v << (32 - size) >> (32 - size), true
}

func oneIf(b bool) Clocks {
	if b {
		return 1
	}
	return 0
}

// upper returns the number of AH or DX, which holds the high half of a product or a dividend.
func upper(w x86.Width) uint8 {
	if w == x86.Byte {
		return ah
	}
	return x86.DX
}

// product takes six clocks for each bit of a, and one more for each that is set.
func (c *Core) product(a, b uint32, size uint) uint32 {
	c.idle(6*Clocks(size) + Clocks(bits.OnesCount32(a)))
	return a * b
}

func (c *Core) multiply(signed bool) {
	size := sizeOf(c.width)
	a, b, negate := uint32(c.Register(x86.AX, c.width)), uint32(c.operand), c.repeat != 0
	if c.idle(18); signed {
		var aNegative, bNegative bool
		a, aNegative = magnitude(a, size)
		b, bNegative = magnitude(b, size)
		negate = negate != aNegative != bNegative
		c.idle(10 + 2*oneIf(aNegative) - oneIf(bNegative))
	}
	p := c.product(a, b, size)
	if negate {
		p = -p
		c.idle(12 - Clocks(b>>(size-1)))
	}
	c.SetRegister(x86.AX, uint16(p), c.width)
	c.SetRegister(upper(c.width), uint16(p>>size), c.width)
	if signed {
		p += 1 << (size - 1) // which leaves a high half of 0 if the low half is enough
	}
	high := uint16(p >> size & (1<<size - 1))
	c.Multiplied(high, high != 0, c.width)
	c.idle(oneIf(high == 0))
}

// quotient divides n by d, or enters the handler if the result would not fit.
// Each bit takes eight clocks. One that is set takes one more, unless the
// remainder's shift carried out; and two more if it is the last.
func (c *Core) quotient(n, d uint32, size uint) (q, r uint32, ok bool) {
	if c.idle(3); n>>size >= d {
		c.idle(3)
		c.enterHandler(vectorDivide)
		return 0, 0, false
	}
	q, r = n/d, n%d
	slow := bits.OnesCount32(q)
	if d>>(size-1) != 0 { // only then can a remainder have its top bit set
		for left := size; left > 0; left-- {
			slow -= int(n >> left % d >> (size - 1))
		}
	}
	c.idle(8*Clocks(size) + 3 + Clocks(slow) + 2*Clocks(q&1))
	return q, r, true
}

func (c *Core) divide(signed bool) {
	size := sizeOf(c.width)
	n := uint32(c.Register(upper(c.width), c.width))<<size | uint32(c.Register(x86.AX, c.width))
	d := uint32(c.operand)
	var nNegative, dNegative bool
	if c.idle(5); signed {
		n, nNegative = magnitude(n, 2*size)
		d, dNegative = magnitude(d, size)
		c.idle(10 + 4*oneIf(nNegative) - oneIf(dNegative))
	}
	q, r, ok := c.quotient(n, d, size)
	if !ok {
		return
	}
	if c.idle(2); signed {
		if q>>(size-1) != 0 {
			c.idle(5)
			c.enterHandler(vectorDivide)
			return
		}
		if c.idle(11); nNegative {
			r = -r
		}
		if nNegative != dNegative != (c.repeat != 0) {
			q = -q
		}
	}
	c.SetRegister(x86.AX, uint16(q), c.width)
	c.SetRegister(upper(c.width), uint16(r), c.width)
}

// splitDigits is AAM.
func (c *Core) splitDigits() {
	base := c.take()
	c.idle(3)
	c.Combine(x86.OpAND, 0, 0, x86.Byte) // the flags that a divide error pushes
	if q, r, ok := c.quotient(uint32(c.Reg[x86.AX]&0xFF), uint32(base), 8); ok {
		c.Reg[x86.AX] = uint16(q)<<8 | c.Combine(x86.OpAND, uint16(r), 0xFF, x86.Byte)
		c.idle(1)
	}
}

// joinDigits is AAD.
func (c *Core) joinDigits() {
	p := c.product(uint32(c.take()), uint32(c.Reg[x86.AX]>>8), 8)
	c.Reg[x86.AX] = c.Combine(x86.OpADD, c.Reg[x86.AX]&0xFF, uint16(p&0xFF), x86.Byte) & 0xFF
	c.idle(8)
}
