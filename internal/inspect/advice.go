package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/frames"
)

// advise says what to run the program with. It gives the same machine as the report's choice, unless any will do.
func (q *inquiry) advise(v verdict, r *Report, ladder []rung) string {
	var advice []string
	add := func(format string, args ...any) { advice = append(advice, fmt.Sprintf(format, args...)) }
	timed, c := slices.DeleteFunc(slices.Clone(ladder), func(r rung) bool { return r.speed == 0 }), r.Choice

	if r.Needs286 {
		add("It needs a %s or later.", r.needs.Title())
	}
	switch {
	case v.pacer == Unknown && q.exitsAtOnce():
		add(`See what it prints with "retro run --headless": it may want arguments, which follow a lone --.`)
	case v.pacer == Input:
		add("Any machine that runs it will do. If this is only a title screen, get past it with --keys, as in --keys 1s:space.")
	case v.pacer == Unknown || len(timed) == 0:
		add("Try again with --keys to get it moving, or with a longer --for.")
	case v.pacer == CPU && q.calibrated:
		add("Choose the machine before it starts, and do not change it while it runs.")
	case q.frame.Kind == frames.Pixels && !c.ofItsDay:
		add("Start with %s.", c.Flags())
	case c.ofItsDay:
		add("It is right only on the machine that it was written for. Start with %s: %s.", c.Flags(), c.Why)
		if v.pacer == CPU && q.frame.Kind <= frames.OuterLoop {
			add("Or hold it to a steady rate on a fast machine, as with --fps 25.")
		}
	default:
		add("%s", q.fullSpeed(v, c, timed))
	}

	if i := slices.IndexFunc(q.boots, func(t *boot) bool { return overflows(t.err) && t.model.CPU >= r.needs }); i > 0 {
		add("The %s is too fast for it: use --machine %s or slower.", q.boots[i].model.Name, q.boots[i-1].model.Name)
	}
	switch {
	case c.ofItsDay:
	case v.pacer == BIOSTick && !q.lead.sets(0):
		add("To change its speed, change the tick, as with --hz 30.")
	case v.pacer == Retrace && c.Model.Video == video.CGA && q.lead.model.Video == video.VGA:
		add("It was written for a CGA, whose beam ran at 60 Hz: on this VGA's 70 Hz it is 17%% too fast. Try --video cga.")
	}
	if !v.sure && v.pacer != Unknown && v.pacer != Input && q.from == 0 && q.frame.Kind != frames.Pixels {
		add("If this was only its title screen, get past that with --keys.")
	}
	return strings.Join(advice, " ")
}

// fullSpeed names the slowest machine that keeps up with a program which paces itself.
func (q *inquiry) fullSpeed(v verdict, c Choice, timed []rung) string {
	able := q.keepingUp(v, timed)
	switch usual := slices.ContainsFunc(able, func(r rung) bool { return r.model.Name == run.Defaults().Model.Name }); {
	case !usual && !v.sure:
		return fmt.Sprintf("Start with %s.", c.Flags())
	case len(able) == 0 && !c.overclocked:
		return fmt.Sprintf("No machine keeps up with it. The nearest is %s.", c.Flags())
	case !usual && v.full != q.base && q.frame.Kind <= frames.Repainting:
		return fmt.Sprintf("For its full %s frames a second it needs %s: slower machines cannot keep up.", factor(perSecond(v.full.laps)), c.Flags())
	case !usual:
		return fmt.Sprintf("Run it with %s.", c.Flags())
	case able[0].boot == q.boots[0]:
		return "It keeps its speed on every machine, so it needs no flags."
	}
	return fmt.Sprintf("It keeps its speed on the %s and anything faster, so it needs no flags.", able[0].model.Name)
}
