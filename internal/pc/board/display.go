package board

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/pc/x86"
)

// The video card's part of the address space.
const videoStart, videoEnd = 0xA0000, 0xC0000

// display is the video card's ports. The card is Board.VGA, which works out from
// the time where its beam is, and shares its memory between snapshots.
type display struct {
	interrupt time.Duration // when the bit that a program is polling will be set
}

func newDisplay() Device { return &display{interrupt: clock.Never} }

func isVideoPort(port uint16) bool { return port >= 0x3B0 && port < 0x3E0 }

func (*display) Decodes(port uint16) bool { return isVideoPort(port) }

func (d *display) In(b *Board, port uint16) (byte, Reading) {
	const portInterrupt = 0x3C2
	v, ok := b.VGA.In(b.Now(), port)
	switch {
	case !ok:
		return 0, Unanswered
	case port != portInterrupt:
		return v, Changing
	}
	if t := b.VGA.InterruptTime(); t > b.Now() {
		d.interrupt = t
		b.CPU.Deadline = min(b.CPU.Deadline, b.deadlineFor(t))
	}
	return v, Steady
}

func (*display) Out(b *Board, port uint16, v byte) bool { return b.VGA.Out(b.Now(), port, v) }

func (d *display) CatchUp(_ *Board, now time.Duration) {
	if now >= d.interrupt {
		d.interrupt = clock.Never
	}
}

func (d *display) NextEvent() time.Duration { return d.interrupt }

func (d *display) Copy() Device {
	twin := *d
	return &twin
}

// cardWait is how long the card holds up an access that begins now. The fast core
// charges for a VGA itself, since it knows how wide the access is.
func (u *bus) cardWait(usual clock.Picos) clock.Picos {
	if u.model.Video == video.CGA {
		return video.CGAWait((*Board)(u).Now())
	}
	if u.exact != nil {
		return usual
	}
	return 0
}

func (u *bus) Read(addr uint32) byte {
	u.CPU.Elapsed += u.cardWait(u.model.Card.Read)
	u.idle.sideEffect = u.idle.sideEffect || u.model.Video == video.CGA // no two laps need wait alike
	return u.VGA.Read(addr)
}

func (u *bus) Write(addr uint32, v byte) {
	if u.account != nil {
		u.account.draw(addr, v)
	}
	b, wait := (*Board)(u), u.cardWait(u.model.Card.Write)
	b.idle.sideEffect = true
	now := b.Now()
	b.VGA.Write(now, addr, v)
	if b.disabled&DirectVideo == 0 && b.exact == nil && b.model.Video != video.CGA {
		b.lendVideo(now)
	}
	b.CPU.Elapsed += wait
}

// lendVideo lets the fast core go past the board to video memory, unless the account has to see each write.
func (b *Board) lendVideo(now time.Duration) {
	switch {
	case b.VGA.HasWindow() && b.observer.Draw == nil:
		w := b.VGA.Window(now)
		b.Memory.Map(x86.Window{Base: w.Base, Bytes: w.Bytes, Until: b.deadlineFor(w.Until)})
	case b.account == nil:
		b.Memory.Map(x86.Window{Planes: b.VGA, Until: b.deadlineFor(b.VGA.Window(now).Until)})
	}
}
