package x86

import "github.com/retro/retro/internal/pc/clock"

// Fast is the core that decodes an instruction once and charges it by tables.
type Fast struct {
	CPU
	*Memory

	limit  clock.Picos // instructions run unexamined until then; see attend
	stop   Stop        // why Run must return, unless StopDeadline
	model  Model
	forms  *formTable
	bus    Bus
	system system

	timing Timing
	prices
	history

	unfinished instruction // a REP to carry on with, if run is set
	scratch    instruction // the one being run, if not from the cache
	ea         uint16      // the offset of its memory operand
	operand    [2]uint16   // that operand, for an instruction done in line
	entered    bool        // it entered an interrupt handler

	sets     codeCache
	fetched  lineSet // those in the second cache of a 486's board
	branches predictor
}

// NewFast returns a core whose registers and flags are clear.
func NewFast(model Model, timing Timing, memory *Memory, bus Bus) *Fast {
	c := &Fast{Memory: memory, bus: bus, system: powerOn}
	c.SetFlags(0)
	c.SetModel(model, timing)
	return c
}

// SetModel changes the instruction set and the speed, and keeps the registers.
func (c *Fast) SetModel(model Model, timing Timing) {
	c.model, c.forms, c.timing = max(model, I8086), &laterForms, timing
	if c.model == I8086 {
		c.forms = &forms8086
	}
	c.Become(model)
	c.setPrices()
	c.history, c.sets, c.fetched, c.branches = history{pipeline: c.flushed}, codeCache{}, lineSet{}, predictor{}
	c.cache.flush()
	c.unfinished.run = nil // a REP starts afresh, at the new prices
}

// Processor implements Core.
func (c *Fast) Processor() *CPU { return &c.CPU }

// Copy implements Core. The copy decodes its instructions afresh.
func (c *Fast) Copy(memory *Memory, bus Bus) Core {
	twin := *c
	twin.Memory, twin.bus = memory, bus
	if memory != nil && c.eviction != 0 {
		for _, set := range c.sets[:chipSets] {
			memory.markLine(set[0], true)
			memory.markLine(set[1], true)
		}
	}
	return &twin
}
