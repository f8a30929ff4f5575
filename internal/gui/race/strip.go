package race

import (
	"time"

	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/lab"
)

// The strip shows the last few seconds, a bar for each slot of time.
const (
	slotTime = 100 * time.Millisecond
	slots    = 27

	fullBar  = 120 * time.Millisecond // the frame time that fills the strip's height
	barPitch = 4
)

// A strip is a lane's recent frame times.
type strip struct {
	bars      [slots]bar
	last      lab.Frame // its Start is 0 before the first
	frameTime time.Duration
}

type bar struct {
	slot    int64
	longest time.Duration
	late    bool
}

// add raises the bars that the frame before f spans.
func (s *strip) add(f lab.Frame) {
	if s.last.Start > 0 {
		s.frameTime = f.Start - s.last.Start
		last := int64(f.Start / slotTime)
		for slot := max(int64(s.last.Start/slotTime), last-slots+1); slot <= last; slot++ {
			b := &s.bars[slot%slots]
			if b.slot != slot {
				*b = bar{slot: slot}
			}
			b.longest, b.late = max(b.longest, s.frameTime), b.late || s.last.Late
		}
	}
	s.last = f
}

// barAt returns a slot's bar. A frame that has been long in coming counts as it goes.
func (s *strip) barAt(slot int64, now time.Duration) bar {
	if s.stopped(now) && slot >= int64(s.last.Start/slotTime) {
		return bar{slot, now - s.last.Start, true}
	}
	if b := s.bars[slot%slots]; b.slot == slot {
		return b
	}
	return bar{}
}

// stopped reports whether the next frame is well overdue.
func (s *strip) stopped(now time.Duration) bool {
	return s.last.Start > 0 && now-s.last.Start > 2*(s.frameTime+s.last.Work)+250*time.Millisecond
}

// draw draws the frame times, the newest on the right and late ones in red.
func (s *strip) draw(c *ui.Canvas, r ui.Rect, now time.Duration) {
	c.Fill(r, ui.Background)
	shown, newest := min(int64(r.W/barPitch), slots), int64(now/slotTime)
	if !s.stopped(now) {
		newest = int64(s.last.Start / slotTime)
	}
	for i := max(shown-1-newest, 0); i < shown; i++ {
		b := s.barAt(newest-shown+1+i, now)
		colour := ui.Muted
		if b.late {
			colour = ui.Bad
		}
		height := r.H * min(float64(b.longest)/float64(fullBar), 1)
		if b.longest > 0 {
			height = max(height, 1.5)
			c.Fill(ui.Rect{X: r.X + float64(i)*barPitch, Y: r.Bottom() - height, W: barPitch / 2, H: height}, colour)
		}
	}
}
