package race

import (
	"image"
	"image/color"
	"time"

	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/run"
)

// A lane is one machine, and what is shown of it.
type lane struct {
	rig          *lab.Rig
	name, detail string
	colour       ui.Color

	start  time.Duration // the machine's time when the race began
	status run.Status
	fault  string // why it has stopped running
	ended  bool   // by its own choice
	gauge  gauge
	load   cpuGauge

	picture *image.RGBA // the last one drawn, which stays when the machine stops
	serial  uint64
	screen  ui.Rect
}

// trackColour is one that a VGA can show.
var trackColour = ui.Color{R: 0x20, G: 0x28, B: 0x38, A: 0xFF}

func newLane(plan lab.Plan, c lab.Case, colour ui.Color) *lane {
	l := &lane{rig: plan.NewRig(c), colour: colour}
	l.rig.OnFrame = l.gauge.add
	l.rig.Paint = &lab.Paint{color.RGBA(trackColour), color.RGBA(colour), color.RGBA(ui.Ink), color.RGBA(ui.Faint)}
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
	if !l.running() {
		return
	}
	l.rig.Watch(l.start + t)
	l.rig.RunUntil(l.start + t)
	l.status, l.ended = l.rig.Status(), l.rig.Done()
	if err := l.rig.Fault(&l.status); err != nil {
		l.fault = err.Error()
	}
	l.picture, l.serial = l.rig.Picture()
	l.load.note(&l.status)
}
