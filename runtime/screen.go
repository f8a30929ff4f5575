package runtime

import (
	"image"
	"image/color"
)

// The screen's size in pixels. On the 4:3 tube a pixel is 1.2 times as tall as it is wide.
const (
	Width  = 320
	Height = 200
)

// A Color is an entry in the palette. By default 0 to 15 are the CGA colours,
// 16 to 31 run from black to white, and 32 to 247 are rings of 24 hues.
type Color uint8

// Screen returns the bounds of the screen.
func Screen() image.Rectangle { return image.Rect(0, 0, Width, Height) }

// Camera scrolls all later drawing and reading, so that the point p is at the top
// left of the screen. Set it back to (0, 0) for what stands still, such as a score.
// [PC.Clip], [PC.Show] and [PC.Mouse] keep to the screen's own coordinates.
func (pc *PC) Camera(p image.Point) { pc.guest().SetCamera(p) }

// Clip limits all drawing to r. Clip(Screen()) lifts the limit.
func (pc *PC) Clip(r image.Rectangle) { pc.guest().SetClip(r) }

// BackBuffer sends drawing to a buffer in ordinary memory, or to the screen again.
// The buffer starts black, keeps its contents, and is cheaper to draw on.
func (pc *PC) BackBuffer(on bool) { pc.guest().UseBackBuffer(on) }

// Present shows the back buffer as one picture, with no tear, under any pacing
// method. Call it when a frame has been drawn. It turns the back buffer on if need
// be, and copies only the stretch of each row that has been drawn on.
//
// It waits for the beam, so there are at most 70 pictures a second, and each is
// seen. A copy that takes over 26 ms must tear all the same. A 386 copies the whole
// screen in that time, a 286 a quarter of it, and an XT a sixteenth.
func (pc *PC) Present() { pc.guest().Present() }

// Show copies part of the back buffer to the screen at once, wherever the beam is.
// The whole screen takes an XT 400 ms, so show only what has changed.
func (pc *PC) Show(r image.Rectangle) { pc.guest().Show(r) }

// At returns a pixel of the screen, or of the back buffer if that is in use. It is 0 off the edge.
func (pc *PC) At(p image.Point) Color { return Color(pc.guest().Pixel(p)) }

// SetPalette sets palette entries from first on: SetPalette(0, p...) loads a whole
// [color.Palette]. The VGA keeps the top six bits of red, green and blue, and the
// change shows at once, even in mid-frame.
func (pc *PC) SetPalette(first Color, colors ...color.Color) {
	levels := make([]color.RGBA, len(colors))
	for i, c := range colors {
		levels[i] = color.RGBAModel.Convert(c).(color.RGBA)
	}
	pc.guest().SetPalette(byte(first), levels)
}

// RotatePalette moves each colour from first to last up by a number of entries,
// and round again, which makes water flow with no pixel redrawn. While the back
// buffer is in use, the change waits for [PC.Present] or [PC.Show], as drawing does.
func (pc *PC) RotatePalette(first, last Color, steps int) {
	pc.guest().RotatePalette(byte(first), byte(last), steps)
}

// Fade shows the palette at a percentage of its brightness: 0 is black, and 100 as it was set.
func (pc *PC) Fade(percent int) { pc.guest().Fade(percent) }
