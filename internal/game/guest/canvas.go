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

// canvas is where drawing goes, and what of it is let through. Drawing is in the
// world's coordinates, which are the screen's plus the camera.
type canvas struct {
	clip        image.Rectangle // on the screen
	camera      image.Point
	view        image.Rectangle // the clip in the world
	back        []byte          // made when first used
	buffered    bool
	solid       [width]byte // a row of one colour, as far as solidLength
	solidLength int
	dac         dac
	presenter   presenter
}

func (c *canvas) reset() {
	c.clip, c.view = Screen, Screen
	c.dac.reset()
}

// BeginDrawing charges for a drawing call, and returns the area that it may touch.
func (g *Guest) BeginDrawing() (clip image.Rectangle) {
	g.Spend(callCost)
	return g.canvas.view
}

// SetClip limits drawing to a part of the screen.
func (g *Guest) SetClip(r image.Rectangle) {
	g.canvas.clip = r.Intersect(Screen)
	g.SetCamera(g.canvas.camera)
}

// SetCamera puts a point of the world at the screen's top left.
func (g *Guest) SetCamera(p image.Point) { g.canvas.camera, g.canvas.view = p, g.canvas.clip.Add(p) }

// Visible returns the part of the world that is on the screen.
func (g *Guest) Visible() image.Rectangle { return Screen.Add(g.canvas.camera) }

// UseBackBuffer sends drawing to the back buffer, or to the screen again.
func (g *Guest) UseBackBuffer(on bool) {
	if g.canvas.buffered = on; g.canvas.back == nil {
		g.canvas.back = make([]byte, width*height)
	}
}

// CopyRun draws pixels rightwards from (x, y), clipped, and charges for them. It follows BeginDrawing.
// The beam moves on between one run and the next, so drawing can tear.
func (g *Guest) CopyRun(x, y int, pixels []byte) {
	c := &g.canvas
	from, to := max(x, c.view.Min.X), min(x+len(pixels), c.view.Max.X)
	if y < c.view.Min.Y || y >= c.view.Max.Y || from >= to {
		g.board.WorkOn(g.model.Instruction)
		return
	}
	pixels = pixels[from-x : to-x]
	x, y = from-c.camera.X, y-c.camera.Y
	c.presenter.drawn[y].cover(x, x+len(pixels))
	if !c.buffered {
		g.toScreen(y*width+x, pixels)
		return
	}
	copy(c.back[y*width+x:], pixels)
	g.board.WorkOn(g.bufferCost(1, len(pixels)))
}

// Plot is CopyRun for one pixel. A game may call it millions of times a second.
func (g *Guest) Plot(p image.Point, colour byte) {
	c := &g.canvas
	if !p.In(c.view) {
		g.Spend(1)
		return
	}
	p = p.Sub(c.camera)
	c.presenter.drawn[p.Y].cover(p.X, p.X+1)
	if c.buffered {
		c.back[p.Y*width+p.X] = colour
		g.board.Work(g.bufferCost(1, 1))
		return
	}
	g.board.VGA.Write(g.Now(), videoMemory+uint32(p.Y*width+p.X), colour)
	g.board.Work(g.screenCost(1))
}

// FillRun is CopyRun for the pixels from x0 up to x1 in one colour.
func (g *Guest) FillRun(x0, x1, y int, colour byte) {
	c := &g.canvas
	x0, x1 = min(max(x0, c.view.Min.X), c.view.Max.X), min(x1, c.view.Max.X)
	n := min(max(x1, x0)-x0, width)
	if c.solid[0] != colour {
		c.solidLength = 0
	}
	for ; c.solidLength < n; c.solidLength++ {
		c.solid[c.solidLength] = colour
	}
	g.CopyRun(x0, y, c.solid[:n])
}

func (g *Guest) bufferCost(runs, pixels int) clock.Picos {
	return clock.Picos(runs)*runCost*g.model.Instruction + clock.Picos(pixels)*g.model.RAMByte()
}

func (g *Guest) screenCost(pixels int) clock.Picos {
	return runCost*g.model.Instruction + clock.Picos(pixels)*g.model.VideoByte
}

func (g *Guest) toScreen(offset int, pixels []byte) {
	g.board.VGA.WriteBytes(g.Now(), videoMemory+uint32(offset), pixels)
	g.board.WorkOn(g.screenCost(len(pixels)))
}

func (g *Guest) fromScreen(x, y int, pixels []byte) {
	for i := range pixels {
		pixels[i] = ScreenPixel(g.board.VGA, image.Pt(x+i, y))
	}
	g.board.WorkOn(g.screenCost(len(pixels)))
}

// Show copies part of the back buffer to the screen, whatever the clip and camera.
func (g *Guest) Show(r image.Rectangle) {
	g.BeginDrawing()
	g.UseBackBuffer(g.canvas.buffered)
	g.loadRotated()
	r = r.Intersect(Screen)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		g.toScreen(y*width+r.Min.X, g.canvas.back[y*width+r.Min.X:y*width+r.Max.X])
	}
}

// ReadRun reads pixels rightwards from (x, y), from wherever drawing goes. They must all be Visible.
func (g *Guest) ReadRun(x, y int, pixels []byte) {
	c := &g.canvas
	if x, y = x-c.camera.X, y-c.camera.Y; !c.buffered {
		g.fromScreen(x, y, pixels)
		return
	}
	copy(pixels, c.back[y*width+x:])
	g.board.WorkOn(g.bufferCost(1, len(pixels)))
}

// Pixel reads a pixel from wherever drawing goes.
func (g *Guest) Pixel(p image.Point) byte {
	g.board.Work(g.pollCost()) // a loop over pixels is no wait
	if p = p.Sub(g.canvas.camera); g.canvas.buffered && p.In(Screen) {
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
