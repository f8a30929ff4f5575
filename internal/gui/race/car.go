package race

import (
	"math"

	"github.com/retro/retro/internal/lab"
)

// The road is seen from a camera that moves at the intended speed, so a car that is
// on time stays on a line down its middle. These are in the canvas's units.
const (
	secondWidth = 150 // of game time
	carPixel    = 1.5
	carLength   = lab.CarWidth * carPixel
	trailLength = 44

	// onTime is the seconds that a car may be off, and still be called on time.
	onTime = 0.1
)

// A car is where a lane's sprite is, and where it has been drawn lately.
type car struct {
	lab.Place
	marks [trailLength]float64 // game times, at least a unit apart
	count int
}

// mark leaves a tyre mark. The gaps between them show how far the car jumps at a time.
func (c *car) mark(played float64) {
	if c.count == 0 || math.Abs(played-c.marks[(c.count-1)%trailLength])*secondWidth >= 1 {
		c.marks[c.count%trailLength] = played
		c.count++
	}
}

// offset returns how far right of the line the car's middle is, on a road of some width.
// A car that is behind is wholly left of the line, with its nose at the distance, and one that
// is ahead wholly right. Where there is no room for that, it is pinned near the edge.
func (c *car) offset(road float64) (x float64, pinned bool) {
	off := math.Abs(c.Lead)
	x = off*secondWidth + carLength/2*min(max(2*off/onTime-1, 0), 1)
	edge := max(road/2-carLength/2-trailLength, carLength)
	return math.Copysign(min(x, edge), c.Lead) + c.sway(), x > edge
}

// sway is held to less than would carry a car over the line.
func (c *car) sway() float64 { return min(max(c.Sway, -0.06), 0.06) * secondWidth }

// carRuns yields the car's pixels as runs of one ink, from 1 to 3.
func carRuns(yield func(run carRun) bool) {
	for y, row := range lab.Car {
		for x, end := 0, 0; x < len(row); x = end {
			for end < len(row) && row[end] == row[x] {
				end++
			}
			if row[x] != 0 && !yield(carRun{x, y, end - x, row[x]}) {
				return
			}
		}
	}
}

type carRun struct {
	x, y, length int
	ink          byte
}
