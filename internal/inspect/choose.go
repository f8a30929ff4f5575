package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
)

// A Choice is the machine that a program should run on.
type Choice struct {
	Model board.Model // with the video card of its day
	Why   string      // a clause, such as "it keeps its own time"
	Guess bool
	// Racing is how many times too fast it plainly is on the machine that was judged. If it is not, this is 0.
	Racing float64
	// FPS is its frame rate on Model, or 0 if that is not known.
	FPS float64
	// Warning, if there is one, is a sentence on a divisor that gives it the wrong speed on any machine.
	Warning string

	overclocked bool
	ofItsDay    bool // chosen for when the program was written, and not for keeping up
	unclocked   bool // it waits for the beam, but not to keep time
}

// Flags returns what asks for the choice on the command line.
func (c Choice) Flags() string {
	flags := "--machine " + c.Model.Name
	if c.overclocked {
		flags += fmt.Sprintf(" --mhz %g", c.Model.Hz.MHz())
	}
	if c.Model.Video == video.CGA {
		flags += " --video cga"
	}
	return flags
}

// An era is the programs that draw in some video modes, with the frames a second that their players expected.
type era struct {
	modes string
	fps   float64
}

var (
	textEra = era{"text", 8}
	cgaEra  = era{"CGA graphics", 2}
	egaEra  = era{"EGA graphics", 12}
	vgaEra  = era{"VGA graphics", 17}
)

func (s *stretch) era() era {
	switch b := s.from.Restore().Board(); {
	case b.VGA.ShowsCGAGraphics():
		return cgaEra
	case b.VGA.Mode() >= video.Mode11h:
		return vgaEra
	case b.VGA.Mode() >= video.Mode0Dh:
		return egaEra
	}
	return textEra
}

// A game that was tuned on one machine plays differently when it is faster by these factors, and then not at all.
const tooFast, farTooFast = 1.5, 2.5

// beyondDoubt is too fast by more than the machine next to the right one would be.
const beyondDoubt = 5

// keepsUp is the share of its full speed from which a machine is fast enough for a program.
const keepsUp = 0.9

// gain returns how many times as fast the program is on one machine as on another, or 0 if that is
// not known. It goes by the typical frame, since a crash or a tune may take as long on both.
func (v *verdict) gain(from, to rung) float64 {
	switch {
	case from.speed == 0 || to.speed == 0:
		return 0
	case v.byFrames():
		return float64(from.frames.Typical()) / float64(max(to.frames.Typical(), 1))
	}
	return to.speed / from.speed
}

// choose decides among the machines on which the program plays, slowest first. Here is the one that was judged.
func (q *inquiry) choose(ladder []rung, here rung) Choice {
	timed := slices.DeleteFunc(slices.Clone(ladder), func(r rung) bool { return r.speed == 0 })
	if len(timed) == 0 || q.pacer == Input || q.pacer == Unknown || q.scene.base.steps == 0 && q.scene.heedsPlayer() && q.pacer == CPU {
		return Choice{Model: here.model, Guess: true, Why: "no play was seen, and this machine runs it"}
	}
	day, oldest := q.scene.era(), timed[0]
	early := day == cgaEra && !oldest.model.AT // written for the first PCs
	// A clock gives the same pace to every machine that has time to spare, and no more frames than a screen shows.
	unclocked := q.pacer == Retrace && (here.fps > fastestScreen || 2*oldest.frames.Late(here.frames.Typical()) < int64(len(oldest.frames)))
	var c Choice
	switch gain := q.gain(oldest, last(timed)); {
	case q.pacer == CPU && !q.calibrated && !q.scene.frame.Found() && !early:
		c = Choice{Model: here.model, Guess: true, Why: "it keeps the CPU busy, but no frame was seen"}
	case q.pacer == CPU && !q.calibrated:
		c = ofItsDay(timed, day)
		c.Guess = !early || !q.sure || c.Model.AT
		if c.Guess && q.program.Cycles > 0 {
			c = c.hinted(timed, q.program.Cycles)
		}
	case early && !q.calibrated && q.scene.frame.Found() && (gain >= farTooFast || gain >= tooFast && (oldest.frames.Busy() > 0.9 || unclocked)):
		// Its clock is no guide, since the machine of its day never waited for it, or ran at a small part of its pace.
		c = Choice{Model: oldest.model, Guess: true, ofItsDay: true, unclocked: unclocked,
			Why: "it draws CGA graphics with the 8086's instructions, so it was probably tuned on an XT, and anything else runs it far faster"}
	default:
		c = q.fastEnough(timed, here, early)
	}
	if i := slices.IndexFunc(timed, func(r rung) bool { return r.model == c.Model }); i >= 0 {
		c.FPS = timed[i].fps
		gain := q.gain(timed[i], here)
		if c.ofItsDay && q.scene.rank() >= showing && q.scene.frame.Found() && (early && gain >= tooFast || gain >= farTooFast && here.fps > fastestScreen || gain >= beyondDoubt) {
			c.Racing = gain
		}
	}
	if day == cgaEra && q.scene.rank() >= showing {
		c.Model.Video = video.CGA
	}
	c.Warning = q.divisorWarning()
	return c
}

// divisorWarning is for a program that follows the BIOS's tick, when that is not the standard one.
func (q *inquiry) divisorWarning() string {
	divisor := q.scene.from.Settings().Divisor
	if q.pacer != BIOSTick || divisor == clock.DefaultDivisor || q.scene.base.m.Board().Divisor() != divisor {
		return ""
	}
	return fmt.Sprintf("It runs %s times too fast on any machine, because %s sets the divisor to %d: take that out, or run it with --divisor %d.",
		factor(divisor.Hz()/clock.DefaultDivisor.Hz()), cmp.Or(q.DivisorFrom, "this run"), divisor, clock.DefaultDivisor)
}

// ofItsDay chooses for a program that follows the CPU: the slowest machine that gives it a frame rate of its time.
func ofItsDay(timed []rung, day era) Choice {
	i := slices.IndexFunc(timed, func(r rung) bool { return r.fps >= day.fps || r.fps == 0 })
	if i < 0 {
		i = len(timed) - 1
	}
	why := "it follows the CPU, and this is the slowest machine that runs it"
	if r := timed[i]; r.fps > 0 {
		why = fmt.Sprintf("it follows the CPU and draws %s, and this machine gives it %s frames a second", day.modes, factor(r.fps))
		if i > 0 {
			why += fmt.Sprintf(", where the %s gives %s", timed[i-1].model.Name, factor(timed[i-1].fps))
		}
	}
	return Choice{Model: timed[i].model, Why: why, ofItsDay: true}
}

// hinted moves a guess to the next machine, if that has about the speed that the program's packer gave DOSBox.
// It is no more than a hint, since many give every game the same.
func (c Choice) hinted(timed []rung, cycles int) Choice {
	off := func(r rung) float64 {
		return math.Abs(math.Log(float64(cycles) * float64(r.model.Instruction) / float64(clock.PicosOf(time.Millisecond))))
	}
	i := slices.IndexFunc(timed, func(r rung) bool { return r.model == c.Model })
	best := slices.MinFunc(timed[max(i-1, 0):min(i+2, len(timed))], func(a, b rung) int { return cmp.Compare(off(a), off(b)) })
	if best.model != c.Model && off(best) < math.Log(tooFast) {
		c.Model, c.Why = best.model, fmt.Sprintf("it follows the CPU, and this machine is nearest to the %d cycles in its dosbox.conf", cycles)
	}
	return c
}

// fastEnough chooses for a program that keeps its own time: the machine that was judged, if that keeps up.
func (q *inquiry) fastEnough(timed []rung, here rung, early bool) Choice {
	c := Choice{Model: here.model, Guess: !q.sure, Why: "it keeps its own time, and this machine keeps up"}
	switch able := q.keepingUp(timed); {
	case early && len(able) > 0 && !able[0].model.AT: // its other scenes may follow the CPU
		c.Model = able[0].model
	case q.full == nil && slices.ContainsFunc(timed, func(r rung) bool { return r.model == here.model }):
	case len(able) > 0:
		c.Model, c.Why = able[0].model, "it keeps its own time, and no slower machine keeps up"
	default:
		c.Model, c.overclocked = q.overclock(last(timed).model)
		c.Why = "it keeps its own time, and no slower machine keeps up"
		if !c.overclocked {
			c.Why = "it keeps its own time, and no machine keeps up, but this one comes nearest"
		}
	}
	return c
}

// keepingUp returns the machines that give a program its full speed.
func (q *inquiry) keepingUp(timed []rung) []rung {
	full := slices.MaxFunc(timed, func(a, b rung) int { return cmp.Compare(a.speed, b.speed) }).speed
	if i := slices.IndexFunc(timed, func(r rung) bool { return r.model == q.scene.from.Settings().Model }); i >= 0 {
		full = timed[i].speed
	}
	if q.full != nil {
		full = q.full.frames.PerSecond()
	}
	return slices.DeleteFunc(slices.Clone(timed), func(r rung) bool { return r.speed < keepsUp*full })
}

// overclock returns the slowest of some clocks at which a machine gives the program its full speed.
func (q *inquiry) overclock(model board.Model) (board.Model, bool) {
	for _, mhz := range []float64{133, 166, 200, 266, 333, 500, 750, 1000, 1500, 2000} {
		if quick, err := model.WithMHz(mhz); err == nil && quick.Hz > model.Hz && q.full != nil &&
			q.retake(q.scene, quick, slowest, nil).frames.PerSecond() >= keepsUp*q.full.frames.PerSecond() {
			return quick, true
		}
	}
	return model, false
}
