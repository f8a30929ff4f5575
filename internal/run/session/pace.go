package session

import "time"

// A pace sizes slices of emulated time by the wall clock, which no result can depend on.
type pace struct {
	slice    time.Duration
	patience time.Duration // what one should take
	began    time.Time
}

func newPace(patience time.Duration) pace { return pace{time.Millisecond, patience, time.Now()} }

// adjust follows each slice.
func (p *pace) adjust() {
	took := time.Since(p.began)
	p.began = p.began.Add(took)
	p.slice = min(max(p.slice*p.patience/max(took, p.patience/2, 1), time.Millisecond), longestStep)
}
