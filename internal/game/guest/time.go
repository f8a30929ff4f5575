package guest

import (
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
)

// leastPoll is the least that a look at the machine costs, so that a loop which only looks still ends.
const leastPoll = 1000 * clock.Nanosecond

// Now returns the time since power-on.
func (g *Guest) Now() time.Duration { return g.board.Now() }

// Spend charges for a number of instructions.
func (g *Guest) Spend(instructions int) {
	if uint(instructions) > mostAtOnce || !g.board.TryWork(clock.Picos(instructions)*g.model.Instruction) {
		g.repeat(instructions, &g.model.Instruction)
	}
}

// Burn charges for passes of a delay loop what they cost as x86 code.
func (g *Guest) Burn(loop board.Loop, passes int) {
	if g.timed.model != g.model || g.timed.loop != loop {
		g.timed = timedLoop{g.model, loop, g.model.PassTime(loop)}
	}
	g.repeat(passes, &g.timed.pass)
}

// A timedLoop is the last answer of Model.PassTime.
type timedLoop struct {
	model board.Model
	loop  board.Loop
	pass  clock.Picos
}

// mostAtOnce is how many times a cost can be charged without overflow.
const mostAtOnce = 1 << 30

// repeat charges a cost so many times. The machine, and so the cost, may change meanwhile.
func (g *Guest) repeat(times int, cost *clock.Picos) {
	for ; times > mostAtOnce; times -= mostAtOnce {
		g.board.Work(mostAtOnce * *cost)
	}
	g.board.Work(clock.Picos(max(times, 0)) * *cost)
}

// Poll charges for one look at a clock or an input. Pay first and look after,
// so that the answer is still true when the caller acts on it.
func (g *Guest) Poll() { g.board.Poll(g.pollCost()) }

func (g *Guest) pollCost() clock.Picos { return max(leastPoll, 2*g.model.Instruction) }

// Halt idles until an interrupt has been served.
func (g *Guest) Halt() { g.board.Halt() }

// Sleep idles until a time since power-on.
func (g *Guest) Sleep(until time.Duration) { g.board.Sleep(until) }

// Spin polls until a time since power-on.
func (g *Guest) Spin(until time.Duration) { g.board.Spin(until) }

// In reads a port.
func (g *Guest) In(port uint16) byte { return g.board.In(port) }

// Out writes a port.
func (g *Guest) Out(port uint16, v byte) { g.board.Out(port, v) }

// BIOSTicks returns the count at 40:6C.
func (g *Guest) BIOSTicks() bios.Ticks { return g.board.BIOSTicks() }

// BIOSPeriod returns the usual time between the ticks that INT 8 passes on to the BIOS.
func (g *Guest) BIOSPeriod() time.Duration {
	if g.choices.BIOSClock == Fast {
		return g.Divisor().Period()
	}
	return clock.DefaultDivisor.Period()
}

// FramePeriod returns the time from one retrace to the next.
func (g *Guest) FramePeriod() time.Duration { return g.board.VGA.FramePeriod() }
