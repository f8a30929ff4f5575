package board

import "github.com/retro/retro/internal/pc/x86"

// The video card's part of the address space.
const videoStart, videoEnd = 0xA0000, 0xC0000

// display is the video card's ports. The card is Board.VGA, which works out from
// the time where its beam is, and shares its memory between snapshots.
type display struct{}

func (display) Decodes(port uint16) bool { return port >= 0x3B0 && port < 0x3E0 }

func (display) In(b *Board, port uint16) (byte, Reading) {
	if v, ok := b.VGA.In(b.Now(), port); ok {
		return v, Changing
	}
	return 0, Unanswered
}

func (display) Out(b *Board, port uint16, v byte) bool { return b.VGA.Out(b.Now(), port, v) }

func (d display) Copy() Device { return d }

func (u *bus) Read(addr uint32) byte {
	u.CPU.Elapsed += u.model.videoWait()
	return u.VGA.Read(addr)
}

func (u *bus) Write(addr uint32, v byte) {
	if u.observer != nil {
		u.observer.Draw(addr, v)
	}
	b, wait := (*Board)(u), u.model.videoWait()
	b.idle.sideEffect = true
	b.VGA.Write(b.Now(), addr, v)
	if b.disabled&DirectVideo == 0 && b.observer == nil && b.exact == nil {
		w := b.VGA.Window(b.Now())
		b.Memory.Map(x86.Window{Base: w.Base, Bytes: w.Bytes, Wait: wait, Until: b.deadlineFor(w.Until)})
	}
	b.CPU.Elapsed += wait
}
