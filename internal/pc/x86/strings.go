package x86

// The string instructions, by their opcodes for bytes.
const (
	opINS  = 0x6C
	opOUTS = 0x6E
	opMOVS = 0xA4
	opCMPS = 0xA6
	opSTOS = 0xAA
	opLODS = 0xAC
	opSCAS = 0xAE
)

func (c *Fast) runString(in *instruction) {
	switch {
	case in.repeat == 0:
		c.element(in)
	case c.register(CX, in.addressWidth) != 0:
		c.repeatString(in)
	}
}

// repeatString does at least one element, and more until Run must look up.
func (c *Fast) repeatString(in *instruction) {
	compares := in.opcode&0xF6 == opCMPS // or SCAS
	for singles := 0; ; {
		// Where elements go one by one, a try at a bulk move costs as much as one, so the tries thin out.
		if singles&(singles-1) == 0 && c.repeatInBulk(in) {
			singles = 0
		} else {
			singles++
			if c.Elapsed += in.extra; !c.element(in) {
				return
			}
			c.countDown(in)
		}
		if c.register(CX, in.addressWidth) == 0 || compares && c.zero() != (in.repeat == prefixRepE) {
			return
		}
		if c.Elapsed >= c.limit {
			c.suspend(in)
			return
		}
	}
}

// element does one element, and reports whether that went without a fault.
func (c *Fast) element(in *instruction) bool {
	w := in.width
	if last := segmentSize - uint32(w); max(c.register(SI, in.addressWidth), c.register(DI, in.addressWidth)) > last && c.elementOverruns(in) {
		return false
	}
	switch in.opcode &^ 1 {
	case opMOVS:
		v := c.read(c.segment(in), c.advance(in, SI), w)
		c.storeElement(in, v)
	case opCMPS:
		v := c.read(c.segment(in), c.advance(in, SI), w)
		c.combine(opCMP, v, c.read(c.Seg[ES], c.advance(in, DI), w), w)
	case opSTOS:
		c.storeElement(in, c.dword(AX))
	case opLODS:
		c.setRegister(AX, c.read(c.segment(in), c.advance(in, SI), w), w)
	case opSCAS:
		c.combine(opCMP, c.register(AX, w), c.read(c.Seg[ES], c.advance(in, DI), w), w)
	case opINS:
		c.write(c.Seg[ES], c.advance(in, DI), c.readPort(in, c.Reg[DX]), w)
	case opOUTS:
		c.writePort(in, c.Reg[DX], c.read(c.segment(in), c.advance(in, SI), w))
	}
	return true
}

// storeElement is the write of MOVS or STOS.
func (c *Fast) storeElement(in *instruction, v uint32) {
	at := c.advance(in, DI)
	if in.repeat != 0 && linear(c.Seg[ES], at) < c.device {
		c.Elapsed += c.blockStore
	}
	c.write(c.Seg[ES], at, v, in.width)
}

// stride returns what SI and DI move by.
func (f *flags) stride(w width) int32 { return int32(w) - int32(f.control>>9&2)*int32(w) }

// advance steps SI or DI past one element, and returns where that element is.
func (c *Fast) advance(in *instruction, index uint8) uint16 {
	at := c.Reg[index&7]
	next := c.dword(index) + uint32(c.stride(in.width))
	if c.Reg[index&7] = uint16(next); in.addressWidth == dwordWide {
		c.Upper[index&7] = uint16(next >> 16)
	}
	return at
}

// elementOverruns is overruns for the next element's operands.
func (c *Fast) elementOverruns(in *instruction) bool {
	order, t := [2]uint8{SI, DI}, &traits[in.class]
	if in.class == classCMPS {
		order = [2]uint8{DI, SI}
	}
	for i, index := range order {
		seg := in.seg
		if index == DI {
			seg = ES
		}
		if t.points&(1<<index) == 0 || !c.overruns(in, seg, c.register(index, in.addressWidth), uint8(in.width)) {
			continue
		}
		if c.model == I80286 {
			c.overshoot(in, order[:i+1])
		}
		return true
	}
	return false
}

// overshoot leaves the registers as a 286 does when an element faults. It has moved
// past that element, and if the fault was on a write, has counted the next as well.
func (c *Fast) overshoot(in *instruction, reached []uint8) {
	t := &traits[in.class]
	for _, index := range reached {
		if t.points&(1<<index) != 0 {
			c.advance(in, index)
		}
	}
	if last := reached[len(reached)-1]; in.repeat != 0 && (in.class != classCMPS || last == SI) {
		if c.countDown(in) && last == DI && t.stores != 0 {
			c.countDown(in)
		}
	}
}
