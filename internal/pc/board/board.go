// Package board is the PC's motherboard: it owns the CPU, memory, chips and
// time, and wires them together.
//
// A program drives the board from its own goroutine, and emulated time passes
// only inside the calls that it makes. When time reaches the limit that the
// host has set, the board calls Host.Pause; the host may look at the board and
// feed it input only then. Where those pauses fall changes nothing.
package board

import (
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/pic"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/pit8253"
)

// A Host takes turns with the program. Its methods run on the program's goroutine.
type Host interface {
	// Pause blocks until the host has set a new limit.
	Pause()
	// Stop ends the program, and does not return. A nil error is an ordinary exit.
	Stop(err error)
}

// Config is how the board is built.
type Config struct {
	Model   Model
	Chip    pit8253.Model
	Divisor clock.Divisor // what counter 0 is given at power-on
	Start   time.Time     // the date and time of day at power-on
}

// A Board is one PC.
type Board struct {
	Memory *x86.Memory
	CPU    *x86.CPU
	Core   x86.Core
	VGA    *video.Card
	BIOS   *bios.BIOS

	host     Host
	model    Model
	observer Observer

	timeline
	timer      timer
	pic, pic2  pic.PIC // nothing is wired to the AT's second controller
	keyboard   keyboard
	speaker    speaker
	port61     byte
	rom        slots
	calls      calls
	owed       clock.Picos // what the running leaf has cost so far
	ignored    []unknown
	startTicks bios.Ticks

	idle     idle
	skipped  int64
	disabled Shortcuts
}

const (
	videoStart = 0xA0000
	videoEnd   = 0xC0000
)

// New returns a board at time 0 with its power-on work done, free of charge.
func New(config Config, host Host) *Board {
	b := &Board{host: host, model: config.Model, VGA: video.New()}
	cpuModel, timing := config.Model.cpu()
	b.Memory = x86.NewMemory()
	b.Core = x86.NewFast(cpuModel, timing, b.Memory, (*bus)(b))
	b.CPU = b.Core.Processor()
	b.Memory.MapDevice(videoStart, videoEnd)
	b.CPU.TrapFrom = bios.ROMBase
	b.CPU.SetFlags(x86.FlagIF)
	b.keyboard = keyboard{nextByte: clock.Never, nextRepeat: clock.Never}
	b.startTimer(config.Chip, config.Divisor)

	biosConfig := bios.Config{AT: config.Model.AT, Start: config.Start}
	b.Load(bios.ROMBase, bios.ROM(biosConfig))
	b.BIOS = bios.New(b.Firmware(), biosConfig)
	b.addOwnStubs()
	b.owed = 0
	b.startTicks = b.BIOSTicks()
	return b
}

// Model returns the kind of machine that the board is now.
func (b *Board) Model() Model { return b.model }

// SetModel swaps the CPU, bus and timer chip under the running program.
func (b *Board) SetModel(model Model, chip pit8253.Model) {
	b.sync()
	b.model = model
	b.Core.(*x86.Fast).SetModel(model.cpu())
	b.BIOS.SetAT(model.AT)
	b.timer.chip.SetModel(chip)
	b.timerChanged()
}

// Stop ends the program, with an error or with nil. It does not return.
func (b *Board) Stop(err error) { b.host.Stop(err) }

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
