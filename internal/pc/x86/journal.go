package x86

import "slices"

// A State is all that the CPU's next steps depend on, apart from memory, time
// and what is outside it. States can be compared with ==.
type State struct {
	Reg, Upper [8]uint16
	Seg        [6]uint16
	IP, Flags  uint16

	upperFlags         uint32
	shadow             shadow
	halted, unfinished bool
	system             system
	history            history
}

// State returns the present state.
func (c *Fast) State() (s State) {
	c.describe(&s, c.unfinished.run != nil)
	s.system, s.history = c.system, c.history
	return s
}

func (c *CPU) describe(s *State, unfinished bool) {
	s.Reg, s.Upper, s.Seg, s.IP, s.Flags = c.Reg, c.Upper, c.Seg, c.IP, c.Flags()
	s.upperFlags, s.shadow, s.halted, s.unfinished = c.upper, c.shadow, c.Halted, unfinished
}

// A journal remembers what the bytes written lately held before.
type journal struct {
	open, full bool
	count      int
	addrs      [128]uint32
	before     [128]byte
}

func (j *journal) note(addr uint32, before byte) {
	switch {
	case j.full, slices.Contains(j.addrs[:j.count], addr):
	case j.count == len(j.addrs):
		j.full = true
	default:
		j.addrs[j.count], j.before[j.count] = addr, before
		j.count++
	}
}

// OpenJournal starts, or starts afresh, to follow writes to the CPU's own
// memory, Poke included. The CPU is slower until CloseJournal.
func (m *Memory) OpenJournal() {
	m.journal.open, m.journal.full, m.journal.count = true, false, 0
}

// CloseJournal stops following writes.
func (m *Memory) CloseJournal() { m.journal.open = false }

// Unchanged reports whether memory is known to be as it was at OpenJournal.
func (m *Memory) Unchanged() bool {
	j := &m.journal
	for i, addr := range j.addrs[:j.count] {
		if m.ram[addr] != j.before[i] {
			return false
		}
	}
	return !j.full
}
