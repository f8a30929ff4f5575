package x86

import "github.com/retro/retro/internal/pc/clock"

// A PriceList charges each instruction by its opcode alone, whatever came before it.
// Its prices are in clocks. One with no opcodes charges Timing.Instruction for
// every instruction, every element of a REP and every interrupt.
type PriceList struct {
	Prefix    uint8 `json:"prefix,omitempty"`
	Repeat    uint8 `json:"repeat,omitempty"` // to start a REP
	Interrupt uint8 `json:"interrupt,omitempty"`
	// Opcodes has one price for each, or one for each value of its reg field.
	Opcodes [][]Price `json:"opcodes,omitempty"`
}

// A Price is an instruction's own clocks; those with a memory operand, if they differ;
// and what a jump taken, a bit shifted or an element repeated adds.
type Price [3]uint8

// listed returns the cost of something that the list prices at n clocks. Time must always pass.
func (t *Timing) listed(n clocks) clock.Picos {
	if len(t.Prices.Opcodes) == 0 {
		return max(t.Instruction, 1)
	}
	return max(clock.Picos(n), 1) * t.Clock
}

func (c *Fast) timeListed(in *instruction) {
	list := c.timing.Prices
	var price Price
	if int(in.opcode) < len(list.Opcodes) && len(list.Opcodes[in.opcode]) > 0 {
		forms := list.Opcodes[in.opcode]
		price = forms[int(in.reg)%len(forms)]
	}
	base, withMemory, extra := price[0], price[1], price[2]
	in.extra = clock.Picos(extra) * c.timing.Clock
	switch {
	case in.repeats():
		base, in.extra = list.Repeat, c.timing.listed(clocks(extra))
	case in.inMemory && withMemory != 0:
		base = withMemory
	}
	in.cost = c.timing.listed(clocks(base) + clocks(in.prefixes)*clocks(list.Prefix))
}
