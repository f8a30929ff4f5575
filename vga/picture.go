package vga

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
func (a *Adapter) lookOf(s step) look {
	l := look{start: a.startOf(s)}
	if a.mode.layout() == layoutText {
		frame := s / frameSteps
		l.cursorOn, l.textOn = frame&8 == 0, frame&16 == 0
	}
	return l
}

// Watch promises that the next call of [Adapter.Picture] will be for time at or
// later. Frames that end too early to be shown then are not painted, and cost
// nothing; all later ones are. Call it before the time leading up to at is run,
// and with the largest Duration to stop painting, which is how an adapter starts.
func (a *Adapter) Watch(at time.Duration) {
	a.watchFrom = max(stepAt(at).lastFrame(), 0)
	a.due = a.watchFrom.time()
}

// Picture returns the last frame that the beam has completed. If that frame was
// not watched, it shows video memory as it is now instead.
//
// The image belongs to the adapter, and holds until the next call that takes a
// time. Its size depends on the [Mode]; stretch it to 4:3. The serial number
// changes only when the picture does, and is never 0.
func (a *Adapter) Picture(now time.Duration) (img *image.RGBA, serial uint64) {
	if now >= a.due {
		a.catchUp(now)
	}
	if s := stepAt(now); s.lastFrame() < a.watchFrom {
		a.snapshot(s)
	}
	return &a.picture, a.serial
}

// noteChange takes in the changes made since the beam was last followed.
func (a *Adapter) noteChange() {
	if a.changed {
		a.changed, a.stale, a.snapshotValid = false, frameSteps, false
	}
}

// catchUp follows the beam to now, painting at most two frames.
func (a *Adapter) catchUp(now time.Duration) {
	a.noteChange()
	to := stepAt(now)
	if from := max(a.watchFrom, to.lastFrame()); a.painted < from {
		a.painted = from
		if a.stale > 0 {
			a.stale = frameSteps
		}
	}
	for a.painted < to {
		place := a.painted % frameSteps
		frame := a.painted - place
		end := min(to-frame, frameSteps)
		if place < pictureEnd {
			a.scan(a.lookOf(frame), place, min(end, pictureEnd))
			if end >= pictureEnd {
				a.publish()
			}
		}
		a.stale = max(a.stale-(end-place), 0)
		a.painted = frame + end
	}
	if to%frameSteps >= pictureEnd {
		a.due = to.next(0).time()
	} else {
		a.due = (to + 1).time()
	}
}

// scan paints the tube from one place in a frame to another.
func (a *Adapter) scan(l look, from, to step) {
	if size := a.mode.size(); a.tube.Rect.Max != size {
		resize(&a.tube, size)
		a.stale = frameSteps
	}
	if l != a.tubeLook {
		a.tubeLook, a.stale = l, frameSteps
	}
	if a.stale == 0 {
		return
	}
	a.tubeAhead = true
	// Where the picture has a row for two lines, it takes the first.
	shift := a.lineShift()
	for start := from - from%lineSteps; start < to; start += lineSteps {
		line := int(start / lineSteps)
		left, right := max(from-start, 0), min(to-start, shownSteps)
		if line&shift == 0 && left < right {
			a.paintLine(a.tube.Pix[line>>shift*a.tube.Stride:], l, line, int(left), int(right))
		}
	}
}

// lineShift turns a line's number into that of a row of the picture.
func (a *Adapter) lineShift() int {
	if a.mode.layout() == layoutText {
		return 0
	}
	return 1
}

// publish makes the frame on the tube the picture.
func (a *Adapter) publish() {
	if !a.tubeAhead {
		return
	}
	a.tubeAhead, a.snapshotValid = false, false
	if a.picture.Rect != a.tube.Rect {
		resize(&a.picture, a.tube.Rect.Max)
	} else if bytes.Equal(a.picture.Pix, a.tube.Pix) {
		return
	}
	copy(a.picture.Pix, a.tube.Pix)
	a.serial++
}

// snapshot makes the picture from memory as it is at s. It leaves the tube
// alone, because a frame that is watched may be under way.
func (a *Adapter) snapshot(s step) {
	a.noteChange()
	l := a.lookOf(max(s.lastFrame(), 0))
	l.start = a.crtcWord(crtcStart)
	if a.snapshotValid && l == a.snapshotLook {
		return
	}
	a.snapshotValid, a.snapshotLook, a.tubeAhead = true, l, true
	size := a.mode.size()
	differs := a.picture.Rect.Max != size
	if differs {
		resize(&a.picture, size)
	}
	var scratch [80 * cellWidth * 4]byte
	fresh := scratch[:a.picture.Stride]
	for y := range size.Y {
		a.paintLine(fresh, l, y<<a.lineShift(), 0, shownSteps)
		if row := a.picture.Pix[y*len(fresh):][:len(fresh)]; !bytes.Equal(row, fresh) {
			copy(row, fresh)
			differs = true
		}
	}
	if differs {
		a.serial++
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
