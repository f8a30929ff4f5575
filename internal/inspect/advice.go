package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
)

// advise says what to run the program with. It names only the machines of the ladder, on which it starts and plays.
func (q *inquiry) advise(r *Report, ladder []rung) string {
	var advice []string
	add := func(format string, args ...any) { advice = append(advice, fmt.Sprintf(format, args...)) }
	timed, c := slices.DeleteFunc(slices.Clone(ladder), func(r rung) bool { return r.speed == 0 }), r.Choice

	if r.Needs286 {
		add("It needs a %s or later.", r.needs.Title())
	}
	switch {
	case c.Warning != "":
		add("%s", c.Warning)
	case q.exitsAtOnce():
		add(`See what it prints with "retro run --headless": it may want arguments, which follow a lone --.`)
	case q.pacer == Input:
		add("Any machine that runs it will do. If this is only a title screen, get past it with --keys, as in --keys 1s:space.")
	case q.pacer == Unknown || len(timed) == 0:
		add("Try again with --keys to get it moving, or with a longer --for.")
	case q.calibrated:
		add("Choose the machine before it starts, and do not change it while it runs.")
		// The machine that was judged has been shown to agree with another.
		if i := slices.IndexFunc(timed, func(r rung) bool { return r.fps > tooFast*c.FPS }); i >= 0 && c.FPS > 0 {
			add("Its measurement fails on the %s, where it runs %s times too fast.", timed[i].model.Name, factor(timed[i].fps/c.FPS))
		}
	case c.ofItsDay:
		add("It is right only on the machine that it was written for. Start with %s: %s.", c.Flags(), c.Why)
		if q.pacer == CPU && q.byFrames() && !q.scene.frame.InHandler && c.FPS >= 1 && c.FPS <= board.MaxFrameRate.PerSecond() {
			add("Or hold it to that rate on a fast machine, with --fps %.0f.", math.Round(c.FPS))
		}
	case q.pacer == CPU:
		add("Start with %s.", c.Flags())
	default:
		add("%s", q.fullSpeed(c, timed))
	}

	for _, t := range q.boots {
		if t.model.CPU >= r.needs && q.unfit(t) != nil && len(ladder) > 0 && t.model.Instruction < last(ladder).model.Instruction {
			add("The %s is too fast for it: use --machine %s or slower.", t.model.Name, last(ladder).model.Name)
			break
		}
	}
	switch {
	case c.ofItsDay || c.Warning != "":
	case q.pacer == BIOSTick && !slices.ContainsFunc(q.lead.conduct.Settings, func(s board.TimerSetting) bool { return s.Counter == 0 }):
		add("To change its speed, change the tick, as with --hz 30.")
	case q.pacer == Retrace && c.Model.Video == video.CGA && q.lead.model.Video == video.VGA:
		add("It was written for a CGA, whose beam ran at 60 Hz: on this VGA's 70 Hz it is 17%% too fast. Try --video cga.")
	}
	if !q.sure && q.pacer != Unknown && q.pacer != Input && q.from == 0 {
		add("If this was only its title screen, get past that with --keys.")
	}
	return strings.Join(advice, " ")
}

// fullSpeed names the machines that keep up with a program which paces itself.
func (q *inquiry) fullSpeed(c Choice, timed []rung) string {
	able := q.keepingUp(timed)
	var names []string
	for _, t := range q.boots {
		played := len(t.frames) > 0 || !q.scene.frame.Found() // in its own run, and not only as a copy
		if played && slices.ContainsFunc(able, func(r rung) bool { return r.model == t.model }) {
			names = append(names, t.model.Name)
		}
	}
	switch usual := slices.Contains(names, run.Defaults().Model.Name); {
	case len(able) == 0 && !c.overclocked:
		return fmt.Sprintf("No machine keeps up with it. The nearest is %s.", c.Flags())
	case !usual && q.full != nil:
		return fmt.Sprintf("For its full %s frames a second it needs %s: slower machines cannot keep up.", factor(q.full.frames.PerSecond()), c.Flags())
	case !usual:
		return fmt.Sprintf("Run it with %s.", c.Flags())
	case len(names) == len(q.boots):
		return "It keeps its speed on every machine, so it needs no flags."
	case len(names) == 1:
		return fmt.Sprintf("It keeps its speed on the %s, so it needs no flags.", names[0])
	}
	return fmt.Sprintf("It keeps its speed on the %s and the %s, so it needs no flags.", strings.Join(names[:len(names)-1], ", the "), last(names))
}
