package board

import "math/bits"

// A Stroke is a write to something that shows: video memory, the palette, or where the picture starts.
type Stroke struct {
	Place         Place
	Before, After uint32 // a byte, or one for each plane
	Plane         int    // the first that is being written, where there are four
}

// A Place is a byte or a cell of video memory, or a register.
type Place uint32

// The places.
const (
	firstRegister Place = videoEnd - videoStart

	palettePlaces   = firstRegister         // three for each colour
	attributePlaces = palettePlaces + 3*256 // the EGA's palette, and panning
	startPlaces     = attributePlaces + 32
	colourPlace     = startPlaces + 2 // the CGA's

	// Places is how many there are.
	Places = colourPlace + 1
)

// screen follows the card's registers that change the picture. Each counts as 0 until it is written.
type screen struct {
	registers                  [Places - firstRegister]byte
	colour                     Place
	sequencer, crtc, attribute byte
	plane                      int
	attributeIsValue           bool
	last                       uint32 // the address or the place that was last written
}

func (s *screen) in(port uint16) {
	s.attributeIsValue = s.attributeIsValue && port != 0x3DA
}

// draw comes before a write to video memory.
func (a *account) draw(addr uint32, v byte) {
	a.drew(addr)
	if hear := a.board.observer.Draw; hear != nil {
		place, before, after := a.board.VGA.Effect(addr, v)
		hear(Stroke{Place(place) % firstRegister, before, after, a.screen.plane})
	}
}

// drew counts a write. A loop that turns something over on one spot may still be waiting.
func (a *account) drew(where uint32) {
	a.Draws++
	a.polling.broken = a.polling.broken || where != a.screen.last
	a.screen.last = where
}

// showPort follows a write to a port.
func (a *account) showPort(port uint16, v byte) {
	const startHigh, startLow, planeMask = 0x0C, 0x0D, 2
	s := &a.screen
	switch {
	case port == 0x3C8:
		s.colour = 3 * Place(v)
	case port == portDAC:
		a.show(palettePlaces+s.colour, v)
		s.colour = (s.colour + 1) % (3 * 256)
	case port == 0x3C0 && s.attributeIsValue:
		a.show(attributePlaces+Place(s.attribute%32), v)
		s.attributeIsValue = false
	case port == 0x3C0:
		s.attribute, s.attributeIsValue = v, true
	case port == 0x3C4:
		s.sequencer = v
	case port == 0x3C5 && s.sequencer == planeMask:
		s.plane = bits.TrailingZeros8(v) % 4
	case port == 0x3D4:
		s.crtc = v
	case port == 0x3D5 && (s.crtc == startHigh || s.crtc == startLow):
		a.show(startPlaces+Place(s.crtc-startHigh), v)
	case port == 0x3D9:
		a.show(colourPlace, v)
	}
}

func (a *account) show(place Place, v byte) {
	register := &a.screen.registers[place-firstRegister]
	a.drew(uint32(place))
	tell(a.board.observer.Draw, Stroke{place, uint32(*register), uint32(v), 0})
	*register = v
}
