package board

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// StickRange is a stick pushed all the way.
const StickRange = 100

// A GamePort is the game control adapter at port 201h. A write fires a one-shot
// for each axis, which ends after a time set by the stick's potentiometer, and a
// program counts laps until then. Only the first of its two sockets is used, but
// for the buttons.
type GamePort struct {
	plugged bool
	axes    [2]int
	buttons uint8
	ends    [2]time.Duration // of each one-shot, or clock.Never while it rests
}

func newGamePort() Device { return &GamePort{ends: [2]time.Duration{clock.Never, clock.Never}} }

// GamePort returns the game port, or nil if the machine has none.
func (b *Board) GamePort() *GamePort {
	if !b.model.has("game-port") {
		return nil
	}
	return Find[*GamePort](b)
}

// Plug connects or removes the stick.
func (g *GamePort) Plug(b *Board, in bool) {
	const equipmentHigh, gameAdapter = 0x411, 0x10
	if g.plugged != in {
		g.plugged, g.axes, g.buttons = in, [2]int{}, 0
		b.Memory.Poke(equipmentHigh, b.Memory.Peek(equipmentHigh)&^gameAdapter|bitIf(in, gameAdapter))
	}
}

// Move pushes the stick. Right and down are positive.
func (g *GamePort) Move(x, y int) {
	g.axes = [2]int{min(max(x, -StickRange), StickRange), min(max(y, -StickRange), StickRange)}
}

// SetButton presses or releases one of four buttons, counted from 0.
func (g *GamePort) SetButton(button int, down bool) {
	g.buttons = g.buttons&^(1<<button) | bitIf(down, 1<<button)
}

// pulse is IBM's formula, 24.2 µs and 0.011 µs for each ohm, with a stick of 100 kΩ.
func (g *GamePort) pulse(axis int) time.Duration {
	ohms := (g.axes[axis] + StickRange) * 100_000 / (2 * StickRange)
	return time.Duration(24_200+11*ohms) * time.Nanosecond
}

// Decodes implements Device.
func (*GamePort) Decodes(port uint16) bool { return port >= 0x200 && port < 0x208 }

// In finds a pressed button low. An axis with nothing connected never ends its pulse.
func (g *GamePort) In(*Board, uint16) (byte, Reading) {
	v := byte(floating)
	if g.plugged {
		v &^= g.buttons<<4 | bitIf(g.ends[0] == clock.Never, 1) | bitIf(g.ends[1] == clock.Never, 2)
	}
	return v, Steady
}

// Out does not restart a pulse in progress, since the card's 558 timer cannot.
func (g *GamePort) Out(b *Board, _ uint16, _ byte) bool {
	for axis, end := range g.ends {
		if g.plugged && end == clock.Never {
			g.ends[axis] = b.Now() + g.pulse(axis)
		}
	}
	return true
}

// CatchUp implements Clocked.
func (g *GamePort) CatchUp(_ *Board, now time.Duration) {
	for axis, end := range g.ends {
		if end <= now {
			g.ends[axis] = clock.Never
		}
	}
}

// NextEvent implements Clocked.
func (g *GamePort) NextEvent() time.Duration { return min(g.ends[0], g.ends[1]) }

// Copy implements Device.
func (g *GamePort) Copy() Device { return new(*g) }

// HasGamePort and TimeStick are for the BIOS.
func (f firmware) HasGamePort() bool { return f.b.GamePort() != nil }

// TimeStick takes as long as the two pulses, which the BIOS times in turn.
func (f firmware) TimeStick() (x, y time.Duration) {
	if g := f.b.GamePort(); g.plugged {
		x, y = g.pulse(0), g.pulse(1)
	}
	f.b.charge += clock.PicosOf(x + y)
	return x, y
}
