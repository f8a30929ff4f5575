package guest

import (
	"image"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
)

const (
	width, height = 320, 200
	videoMemory   = 0xA0000

	callCost = 8 // instructions to enter a drawing routine and clip
	runCost  = 3 // and to set up each run of pixels
)

// Screen is the bounds of mode 13h.
var Screen = image.Rect(0, 0, width, height)

// canvas is where drawing goes, and what of it is let through.
type canvas struct {
	clip     image.Rectangle
	back     []byte // made when first used
	buffered bool
	solid    [width]byte // a row of one colour
	dac      dac
}

func (c *canvas) reset() {
	c.clip = Screen
	c.dac.reset()
}

// BeginDrawing charges for a drawing call, and returns the area that it may touch.
func (g *Guest) BeginDrawing() (clip image.Rectangle) {
	g.Spend(callCost)
	return g.canvas.clip
}

// SetClip limits drawing to r.
func (g *Guest) SetClip(r image.Rectangle) { g.canvas.clip = r.Intersect(Screen) }

// UseBackBuffer sends drawing to the back buffer, or to the screen again.
func (g *Guest) UseBackBuffer(on bool) {
	if g.canvas.buffered = on; g.canvas.back == nil {
		g.canvas.back = make([]byte, width*height)
	}
}

// CopyRun draws pixels rightwards from (x, y), clipped, and charges for them.
// The beam moves on between one run and the next, so drawing can tear.
func (g *Guest) CopyRun(x, y int, pixels []byte) {
	c := &g.canvas
	from, to := max(x, c.clip.Min.X), min(x+len(pixels), c.clip.Max.X)
	switch {
	case y < c.clip.Min.Y || y >= c.clip.Max.Y || from >= to:
		g.Spend(1)
	case c.buffered:
		n := copy(c.back[y*width+from:], pixels[from-x:to-x])
		g.board.Work(runCost*g.model.Instruction + clock.Picos(n)*g.model.RAMByte())
	default:
		g.toScreen(y*width+from, pixels[from-x:to-x])
	}
}

// FillRun is CopyRun for the pixels from x0 up to x1 in one colour.
func (g *Guest) FillRun(x0, x1, y int, colour byte) {
	solid := &g.canvas.solid
	if solid[0] != colour {
		for i := range solid {
			solid[i] = colour
		}
	}
	x0, x1 = min(max(x0, 0), width), min(x1, width)
	g.CopyRun(x0, y, solid[:max(x1, x0)-x0])
}

func (g *Guest) toScreen(offset int, pixels []byte) {
	g.board.VGA.WriteBytes(g.Now(), videoMemory+uint32(offset), pixels)
	g.board.Work(runCost*g.model.Instruction + clock.Picos(len(pixels))*g.model.VideoByte)
}

// Show copies part of the back buffer to the screen, whatever the clip.
func (g *Guest) Show(r image.Rectangle) {
	g.BeginDrawing()
	g.UseBackBuffer(g.canvas.buffered)
	r = r.Intersect(Screen)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		g.toScreen(y*width+r.Min.X, g.canvas.back[y*width+r.Min.X:y*width+r.Max.X])
	}
}

// Pixel reads a pixel from wherever drawing goes.
func (g *Guest) Pixel(p image.Point) byte {
	g.Poll()
	if g.canvas.buffered && p.In(Screen) {
		return g.canvas.back[p.Y*width+p.X]
	}
	g.board.Work(g.model.VideoByte)
	return ScreenPixel(g.board.VGA, p)
}

// ScreenPixel reads video memory free of charge. It is 0 off the screen.
func ScreenPixel(card *video.Card, p image.Point) byte {
	if !p.In(Screen) {
		return 0
	}
	return card.Peek(videoMemory + uint32(p.Y*width+p.X))
}
