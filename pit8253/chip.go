package pit8253

import "strconv"

// Clocks counts pulses on the timer's input: exactly 105/88 MHz in a PC.
type Clocks int64

// A Model is one of the two chips.
type Model uint8

const (
	// Intel8254 is the timer of the AT and later PCs.
	Intel8254 Model = iota
	// Intel8253 is the timer of the PC and XT. It has no read-back command,
	// and an odd count reads differently in mode 3.
	Intel8253
)

// String returns the part number, "8253" or "8254".
func (m Model) String() string {
	switch m {
	case Intel8254:
		return "8254"
	case Intel8253:
		return "8253"
	}
	return "Model(" + strconv.Itoa(int(m)) + ")"
}

const (
	commandPort = 3 // the low two bits of port 43h
	readBack    = 3 // in place of a counter's number in a command

	readBackNoCount  = 1 << 5
	readBackNoStatus = 1 << 4
	readBackCounter0 = 1 << 1
)

// A Chip is an 8253 or 8254. The zero value is an idle 8254 with its gates high.
//
// A Chip is a plain value: assign it to save or restore its whole state, and
// compare it with ==. Methods that take a counter panic unless it is 0, 1 or 2.
type Chip struct {
	counters [3]counter
	model    Model
}

// New returns an idle chip of the given model, with its gates high.
func New(model Model) Chip { return Chip{model: model} }

// Model returns which chip this is.
func (c *Chip) Model() Model { return c.model }

// SetModel changes the model in place. Counting carries on, and no edge moves.
func (c *Chip) SetModel(model Model) { c.model = model }

// Write sends a byte to a port. Only the port's low two bits matter: 0 to 2 are
// the counters (40h to 42h in a PC), and 3 takes commands.
func (c *Chip) Write(port uint16, v byte) {
	switch selected := v >> 6; {
	case port&3 != commandPort:
		c.counters[port&3].write(v)
	case selected == readBack:
		c.readBack(v)
	case control(v).access() == 0:
		c.counters[selected].latchCount()
	default:
		c.counters[selected].program(control(v) & controlBits)
	}
}

func (c *Chip) readBack(command byte) {
	if c.model == Intel8253 {
		return
	}
	for i := range c.counters {
		if command&(readBackCounter0<<i) == 0 {
			continue
		}
		if command&readBackNoCount == 0 {
			c.counters[i].latchCount()
		}
		if command&readBackNoStatus == 0 {
			c.counters[i].latchStatus()
		}
	}
}

// Read returns the next byte from a port: a latched status, else a byte of the
// latched count, else a byte of the running count. As on the real chip, reading
// changes what comes next; [Chip.State] looks without disturbing anything.
func (c *Chip) Read(port uint16) byte {
	if port&3 == commandPort {
		return 0xFF // nothing drives the bus
	}
	return c.counters[port&3].read()
}

// SetGate sets the level of a counter's GATE input.
func (c *Chip) SetGate(counter int, high bool) { c.counters[counter].setGate(high) }

// Out reports whether a counter's OUT is high.
func (c *Chip) Out(counter int) bool { return c.counters[counter].out }

// CountLatched is that field of [Chip.State], at less cost.
func (c *Chip) CountLatched(counter int) bool { return c.counters[counter].countLatched }

// LatchAfter is a latch command that comes n pulses from now, for a caller that puts off
// [Chip.Advance] until something happens. The counter must get them before anything but a
// read of that count. It does nothing, and reports false, unless they only lower the count.
func (c *Chip) LatchAfter(counter int, n Clocks) bool {
	k := &c.counters[counter]
	now := k.element
	if n < 0 || !k.coast(n) {
		return false
	}
	k.latchCount()
	k.element = now
	return true
}

// Advance gives n pulses to all three counters, in constant time. One jump
// leaves the same state as any split of it. It does nothing unless n is positive.
func (c *Chip) Advance(n Clocks) {
	if n <= 0 {
		return
	}
	for i := range c.counters {
		if k := &c.counters[i]; !k.coast(n) {
			k.advance(n, c.model)
		}
	}
}

// Rises returns how many times a counter's OUT has risen since power-on, whether
// by counting, by a control word or by GATE. In a PC, each rise of counter 0
// requests IRQ 0.
func (c *Chip) Rises(counter int) int64 { return c.counters[counter].rises }

// NextEdge returns the number of pulses, at least 1, after which a counter's OUT
// will have changed. It reports false if pulses alone will never change it.
// A write or a gate change makes the answer stale.
func (c *Chip) NextEdge(counter int) (Clocks, bool) {
	n := c.counters[counter].nextEdge(c.model)
	return n, n != never
}

// NextRise is like [Chip.NextEdge], but passes over a falling edge.
func (c *Chip) NextRise(counter int) (Clocks, bool) {
	n := c.counters[counter].nextRise(c.model)
	return n, n != never
}
