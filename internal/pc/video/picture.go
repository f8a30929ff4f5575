package video

import (
	"bytes"
	"image"
	"slices"
	"time"
)

// A painter follows the beam, as late as it can: just before something changes,
// or when the picture is asked for.
type painter struct {
	watchFrom step // the start of the first frame that is wanted
	painted   step // how far the beam has been followed
	stale     step // how much further until the tube matches memory
	tube      image.RGBA
	tubeLook  look
	tubeAhead bool // the tube may differ from picture

	picture image.RGBA // the last whole frame
	serial  uint64

	snapshotValid bool // picture is memory as it is now, in snapshotLook
	snapshotLook  look

	inks      [256]uint32 // each pixel value as R, G, B, A bytes, little-endian
	inksValid bool
}

// A look is what differs from frame to frame with no write in between.
type look struct {
	start            int
	cursorOn, textOn bool
}

// lookOf returns the look of the frame that begins at s.
func (c *Card) lookOf(s step) look {
	l := look{start: c.startOf(s)}
	if c.mode.layout() == layoutText {
		frame := s / frameSteps
		l.cursorOn, l.textOn = frame&8 == 0, frame&16 == 0
	}
	return l
}

// Watch promises that the next call of [Card.Picture] will be for time at or
// later. Frames that end too early to be shown then are not painted, and cost
// nothing; all later ones are. Call it before the time leading up to at is run,
// and with the largest Duration to stop painting, which is how a card starts.
func (c *Card) Watch(at time.Duration) {
	c.watchFrom = max(stepAt(at).lastFrame(), 0)
	c.due = c.watchFrom.time()
}

// Picture returns the last frame that the beam has completed. If that frame was
// not watched, it shows video memory as it is now instead.
//
// The image belongs to the card, and holds until the next call that takes a
// time. Its size depends on the [Mode]; stretch it to 4:3. The serial number
// changes only when the picture does, and is never 0.
func (c *Card) Picture(now time.Duration) (img *image.RGBA, serial uint64) {
	if now >= c.due {
		c.catchUp(now)
	}
	if s := stepAt(now); s.lastFrame() < c.watchFrom {
		c.snapshot(s)
	}
	return &c.picture, c.serial
}

// noteChange takes in the changes made since the beam was last followed.
func (c *Card) noteChange() {
	if c.changed {
		c.changed, c.stale, c.snapshotValid = false, frameSteps, false
	}
}

// catchUp follows the beam to now, painting at most two frames.
func (c *Card) catchUp(now time.Duration) {
	c.noteChange()
	to := stepAt(now)
	if from := max(c.watchFrom, to.lastFrame()); c.painted < from {
		c.painted = from
		if c.stale > 0 {
			c.stale = frameSteps
		}
	}
	for c.painted < to {
		place := c.painted % frameSteps
		frame := c.painted - place
		end := min(to-frame, frameSteps)
		if place < pictureEnd {
			c.scan(c.lookOf(frame), place, min(end, pictureEnd))
			if end >= pictureEnd {
				c.publish()
			}
		}
		c.stale = max(c.stale-(end-place), 0)
		c.painted = frame + end
	}
	if to%frameSteps >= pictureEnd {
		c.due = to.next(0).time()
	} else {
		c.due = (to + 1).time()
	}
}

// scan paints the tube from one place in a frame to another.
func (c *Card) scan(l look, from, to step) {
	if size := c.mode.size(); c.tube.Rect.Max != size {
		resize(&c.tube, size)
		c.stale = frameSteps
	}
	if l != c.tubeLook {
		c.tubeLook, c.stale = l, frameSteps
	}
	if c.stale == 0 {
		return
	}
	c.tubeAhead = true
	// Where the picture has a row for two lines, it takes the first.
	shift := c.lineShift()
	for start := from - from%lineSteps; start < to; start += lineSteps {
		line := int(start / lineSteps)
		left, right := max(from-start, 0), min(to-start, shownSteps)
		if line&shift == 0 && left < right {
			c.paintLine(c.tube.Pix[line>>shift*c.tube.Stride:], l, line, int(left), int(right))
		}
	}
}

// lineShift turns a line's number into that of a row of the picture.
func (c *Card) lineShift() int {
	if c.mode.layout() == layoutText {
		return 0
	}
	return 1
}

// publish makes the frame on the tube the picture.
func (c *Card) publish() {
	if !c.tubeAhead {
		return
	}
	c.tubeAhead, c.snapshotValid = false, false
	if c.picture.Rect != c.tube.Rect {
		resize(&c.picture, c.tube.Rect.Max)
	} else if bytes.Equal(c.picture.Pix, c.tube.Pix) {
		return
	}
	copy(c.picture.Pix, c.tube.Pix)
	c.serial++
}

// snapshot makes the picture from memory as it is at s. It leaves the tube
// alone, because a frame that is watched may be under way.
func (c *Card) snapshot(s step) {
	c.noteChange()
	l := c.lookOf(max(s.lastFrame(), 0))
	l.start = c.crtcWord(crtcStart)
	if c.snapshotValid && l == c.snapshotLook {
		return
	}
	c.snapshotValid, c.snapshotLook, c.tubeAhead = true, l, true
	size := c.mode.size()
	differs := c.picture.Rect.Max != size
	if differs {
		resize(&c.picture, size)
	}
	var scratch [80 * cellWidth * 4]byte
	fresh := scratch[:c.picture.Stride]
	for y := range size.Y {
		c.paintLine(fresh, l, y<<c.lineShift(), 0, shownSteps)
		if row := c.picture.Pix[y*len(fresh):][:len(fresh)]; !bytes.Equal(row, fresh) {
			copy(row, fresh)
			differs = true
		}
	}
	if differs {
		c.serial++
	}
}

// resize makes img black and of the given size, in its own memory if that is enough.
func resize(img *image.RGBA, size image.Point) {
	n := 4 * size.X * size.Y
	*img = image.RGBA{Pix: slices.Grow(img.Pix[:0], n)[:n], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	for i := 0; i < n; i += 4 {
		putInk(img.Pix[i:], black)
	}
}
