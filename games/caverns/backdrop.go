package caverns

import (
	"image"
	"slices"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// A backdrop is three layers of pillars and dripstones, furthest first. Each wraps
// round, and scrolls at half the speed of the one in front.
type backdrop [3]*runtime.Sprite

const layerWidth = 448

// layerSlack is how much taller than the screen a layer is.
func layerSlack(depth int) int { return 16 << depth }

func (b *backdrop) draw(pc *runtime.PC, camera, furthest image.Point) {
	pc.Camera(image.Point{})
	for depth, layer := range b {
		at := image.Pt(-(camera.X >> (len(b) - depth) % layerWidth), -camera.Y*layerSlack(depth)/max(furthest.Y, 2*layerSlack(len(b)-1)))
		pc.Draw(at, layer)
		pc.Draw(at.Add(image.Pt(layerWidth, 0)), layer)
	}
}

func newBackdrop(c *cave) (b backdrop) {
	for depth := range b {
		l := layer{cave: c, depth: depth, height: runtime.Height + layerSlack(depth)}
		l.pixels = slices.Repeat([]runtime.Color{arcade.Clear}, layerWidth*l.height)
		if depth == 0 {
			for y := range l.height {
				l.span(y, 0, layerWidth, 3)
			}
		}
		l.build()
		b[depth] = runtime.NewSprite(layerWidth, l.pixels, arcade.Clear)
	}
	return b
}

// A layer is one of them being painted.
type layer struct {
	cave          *cave
	depth, height int
	pixels        []runtime.Color
	draws         int
}

// between returns the next of a fixed series of numbers from least to most.
func (l *layer) between(least, most int) int {
	l.draws++
	return least + arcade.Noise(image.Pt(l.draws, l.depth+int(l.cave.haze.G)), most-least+1)
}

// span paints part of a row. The haze is brightest a little below the middle, and thinner in front of nearer rock.
func (l *layer) span(y, from, to, lift int) {
	if y < 0 || y >= l.height {
		return
	}
	peak := l.height * 3 / 5
	if l.cave.molten {
		peak = l.height * 9 / 10
	}
	glow := max(l.height-arcade.Abs(y-peak)*5/4, 0) * [...]int{9, 6, 3}[l.depth] * 16 / l.height
	for x := from; x < to; x++ {
		p := image.Pt((x+layerWidth)%layerWidth, y)
		l.pixels[y*layerWidth+p.X] = haze(2 - l.depth/2 + lift + (glow+arcade.Dither(p))/16)
	}
}

// cone paints a dripstone or a crystal that points up (way -1) or down (1), and leans so many pixels.
func (l *layer) cone(root image.Point, way, length, girth, lean int) {
	seed := l.between(0, 999)
	for i := range length {
		left := length - i
		half := girth*left*left/(length*length)*2/3 + girth*left/length/3
		half += min(half/3, arcade.Noise(image.Pt(i/5, seed), 2))
		if lean != 0 {
			half = min(girth/2, left*2/3)
		}
		x, y := root.X+lean*i/length, root.Y+way*i
		l.span(y, x-half, x+half+1, 0)
		if facet := half / 3; lean != 0 {
			l.span(y, x-half, x-facet, 1)
		} else {
			l.span(y, x-half, x-half+facet+1, 1)
		}
	}
}

func (l *layer) build() {
	scale := 2 + l.depth
	for i, pillars := 0, 4-l.depth; i < pillars; i++ {
		x := i*layerWidth/pillars + l.between(0, 60)
		l.cone(image.Pt(x, 0), 1, l.height*9/10, 11*scale, 0)
		l.cone(image.Pt(x+2, l.height), -1, l.height*4/5, 12*scale, 0)
	}
	for x := 0; x < layerWidth; x += l.between(4, 9) * scale {
		l.cone(image.Pt(x, 0), 1, l.between(30, 95), l.between(4, 8)*scale, 0)
	}
	for x := 0; x < layerWidth; x += l.between(4, 10) * scale {
		lean := 0
		if l.cave.crystals && !l.cave.molten {
			lean = l.between(-8, 7)*4 + 2
		}
		l.cone(image.Pt(x, l.height), -1, l.between(35, 100), l.between(5, 9)*scale, lean)
	}
}
