// Package board is the PC's motherboard: memory, a CPU, a list of devices, and
// the time that they share. Read run.go first, then devices.go.
//
// The host sets a limit, and the board runs until time reaches it: x86 code by
// Run, and a Go program through its own calls (calls.go). Only then may the host
// look at the board and feed it input. Where those pauses fall changes nothing.
//
// A trap is a byte in the ROM that runs a Go routine, which is how the BIOS and
// DOS do their work. Package bios calls it a leaf.
package board

import (
	"sync/atomic"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/i8088"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/pit8253"
)

// Config is how the board is built.
type Config struct {
	Model   Model
	Chip    pit8253.Model
	Divisor clock.Divisor // what counter 0 is given at power-on
	Start   time.Time     // the date and time of day at power-on
}

// A Board is one PC.
type Board struct {
	Memory   *x86.Memory
	Core     x86.Core
	CPU      *x86.CPU // the core's
	VGA      *video.Card
	BIOS     *bios.BIOS
	Resident Resident // nil under a Go program

	exact   *i8088.Core // Core, if it is that one
	laps    i8088.Laps  // of the loop that skipWait is watching
	devices []Device    // one for each of parts
	state
	wiring

	host      Host
	account   *account // nil while nobody observes
	observer  Observer // all of the account's in one
	tracer    Tracer
	listener  Listener
	heartbeat atomic.Uint64
}

// state is the rest of what a snapshot holds.
type state struct {
	model Model
	timeline
	traps
	calls        calls
	ignored      []unknown
	startTicks   bios.Ticks
	firstVectors [256]Address
	hasRun       bool // x86 code, which has set them
	modeSets     int
	stampOffset  int64 // keeps the count of CPU clocks going across a change of clock

	frames Frames
	hold   hold

	idle        idle
	skippedTime time.Duration
	skipped     int64
	disabled    Shortcuts
}

// New returns a board at time 0 with its power-on work done, free of charge.
func New(config Config, host Host) *Board {
	b := &Board{host: host, state: state{model: config.Model}, Memory: newMemory(), VGA: video.New(config.Model.Video)}
	b.fitCore(x86.CPU{})
	b.CPU.TrapFrom = bios.ROMBase
	b.CPU.SetFlags(x86.FlagIF)
	for _, p := range parts {
		b.devices = append(b.devices, p.new())
	}
	b.wire()
	Find[*batteryClock](b).start(config.Start)
	b.startTimer(config.Chip, config.Divisor)
	b.refreshChanged()

	biosConfig := bios.Config{AT: config.Model.AT, CGA: config.Model.Video == video.CGA, Start: config.Start}
	b.Load(bios.ROMBase, bios.ROM(biosConfig))
	b.Load(basicStart, basicTraps)
	b.BIOS = bios.New(b.Firmware(), biosConfig)
	b.addOwnStubs()
	b.DropCharge()
	b.startTicks = b.BIOSTicks()
	return b
}

func newMemory() *x86.Memory {
	m := x86.NewMemory()
	m.MapDevice(videoStart, videoEnd)
	return m
}

// fitCore gives the board the core that its model needs, carrying on from cpu.
func (b *Board) fitCore(cpu x86.CPU) {
	model, timing := b.model.cpu()
	if cpu.Become(model); b.model.runsExactly() {
		b.setCore(i8088.New(b.model.exactConfig(), cpu, b.Memory, (*bus)(b)))
		return
	}
	if fast, ok := b.Core.(*x86.Fast); ok {
		fast.SetModel(model, timing)
		return
	}
	b.setCore(x86.NewFast(model, timing, b.Memory, (*bus)(b)))
	*b.CPU = cpu
}

func (b *Board) setCore(core x86.Core) {
	b.Core, b.CPU = core, core.Processor()
	b.exact, _ = core.(*i8088.Core)
}

// Model returns the kind of machine that the board is now.
func (b *Board) Model() Model { return b.model }

// SetModel swaps the CPU, bus and timer chip under the running program. The cards stay.
func (b *Board) SetModel(model Model, chip pit8253.Model) {
	b.catchUp()
	b.card.runDSP(b)
	model = model.WithCardsOf(b.model)
	b.stampOffset += b.model.rate().Count(b.Now()) - model.rate().Count(b.Now())
	b.model = model
	b.wire()
	b.fitCore(*b.CPU)
	b.BIOS.SetAT(model.AT)
	b.DropCharge()
	b.timer.chip.SetModel(chip)
	b.timerChanged()
	b.refreshChanged()
	b.card.runDSP(b)
	b.devicesChanged()
}

// Load copies bytes into RAM or ROM, free of charge.
func (b *Board) Load(addr uint32, data []byte) {
	for i, v := range data {
		b.Memory.Poke(addr+uint32(i), v)
	}
}

// Word reads two bytes of RAM or ROM, free of charge.
func (b *Board) Word(addr uint32) uint16 {
	return uint16(b.Memory.Peek(addr)) | uint16(b.Memory.Peek((addr+1)&addressMask))<<8
}

// SetWord writes two bytes of RAM or ROM, free of charge.
func (b *Board) SetWord(addr uint32, v uint16) {
	b.Memory.Poke(addr, byte(v))
	b.Memory.Poke((addr+1)&addressMask, byte(v>>8))
}

// BIOSTicks returns the count at 40:6C.
func (b *Board) BIOSTicks() bios.Ticks {
	return bios.Ticks(b.Word(bios.TicksAddress)) | bios.Ticks(b.Word(bios.TicksAddress+2))<<16
}

// BIOSAdvance returns how far the BIOS count has moved since power-on, across midnights.
func (b *Board) BIOSAdvance() int64 {
	return int64(b.BIOS.Midnights())*int64(bios.TicksPerDay) + int64(b.BIOSTicks()) - int64(b.startTicks)
}

// SetBIOSTicks sets the time of day from a count that may run past midnight.
func (b *Board) SetBIOSTicks(sinceFirstMidnight int64) {
	days, ticks := sinceFirstMidnight/int64(bios.TicksPerDay), sinceFirstMidnight%int64(bios.TicksPerDay)
	b.SetWord(bios.TicksAddress, uint16(ticks))
	b.SetWord(bios.TicksAddress+2, uint16(ticks>>16))
	if days > int64(b.BIOS.Midnights()) {
		b.Memory.Poke(bios.TicksAddress+4, 1) // the flag that tells DOS of a new day
	}
}
