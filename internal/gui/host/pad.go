package host

import "math"

// Steer adds a gamepad's stick, whose axes run from -1 to 1, unless another's is in use.
func (p *Pad) Steer(x, y float64) {
	if p.X == 0 && p.Y == 0 {
		p.X, p.Y = axis(x), axis(y)
	}
}

// axis ignores the slack at a stick's centre, and keeps few enough steps that
// a trembling thumb does not flood a recording.
func axis(v float64) int8 {
	const slack, steps = 0.2, 16
	travel := min(max(math.Abs(v)-slack, 0)/(1-slack), 1)
	return int8(math.Copysign(math.Round(travel*steps)*math.MaxInt8/steps, v))
}
