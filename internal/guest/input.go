package guest

import (
	"image"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/x86"
)

// A Key is a make code with no prefix, or FirstButton and up for the mouse and pad.
type Key uint8

// FirstButton is the Key of machine.MouseLeft. The other buttons follow in their order.
const FirstButton Key = 0x60

// input is what the INT 9 handler and the host's events have said.
type input struct {
	held [256]bool
	// A press is kept until it has been asked about, once for each way of asking,
	// or until a whole frame has passed it by. Each entry is the frame it came in, plus one.
	forDown, forPressed [256]int64
	frame               int64

	mouse, stick image.Point
}

const (
	portKeyboard = 0x60
	prefixCode   = 0xE0
)

func (g *Guest) onKeyboard(bios func()) {
	if scan := g.In(portKeyboard); scan != prefixCode {
		g.input.set(Key(scan&0x7F), scan < 0x80)
	}
	g.Spend(8)
	bios()
}

func (in *input) set(k Key, down bool) {
	if down && !in.held[k] {
		in.forDown[k], in.forPressed[k] = in.frame+1, in.frame+1
	}
	in.held[k] = down
}

func (in *input) newFrame() { in.frame++ }

func (in *input) take(press *int64) bool {
	fresh := *press != 0 && in.frame <= *press
	*press = 0
	return fresh
}

func (g *Guest) applyInput(e machine.Event) {
	switch e.Kind {
	case machine.SetButton:
		g.input.set(FirstButton+Key(e.Button-machine.MouseLeft), e.Down)
	case machine.MoveMouse:
		g.input.mouse = image.Pt(min(max(e.X, 0), Screen.Max.X-1), min(max(e.Y, 0), Screen.Max.Y-1))
	case machine.MoveStick:
		const r = machine.StickRange
		g.input.stick = image.Pt(min(max(e.X, -r), r), min(max(e.Y, -r), r))
	}
}

// KeyDown reports whether k is held, or was tapped too briefly to be seen held.
func (g *Guest) KeyDown(k Key) bool {
	g.Poll()
	return g.input.take(&g.input.forDown[k]) || g.input.held[k]
}

// KeyPressed reports each press of k once.
func (g *Guest) KeyPressed(k Key) bool {
	g.Poll()
	return g.input.take(&g.input.forPressed[k])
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
