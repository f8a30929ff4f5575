package guest

import (
	"errors"

	"github.com/retro/retro/internal/pc/pic"
	"github.com/retro/retro/internal/pc/rtc"
)

const (
	portRTC       = 0x70
	portSecondPIC = 0xA0
	vectorRTC     = 0x70 // IRQ 8
	// rtcCost is the instructions that save a register and count, besides the ports.
	rtcCost = 4
)

// rtcCounter is the runtime's INT 70h handler, which is there only while a method reads its count.
type rtcCounter struct {
	ticks  int64
	unhook func()
}

var errNoRTC = errors.New("the XT has no battery clock, so rtc cannot be read: use --machine 286 or later, or another clock")

// RTCTicks returns the battery clock's periodic interrupts, of which 1,024 come a second.
func (g *Guest) RTCTicks() int64 { return g.rtc.ticks }

// countRTC starts or stops the counting.
func (g *Guest) countRTC(on bool) {
	if on == (g.rtc.unhook != nil) {
		return
	}
	if _, fitted := g.board.RTC(); !fitted {
		g.board.Stop(errNoRTC)
	}
	was := g.board.SetInterrupts(false) // the handler moves the chip's index
	control := g.cmos(rtc.B) &^ rtc.Periodic
	if on {
		control |= rtc.Periodic
		g.rtc.unhook = g.Hook(vectorRTC, g.onRTC)
		g.Out(portSecondPIC+1, g.In(portSecondPIC+1)&^1)
	} else {
		g.rtc.unhook()
		g.rtc.unhook = nil
	}
	g.Out(portRTC+1, control)
	g.cmos(rtc.C) // an old flag would count, or block the next interrupt
	g.board.SetInterrupts(was)
}

func (g *Guest) onRTC(func()) {
	g.rtc.ticks++
	g.Spend(rtcCost)
	g.cmos(rtc.C) // until this is read, the chip interrupts no more
	g.Out(portSecondPIC, pic.EOI)
	g.Out(portPIC, pic.EOI)
}

func (g *Guest) cmos(r rtc.Register) byte {
	g.Out(portRTC, byte(r))
	return g.In(portRTC + 1)
}
