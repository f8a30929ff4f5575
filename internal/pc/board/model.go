package board

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/pit8253"
)

// Hertz is a CPU's clock rate.
type Hertz int64

const megahertz Hertz = 1_000_000

// MHz returns the rate for display, to two decimals as machines were sold.
func (h Hertz) MHz() float64 { return math.Round(float64(h)/1e4) / 100 }

// A Model is one kind of PC. Recordings store it, so new hardware is a new field whose
// zero value means that it is not fitted, or a new name in Devices.
type Model struct {
	Name string `json:"name"`
	Hz   Hertz  `json:"hz"`
	AT   bool   `json:"at"` // an AT or later, not a PC or XT

	// These set the time of x86 code.
	CPU        x86.Model `json:"cpu"`
	BusBits    int       `json:"bus_bits"`    // the width of the CPU's data bus to RAM
	WaitStates int       `json:"wait_states"` // in each cycle on that bus
	Cache      bool      `json:"cache"`       // on a 386's board, or in a later CPU
	Card       x86.Card  `json:"card"`

	// RAMWrite is a write that misses a Pentium's cache, whatever the CPU's clock. With 0, none does.
	RAMWrite clock.Picos `json:"ram_write_ps,omitempty"`

	// These are estimates, which price a Go game's work and the BIOS's and DOS's. Port sets the ISA bus's speed too.
	Instruction clock.Picos `json:"instruction_ps"`
	Port        clock.Picos `json:"port_ps"`
	VideoByte   clock.Picos `json:"video_byte_ps"`

	Video   video.Kind `json:"video,omitempty"`
	Sound   SoundCard  `json:"sound,omitempty"`
	Devices DeviceList `json:"devices,omitempty"`

	// Prices, if there are any, set the time of x86 code in place of the CPU's own clocks, its
	// bus and its card. The estimates then price its ports and video bytes too. They are never changed.
	Prices *x86.PriceList `json:"prices,omitempty"`
}

// Models lists the machines, slowest first.
func Models() []Model { return slices.Clone(models()) }

var models = sync.OnceValue(func() []Model {
	model := func(name string, cpu x86.Model, hz, instructions, videoBytes Hertz, card x86.Card) Model {
		const isaAccess = 1000 * clock.Nanosecond
		m := Model{
			Name: name, Hz: hz, AT: name != "xt", Card: card,
			Instruction: each(instructions), Port: isaAccess, VideoByte: each(videoBytes),
		}
		if m.AT {
			m.Sound = SoundBlaster
		}
		return m.withUsualBus(cpu).withUsualDevices()
	}
	// Each card's times are within what TOPBENCH's video test took on real machines of the kind.
	// The XT's are six wait states, where real VGAs take from one to seven.
	card := func(bits int, read, write clock.Picos) x86.Card {
		return x86.Card{Bits: bits, Read: read * clock.Nanosecond, Write: write * clock.Nanosecond}
	}
	return []Model{
		model("xt", x86.I8088, xtHz, 240_000, 160_000, card(8, 1250, 1250)),
		model("286", x86.I80286, 8*megahertz, 750_000, 600_000, card(8, 900, 900)),
		model("386", x86.I80386, 33*megahertz, 6_100_000, 2_500_000, card(16, 700, 500)),
		model("486", x86.I80486, 66*megahertz, 24_000_000, 12_000_000, card(32, 600, 150)),
		model("pentium", x86.Pentium, 100*megahertz, 53_000_000, 25_000_000, card(32, 900, 100)),
	}
})

// each is the cost of one of something that happens perSecond times a second.
func each(perSecond Hertz) clock.Picos {
	return (clock.PicosOf(time.Second) + clock.Picos(perSecond/2)) / clock.Picos(perSecond)
}

// WithMHz returns the model at another CPU clock. The bus and video card keep their speed.
func (m Model) WithMHz(mhz float64) (Model, error) {
	const slowest, fastest = 1, 10_000
	if !(mhz >= slowest && mhz <= fastest) {
		return m, fmt.Errorf("a CPU clock of %g MHz is out of range: use %d to %d", mhz, slowest, fastest)
	}
	if mhz == m.Hz.MHz() {
		return m, nil // 4.77 is the XT's own 4.7727
	}
	hz := Hertz(math.Round(mhz * float64(megahertz)))
	m.Instruction = (m.Instruction*clock.Picos(m.Hz) + clock.Picos(hz/2)) / clock.Picos(hz)
	m.Hz = hz
	return m, nil
}

// Check refuses costs that no machine could have, as a damaged recording might hold.
func (m Model) Check() error {
	for _, cost := range []clock.Picos{m.Instruction, m.Port, m.VideoByte} {
		if cost != priceWithin(cost) || m.Hz < megahertz || m.Hz > 10_000*megahertz || m.RAMWrite < 0 || m.RAMWrite > dearestPrice {
			return fmt.Errorf("machine %q has impossible costs", m.Name)
		}
	}
	if _, err := video.ParseKind(m.Video.String()); err != nil {
		return err
	}
	_, err := ParseSoundCard(m.Sound.String())
	return cmp.Or(err, m.checkHardware(), m.checkDevices())
}

// WithCardsOf returns the model with another's video and sound cards, which cannot be swapped under a running program.
func (m Model) WithCardsOf(other Model) Model {
	m.Video, m.Sound = other.Video, other.Sound
	return m
}

// Chip returns the timer that the machine was built with.
func (m Model) Chip() pit8253.Model {
	if m.AT {
		return pit8253.Intel8254
	}
	return pit8253.Intel8253
}

// ClockRate returns the CPU's. The XT's is exactly four times the timer's, which Hz only rounds.
func (m *Model) ClockRate() clock.Rate {
	if m.Hz == xtHz {
		return clock.Rate{Pulses: clocksPerPulse * clock.PIT.Pulses, Per: clock.PIT.Per}
	}
	return m.rate()
}

func (m *Model) rate() clock.Rate { return clock.Rate{Pulses: int64(m.Hz), Per: time.Second} }

// RAMByte is the cost of each byte in a block move within ordinary memory.
func (m *Model) RAMByte() clock.Picos { return m.Instruction / 3 }

// portWait is what the ISA bus adds to an IN or OUT on the fast core, for each byte. An 8-bit
// cycle is six of the bus's clocks, of which a 286's instruction includes two. Later boards
// add two for the device to recover, which makes the eight that Port stands for.
func (m Model) portWait() clock.Picos {
	if m.CPU == x86.I80286 && m.Prices == nil {
		return m.Port / 2
	}
	return m.Port
}

// cpu returns what the fast core needs to know.
func (m Model) cpu() (x86.Model, x86.Timing) {
	if m.Prices != nil {
		// A word move pays for its own instruction, so that and the card's wait come to VideoByte.
		wait := max(m.VideoByte-m.Instruction/2, 0)
		return m.CPU, x86.Timing{Clock: each(m.Hz), Card: x86.Card{Bits: 8, Read: wait, Write: wait}, Prices: m.Prices, Instruction: m.Instruction}
	}
	if m.Video == video.CGA {
		m.Card = x86.Card{} // its waits follow the beam, so the bus adds them
	}
	return m.CPU, x86.Timing{Clock: each(m.Hz), BusBits: m.BusBits, WaitStates: m.WaitStates, Cache: m.Cache, Card: m.Card, RAMWrite: m.RAMWrite}
}
