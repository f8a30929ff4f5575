// Package i8088 runs an 8088 or an 8086 exactly to the clock.
//
// The chip is two units that work side by side. The execution unit takes one
// step a clock, and each instruction here is a list of what it does: take a
// byte from the queue, idle, ask for a transfer, suspend fetching, flush. The
// bus unit (bus.go) keeps the queue filled in the gaps. It is not ticked: it
// knows when its next fetch is due, and catches up when it is needed.
//
// Known departures from the hardware: code in video memory reads as zeros; an
// instruction that Intel left undefined, and that no program could rely on, is
// refused; there is no NMI; and the trap flag goes before a hardware interrupt
// that is due on the same clock.
package i8088

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A Chip is one of the two CPUs, which differ in their bus units.
type Chip uint8

// The chips.
const (
	Intel8088 Chip = iota // an 8-bit bus and a queue of 4
	Intel8086             // a 16-bit bus and a queue of 6
)

// Config is the chip and what its board does to it.
type Config struct {
	Chip         Chip
	Rate         clock.Rate // the CPU clock
	MemoryWaits  Clocks     // in each cycle of RAM or ROM
	PortWaits    Clocks     // in each cycle of a port
	RefreshWaits Clocks     // how long a refresh holds READY low
}

// A Bus is an x86.Bus that tells the time. What Read or Write adds to Elapsed
// becomes wait states. What In or Out adds is dropped, for Config.PortWaits.
type Bus interface {
	x86.Bus
	// Now returns the time since power-on that Elapsed stands for.
	Now() time.Duration
	// Sync brings INTR up to that time.
	Sync()
	// Window follows a Write. It returns the memory, if any, where later writes
	// would wait as long and do nothing but store. The core then makes them
	// itself, until it uses a port or returns.
	Window() x86.Window
}

// A Core is an x86.Core. Apart from its memory and bus it is plain data.
type Core struct {
	x86.CPU
	timeline
	busUnit
	instruction
	refresh refresh
	config  Config

	leftCS, leftIP uint16   // CS:IP when the core last returned; the board may have jumped since
	deafUntil      Clocks   // INTR is not seen before this
	slowToWake     bool     // a halt takes a clock longer to end
	deviceUses     int64    // accesses to a device's memory
	stop           x86.Stop // why Run must return, unless StopDeadline

	window window
	memory *x86.Memory
	bus    Bus
	probe  func(event) // if set, it is told what the pins show
}

// New returns a core that carries on from cpu's registers and time, with an empty queue and no refresh.
func New(config Config, cpu x86.CPU, memory *x86.Memory, bus Bus) *Core {
	c := &Core{CPU: cpu, config: config, memory: memory, bus: bus}
	c.busUnit = newBusUnit(config.Chip)
	c.refresh = refresh{due: never, next: never, length: readyFalls + config.RefreshWaits}
	c.suspended = true
	return c
}

// Processor implements x86.Core.
func (c *Core) Processor() *x86.CPU { return &c.CPU }

// State implements x86.Core. It leaves out what only affects time; see Laps.
func (c *Core) State() x86.State { return c.StateAmid(c.progress != finished) }

// Copy implements x86.Core. The bus must be a Bus, or nil.
func (c *Core) Copy(memory *x86.Memory, bus x86.Bus) x86.Core {
	twin := *c
	twin.memory = memory
	twin.bus, _ = bus.(Bus)
	return &twin
}

// Run implements x86.Core. It may stop on any clock in which the CPU waits for
// an opcode, since an interrupt could come in any of them.
func (c *Core) Run() x86.Stop { return c.run(false) }

// Step is Run for one instruction, or one element of a REP, at most.
func (c *Core) Step() x86.Stop { return c.run(true) }

func (c *Core) run(once bool) (stop x86.Stop) {
	if c.Elapsed >= c.Deadline {
		return x86.StopDeadline
	}
	c.enter()
	for stop == x86.StopDeadline && max(c.now, c.shown) < c.limit {
		interrupted := c.INTR && c.Interruptible()
		until := c.limit
		if interrupted {
			until = min(until, c.deafUntil)
		}
		if interrupted && c.now >= c.deafUntil {
			stop = x86.StopInterrupt
		} else if c.Halted {
			stop = x86.StopHalt
		} else if c.progress != finished || c.awaitOpcode(until) {
			c.step(once)
			if stop, c.stop = c.stop, x86.StopDeadline; once {
				break
			}
		}
	}
	c.leave()
	return stop
}

// step starts an instruction or carries on with one, and obeys the trap flag.
func (c *Core) step(once bool) {
	tracing := c.Control()&x86.FlagTF != 0
	c.oneElement = once || tracing
	c.SetShadow(x86.NoShadow)
	if c.progress == finished {
		c.begin()
	} else {
		c.carryOn()
	}
	if tracing && c.Shadow() != x86.AfterSegment && c.stop == x86.StopDeadline {
		c.breakOff()
		c.idle(4)
		c.enterHandler(vectorStep)
	}
}

// enter takes in what the board has done since the core last returned.
func (c *Core) enter() {
	c.catchUpWithBoard()
	if c.Seg[x86.CS] != c.leftCS || c.IP != c.leftIP || c.suspended && !c.Halted {
		c.progress = finished
		c.suspend()
		c.flush(c.IP)
	}
}

func (c *Core) leave() {
	c.closeWindow()
	c.show(c.now)
	c.leftCS, c.leftIP = c.Seg[x86.CS], c.IP
}

// Interrupt implements x86.Core.
func (c *Core) Interrupt(vector byte) {
	c.enter()
	if c.Halted && c.slowToWake {
		c.idle(1)
	}
	c.Halted = false
	c.SetShadow(x86.NoShadow)
	c.breakOff()
	c.refresh.unlock(c.now + 1)
	c.idle(2)
	c.acknowledge()
	c.suspend()
	c.idle(2)
	c.enterHandler(vector)
	c.leave()
}
