package command

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/gui/realtime"
)

// linkFlags are what a page's address holds, and a desktop sets only by keys. Every command takes them there.
type linkFlags struct {
	timer, timeline bool
	speed           *realtime.Speed
}

var linked linkFlags

func (l *linkFlags) register(flags *pflag.FlagSet) {
	flags.BoolVar(&l.timer, "show-timer", false, "show the timer at work")
	flags.BoolVar(&l.timeline, "show-timeline", false, "show the timeline")
	flags.Func("speed", "run at this many times real time", l.setSpeed)
}

func (l *linkFlags) setSpeed(text string) error {
	factor, _ := typed.Real(text)
	for speed := realtime.Slowest; speed <= realtime.Fastest; speed++ {
		if speed.Factor() == factor {
			l.speed = &speed
			return nil
		}
	}
	return fmt.Errorf("there is no speed %.40q: use a power of two from %g to %g, such as 0.5", text, realtime.Slowest.Factor(), realtime.Fastest.Factor())
}

func (l *linkFlags) applyTo(d *play.Desktop) {
	d.Speed = l.speed
	d.ShowPanels(l.timer, l.timeline)
}
