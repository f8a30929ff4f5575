package runtime

import (
	"cmp"
	"image"
	"math/bits"
	"sort"
)

// Plot sets one pixel.
func (pc *PC) Plot(p image.Point, c Color) { pc.guest().Plot(p, byte(c)) }

// Fill paints a rectangle.
func (pc *PC) Fill(r image.Rectangle, c Color) {
	g := pc.guest()
	r = r.Intersect(g.BeginDrawing())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		g.FillRun(r.Min.X, r.Max.X, y, byte(c))
	}
}

// Rect draws the outermost pixels of a rectangle.
func (pc *PC) Rect(r image.Rectangle, c Color) {
	g := pc.guest()
	shown := r.Intersect(g.BeginDrawing())
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		if y == r.Min.Y || y == r.Max.Y-1 {
			g.FillRun(r.Min.X, r.Max.X, y, byte(c))
			continue
		}
		pc.Plot(image.Pt(r.Min.X, y), c)
		pc.Plot(image.Pt(r.Max.X-1, y), c)
	}
}

// Line draws a line that includes both its ends. They may lie any distance off the screen.
func (pc *PC) Line(from, to image.Point, c Color) {
	clip := pc.guest().BeginDrawing()
	if to.Y < from.Y {
		from, to = to, from // so that a line drawn backwards covers the same pixels
	}
	across, down := distance(from.X, to.X), distance(from.Y, to.Y)
	if across >= down {
		for x := max(min(from.X, to.X), clip.Min.X); x <= min(max(from.X, to.X), clip.Max.X-1); x++ {
			pc.Plot(image.Pt(x, from.Y+share(down, distance(from.X, x), across)), c)
		}
		return
	}
	way := cmp.Compare(to.X, from.X)
	for y := max(from.Y, clip.Min.Y); y <= min(to.Y, clip.Max.Y-1); y++ {
		pc.Plot(image.Pt(from.X+way*share(across, distance(from.Y, y), down), y), c)
	}
}

func distance(a, b int) uint { return uint(max(a, b) - min(a, b)) }

// share returns part/whole of length, to the nearest pixel.
func share(length, part, whole uint) int {
	high, low := bits.Mul(length, part)
	low, carry := bits.Add(low, whole/2, 0)
	pixels, _ := bits.Div(high+carry, low, max(whole, 1))
	return int(pixels)
}

// Circle draws the edge of the disc that [PC.FillCircle] paints.
func (pc *PC) Circle(centre image.Point, radius int, c Color) { pc.ring(centre, radius, false, c) }

// FillCircle paints the pixels that lie within radius and a half of centre.
func (pc *PC) FillCircle(centre image.Point, radius int, c Color) { pc.ring(centre, radius, true, c) }

func (pc *PC) ring(centre image.Point, radius int, filled bool, c Color) {
	g := pc.guest()
	clip := g.BeginDrawing()
	for y := max(centre.Y-radius, clip.Min.Y); y <= min(centre.Y+radius, clip.Max.Y-1); y++ {
		dy := max(y-centre.Y, centre.Y-y)
		outer := halfWidth(radius, dy)
		inner := min(halfWidth(radius, dy+1)+1, outer)
		g.Spend(6)
		if filled || inner == 0 {
			g.FillRun(centre.X-outer, centre.X+outer+1, y, byte(c))
			continue
		}
		g.FillRun(centre.X-outer, centre.X-inner+1, y, byte(c))
		g.FillRun(centre.X+inner, centre.X+outer+1, y, byte(c))
	}
}

// halfWidth is how far a disc reaches to each side, dy rows from its centre. It is -1 past the disc.
func halfWidth(radius, dy int) int {
	return sort.Search(radius+1, func(dx int) bool { return dx*dx+dy*dy > radius*radius+radius }) - 1
}
