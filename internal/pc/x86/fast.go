package x86

import "github.com/retro/retro/internal/pc/clock"

// Fast is the core that decodes an instruction once and charges it by tables.
type Fast struct {
	CPU
	*Memory

	limit  clock.Picos // instructions run unexamined until then; see attend
	stop   Stop        // why Run must return, unless StopDeadline
	model  Model
	timing Timing
	bus    Bus

	unfinished instruction // a REP or a run of prefixes to carry on with, if run is set
	scratch    instruction // the one being run, if not from the cache
	entered    bool        // it entered an interrupt handler
}

// NewFast returns a core whose registers and flags are clear.
func NewFast(model Model, timing Timing, memory *Memory, bus Bus) *Fast {
	c := &Fast{Memory: memory, bus: bus}
	c.SetFlags(0)
	c.SetModel(model, timing)
	return c
}

// SetModel changes the instruction set and the speed, and keeps all other state.
func (c *Fast) SetModel(model Model, timing Timing) {
	c.model, c.timing = model, timing
	c.cache.flush()
}

// Processor implements Core.
func (c *Fast) Processor() *CPU { return &c.CPU }

// Copy implements Core. The copy decodes its instructions afresh.
func (c *Fast) Copy(memory *Memory, bus Bus) Core {
	twin := *c
	twin.Memory, twin.bus = memory, bus
	return &twin
}
