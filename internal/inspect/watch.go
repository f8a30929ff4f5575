package inspect

import (
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run/frames"
)

// looks counts how often a program looked at each thing. A waiting loop that the
// board skips counts only a few times, so these tell only "never" from "all the time".
type looks struct {
	from, to time.Duration

	ticks, count, stopwatch, beam, battery int
	keyPolls, keyWaits, timedWaits         int
}

func (l *looks) in(port uint16) {
	switch port {
	case 0x60, 0x64:
		l.keyPolls++
	case 0x40:
		l.count++
	case 0x41, 0x42, 0x61, 0x62:
		l.stopwatch++
	case 0x71:
		l.battery++
	case 0x3BA, 0x3C2, 0x3DA:
		l.beam++
	}
}

func (l *looks) called(service frames.Service) {
	switch service {
	case frames.LookForInput:
		l.keyPolls++
	case frames.WaitForKey:
		l.keyWaits++
	case frames.ReadTicks:
		l.ticks++
	case frames.ReadBatteryClock:
		l.battery++
	case frames.TimedWait:
		l.timedWaits++
	}
}

// watch starts to follow what a program does to a board's hardware, and what it looks at.
func (h *hardware) watch(b *board.Board, services *frames.Services, seen *looks) {
	h.start(b, services)
	b.Observe(board.Observer{
		In: seen.in,
		Out: func(port uint16, _ byte) {
			h.setsCGA = h.setsCGA || port == 0x3D8
			if port >= 0x40 && port <= 0x42 {
				h.countWritten(b, int(port-0x40))
			}
		},
		Trap: func(addr uint32) {
			switch service := services.At(addr, b.CPU); service {
			case frames.BIOSTick:
				h.biosTicks++
			case frames.SetVector:
				h.hooked(byte(b.CPU.Reg[x86.AX]), board.Address{Segment: b.CPU.Seg[x86.DS], Offset: b.CPU.Reg[x86.DX]})
			default:
				seen.called(service)
			}
		},
	})
}
