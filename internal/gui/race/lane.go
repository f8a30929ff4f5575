package race

import (
	"context"
	"image"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/run"
)

// readingTime is how often a lane's figures change. Any faster and they could not be read.
const readingTime = 500 * time.Millisecond

// A lane is one machine, and what is shown of it.
type lane struct {
	rig          *lab.Rig
	name, detail string
	colour       ui.Color
	card         card

	start  time.Duration // the machine's time when the race began
	status run.Status
	fault  string // why it has stopped running
	ended  bool   // by its own choice
	over   bool   // its figures are final

	figures lab.Figures
	read    run.Status // when they were taken
	mips    float64    // since the time before
	strip   strip
	car     car

	framed  bool        // it is shown as a pane
	picture *image.RGBA // the last one drawn, which stays when the machine stops
	serial  uint64
	screen  ui.Rect
	label   ui.Rect // the part that explains it when pointed at
}

func newLane(plan lab.Plan, c lab.Case, colour ui.Color) *lane {
	l := &lane{rig: plan.NewRig(c), colour: colour}
	l.rig.OnFrame = func(f lab.Frame) {
		if !l.over {
			l.strip.add(f)
			l.car.mark(f.Played)
		}
	}
	return l
}

// lineUp runs the machine to its first frame, so that all lanes leave the line together.
func (l *lane) lineUp() {
	const step, longest = 5 * time.Millisecond, lab.WarmUp + 200*time.Millisecond
	for t := lab.WarmUp / 2; t <= longest && l.rig.Began() == 0; t += step {
		l.runUntil(t)
	}
	l.start = max(l.rig.Began(), lab.WarmUp)
}

func (l *lane) running() bool { return l.fault == "" && !l.ended }

// runUntil runs to a time in the race.
func (l *lane) runUntil(t time.Duration) {
	if !l.running() || l.over {
		return
	}
	if l.framed {
		l.rig.Watch(l.start + t)
	}
	l.rig.RunUntil(l.start + t)
	s := &l.status
	*s, l.ended = l.rig.Status(), l.rig.Done()
	if err := l.rig.Fault(s); err != nil {
		l.fault = err.Error()
	}
	if l.framed {
		l.picture, l.serial = l.rig.Picture()
	}
	l.car.Place = l.rig.Place(s.Now)
	l.figures.BIOSError = l.rig.DayError(s)                                          // it grows as the race's clock does, and is read against that
	caughtUp := math.Abs(l.car.Lead) < onTime && math.Abs(l.figures.Lead) > 2*onTime // the old speed would belie the car
	if span := s.Now - l.read.Now; span >= readingTime || caughtUp && span > 0 {
		l.mips = float64(s.Instructions-l.read.Instructions) / span.Seconds() / 1e6
		l.figures, l.read = l.rig.Figures(s), *s
	}
}

// finish leaves the picture as it is, and takes the figures that the table would have.
// Those run to the end of a frame, so the machine goes on a little unseen.
func (l *lane) finish(ctx context.Context, hasFrames bool) {
	if l.over || l.fault != "" {
		return
	}
	if l.over, l.figures = true, l.rig.Figures(&l.status); !hasFrames || !l.rig.Timed() {
		return
	}
	if l.picture != nil {
		l.picture = &image.RGBA{Pix: slices.Clone(l.picture.Pix), Stride: l.picture.Stride, Rect: l.picture.Rect}
	}
	if figures, err := l.rig.Finish(ctx, func(time.Duration) {}); err == nil {
		l.figures, l.car.Lead = figures, figures.Lead
	}
}
