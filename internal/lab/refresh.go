package lab

import "github.com/retro/retro/internal/game/guest"

// A Refresh is the monitor's frames a second, to the nearest one.
type Refresh int

// Mode 13h has 449 lines to a frame. Mode X and the 480-line modes have 525.
const (
	Refresh70 Refresh = 70
	Refresh60 Refresh = 60
)

// set programs the CRT controller for the rate, and leaves the picture as it is.
func (hz Refresh) set(g *guest.Guest) {
	if hz != Refresh60 {
		return
	}
	const portCRTC = 0x3D4
	for _, r := range [...]struct{ index, value byte }{
		{0x11, 0x05}, // the retrace's end, with registers 0 to 7 unlocked
		{0x06, 0x0B}, // the total, 525 less 2
		{0x07, 0x3E}, // the high bits of these
		{0x10, 0xC3}, // the retrace's start
		{0x16, 0x06}, // the blanking's end
	} {
		g.Out(portCRTC, r.index)
		g.Out(portCRTC+1, r.value)
	}
}

func concludeRefresh(f findings) []string {
	var said sentences
	var unmoved []string
	for _, s := range f.along(ByRefresh) {
		slow, fast := extremes(s.runs, speed)
		switch {
		case len(s.runs) == 1:
		case alike(slow.Speed, fast.Speed):
			unmoved = append(unmoved, s.name)
		default:
			said.add("%s follows the monitor: speed %s at %d Hz, %s at %d Hz.", s.name, Figure(fast.Speed), fast.Refresh, Figure(slow.Speed), slow.Refresh)
		}
	}
	said.about("The refresh rate makes no difference to the speed of", unmoved)
	return said
}
