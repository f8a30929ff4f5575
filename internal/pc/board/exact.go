package board

import (
	"time"

	"github.com/retro/retro/internal/pc/i8088"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/pc/x86"
)

// The XT's CPU and timer divide one crystal, so a timer pulse is exactly four CPU clocks.
const (
	xtHz           Hertz = 4_772_727
	clocksPerPulse int64 = 4
)

// busCycle is the clocks in one of the 8088's bus cycles, without wait states.
const busCycle = 4

// refreshWaits is the most wait states that a refresh causes at 4.77 MHz. The DMA
// controller's clock does not follow the CPU's, so it takes the same time at any other.
const refreshWaits = 6

// runsExactly reports whether the model's CPU is run by its bus cycles, and not by tables.
func (m Model) runsExactly() bool { return m.CPU <= x86.I8086 && m.Prices == nil }

// exactConfig gives ports the wait states that fill the bus's time, and at least the XT's one.
func (m Model) exactConfig() i8088.Config {
	rate, chip := m.ClockRate(), i8088.Intel8088
	if m.CPU == x86.I8086 {
		chip = i8088.Intel8086
	}
	portCycle := i8088.Clocks(rate.Count(m.Port.Duration()-1) + 1)
	return i8088.Config{
		Chip: chip, Rate: rate, MemoryWaits: i8088.Clocks(m.WaitStates), PortWaits: max(portCycle-busCycle, 1),
		RefreshWaits: i8088.Clocks((refreshWaits*m.Hz + xtHz/2) / xtHz),
	}
}

// Window implements i8088.Bus. A CGA has none, since its waits follow the beam.
func (u *bus) Window() x86.Window {
	if u.disabled&DirectVideo != 0 || u.account != nil || u.model.Video == video.CGA {
		return x86.Window{}
	}
	b := (*Board)(u)
	w := b.VGA.Window(b.Now())
	return x86.Window{Base: w.Base, Bytes: w.Bytes, Until: b.deadlineFor(w.Until)}
}

func (u *bus) Now() time.Duration { return (*Board)(u).Now() }
func (u *bus) Sync()              { (*Board)(u).catchUp() }
