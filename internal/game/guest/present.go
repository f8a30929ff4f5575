package guest

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// The beam in mode 13h. Each row of pixels is two lines.
const (
	lineTime    = 31778 * time.Nanosecond // 800 dots at 25.175 MHz
	rowTime     = 2 * lineTime
	pictureTime = height * rowTime
)

// scanTime returns the time from one picture to the next. A game may have given the
// card more lines, for 60 Hz, but cannot have a picture in fewer than it needs.
func (g *Guest) scanTime() time.Duration { return max(g.board.VGA.FramePeriod(), pictureTime) }

// nextTop returns when the beam starts on the picture that follows the next retrace.
func (g *Guest) nextTop() time.Duration {
	const displayOff = 1 // in port 3DAh
	retrace := g.board.VGA.NextRetrace(g.Now())
	if retrace == clock.Never {
		return g.Now()
	}
	return min(g.board.VGA.NextStatusChange(retrace, displayOff), retrace+g.scanTime())
}

// A span is the pixels of one row from from up to to. The zero value is empty.
type span struct{ from, to int }

func (s *span) cover(from, to int) {
	if s.to == 0 || from < s.from {
		s.from = from
	}
	s.to = max(s.to, to)
}

// presenter is what Present remembers from one picture to the next.
type presenter struct {
	drawn   [height]span  // where the back buffer may differ from the screen
	whole   int           // so many rows from the top are known to be drawn on from side to side
	lastTop time.Duration // when the beam starts on the last picture
	waited  time.Duration // for the beam, in this frame
	retrace time.Duration // the one that the last wait stood in for, or 0

	lookedAt, handlers time.Duration // the last call, and the time in interrupts by then
}

// allDrawn reports whether the whole screen is to be copied, whatever more is drawn.
func (p *presenter) allDrawn() bool {
	for p.whole < height && p.drawn[p.whole] == (span{0, width}) {
		p.whole++
	}
	return p.whole == height
}

// Present brings the screen up to date with the back buffer, between one scan and the next.
//
// Mode 13h has no second page to flip to, so it races the beam: each row is
// copied after one scan has passed it and before the next one gets there. That
// gives a copy almost two scans, which is just enough for a 386.
func (g *Guest) Present() {
	g.BeginDrawing()
	c, p := &g.canvas, &g.canvas.presenter
	if !c.buffered {
		g.adoptScreen()
	}
	top, whole := g.chooseScan()
	scanTime := g.scanTime()
	blank := top - scanTime + pictureTime
	p.lastTop, p.retrace = top, 0
	g.awaitBeam(top - scanTime)
	for y, s := range p.drawn {
		if s.to == 0 {
			continue
		}
		if whole {
			g.awaitBeam(top - scanTime + time.Duration(y+1)*rowTime)
		}
		if g.Now() >= blank {
			g.loadRotated()
		}
		p.drawn[y], p.whole = span{}, 0
		g.toScreen(y*width+s.from, c.back[y*width+s.from:y*width+s.to])
	}
	if c.dac.rotated.to > 0 {
		g.awaitBeam(blank)
		g.loadRotated()
	}
}

// adoptScreen turns the back buffer on, with what the game has drawn on the screen.
func (g *Guest) adoptScreen() {
	g.UseBackBuffer(true)
	for y := range height {
		g.fromScreen(0, y, g.canvas.back[y*width:][:width])
	}
	g.canvas.presenter.drawn, g.canvas.presenter.whole = [height]span{}, 0
}

// chooseScan returns the top of the first scan that can show the new picture
// whole. If the machine is too slow for any, it returns the first that is free.
func (g *Guest) chooseScan() (top time.Duration, whole bool) {
	scanTime := g.scanTime()
	first := g.nextTop() - scanTime
	for last := g.canvas.presenter.lastTop; last > 0 && first < last+scanTime/2; {
		first += scanTime
	}
	for _, free := range [...]time.Duration{g.freeShare(), wholeCPU} { // the interrupts may let up
		for top := first; top <= first+2*scanTime; top += scanTime {
			if g.beatsBeam(top, free) {
				return top, true
			}
		}
	}
	return first, false
}

// wholeCPU is the unit of freeShare.
const wholeCPU = 1024

// freeShare returns how much of the CPU the interrupts will leave to a copy: what they
// have left since the last one, or what a sample leaves, which may only now be starting.
func (g *Guest) freeShare() time.Duration {
	p, now, handlers := &g.canvas.presenter, g.Now(), g.board.InterruptTime()
	taken := (handlers - p.handlers) / ((now-p.lookedAt)/wholeCPU + 1)
	p.lookedAt, p.handlers = now, handlers
	if g.sampler.playing() {
		taken = max(taken, g.sampleTime()*wholeCPU/g.sampleDivisor().Period())
	}
	return max(wholeCPU-taken, 1)
}

// beatsBeam rehearses the copy for the scan that starts at top, with a share of the CPU.
// It allows a little more for interrupts that come unevenly.
func (g *Guest) beatsBeam(top, free time.Duration) bool {
	const margin = 4 * lineTime
	colours := g.canvas.dac.rotated
	palette := (clock.Picos(colours.to-colours.from) * (4*g.model.Port + 6*g.model.Instruction)).Duration() * wholeCPU / free
	now, scanTime := g.Now(), g.scanTime()
	if palette > 0 && now+palette+margin > top {
		return false
	}
	for y, s := range g.canvas.presenter.drawn {
		if s.to == 0 {
			continue
		}
		reached, cost := top+time.Duration(y)*rowTime, g.screenCost(s.to-s.from).Duration()*wholeCPU/free
		if now = max(now, reached-scanTime+rowTime) + cost + cost/64; now+palette+margin > reached {
			return false
		}
	}
	return true
}

// awaitBeam polls port 3DAh until a time.
func (g *Guest) awaitBeam(until time.Duration) {
	if p, now := &g.canvas.presenter, g.Now(); now < until {
		g.Spin(until)
		p.waited += until - now
		p.retrace = g.board.VGA.NextRetrace(until)
	}
}

// beamWait returns how long Present has waited in this frame. That is no
// part of a frame's work, unless frames are due more often than the beam can show them.
func (g *Guest) beamWait() time.Duration {
	if period := g.loop.counts.Period; period > 0 && period < g.scanTime()-lineTime {
		return 0
	}
	return g.canvas.presenter.waited
}

// NextRetrace returns the retrace on which the next frame is due. If Present has
// just waited for the beam, that is the one which followed, even if it has begun:
// a second wait would halve the speed.
func (g *Guest) NextRetrace() time.Duration {
	due := g.canvas.presenter.retrace
	g.canvas.presenter.retrace = 0
	if due > 0 && g.Now() < due+g.scanTime() {
		return due
	}
	return g.board.VGA.NextRetrace(g.Now())
}

// WaitRetrace polls until the next vertical retrace begins.
func (g *Guest) WaitRetrace() { g.Spin(g.board.VGA.NextRetrace(g.Now())) }
