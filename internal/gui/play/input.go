package play

import (
	"image"
	"math"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run/history"
)

// input takes the player's keys, mouse and gamepad to the machine, which is told only of changes.
type input struct {
	*stage
	hands history.Controls // the player's, whatever the machine's are
	pad   host.PadButtons

	screen         ui.Rect     // where the picture is
	mouse, pointer image.Point // where the machine's is, and is to go, in eighths of a pixel
	onScreen       bool
	nextMove       time.Duration

	touched   bool // the player has pressed something
	suspended bool
	changes   []machine.Event // live changes that wait for resume
}

var (
	mouseButtons = map[host.Button]machine.Button{host.LeftButton: machine.MouseLeft, host.RightButton: machine.MouseRight}
	padButtons   = map[host.PadButtons]machine.Button{
		host.PadA: machine.PadA, host.PadB: machine.PadB, host.PadX: machine.PadX, host.PadY: machine.PadY,
		host.PadStart: machine.PadStart, host.PadBack: machine.PadBack,
	}
	padArrows = map[host.PadButtons]keys.Key{
		host.PadUp: keys.Up, host.PadDown: keys.Down, host.PadLeft: keys.Left, host.PadRight: keys.Right,
	}
)

func (in *input) take(e host.Event) {
	in.touched = in.touched || e.Kind == host.KeyDown && !e.Key.IsModifier() || e.Kind == host.MouseDown || e.Pad.Buttons != 0
	switch e.Kind {
	case host.KeyDown, host.KeyUp:
		if !e.Repeat { // the emulated keyboard does its own repeating
			in.setKey(e.Key, e.Kind == host.KeyDown)
		}
	case host.FlipLock:
		in.apply(machine.Event{Kind: machine.FlipLock, Key: e.Key})
	case host.MouseMove:
		in.point(e.X, e.Y)
	case host.MouseDown, host.MouseUp:
		if button, ok := mouseButtons[e.Button]; ok {
			in.point(e.X, e.Y)
			in.sendPointer()
			in.setButton(button, e.Kind == host.MouseDown)
		}
	case host.PadChange:
		in.setPad(e.Pad)
	case host.FocusLost, host.Minimise:
		in.releaseAll()
	}
}

// apply reports whether the machine took the event, or will, and shows why if not.
func (in *input) apply(e machine.Event) bool {
	in.hands.Take(e)
	if in.suspended {
		if !history.IsInput(e) {
			in.changes = append(in.changes, e)
		}
		return true
	}
	err := in.session.Apply(e)
	if err != nil {
		in.view.Alert(err)
	}
	return err == nil
}

// resume gives the machine what it has missed, after a jump in time.
func (in *input) resume() {
	changes := in.changes
	in.suspended, in.changes, in.nextMove = false, nil, 0
	in.session.Hold(&in.hands)
	for _, e := range changes {
		in.apply(e)
	}
}

func (in *input) set(e machine.Event) {
	after := in.hands
	after.Take(e)
	if after != in.hands {
		in.apply(e)
	}
}

func (in *input) setKey(k keys.Key, down bool) {
	in.set(machine.Event{Kind: machine.SetKey, Key: k, Down: down})
}

func (in *input) setButton(b machine.Button, down bool) {
	in.set(machine.Event{Kind: machine.SetButton, Button: b, Down: down})
}

// point notes the screen's place nearest the pointer.
func (in *input) point(x, y float64) {
	pixel := func(offset, length float64, pixels int) int {
		return min(max(int(offset/max(length, 1)*float64(pixels)), 0), pixels-1)
	}
	in.pointer = image.Pt(pixel(x-in.screen.X, in.screen.W, board.Pad.Dx()), pixel(y-in.screen.Y, in.screen.H, board.Pad.Dy()))
	in.onScreen = in.screen.Contains(x, y)
	if !in.options.Program.X86 { // a Go game has no use for the eighths
		in.pointer = in.pointer.Div(machine.Eighths).Mul(machine.Eighths)
	}
}

// sendPointer moves the machine's mouse. A host's may report 1000 times a
// second, and each move is a line in a recording, so most are passed over.
func (in *input) sendPointer() {
	if in.pointer != in.mouse {
		in.nextMove = in.session.Now() + 10*time.Millisecond
		in.mouse = in.pointer
		in.apply(machine.MouseAt(in.mouse))
	}
}

// followDevices gives a DOS program a stick while there is a gamepad, and the mouse once it uses it.
func (in *input) followDevices() {
	if !in.options.Program.X86 || in.session.Replaying() {
		return
	}
	in.set(machine.Event{Kind: machine.PlugPad, Down: in.view.HasPad()})
	if mouse := in.machine().Board().Mouse(); mouse != nil && mouse.InUse {
		in.view.ShareMouse()
		in.view.SetOwnCursor(in.onScreen)
	}
}

// setPad passes on a gamepad. Its cross presses the arrow keys, so it steers any program.
func (in *input) setPad(pad host.Pad) {
	to := image.Pt(int(pad.X), int(pad.Y)).Mul(machine.StickRange).Div(math.MaxInt8)
	in.set(machine.Event{Kind: machine.MoveStick, X: to.X, Y: to.Y})
	for bit := host.PadA; bit != 0; bit <<= 1 {
		if (pad.Buttons^in.pad)&bit == 0 {
			continue
		}
		if arrow, ok := padArrows[bit]; ok {
			in.setKey(arrow, pad.Buttons&bit != 0)
		} else {
			in.setButton(padButtons[bit], pad.Buttons&bit != 0)
		}
	}
	in.pad = pad.Buttons
}

func (in *input) releaseKeys(which func(keys.Key) bool) {
	for i := range 256 {
		if k := keys.Key(i); which(k) {
			in.setKey(k, false)
		}
	}
}

func (in *input) releaseAll() {
	in.setPad(host.Pad{})
	in.releaseKeys(func(keys.Key) bool { return true })
	in.setButton(machine.MouseLeft, false)
	in.setButton(machine.MouseRight, false)
}
