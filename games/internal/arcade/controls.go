package arcade

import (
	"image"

	"github.com/retro/retro/runtime"
)

// Controls is what the player asks for, from the keyboard, gamepad or mouse.
type Controls struct {
	Move    image.Point // -1, 0 or 1 each way
	Fire    bool
	Pointer image.Point
	Pointed bool // the mouse was the last thing to steer
}

var fireKeys = []runtime.Key{runtime.KeySpace, runtime.PadA, runtime.MouseLeft}

func (c *Controls) read(pc *runtime.PC) {
	const deadZone = 40
	stick := pc.Stick()
	axis := func(push int, less, altLess, more, altMore runtime.Key) (way int) {
		if held(pc, less, altLess) || push < -deadZone {
			way--
		}
		if held(pc, more, altMore) || push > deadZone {
			way++
		}
		return way
	}
	c.Move.X = axis(stick.X, runtime.KeyLeft, runtime.KeyA, runtime.KeyRight, runtime.KeyD)
	c.Move.Y = axis(stick.Y, runtime.KeyUp, runtime.KeyW, runtime.KeyDown, runtime.KeyS)
	c.Fire = held(pc, fireKeys...)
	pointer := pc.Mouse()
	c.Pointed = (c.Pointed || pointer != c.Pointer) && c.Move == image.Point{}
	c.Pointer = pointer
}

// held and pressed ask about every key, so that no tap is left over for the next frame.
func held(pc *runtime.PC, keys ...runtime.Key) (found bool) {
	for _, k := range keys {
		found = pc.KeyDown(k) || found
	}
	return found
}

func pressed(pc *runtime.PC, keys ...runtime.Key) (found bool) {
	for _, k := range keys {
		found = pc.KeyPressed(k) || found
	}
	return found
}

func startPressed(pc *runtime.PC) bool {
	return pressed(pc, runtime.KeySpace, runtime.KeyEnter, runtime.PadA, runtime.PadStart, runtime.MouseLeft)
}

func backPressed(pc *runtime.PC) bool { return pressed(pc, runtime.KeyEsc, runtime.PadBack) }

// Sign returns -1, 0 or 1.
func Sign(n int) int { return min(max(n, -1), 1) }

// Abs returns the size of n.
func Abs(n int) int { return max(n, -n) }

// Ways lists up, left, down and right.
var Ways = [...]image.Point{{0, -1}, {-1, 0}, {0, 1}, {1, 0}}
