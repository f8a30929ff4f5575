package board

import (
	"fmt"
	"math"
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

// A Model is one kind of PC: a CPU clock and what its work costs.
// The costs are estimates, not measurements of real machines.
type Model struct {
	Name        string      `json:"name"`
	Hz          Hertz       `json:"hz"`
	AT          bool        `json:"at"` // an AT or later, not a PC or XT
	Instruction clock.Picos `json:"instruction_ps"`
	Port        clock.Picos `json:"port_ps"`
	VideoByte   clock.Picos `json:"video_byte_ps"`
	Video       video.Kind  `json:"video,omitempty"`
	Devices     DeviceList  `json:"devices,omitempty"`

	// Release1 asks for the machine as the first release emulated it, which version 1 recordings need.
	Release1 bool `json:"release1,omitempty"`
}

// Models lists the machines, slowest first.
func Models() []Model {
	model := func(name string, hz Hertz, instructions, videoBytes Hertz) Model {
		const isaAccess = 1000 * clock.Nanosecond
		return Model{
			Name: name, Hz: hz, AT: name != "xt", Instruction: each(instructions), Port: isaAccess, VideoByte: each(videoBytes),
		}.withUsualDevices()
	}
	return []Model{
		model("xt", xtHz, 240_000, 160_000),
		model("286", 8*megahertz, 750_000, 600_000),
		model("386", 33*megahertz, 6_100_000, 2_500_000),
		model("486", 66*megahertz, 24_000_000, 12_000_000),
		model("pentium", 100*megahertz, 53_000_000, 25_000_000),
	}
}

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
		if cost < 100 || cost > clock.PicosOf(time.Millisecond) || m.Hz < megahertz || m.Hz > 10_000*megahertz {
			return fmt.Errorf("machine %q has impossible costs", m.Name)
		}
	}
	if _, err := video.ParseKind(m.Video.String()); err != nil {
		return err
	}
	return m.checkDevices()
}

// Chip returns the timer that the machine was built with.
func (m Model) Chip() pit8253.Model {
	if m.AT {
		return pit8253.Intel8254
	}
	return pit8253.Intel8253
}

// RAMByte is the cost of each byte in a block move within ordinary memory.
func (m Model) RAMByte() clock.Picos { return m.Instruction / 3 }

// videoWait is what the card adds to an instruction for each byte. A word move
// pays for its own instruction, so the two together come to VideoByte.
func (m Model) videoWait() clock.Picos {
	if m.runsExactly() {
		return xtVideoWait
	}
	return max(m.VideoByte-m.Instruction/2, 0)
}

func (m Model) cpu() (x86.Model, x86.Timing) {
	if m.AT {
		return x86.I80186, x86.Timing{Clock: each(m.Hz), Instruction: m.Instruction}
	}
	return x86.I8086, x86.Timing{Clock: each(m.Hz)}
}
