package pit8253

// A control is bits 5 to 0 of a control word, as written.
type control byte

const controlBits control = 0x3F

func (w control) access() Access { return Access(w >> 4 & 3) }
func (w control) bcd() bool      { return w&1 != 0 }

func (w control) mode() Mode {
	m := Mode(w >> 1 & 7)
	if m > HardwareStrobe {
		m -= 4 // the top bit is not decoded in modes 2 and 3
	}
	return m
}

func (m Mode) periodic() bool   { return m == RateGenerator || m == SquareWave }
func (m Mode) strobes() bool    { return m == SoftwareStrobe || m == HardwareStrobe }
func (m Mode) gateStarts() bool { return m == OneShot || m == HardwareStrobe }

// A counter is a third of the chip. This file has its ports and its gate, which
// act between pulses; count.go has what the pulses do.
type counter struct {
	rises  int64
	period Clocks // the pulses that register stands for; 0 until a count is complete

	register uint16 // the data sheet's CR
	element  uint16 // the data sheet's CE
	control  control
	mode     Mode // decoded from control

	out       bool
	gateLow   bool // inverted, so that the zero value has its gates high
	loadDue   bool // the next pulse copies register to element
	loaded    bool // element counts, if the gate lets it
	armed     bool // modes 0, 1, 4, 5: element has not reached 0 since the load
	longHalf  bool // mode 3, 8254, odd count: this half lasts a pulse beyond 0
	nullCount bool

	halfWritten bool
	lowByte     byte // the first half, while halfWritten
	halfRead    bool

	countLatched  bool
	statusLatched bool
	latchedStatus byte
	latchedCount  uint16
}

func (c *counter) setOut(high bool) {
	if high && !c.out {
		c.rises++
	}
	c.out = high
}

// program takes a control word, which drops everything but the old count.
func (c *counter) program(w control) {
	*c = counter{
		rises: c.rises, element: c.element, out: c.out, gateLow: c.gateLow,
		control: w, mode: w.mode(), nullCount: true,
	}
	c.setOut(c.mode != TerminalCount)
}

func (c *counter) write(v byte) {
	access := c.control.access()
	if access == 0 {
		return
	}
	if c.mode == TerminalCount {
		// Even a first byte stops mode 0, so that no stale interrupt can
		// come while a program is half way through a new count.
		c.out, c.loaded, c.loadDue = false, false, false
	}
	switch {
	case access == LowByte:
		c.setCount(uint16(v))
	case access == HighByte:
		c.setCount(uint16(v) << 8)
	case c.halfWritten:
		c.setCount(uint16(v)<<8 | uint16(c.lowByte))
	default:
		c.halfWritten, c.lowByte = true, v
	}
}

func (c *counter) setCount(count uint16) {
	// The data sheet forbids a count of 1 in the periodic modes. This is what
	// MAME's authors report from experiments; we have not measured it.
	switch {
	case count == 1 && c.mode == RateGenerator:
		count = 2
	case count == 1 && c.mode == SquareWave:
		count = 0
	}
	// A running wave takes a new count at its next reload, so a program can
	// change the rate without a glitch.
	if !c.mode.gateStarts() && (!c.mode.periodic() || c.period == 0) {
		c.loadDue = true
	}
	c.register, c.period = count, c.span(count)
	c.nullCount, c.halfWritten, c.lowByte = true, false, 0
}

func (c *counter) setGate(high bool) {
	rose := high && c.gateLow
	c.gateLow = !high
	switch {
	case !high && c.mode.periodic():
		c.setOut(true)
	case rose && c.period != 0 && (c.mode.periodic() || c.mode.gateStarts()):
		c.loadDue = true // remembered even if GATE falls again before the pulse
	}
}

func (c *counter) latchCount() {
	if !c.countLatched && !c.halfRead {
		c.countLatched, c.latchedCount = true, c.element
	}
}

func (c *counter) latchStatus() {
	if c.statusLatched {
		return
	}
	c.statusLatched, c.latchedStatus = true, byte(c.control)
	if c.out {
		c.latchedStatus |= 1 << 7
	}
	if c.nullCount {
		c.latchedStatus |= 1 << 6
	}
}

func (c *counter) read() byte {
	if status := c.latchedStatus; c.statusLatched {
		c.statusLatched, c.latchedStatus = false, 0
		return status
	}
	count := c.element
	if c.countLatched {
		count = c.latchedCount
	}
	access := c.control.access()
	if access == LowThenHigh && !c.halfRead {
		c.halfRead = true
		return byte(count)
	}
	c.halfRead, c.countLatched, c.latchedCount = false, false, 0
	if access == LowByte {
		return byte(count)
	}
	return byte(count >> 8)
}
