package ui

// A Rect is a rectangle in canvas units.
type Rect struct{ X, Y, W, H float64 }

func (r Rect) Right() float64 { return r.X + r.W }

func (r Rect) Bottom() float64 { return r.Y + r.H }

func (r Rect) Centre() (x, y float64) { return r.X + r.W/2, r.Y + r.H/2 }

// Inset moves every edge inwards by d.
func (r Rect) Inset(d float64) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

func (r Rect) Contains(x, y float64) bool {
	return x >= r.X && x < r.Right() && y >= r.Y && y < r.Bottom()
}

// Centred returns a rectangle of the given size with the same middle.
func (r Rect) Centred(w, h float64) Rect { return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h} }

// Monitor returns the largest 4:3 rectangle in the middle of r. Every video
// mode filled that shape, whatever its size in pixels.
func (r Rect) Monitor() Rect {
	w := min(r.W, r.H*4/3)
	return r.Centred(w, w*3/4)
}
