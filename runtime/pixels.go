package runtime

import "image"

// WritePixels draws a block of the game's own pixels, which fill r row by row.
// If there are too few, the rows that they do not fill are left alone.
func (pc *PC) WritePixels(r image.Rectangle, pixels []Color) {
	g := pc.guest()
	eachRow(r, g.BeginDrawing(), pixels, func(x, y int, row []Color) {
		run := g.Row()[:len(row)]
		for i, c := range row {
			run[i] = byte(c)
		}
		g.CopyRun(x, y, run)
	})
}

// ReadPixels copies r into pixels, row by row, from the screen or from the back buffer
// if that is in use. Pixels off the edge are 0. If there is too little room, it reads the rows that fit.
func (pc *PC) ReadPixels(r image.Rectangle, pixels []Color) {
	g := pc.guest()
	g.BeginDrawing()
	eachRow(r, r, pixels, func(_, _ int, row []Color) { clear(row) })
	eachRow(r, g.Visible(), pixels, func(x, y int, row []Color) {
		var run [Width]byte
		g.ReadRun(x, y, run[:len(row)])
		for i := range row {
			row[i] = Color(run[i])
		}
	})
}

// eachRow visits the parts of a block's whole rows that lie within a rectangle.
func eachRow(block, within image.Rectangle, pixels []Color, visit func(x, y int, row []Color)) {
	part, width := block.Intersect(within), block.Dx()
	if width <= 0 {
		return
	}
	for y := part.Min.Y; y < part.Max.Y && uint(y-block.Min.Y) < uint(len(pixels)/width); y++ {
		visit(part.Min.X, y, pixels[(y-block.Min.Y)*width+part.Min.X-block.Min.X:][:part.Dx()])
	}
}
