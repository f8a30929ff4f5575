package machine

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
)

// An Event is an input or a live change: anything that reaches a running machine
// from outside. Its Kind says which fields count. Recordings store it as JSON.
type Event struct {
	Kind Kind `json:"kind"`

	Key    keys.Key `json:"key,omitzero"`
	Button Button   `json:"button,omitzero"`
	Down   bool     `json:"down,omitzero"`
	X      int      `json:"x,omitzero"`
	Y      int      `json:"y,omitzero"`
	// A mouse's place within its pixel, for the modes that have finer ones.
	EighthsX uint8 `json:"x_eighths,omitzero"`
	EighthsY uint8 `json:"y_eighths,omitzero"`

	Divisor clock.Divisor `json:"divisor,omitzero"`
	Model   board.Model   `json:"machine,omitzero"`
	Chip    Chip          `json:"chip,omitzero"`

	FrameRate board.FrameRate `json:"frames_per_1000s,omitzero"`
	FrameMark board.FrameMark `json:"address,omitzero"`
	// Twins mark the loops that take turns with FrameMark's.
	Twins [len(board.FrameMarks{}) - 1]board.FrameMark `json:"twins,omitzero"`

	Own OwnSetting `json:"-"`
}

// An OwnSetting is a value for one of the program's own settings, which the machine only passes on.
type OwnSetting interface{ Check() error }

// A Kind is what an Event does.
type Kind string

// The kinds, with the fields that each uses.
const (
	SetKey     Kind = "key"     // Key, Down
	FlipLock   Kind = "lock"    // Key: Num Lock or Caps Lock changed, with no press of its key
	SetButton  Kind = "button"  // Button, Down
	MoveMouse  Kind = "mouse"   // X, Y in the pixels of the 320x200 screen
	MoveStick  Kind = "stick"   // X, Y from -StickRange to StickRange
	PlugPad    Kind = "pad"     // Down: a gamepad is connected, or not
	SetDivisor Kind = "divisor" // Divisor
	SetMachine Kind = "machine" // Model, Chip
	SetOwn     Kind = "own"     // Own

	SetFrameRate Kind = "fps"   // FrameRate
	SetFrameMark Kind = "frame" // FrameMark, Twins
)

// StickRange is a gamepad's stick pushed all the way.
const StickRange = board.StickRange

// Eighths is how finely a mouse's place is given within a pixel.
const Eighths = 8

// MouseAt returns the event that moves the mouse to a place on board.Pad.
func MouseAt(p image.Point) Event {
	return Event{Kind: MoveMouse, X: p.X / Eighths, Y: p.Y / Eighths, EighthsX: uint8(p.X % Eighths), EighthsY: uint8(p.Y % Eighths)}
}

// MarkFrames returns the event that says which instructions end a frame.
func MarkFrames(marks board.FrameMarks) Event {
	e := Event{Kind: SetFrameMark, FrameMark: marks[0]}
	copy(e.Twins[:], marks[1:])
	return e
}

func (e Event) marks() board.FrameMarks {
	marks := board.FrameMarks{e.FrameMark}
	copy(marks[1:], e.Twins[:])
	return marks
}

// A Button is on the mouse or the gamepad. Recordings store these numbers.
type Button uint8

const (
	MouseLeft Button = iota + 1
	MouseRight
	PadA
	PadB
	PadX
	PadY
	PadStart
	PadBack
)

// Check reports an event that no machine could take.
func (e Event) Check() error {
	_, err := e.change(Defaults())
	return err
}

// change returns the settings as the event leaves them.
func (e Event) change(s Settings) (Settings, error) {
	switch e.Kind {
	case SetKey:
		if e.Key.String() == "" {
			return s, errors.New("a key event names no key")
		}
	case FlipLock:
		if e.Key != keys.NumLock && e.Key != keys.CapsLock {
			return s, fmt.Errorf("%q is no lock: use numlock or capslock", e.Key)
		}
	case SetButton:
		if e.Button < MouseLeft || e.Button > PadBack {
			return s, fmt.Errorf("there is no button %d", e.Button)
		}
	case MoveMouse, MoveStick, PlugPad:
	case SetDivisor:
		s.Divisor = e.Divisor
		return s, s.Check()
	case SetMachine:
		s.Model, s.Chip = e.Model.WithCardsOf(s.Model), e.Chip
		return s, s.Check()
	case SetFrameRate:
		s.FrameRate = e.FrameRate
		return s, s.Check()
	case SetFrameMark:
		marks := e.marks()
		return s, slices.Max(marks[:]).Check()
	case SetOwn:
		if e.Own == nil {
			return s, errors.New("an event names no setting")
		}
		return s, e.Own.Check()
	default:
		return s, fmt.Errorf("unknown kind of event %q", e.Kind)
	}
	return s, nil
}
