package x86

import "slices"

// A Watch names the instructions that a Visitor is told of, by their linear addresses, where 0 means
// none. It changes nothing that the CPU does.
type Watch struct {
	All bool // every one, which is several times slower
	At  uint32

	Marks  [4]uint32 // that end a frame
	Return uint32    // that a handler will return to
}

func (w *Watch) names(addr uint32) bool {
	return addr != 0 && (addr == w.At || addr == w.Return || slices.Contains(w.Marks[:], addr))
}

// A Visitor is a Bus that is told of each watched instruction as it begins. It may
// lower Deadline and call SetWatch. A REP that an interrupt broke off begins again.
type Visitor interface{ Visit(addr uint32) }

// Watches reports whether the instruction at CS and an offset is watched, and gives its linear address.
func (c *CPU) Watches(ip uint16) (addr uint32, ok bool) {
	if !c.watching {
		return 0, false
	}
	addr = linear(c.Seg[CS], ip)
	return addr, c.watch.All || c.watch.names(addr)
}

// Watch returns the watch.
func (c *CPU) Watch() Watch { return c.watch }

// SetWatch replaces the watch of a CPU that uses that memory.
func (c *CPU) SetWatch(m *Memory, w Watch) {
	for _, addr := range [...]uint32{w.At, w.Return, w.Marks[0], w.Marks[1], w.Marks[2], w.Marks[3]} {
		if addr != 0 && !c.watch.names(addr) {
			m.forget(addr) // the fast core never runs these from its cache
		}
	}
	c.watch, c.watching = w, w != Watch{}
}

// visit tells the bus of an instruction that is about to run, if it is watched.
func (c *Fast) visit(in *instruction) {
	if addr, ok := c.Watches(uint16(in.at)); ok {
		c.IP = uint16(in.at)
		c.bus.(Visitor).Visit(addr)
		c.attend()
	}
}
