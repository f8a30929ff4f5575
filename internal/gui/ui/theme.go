package ui

import "image/color"

// A Color is not premultiplied.
type Color = color.NRGBA

var (
	Background = rgb(0x0D1017)
	Surface    = rgb(0x171C27) // panels
	Raised     = rgb(0x232A3A) // things on panels
	Border     = rgb(0x333D52)
	Ink        = rgb(0xE8ECF4)
	Muted      = rgb(0x9AA5BA)
	Faint      = rgb(0x6B7690)
	Accent     = rgb(0xFFB84D) // the amber of a monochrome monitor
	Good       = rgb(0x62D68F)
	Bad        = rgb(0xFF7070)
	Info       = rgb(0x62BEFF)
)

// Series are colours that tell lanes and curves apart.
var Series = [...]Color{
	Info, Accent, Good, rgb(0xF58BD0), rgb(0xAE9BFF), rgb(0x55DDD2), Bad, rgb(0xD6DD62), rgb(0xFF9660), rgb(0xB8C4DA),
}

var (
	Title   = Style{Font: Bold, Size: 26, Color: Ink}
	Heading = Style{Font: Bold, Size: 17, Color: Ink}
	Body    = Style{Size: 15, Color: Ink}
	Small   = Style{Size: 13, Color: Muted}
	Figure  = Style{Font: Mono, Size: 14, Color: Ink}
)

func rgb(v uint32) Color { return Color{R: byte(v >> 16), G: byte(v >> 8), B: byte(v), A: 255} }

// Fade returns c with its opacity scaled by share, from 0 to 1.
func Fade(c Color, share float64) Color {
	c.A = byte(float64(c.A) * share)
	return c
}

// Panel draws a card to put things on. What is under it shows through a little.
func (c *Canvas) Panel(r Rect) {
	c.Round(r, 10, Fade(Surface, 0.95))
	c.Outline(r, 10, 1, Border)
}

var keyStyle = Style{Font: Bold, Size: 12.5, Color: Ink, Align: Centre}

// KeyCapWidth returns the width that KeyCap would draw.
func KeyCapWidth(name string) float64 { return max(keyStyle.Width(name)+14, 24) }

// KeyCap draws a key whose left edge is at x and middle at y, and returns its width.
func (c *Canvas) KeyCap(x, y float64, name string) float64 {
	r := Rect{X: x, Y: y - 11, W: KeyCapWidth(name), H: 22}
	c.Round(r, 5, Border)
	r.H -= 2
	c.Round(r.Inset(1), 4, Raised)
	c.Text(x+r.W/2, y-1, keyStyle, name)
	return r.W
}

// Hint draws a key and what it does, and returns the x at which another can follow.
func (c *Canvas) Hint(x, y float64, key, does string) float64 {
	if key == "" { // the user has left the action with none
		return x
	}
	x += c.KeyCap(x, y, key) + 7
	return x + c.Text(x, y, Small, does) + 20
}
