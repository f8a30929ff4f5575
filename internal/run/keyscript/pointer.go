package keyscript

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/machine"
)

// buttonNames is in the order of machine's buttons.
var buttonNames = []string{"click", "rightclick", "pada", "padb", "padx", "pady", "padstart", "padback"}

// buttonNamed returns 0 for a name that is no button's.
func buttonNamed(name string) machine.Button {
	name = strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(name))
	return machine.Button(slices.Index(buttonNames, name) + 1)
}

func Describe(s Step) string {
	switch s.Kind {
	case machine.SetButton:
		return "the button " + buttonNames[s.Button-1]
	case machine.MoveMouse, machine.MoveStick:
		return "the " + string(s.Kind) + "'s move"
	}
	return "the key " + s.Key.String()
}

// Acts reports whether a step does more than let go of something.
func Acts(s Step) bool {
	return s.Down && s.Kind != machine.PlugPad || s.Kind == machine.MoveMouse || s.Kind == machine.MoveStick
}

func (e entry) needsPad() bool { return e.Kind == machine.MoveStick || e.Button >= machine.PadA }

func (e *entry) parseMove(device, place string) error {
	const r = machine.StickRange
	e.Kind = machine.Kind(device)
	room, example := image.Rect(0, 0, 320, 200), "160/100"
	if e.Kind == machine.MoveStick {
		room, example = image.Rect(-r, -r, r+1, r+1), "-100/0"
	} else if e.Kind != machine.MoveMouse {
		return errors.New("only the mouse and the stick move: write mouse@160/100 or stick@-100/0")
	}
	across, down, _ := strings.Cut(place, "/")
	x, errX := typed.Whole(across)
	y, errY := typed.Whole(down)
	if errX != nil || errY != nil || !image.Pt(int(x), int(y)).In(room) {
		return fmt.Errorf("write %s@X/Y, as in %[1]s@%s, with X from %d to %d and Y from %d to %d",
			device, example, room.Min.X, room.Max.X-1, room.Min.Y, room.Max.Y-1)
	}
	e.X, e.Y = int16(x), int16(y)
	return nil
}
