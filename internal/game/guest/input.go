package guest

import (
	"image"
	"slices"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/x86"
)

// buttons gives each button a key of its own, past those of the keyboard. A game
// knows the rest by their make codes, with no prefix.
var buttons = [...]keys.Key{
	machine.MouseLeft: 0x60, machine.MouseRight: 0x61, machine.PadA: 0x62, machine.PadB: 0x63,
	machine.PadX: 0x64, machine.PadY: 0x65, machine.PadStart: 0x66, machine.PadBack: 0x67,
}

// KeyEvent returns the event by which a game sees k go down or come up.
func KeyEvent(k keys.Key, down bool) machine.Event {
	if k >= buttons[machine.MouseLeft] {
		return machine.Event{Kind: machine.SetButton, Button: machine.Button(slices.Index(buttons[:], k)), Down: down}
	}
	return machine.Event{Kind: machine.SetKey, Key: k.Cursor(), Down: down}
}

// input is what the INT 9 handler and the host's events have said.
type input struct {
	held [256]bool
	// A press is kept until it has been asked about, once for each way of asking,
	// or until a whole frame has passed it by.
	forDown, forPressed [256]presses

	mouse, stick image.Point
}

// presses are those of one key that the game has yet to hear of.
type presses struct {
	count int
	until int64 // the last frame in which they are fresh
}

func (p *presses) waiting(frame int64) int {
	if frame > p.until {
		return 0
	}
	return p.count
}

func (p *presses) take(frame int64) bool {
	n := p.waiting(frame)
	*p = presses{max(n-1, 0), frame + 1}
	return n > 0
}

const (
	portKeyboard = 0x60
	prefixCode   = 0xE0
)

func (g *Guest) onKeyboard(bios func()) {
	if scan := g.In(portKeyboard); scan&^1 != prefixCode { // or Pause's, which is one more
		g.setKey(keys.Key(scan&0x7F), scan < 0x80)
	}
	g.Spend(8)
	bios()
}

func (g *Guest) setKey(k keys.Key, down bool) {
	if in, frame := &g.input, g.loop.updated; down && !in.held[k] {
		earlier := 0
		if g.loop.depth > 0 || g.loop.marking { // with no frames to age them, they would pile up
			earlier = in.forPressed[k].waiting(frame)
		}
		in.forDown[k], in.forPressed[k] = presses{1, frame + 1}, presses{earlier + 1, frame + 1}
	}
	g.input.held[k] = down
}

func (g *Guest) applyInput(e machine.Event) {
	switch e.Kind {
	case machine.SetButton:
		g.setKey(buttons[e.Button], e.Down)
	case machine.MoveMouse:
		g.input.mouse = image.Pt(min(max(e.X, 0), Screen.Max.X-1), min(max(e.Y, 0), Screen.Max.Y-1))
	case machine.MoveStick:
		const r = machine.StickRange
		g.input.stick = image.Pt(min(max(e.X, -r), r), min(max(e.Y, -r), r))
	}
}

// KeyDown reports whether k is held, or was tapped too briefly to be seen held.
func (g *Guest) KeyDown(k keys.Key) bool {
	g.Poll()
	return g.input.forDown[k].take(g.loop.updated) || g.input.held[k]
}

// KeyPressed reports each press of k once.
func (g *Guest) KeyPressed(k keys.Key) bool {
	g.Poll()
	return g.input.forPressed[k].take(g.loop.updated)
}

// Typed takes the next character from the BIOS's buffer, by INT 16h.
func (g *Guest) Typed() (char byte, ok bool) {
	g.Poll()
	for cpu := g.board.CPU; ; {
		cpu.Reg[x86.AX] = 0x0100
		if g.board.Interrupt(0x16); cpu.Flags()&x86.FlagZF != 0 {
			return 0, false
		}
		cpu.Reg[x86.AX] = 0x0000
		if g.board.Interrupt(0x16); byte(cpu.Reg[x86.AX]) != 0 {
			return byte(cpu.Reg[x86.AX]), true
		}
	}
}

// Mouse returns where the pointer is on the screen.
func (g *Guest) Mouse() image.Point {
	g.Poll()
	return g.input.mouse
}

// Stick returns how far the gamepad's stick is pushed.
func (g *Guest) Stick() image.Point {
	g.Poll()
	return g.input.stick
}
