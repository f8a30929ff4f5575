package inspect

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/frames"
)

// A Choice is the machine that a program should run on.
type Choice struct {
	Model board.Model
	Why   string // a clause, such as "it keeps its own time"
	Guess bool
	// Racing is how many times too fast it plainly is on the usual machine, or on that of Options.From. If it is not, this is 0.
	Racing float64

	overclocked bool
	ofItsDay    bool // chosen for when the program was written, and not for keeping up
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

func (c Choice) String() string {
	if c.Guess {
		return fmt.Sprintf("%s, which is a guess: %s", c.Flags(), c.Why)
	}
	return fmt.Sprintf("%s: %s", c.Flags(), c.Why)
}

// Choose is a short inspection, for its choice alone. With no keys given, it tries Space and Enter on a title screen.
func Choose(ctx context.Context, program run.Program, options Options) (Choice, error) {
	r, err := inspect(ctx, program, options, brief)
	if err != nil {
		return Choice{}, err
	}
	if r.PacedBy == Input && len(options.Keys) == 0 && options.From == nil {
		for i, key := range []keys.Key{keys.Space, keys.Enter} {
			at := time.Second + time.Duration(i)*time.Second/4
			options.Keys = append(options.Keys, tap(key, at)...)
		}
		if played, err := inspect(ctx, program, options, brief); err == nil && (played.Frame != nil || played.Choice.ofItsDay) {
			r = played
		}
	}
	return r.Choice, ctx.Err()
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

func (q *inquiry) eraOf(mode video.Mode) era {
	switch {
	case mode >= video.Mode11h:
		return vgaEra
	case mode >= video.Mode0Dh:
		return egaEra
	case mode >= video.Mode04h && mode <= video.Mode06h, slices.ContainsFunc(q.boots, func(t *boot) bool { return t.setsCGA }):
		return cgaEra
	}
	return textEra
}

// A rung is a machine that runs the program, with its figures.
type rung struct {
	*boot
	figure
}

// A game that was tuned on one machine plays differently when it is faster by these factors, and then not at all.
const faster, farFaster = 1.5, 2.5

// choose decides from the machines that run the program, slowest first.
func (q *inquiry) choose(v verdict, ladder []rung, day era) Choice {
	timed := slices.DeleteFunc(slices.Clone(ladder), func(r rung) bool { return r.speed == 0 })
	oldest := ladder[0]
	early := day == cgaEra && !oldest.model.AT // written for the first PCs
	var c Choice
	switch {
	case v.pacer == Input || v.pacer == Unknown || len(timed) == 0:
		c = Choice{Model: q.lead.model, Guess: true, Why: "no frame was seen, and this machine runs it"}
		if early {
			c = Choice{Model: oldest.model, Guess: true, ofItsDay: true, Why: "no frame was seen, but it draws CGA graphics with the 8086's instructions"}
		}
	case q.frame.Kind == frames.Pixels && !early:
		c = Choice{Model: q.lead.model, Guess: true, Why: "it draws all the time, but no frame was seen"}
	case v.pacer == CPU && !q.calibrated:
		c = ofItsDay(timed, day)
		c.Guess = !early || !v.sure || c.Model.AT
	case early && q.tunedOn(oldest, ladder):
		c = Choice{Model: oldest.model, Guess: true, ofItsDay: true,
			Why: "it draws CGA graphics with the 8086's instructions, so it was probably tuned on an XT, and anything else runs it far faster"}
	default:
		c = q.fastEnough(v, timed, early)
	}
	c.Guess = c.Guess || slices.ContainsFunc(ladder, func(r rung) bool { return r.disputed })
	if day == cgaEra {
		c.Model.Video = video.CGA
	}

	const tooManyFrames = 100 // no screen showed them
	on := func(name string) figure {
		if i := slices.IndexFunc(ladder, func(r rung) bool { return r.model.Name == name }); i >= 0 {
			return ladder[i].figure
		}
		return figure{}
	}
	now, chosen := on(q.usual.model.Name), on(c.Model.Name)
	if c.ofItsDay && q.frame.Kind == frames.MainLoop {
		if gain := q.gain(chosen, now); early && gain >= faster || now.fps > tooManyFrames && gain >= farFaster {
			c.Racing = gain
		}
	}
	return c
}

// tunedOn reports whether a program's clock is no guide to its speed on the machine of its
// day, since it never waits for it there, or runs at a small part of the pace that it sets.
func (q *inquiry) tunedOn(r rung, ladder []rung) bool {
	t := q.timings[slices.Index(q.boots, r.boot)]
	if !q.timed(t) {
		return t != nil && len(t.laps) > 1 // it moves, but too slowly to be timed
	}
	var gain float64
	for _, other := range ladder {
		gain = max(gain, q.gain(r.figure, other.figure))
	}
	return gain >= farFaster || gain >= faster && 10*t.waited < t.looks.to-t.looks.from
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

// fastEnough chooses for a program that keeps its own time: the usual machine, if that keeps up.
func (q *inquiry) fastEnough(v verdict, timed []rung, early bool) Choice {
	c := Choice{Guess: !v.sure, Why: "it keeps its own time, and this machine keeps up"}
	able := q.keepingUp(v, timed)
	switch lead := slices.IndexFunc(able, func(r rung) bool { return r.boot == q.lead }); {
	case lead < 0 && !v.sure && !early:
		c.Model, c.Why = q.lead.model, "only part of its time goes in waiting, and this machine runs it"
	case len(able) == 0:
		c.Why = "it keeps its own time, and no slower machine keeps up"
		if c.Model, c.overclocked = q.overclock(timed[len(timed)-1].model, v.full); !c.overclocked {
			c.Model, c.Why = fastestOf(timed).model, "it keeps its own time, and no machine keeps up, but this one comes nearest"
		}
	case early && !able[0].model.AT: // its other scenes may follow the CPU
		c.Model = able[0].model
	case lead >= 0:
		c.Model = q.lead.model
	default:
		c.Model, c.Why = able[0].model, "it keeps its own time, and no slower machine keeps up"
	}
	return c
}

func fastestOf(timed []rung) rung {
	return slices.MaxFunc(timed, func(a, b rung) int { return cmp.Compare(a.speed, b.speed) })
}

// keepingUp returns the machines that give a program its full speed.
func (q *inquiry) keepingUp(v verdict, timed []rung) []rung {
	top := fastestOf(timed)
	if v.full != nil && v.full != q.base {
		top.speed *= max(perSecond(v.full.laps)/perSecond(q.timings[slices.Index(q.boots, top.boot)].laps), 1)
	}
	return slices.DeleteFunc(slices.Clone(timed), func(r rung) bool { return r.speed < keepsUp*top.speed })
}
