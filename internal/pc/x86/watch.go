package x86

// A Watch names the instructions that a Visitor is told of. It changes nothing that the CPU does.
type Watch struct {
	All bool   // every one, which is several times slower
	At  uint32 // the one at this linear address; 0 means none
}

// A Visitor is a Bus that is told of each watched instruction as it begins. It may
// lower Deadline and call SetWatch. A REP that an interrupt broke off begins again.
type Visitor interface{ Visit(addr uint32) }

// Watches reports whether the instruction at CS and an offset is watched, and gives its linear address.
func (c *CPU) Watches(ip uint16) (addr uint32, ok bool) {
	if c.watch == (Watch{}) {
		return 0, false
	}
	addr = linear(c.Seg[CS], ip)
	return addr, c.watch.All || addr == c.watch.At
}

// SetWatch replaces the watch of a CPU that uses that memory.
func (c *CPU) SetWatch(m *Memory, w Watch) {
	c.watch = w
	m.forget(w.At) // the fast core never runs this one from its cache
}

// visit tells the bus of an instruction that is about to run, if it is watched.
func (c *Fast) visit(in *instruction) {
	if addr, ok := c.Watches(uint16(in.at)); ok {
		c.IP = uint16(in.at)
		c.bus.(Visitor).Visit(addr)
		c.attend()
	}
}
