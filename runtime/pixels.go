package runtime

import (
	"image"
	"unsafe"
)

// WritePixels draws a block of the game's own pixels, which fill r row by row.
// If there are too few, the rows that they do not fill are left alone.
func (pc *PC) WritePixels(r image.Rectangle, pixels []Color) {
	g := pc.guest()
	eachRow(r, g.BeginDrawing(), pixels, g.CopyRun)
}

// ReadPixels copies r into pixels, row by row, from the screen or from the back buffer
// if that is in use. Pixels off the edge are 0. If there is too little room, it reads the rows that fit.
func (pc *PC) ReadPixels(r image.Rectangle, pixels []Color) {
	g := pc.guest()
	g.BeginDrawing()
	eachRow(r, r, pixels, func(_, _ int, row []byte) { clear(row) })
	eachRow(r, g.Visible(), pixels, g.ReadRun)
}

// eachRow visits the parts of a block's whole rows that lie within a rectangle.
func eachRow(block, within image.Rectangle, pixels []Color, visit func(x, y int, row []byte)) {
	part, width := block.Intersect(within), block.Dx()
	if width <= 0 {
		return
	}
	bytes, rows := unsafe.Slice((*byte)(unsafe.SliceData(pixels)), len(pixels)), len(pixels)/width // a Color is a byte
	for y := part.Min.Y; y < part.Max.Y && uint(y-block.Min.Y) < uint(rows); y++ {
		visit(part.Min.X, y, bytes[(y-block.Min.Y)*width+part.Min.X-block.Min.X:][:part.Dx()])
	}
}
