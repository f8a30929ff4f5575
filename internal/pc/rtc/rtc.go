// Package rtc is the Motorola MC146818, the AT's battery clock and its CMOS memory.
//
// Known departures from the chip: the daylight saving bit is stored and not
// obeyed; the time can be read in mid-update, where the chip gives nonsense; and
// the divider stops for any setting but that of the PC's 32,768 Hz crystal.
package rtc

import "math"

// Cycles counts periods of the crystal.
type Cycles int64

const (
	// Second is the crystal's rate.
	Second Cycles = 32768
	// Never is further off than any event.
	Never Cycles = math.MaxInt64
	// The update bit rises 244 us before an update, which lasts 1,984 us.
	updateCycles Cycles = 8 + 65
)

// A Register is an address in the chip.
type Register uint8

// The registers. From 0Eh on there is only memory.
const (
	Seconds Register = iota
	AlarmSeconds
	Minutes
	AlarmMinutes
	Hours
	AlarmHours
	Weekday
	Day
	Month
	Year
	A
	B
	C
	D

	Century Register = 0x32 // a byte of memory, which IBM keeps in BCD
)

// Bits of register A, above the periodic rate.
const (
	Updating     = 0x80
	divider      = 0x70
	dividerRuns  = 0x20
	dividerReset = 0x60
)

// Bits of register B. Those of the three interrupts are also their flags in C.
const (
	Set      = 0x80 // no updates
	Periodic = 0x40
	Alarm    = 0x20
	Update   = 0x10
	binary   = 0x04
	hours24  = 0x02

	interrupts = Periodic | Alarm | Update
)

// A Chip is an MC146818. The zero value is stopped.
type Chip struct {
	memory [128]byte
	phase  Cycles // since the last update ended
}

// Read returns a register. Reading C clears it, and lets IRQ fall.
func (c *Chip) Read(r Register) byte {
	const request, batteryGood = 0x80, 0x80
	v := c.memory[r&0x7F]
	switch r & 0x7F {
	case A:
		if c.updates() && c.phase >= Second-updateCycles {
			v |= Updating
		}
	case C:
		if c.IRQ() {
			v |= request
		}
		c.memory[C] = 0
	case D:
		v = batteryGood
	}
	return v
}

// Write sets a register. Changing the format in B does not convert the time.
func (c *Chip) Write(r Register, v byte) {
	switch r &= 0x7F; r {
	case A:
		if v &^= Updating; v&dividerReset == dividerReset {
			c.phase = Second / 2 // the first update comes half a second after the reset ends
		}
	case B:
		if v&Set != 0 {
			v &^= Update
		}
	case C, D:
		return
	}
	c.memory[r] = v
}

// IRQ reports the level of the interrupt pin. It stays up until C is read, so a
// handler that does not read C gets no second interrupt.
func (c *Chip) IRQ() bool { return c.memory[B]&c.memory[C]&interrupts != 0 }

// Period returns the time between periodic flags, or 0 if there are none.
func (c *Chip) Period() Cycles {
	rate := c.memory[A] & 0x0F
	switch {
	case rate == 0 || !c.runs():
		return 0
	case rate <= 2: // on this crystal, the same as 8 and 9
		rate += 7
	}
	return 1 << (rate - 1)
}

func (c *Chip) runs() bool    { return c.memory[A]&divider == dividerRuns }
func (c *Chip) updates() bool { return c.runs() && c.memory[B]&Set == 0 }

// Advance lets any number of cycles pass, in constant time.
func (c *Chip) Advance(n Cycles) {
	if !c.runs() {
		return
	}
	for _, flag := range [...]byte{Periodic, Alarm, Update} {
		if c.memory[C]&flag == 0 && c.until(flag) <= n {
			c.memory[C] |= flag
		}
	}
	c.phase += n
	if c.phase >= Second && c.updates() {
		c.addSeconds(int64(c.phase / Second))
	}
	c.phase %= Second
}

// until returns the cycles before the first of some flags is next set.
func (c *Chip) until(flags byte) Cycles {
	n := Never
	if period := c.Period(); flags&Periodic != 0 && period != 0 {
		// The flag comes half a period from the rise of the update bit.
		n = period - (c.phase+updateCycles+period/2)%period
	}
	switch {
	case !c.updates():
	case flags&Update != 0:
		n = min(n, Second-c.phase)
	case flags&Alarm != 0:
		if seconds, ok := c.secondsToAlarm(); ok {
			n = min(n, Cycles(seconds)*Second-c.phase)
		}
	}
	return n
}

// UntilIRQ returns the cycles before IRQ rises, or Never.
func (c *Chip) UntilIRQ() Cycles {
	if c.IRQ() {
		return Never
	}
	return c.until(c.memory[B] & interrupts)
}

// UntilChange returns the cycles for which a register is sure to read as it would now.
func (c *Chip) UntilChange(r Register) Cycles {
	switch r &= 0x7F; {
	case r == C:
		return c.until(interrupts)
	case r == A && c.updates() && c.phase < Second-updateCycles:
		return Second - updateCycles - c.phase
	case r <= A:
		return c.until(Update)
	}
	return Never
}
