package video

import (
	"bytes"
	"image"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A painter follows the beam, as late as it can: just before something changes,
// or when the picture is asked for.
type painter struct {
	watchAt   time.Duration
	watchFrom frame // the first frame that is wanted

	// The frame on the tube, and how far the beam has been followed in it.
	frame    frame
	look     look
	counter  counter
	line     int
	char     int
	finished bool

	tube      image.RGBA
	stale     bool // the rest of this frame must be painted
	staleNext bool // and so must the next
	tubeAhead bool // the tube may differ from picture

	picture image.RGBA // the last whole frame
	serial  uint64

	stillValid bool // picture is memory as it is now, in stillLook
	stillLook  look

	inks      [256]ink
	inksValid bool
	inksBlink bool
}

// A look is what is settled as a frame begins.
type look struct {
	start            uint16
	halved           bool
	cursorOn, textOn bool
}

func (c *Card) lookOf(f frame, start uint16) look {
	return look{
		start: c.startAddress(start), halved: c.format.halved(),
		cursorOn: c.format.layout == layoutText && f&8 == 0,
		textOn:   (c.format.layout == layoutText || c.format.blink) && f&16 == 0,
	}
}

// linesInRow is how many of the beam's lines a row of the picture stands for. It shows the first.
func (l look) linesInRow() int {
	if l.halved {
		return 2
	}
	return 1
}

// pictureSize is never empty, though a CGA can show nothing.
func (c *Card) pictureSize(l look) image.Point {
	rows := (c.beam.shownLines + l.linesInRow() - 1) / l.linesInRow()
	return image.Pt(max(c.beam.shownChars*c.format.width, 1), max(rows, 1))
}

// Watch promises that the next call of Picture will be for time at or later.
// Frames that end too early to be shown then are not painted.
func (c *Card) Watch(at time.Duration) {
	c.watchAt = at
	switch {
	case at == clock.Never:
		c.watchFrom, c.due = math.MaxInt64, clock.Never
	case at < c.beam.timeOf(spot{frame: c.beam.first}):
		c.watchFrom, c.due = 0, 0
	default:
		c.watchFrom = max(c.beam.lastFrame(c.beam.spotAt(at)), 0)
		c.due = c.beam.timeOf(spot{frame: c.watchFrom})
	}
}

// watchAgain follows a change of raster, which moves the frames in time.
func (c *Card) watchAgain(now time.Duration) {
	if c.watchAt > now {
		c.Watch(c.watchAt)
	} else {
		c.due = 0
	}
}

// Picture returns the last frame that the beam has completed. If that frame was
// not watched, it shows video memory as it is now instead. The image holds until
// the next call that takes a time. The serial number changes only when it does.
func (c *Card) Picture(now time.Duration) (img *image.RGBA, serial uint64) {
	if now >= c.due {
		c.catchUp(now)
	}
	if last := c.beam.lastFrame(c.beam.spotAt(now)); last < c.watchFrom || c.serial == 0 {
		c.paintStill(max(last, 0))
	}
	return &c.picture, c.serial
}

// noteChange takes in the changes made since the beam was last followed.
func (c *Card) noteChange() {
	if c.changed {
		c.changed, c.stale, c.staleNext, c.stillValid = false, true, true, false
	}
}

// catchUp follows the beam to now, painting at most two frames.
func (c *Card) catchUp(now time.Duration) {
	c.noteChange()
	b := &c.beam
	to := b.spotAt(now)
	if from := min(max(c.watchFrom, b.lastFrame(to)), to.frame); c.frame < from {
		c.staleNext = c.staleNext || c.stale && !c.finished
		c.beginFrame(from)
	}
	for c.frame < to.frame {
		c.scan(b.shownLines, 0)
		c.beginFrame(c.frame + 1)
	}
	step := b.char * tick(b.stepChars)
	steps := to.x / step
	c.scan(to.line, int(steps)*b.stepChars)
	next := spot{to.frame, to.line, min((steps+1)*step, b.lineTicks())}
	switch {
	case to.line >= b.shownLines:
		next = to.next(0)
	case c.char >= b.shownChars || c.look.halved && to.line%2 != 0:
		next.x = b.lineTicks()
	}
	c.due = b.timeOf(next)
}

func (c *Card) beginFrame(f frame) {
	c.frame, c.line, c.char, c.finished = f, 0, 0, false
	c.stale, c.staleNext = c.staleNext, false
	c.restartFrame()
}

// restartFrame goes on with the frame as if it had begun with the registers as they are.
func (c *Card) restartFrame() {
	l := c.lookOf(c.frame, c.startOf(c.frame))
	c.stale = c.stale || l != c.look
	c.look, c.counter = l, c.format.top(l.start)
}

// scan paints the tube as far as a character of a line.
func (c *Card) scan(line, char int) {
	if c.finished {
		return
	}
	b := &c.beam
	if c.tube.Rect.Max != c.pictureSize(c.look) {
		c.restartFrame()
		resize(&c.tube, c.pictureSize(c.look))
		c.stale, c.staleNext, c.tubeAhead = true, c.staleNext || c.line+c.char > 0, true
	}
	for ; c.stale && c.line < min(line, b.shownLines); c.line, c.char = c.line+1, 0 {
		c.scanLine(b.shownChars)
	}
	if line >= b.shownLines {
		c.finished = true
		c.publish()
		return
	}
	c.line = line
	c.format.advance(&c.counter, line)
	if c.stale {
		c.scanLine(min(char, b.shownChars))
	}
	c.char = char
}

func (c *Card) scanLine(to int) {
	c.tubeAhead = true
	y := c.line
	if c.look.halved {
		if y /= 2; c.line%2 != 0 {
			return
		}
	}
	if c.char < to {
		c.format.advance(&c.counter, c.line)
		c.paintLine(c.tube.Pix[y*c.tube.Stride:], c.look, &c.counter, c.char, to)
	}
}

// publish makes the frame on the tube the picture.
func (c *Card) publish() {
	if !c.tubeAhead {
		return
	}
	c.tubeAhead, c.stillValid = false, false
	if c.picture.Rect != c.tube.Rect {
		resize(&c.picture, c.tube.Rect.Max)
	} else if bytes.Equal(c.picture.Pix, c.tube.Pix) {
		return
	}
	copy(c.picture.Pix, c.tube.Pix)
	c.serial++
}

// paintStill makes the picture from memory as it is. It leaves the tube alone,
// because a frame that is watched may be under way.
func (c *Card) paintStill(f frame) {
	c.noteChange()
	l := c.lookOf(f, c.crtcWord(crtcStart))
	if c.stillValid && l == c.stillLook {
		return
	}
	c.stillValid, c.stillLook, c.tubeAhead = true, l, true
	size := c.pictureSize(l)
	differs := c.picture.Rect.Max != size
	if differs {
		resize(&c.picture, size)
	}
	fresh, k := c.row[:c.picture.Stride], c.format.top(l.start)
	paintBlack(fresh)
	for y := range size.Y {
		if c.beam.shownLines > 0 {
			c.format.advance(&k, y*l.linesInRow())
			c.paintLine(fresh, l, &k, 0, c.beam.shownChars)
		}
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
	paintBlack(img.Pix)
}
