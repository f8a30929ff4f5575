package video

import "time"

// HastenRetrace makes the vertical retrace come half as often again, from now on, to see what follows it.
// The lines keep their length, so that a wait against snow takes as long as before.
func (c *Card) HastenRetrace(now time.Duration) {
	c.change(now)
	c.hastened = true
	c.decode(now)
}

// shortened returns the raster with a third of its lines taken off the bottom of the picture.
func (r raster) shortened() raster {
	cut := min(r.lines/3, r.shownLines, r.retraceStart)
	r.lines, r.shownLines, r.retraceStart = r.lines-cut, r.shownLines-cut, r.retraceStart-cut
	return r
}

// ShowsCGAGraphics reports whether the card is in one of the CGA's graphics modes, or has been set by
// that card's own registers, as no program written for a later one did.
func (c *Card) ShowsCGAGraphics() bool {
	setByHand := c.cgaLines || c.mode <= Mode06h && c.cgaControl != cgaVideoOn && c.cgaControl != cgaRegistersFor(c.mode).cgaControl
	return c.mode.cgaGraphics() || c.mode <= Mode06h && setByHand
}
