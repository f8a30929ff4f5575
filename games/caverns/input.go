package caverns

import "github.com/retro/retro/runtime"

// buttons is a set of the things that a player can ask for.
type buttons uint8

const (
	left buttons = 1 << iota
	right
	jump
	start
	pause
	back
)

var bindings = [...]struct {
	button buttons
	keys   []runtime.Key
}{
	{left, []runtime.Key{runtime.KeyLeft, runtime.KeyA}},
	{right, []runtime.Key{runtime.KeyRight, runtime.KeyD}},
	{jump, []runtime.Key{runtime.KeySpace, runtime.KeyUp, runtime.KeyW, runtime.KeyZ, runtime.PadA}},
	{start, []runtime.Key{runtime.KeySpace, runtime.KeyEnter, runtime.PadA, runtime.PadStart, runtime.MouseLeft}},
	{pause, []runtime.Key{runtime.KeyP, runtime.PadStart}},
	{back, []runtime.Key{runtime.KeyEsc, runtime.PadBack}},
}

// input is what is held, and what has been pressed since the last beat.
type input struct{ held, pressed buttons }

func (in *input) read(pc *runtime.PC) {
	const deadZone = 40
	was := in.held
	in.held = 0
	if push := pc.Stick().X; push < -deadZone {
		in.held = left
	} else if push > deadZone {
		in.held = right
	}
	in.pressed |= in.held &^ was
	// The runtime reports a tap once, and one key may serve two buttons.
	var asked, down, pressed [256]bool
	for _, b := range bindings {
		for _, k := range b.keys {
			if !asked[k] {
				asked[k], down[k], pressed[k] = true, pc.KeyDown(k), pc.KeyPressed(k)
			}
			if down[k] {
				in.held |= b.button
			}
			if pressed[k] {
				in.pressed |= b.button
			}
		}
	}
}

// way returns -1 for left, 1 for right, and 0 for both or neither.
func (b buttons) way() int { return int(b&right/right) - int(b&left/left) }
