package pit8253_test

import "github.com/retro/retro/pit8253"

// A plainCounter follows the data sheet one pulse at a time. It shares no code
// and no arithmetic with the package, so that the two can check each other.
type plainCounter struct {
	is8253   bool
	word     byte
	cr, ce   uint16
	out      bool
	gate     bool
	rises    int64
	hasCount bool // a count has been completed since the control word
	written  bool // a written count is waiting for its pulse
	trigger  bool
	running  bool
	fired    bool // the strobe of this load is over
	oddHalf  bool
	null     bool

	partial  []byte // the bytes so far of a count being written
	readHigh bool
	latched  []byte // the count bytes still to be read
	status   []byte
}

func (c *plainCounter) access() byte { return c.word >> 4 & 3 }
func (c *plainCounter) bcd() bool    { return c.word&1 == 1 }
func (c *plainCounter) mode() int    { return int("01234523"[c.word>>1&7] - '0') }

func (c *plainCounter) drive(high bool) {
	if high && !c.out {
		c.rises++
	}
	c.out = high
}

func (c *plainCounter) decrement(times int) {
	for range times {
		if !c.bcd() {
			c.ce--
			continue
		}
		for shift := 0; shift < 16; shift += 4 {
			if c.ce>>shift&15 != 0 {
				c.ce -= 1 << shift
				break
			}
			c.ce |= 9 << shift
		}
	}
}

func (c *plainCounter) load() {
	c.ce, c.null, c.running, c.fired = c.cr, false, true, false
	switch {
	case c.mode() == 2 && c.cr == 1:
		c.ce = 2
	case c.mode() == 3 && c.cr == 1:
		c.ce = 0
	}
	c.oddHalf = c.ce%2 == 1
	if c.mode() == 3 && c.oddHalf && !c.is8253 {
		c.decrement(1)
	}
}

func (c *plainCounter) pulse() {
	mode := c.mode()
	start := c.written || c.trigger && mode != 0 && mode != 4
	c.written, c.trigger = false, false
	if mode >= 4 {
		c.drive(true)
	}
	if start {
		c.load()
		c.drive(mode >= 2)
		return
	}
	if !c.running || !c.gate && mode != 1 && mode != 5 {
		return
	}
	switch mode {
	case 0, 1:
		if c.decrement(1); c.ce == 0 {
			c.drive(true)
		}
	case 2:
		if c.ce == 1 {
			c.load()
		} else {
			c.decrement(1)
		}
		c.drive(c.ce != 1)
	case 3:
		c.squarePulse()
	default:
		if c.decrement(1); c.ce == 0 && !c.fired {
			c.fired = true
			c.drive(false)
		}
	}
}

func (c *plainCounter) squarePulse() {
	lingers := !c.is8253 && c.oddHalf && c.out
	wasZero := c.ce == 0
	switch {
	case c.ce%2 == 0:
		c.decrement(2)
	case c.out:
		c.decrement(1)
	default:
		c.decrement(3)
	}
	if lingers && wasZero || !lingers && c.ce == 0 {
		c.drive(!c.out)
		c.load()
	}
}

func (c *plainCounter) setGate(high bool) {
	if high && !c.gate && c.hasCount {
		c.trigger = true
	}
	if c.gate = high; !high && (c.mode() == 2 || c.mode() == 3) {
		c.drive(true)
	}
}

func (c *plainCounter) write(v byte) {
	if c.access() == 0 {
		return
	}
	if c.mode() == 0 {
		c.drive(false)
		c.running, c.written = false, false
	}
	switch c.access() {
	case 1:
		c.partial = []byte{v, 0}
	case 2:
		c.partial = []byte{0, v}
	default:
		if c.partial = append(c.partial, v); len(c.partial) < 2 {
			return
		}
	}
	c.cr, c.partial = uint16(c.partial[0])+256*uint16(c.partial[1]), nil
	switch c.mode() {
	case 0, 4:
		c.written = true
	case 2, 3:
		c.written = c.written || !c.hasCount
	}
	c.hasCount, c.null = true, true
}

func (c *plainCounter) countBytes() []byte {
	low, high := byte(c.ce), byte(c.ce>>8)
	return [][]byte{{0}, {low}, {high}, {low, high}}[c.access()]
}

func (c *plainCounter) latchCount() {
	if len(c.latched) == 0 && !c.readHigh {
		c.latched = c.countBytes()
	}
}

func (c *plainCounter) latchStatus() {
	if len(c.status) == 0 {
		flag := map[bool]byte{true: 1}
		c.status = []byte{flag[c.out]<<7 | flag[c.null]<<6 | c.word}
	}
}

func (c *plainCounter) read() (v byte) {
	switch live := c.countBytes(); {
	case len(c.status) > 0:
		v, c.status = c.status[0], nil
	case len(c.latched) > 0:
		v, c.latched = c.latched[0], c.latched[1:]
	case c.readHigh:
		v, c.readHigh = live[1], false
	default:
		v, c.readHigh = live[0], len(live) == 2
	}
	return v
}

type plainChip [3]plainCounter

func newPlainChip(model pit8253.Model) *plainChip {
	c := plainCounter{is8253: model == pit8253.Intel8253, gate: true}
	return &plainChip{c, c, c}
}

func (p *plainChip) command(v byte) {
	if v>>6 == 3 {
		for n := range p {
			selected := !p[n].is8253 && v>>(n+1)&1 == 1
			if selected && v&0x20 == 0 {
				p[n].latchCount()
			}
			if selected && v&0x10 == 0 {
				p[n].latchStatus()
			}
		}
		return
	}
	c := &p[v>>6]
	if v&0x30 == 0 {
		c.latchCount()
		return
	}
	*c = plainCounter{is8253: c.is8253, ce: c.ce, out: c.out, gate: c.gate, rises: c.rises, word: v & 0x3F, null: true}
	c.drive(c.mode() != 0)
}
