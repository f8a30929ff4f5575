package play

import (
	"image"
	"math"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/keys"
)

// input is what the machine has been told, so that it is told only of changes.
type input struct {
	keys         [256]bool
	buttons      [machine.PadBack + 1]bool
	mouse, stick image.Point
	pad          host.PadButtons

	plugged bool

	pointer  image.Point // where the mouse is to go; like mouse, in eighths of a pixel
	onScreen bool
	nextMove time.Duration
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

// Input implements window.Scene.
func (s *Scene) Input(e host.Event) {
	if s.steerTravel(e) || s.clickOffer(e) {
		return
	}
	if s.endNote != "" && s.travel.phase == playing {
		if dismisses(e) {
			s.view.Leave()
		}
		return
	}
	if s.clickTour(e) {
		return
	}
	switch e.Kind {
	case host.KeyDown, host.KeyUp:
		if e.Key == keys.Esc && e.Kind == host.KeyDown && s.session.Replaying() {
			s.view.Leave()
		} else if !e.Repeat { // the emulated keyboard does its own repeating
			if s.setKey(e.Key, e.Kind == host.KeyDown); e.Kind == host.KeyUp && !e.Key.IsModifier() {
				s.noteKeyUp()
			}
		}
	case host.FlipLock:
		s.apply(machine.Event{Kind: machine.FlipLock, Key: e.Key})
	case host.MouseMove:
		s.point(e.X, e.Y)
	case host.MouseDown, host.MouseUp:
		if button, ok := mouseButtons[e.Button]; ok {
			s.point(e.X, e.Y)
			s.sendPointer()
			s.setButton(button, e.Kind == host.MouseDown)
		}
	case host.PadChange:
		s.setPad(e.Pad)
	case host.FocusLost, host.Minimise:
		s.releaseAll()
		s.player.Pause() // time may be about to stop
	}
}

func dismisses(e host.Event) bool {
	if e.Kind == host.PadChange {
		return e.Pad.Buttons&(host.PadA|host.PadStart) != 0
	}
	return e.Kind == host.KeyDown && !e.Repeat && (e.Key == keys.Esc || e.Key.Code() == keys.Enter.Code())
}

// apply reports whether the machine took the event, and shows why if not.
func (s *Scene) apply(e machine.Event) bool {
	if s.travel.intercept(e) {
		return true
	}
	err := s.session.Apply(e)
	if err != nil {
		s.view.Alert(err)
	}
	return err == nil
}

func (s *Scene) setKey(k keys.Key, down bool) {
	if s.input.keys[k] != down {
		s.input.keys[k] = down
		s.apply(machine.Event{Kind: machine.SetKey, Key: k, Down: down})
	}
}

func (s *Scene) setButton(b machine.Button, down bool) {
	if s.input.buttons[b] != down {
		s.input.buttons[b] = down
		s.apply(machine.Event{Kind: machine.SetButton, Button: b, Down: down})
	}
}

// point notes the screen's place nearest the pointer.
func (s *Scene) point(x, y float64) {
	pixel := func(offset, length float64, pixels int) int {
		return min(max(int(offset/max(length, 1)*float64(pixels)), 0), pixels-1)
	}
	s.input.pointer = image.Pt(pixel(x-s.screen.X, s.screen.W, board.Pad.Dx()), pixel(y-s.screen.Y, s.screen.H, board.Pad.Dy()))
	if s.input.onScreen = s.screen.Contains(x, y); !s.options.Program.X86 { // a Go game has no use for the eighths
		s.input.pointer = s.input.pointer.Div(machine.Eighths).Mul(machine.Eighths)
	}
}

// sendPointer moves the machine's mouse. A host's may report 1000 times a
// second, and each move is a line in a recording, so most are passed over.
func (s *Scene) sendPointer() {
	if s.input.pointer != s.input.mouse {
		s.input.nextMove = s.session.Now() + 10*time.Millisecond
		s.input.mouse = s.input.pointer
		s.apply(machine.MouseAt(s.input.mouse))
	}
}

// followDevices gives a DOS program a stick while there is a gamepad, and the mouse once it uses it.
func (s *Scene) followDevices() {
	if !s.options.Program.X86 || s.session.Replaying() {
		return
	}
	if s.input.plugged != s.view.HasPad() {
		s.input.plugged = !s.input.plugged
		s.apply(machine.Event{Kind: machine.PlugPad, Down: s.input.plugged})
	}
	if mouse := s.machine.Board().Mouse(); mouse != nil && mouse.InUse {
		s.view.ShareMouse()
		s.view.SetOwnCursor(s.input.onScreen)
	}
}

// setPad passes on a gamepad. Its cross presses the arrow keys, so it steers any program.
func (s *Scene) setPad(pad host.Pad) {
	if to := image.Pt(int(pad.X), int(pad.Y)).Mul(machine.StickRange).Div(math.MaxInt8); to != s.input.stick {
		s.input.stick = to
		s.apply(machine.Event{Kind: machine.MoveStick, X: to.X, Y: to.Y})
	}
	for bit := host.PadA; bit != 0; bit <<= 1 {
		if (pad.Buttons^s.input.pad)&bit == 0 {
			continue
		}
		if arrow, ok := padArrows[bit]; ok {
			s.setKey(arrow, pad.Buttons&bit != 0)
		} else {
			s.setButton(padButtons[bit], pad.Buttons&bit != 0)
		}
	}
	s.input.pad = pad.Buttons
}

func (s *Scene) releaseAll() {
	s.setPad(host.Pad{})
	for k := range s.input.keys {
		s.setKey(keys.Key(k), false)
	}
	for b := range s.input.buttons {
		s.setButton(machine.Button(b), false)
	}
}
