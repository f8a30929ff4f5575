package board

import (
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
)

// A Loop is the x86 code of a delay loop, which counts its passes in CX.
type Loop string

// The loops that pacing methods burn time in.
const (
	EmptyLoop Loop = "\xE2\xFE" // LOOP $
	// TickLoop also watches a byte, so that it can be timed against the tick, as Turbo Pascal's is.
	TickLoop Loop = "\x83\xE9\x01" + // SUB CX,1
		"\x83\xDA\x00" + // SBB DX,0
		"\x72\x04" + // JC out
		"\x3A\x1D" + // CMP BL,[DI]
		"\x74\xF4" // JE back
)

// PassTime returns how long one pass of a loop takes. It finds that by running the
// loop on a board of its own, so the caller should keep the answer.
func (m Model) PassTime(loop Loop) clock.Picos {
	if m.Prices != nil {
		return 2 * m.Instruction // a count and a jump
	}
	const segment, settle, passes = 0x1000, 50, 3600
	b := New(Config{Model: m, Chip: m.Chip(), Divisor: clock.DefaultDivisor}, nil)
	b.Load(segment<<4, append([]byte(loop), opcode.HLT))
	run := func(count uint16) clock.Picos {
		b.Jump(Address{Segment: segment})
		b.CPU.SetFlags(0)
		b.CPU.Reg, b.CPU.Seg[x86.DS] = [8]uint16{x86.CX: count, x86.DI: 0x100}, segment
		b.CPU.Halted, b.CPU.Deadline = false, b.deadlineFor(clock.Never)
		began := b.CPU.Elapsed
		b.Core.Run()
		return b.CPU.Elapsed - began
	}
	run(settle) // fills the cache
	return (run(settle+passes) - run(settle)) / passes
}
