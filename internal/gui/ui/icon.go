package ui

import (
	"image"
	"image/draw"
)

// Logo draws the product's mark, a timer's square wave, in a square.
func (c *Canvas) Logo(r Rect) {
	c.Round(r, r.W*0.22, Raised)
	c.Outline(r, r.W*0.22, r.W*0.04, Border)
	corners := [...][2]float64{{3, 11}, {5, 11}, {5, 5}, {8, 5}, {8, 11}, {11, 11}, {11, 5}, {13, 5}}
	unit := r.W / 16
	for i, to := range corners[1:] {
		from := corners[i]
		c.Line(r.X+from[0]*unit, r.Y+from[1]*unit, r.X+to[0]*unit, r.Y+to[1]*unit, 1.4*unit, Accent)
	}
}

// Icons returns the logo in the sizes that desktops ask for.
func Icons() (icons []image.Image) {
	for _, size := range []int{16, 32, 48, 128} {
		c := NewCanvas(image.Pt(size, size))
		c.Logo(Rect{W: MinWidth, H: MinWidth})
		var p Painter
		p.Paint(c)
		icon := image.NewNRGBA(p.Layer.Rect)
		draw.Draw(icon, icon.Rect, p.Layer, image.Point{}, draw.Src)
		icons = append(icons, icon)
	}
	return icons
}
