package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retro/retro/internal/pc/video"
)

// advise says what to run the program with.
func (q *inquiry) advise(v verdict, r *Report) string {
	var advice []string
	add := func(format string, args ...any) { advice = append(advice, fmt.Sprintf(format, args...)) }
	timed := slices.DeleteFunc(slices.Clone(r.Machines), func(row MachineRow) bool { return row.RelativeSpeed == nil })

	if r.Needs286 {
		add("It needs a %s or later.", r.needs.Title())
	}
	switch {
	case v.pacer == Unknown && q.exitsAtOnce():
		add(`See what it prints with "retro run --headless": it may want arguments, which follow a lone --.`)
	case v.pacer == Unknown || len(timed) == 0:
		add("Try again with --keys to get it moving, or with a longer --for.")
	case v.pacer == Input:
		add("Any machine that runs it will do. If this is only a title screen, get past it with --keys, as in --keys 1s:space.")
	case v.calibrated:
		add("Choose the machine before it starts, and do not change it while it runs.")
	case v.pacer == CPU:
		add("It is right only on the machine that it was written for. Start with --machine %s, the slowest that runs it; "+
			"if that is too slow, go up a machine, or tune it with --mhz.", timed[0].Machine)
	case len(timed) == 1 && q.unfit(q.usual()) == "":
		add("To compare the machines, give it a longer --for.")
	default:
		add("%s", q.fullSpeed(timed))
	}

	if i := slices.IndexFunc(q.machines, overflows); i > 0 {
		add("The %s is too fast for it: use --machine %s or slower.", q.machines[i].model.Name, q.machines[i-1].model.Name)
	}
	switch cga := q.base.mode >= video.Mode04h && q.base.mode <= video.Mode06h; {
	case v.pacer == BIOSTick && !q.base.sets(0):
		add("To change its speed, change the tick, as with --hz 30.")
	case v.pacer == Retrace && cga && q.base.model.Video == video.VGA:
		add("It was written for a CGA, whose beam ran at 60 Hz: on this VGA's 70 Hz it is 17%% too fast. Try --video cga.")
	}
	if !v.sure && v.pacer != Unknown && v.pacer != Input && len(q.keys) == 0 {
		add("If this was only its title screen, get past that with --keys.")
	}
	return strings.Join(advice, " ")
}

// fullSpeed names the slowest machine that keeps up with a program which paces itself.
func (q *inquiry) fullSpeed(timed []MachineRow) string {
	const keepsUp = 0.9
	top := *timed[len(timed)-1].RelativeSpeed
	i := slices.IndexFunc(timed, func(row MachineRow) bool { return *row.RelativeSpeed >= keepsUp*top })
	slowest := timed[i].Machine
	switch {
	case slowest == q.models[0].Name:
		return "It keeps its speed on every machine, so it needs no flags."
	case i == len(timed)-1:
		return fmt.Sprintf("Run it with --machine %s: the slower ones cannot keep up.", slowest)
	}
	return fmt.Sprintf("It keeps its speed on the %s and anything faster, so it needs no flags.", slowest)
}
