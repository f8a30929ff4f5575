package guest

import (
	"image"
	"sort"
)

// A Shape is a picture with see-through parts, kept as its runs of solid pixels.
// It never changes. The zero value is empty.
type Shape struct {
	size   image.Point
	runs   []run   // top to bottom, and left to right
	rows   []int32 // for each row and one more, how many runs come before it
	pixels []byte  // of all the runs, end to end
}

// A run is the pixels of row y from left up to right. They start at index first of its shape's.
type run struct{ left, right, y, first int32 }

// end is the index after its last pixel.
func (r *run) end() int32 { return r.first + r.right - r.left }

// NewShape asks for each pixel of a picture in turn.
func NewShape(size image.Point, pixel func(x, y int) (colour byte, solid bool)) Shape {
	s := Shape{size: size, rows: make([]int32, 1, size.Y+1)}
	for y := range size.Y {
		inRun := false
		for x := range size.X {
			colour, solid := pixel(x, y)
			if solid && !inRun {
				s.runs = append(s.runs, run{int32(x), int32(x), int32(y), int32(len(s.pixels))})
			}
			if solid {
				s.pixels = append(s.pixels, colour)
				s.runs[len(s.runs)-1].right++
			}
			inRun = solid
		}
		s.rows = append(s.rows, int32(len(s.runs)))
	}
	return s
}

// Bounds returns the shape's rectangle, which starts at (0, 0).
func (s *Shape) Bounds() image.Rectangle { return image.Rectangle{Max: s.size} }

// At returns one of the shape's pixels, and whether it is solid. Those off the edge are not.
func (s *Shape) At(p image.Point) (colour byte, solid bool) {
	if !p.In(s.Bounds()) {
		return 0, false
	}
	row := s.runsIn(p.Y, p.Y+1)
	i := sort.Search(len(row), func(i int) bool { return int(row[i].right) > p.X })
	if i == len(row) || int(row[i].left) > p.X {
		return 0, false
	}
	return s.pixels[int(row[i].first-row[i].left)+p.X], true
}

// runsIn returns the runs of the rows from top up to bottom.
func (s *Shape) runsIn(top, bottom int) []run { return s.runs[s.rows[top]:s.rows[bottom]] }
