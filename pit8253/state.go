package pit8253

// A Mode is one of the six ways to count, numbered as in the data sheet.
type Mode uint8

// The modes. A control word's 6 and 7 are other spellings of 2 and 3.
const (
	TerminalCount  Mode = iota // OUT rises when the count runs out
	OneShot                    // a rise of GATE drops OUT for the count
	RateGenerator              // OUT is low for one pulse in each period
	SquareWave                 // OUT is low for half of each period
	SoftwareStrobe             // a written count ends in one low pulse
	HardwareStrobe             // the same, started by a rise of GATE
)

// An Access says which bytes of a count pass through a counter's port. It is
// zero until the counter's first control word.
type Access uint8

// The values are those of a control word's bits 5 and 4.
const (
	LowByte Access = iota + 1
	HighByte
	LowThenHigh
)

// State is a view of one counter, for debuggers and displays.
type State struct {
	Mode   Mode
	Access Access
	BCD    bool
	Gate   bool
	Out    bool

	// Count is the counting element, as a latch would give it now: four
	// decimal digits in BCD, and 0 for the longest count.
	Count uint16

	// Period is the number of pulses that the last count written stands for:
	// 65536 for a count of 0 (10000 in BCD), and what the chip makes of a 1 in
	// modes 2 and 3. It is 0 from a control word until a count is complete.
	Period Clocks

	// Counting is true if the next pulse will load Count or step it.
	Counting bool

	// NullCount is true from a control word or a new count until the next load.
	NullCount bool

	// HalfWritten and HalfRead are true between the two bytes of a count.
	HalfWritten, HalfRead bool

	// CountLatched and StatusLatched are true while a latch waits to be read.
	CountLatched, StatusLatched bool
}

// State describes a counter, and changes nothing.
func (c *Chip) State(counter int) State {
	k := &c.counters[counter]
	return State{
		Mode:          k.mode,
		Access:        k.control.access(),
		BCD:           k.control.bcd(),
		Gate:          !k.gateLow,
		Out:           k.out,
		Count:         k.element,
		Period:        k.period,
		Counting:      k.loadDue || k.enabled(),
		NullCount:     k.nullCount,
		HalfWritten:   k.halfWritten,
		HalfRead:      k.halfRead,
		CountLatched:  k.countLatched,
		StatusLatched: k.statusLatched,
	}
}
