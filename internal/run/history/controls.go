package history

import (
	"image"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/keys"
)

// Controls are how the keys, the buttons and the stick stand after some events.
type Controls struct {
	keys              [256]bool
	buttons           [machine.PadBack + 1]bool
	stick             image.Point
	pad               bool
	numLock, capsLock bool
}

// Take follows an event.
func (c *Controls) Take(e machine.Event) {
	switch e.Kind {
	case machine.SetKey:
		if e.Down && !c.keys[e.Key] {
			c.flip(e.Key)
		}
		c.keys[e.Key] = e.Down
	case machine.FlipLock:
		c.flip(e.Key)
	case machine.SetButton:
		c.buttons[e.Button] = e.Down
	case machine.MoveStick:
		c.stick = image.Pt(e.X, e.Y)
	case machine.PlugPad:
		c.pad = e.Down
	}
}

func (c *Controls) flip(k keys.Key) {
	c.numLock, c.capsLock = c.numLock != (k == keys.NumLock), c.capsLock != (k == keys.CapsLock)
}

// To returns the events that bring the controls into line with others, releases first.
// It unplugs no gamepad, and presses no lock key, which would flip its lock again.
func (c *Controls) To(want *Controls) (events []machine.Event) {
	add := func(needed bool, e machine.Event) {
		if needed {
			events = append(events, e)
		}
	}
	add(want.pad && !c.pad, machine.Event{Kind: machine.PlugPad, Down: true})
	add(want.stick != c.stick, machine.Event{Kind: machine.MoveStick, X: want.stick.X, Y: want.stick.Y})
	add(want.numLock != c.numLock, machine.Event{Kind: machine.FlipLock, Key: keys.NumLock})
	add(want.capsLock != c.capsLock, machine.Event{Kind: machine.FlipLock, Key: keys.CapsLock})
	for _, down := range [...]bool{false, true} {
		for i, held := range want.keys {
			k := keys.Key(i)
			flips := down && (k == keys.NumLock || k == keys.CapsLock)
			add(held == down && c.keys[k] != down && !flips, machine.Event{Kind: machine.SetKey, Key: k, Down: down})
		}
		for b, held := range want.buttons {
			add(held == down && c.buttons[b] != down, machine.Event{Kind: machine.SetButton, Button: machine.Button(b), Down: down})
		}
	}
	return events
}
