package pit8253

// value returns the number that a count stands for, in binary or BCD.
func (c *counter) value(count uint16) Clocks {
	n := Clocks(count)
	if c.control.bcd() {
		return n>>12*1000 + n>>8&15*100 + n>>4&15*10 + n&15
	}
	return n
}

// span returns the steps that take a count to 0: all the way round, from 0.
func (c *counter) span(count uint16) Clocks {
	switch {
	case count != 0:
		return c.value(count)
	case c.control.bcd():
		return 10000
	}
	return 65536
}

// countDown steps the element n times, wrapping past 0.
func (c *counter) countDown(n Clocks) {
	if c.control.bcd() {
		c.element = subtractBCD(c.element, n)
	} else {
		c.element -= uint16(n)
	}
}

// subtractBCD works a digit at a time, as the chip's four decade counters do, so
// that a digit above 9 survives until its first borrow.
func subtractBCD(count uint16, n Clocks) uint16 {
	var result uint16
	for shift := 0; shift < 16; shift += 4 {
		digit := Clocks(count >> shift & 15)
		if n <= digit {
			digit, n = digit-n, 0
		} else {
			past := n - digit - 1
			digit, n = 9-past%10, 1+past/10
		}
		result |= uint16(digit) << shift
	}
	return result
}
