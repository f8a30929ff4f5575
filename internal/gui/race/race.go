// Package race is the lab's window: one machine to a lane, all running at once in
// real time. The lab's own scene is shown as tracks, and a game or DOS program as panes.
package race

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"slices"
	"time"

	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run/config"
)

// The most lanes and panes on one page.
const (
	tracksPerPage = 14
	panesPerPage  = 6
)

type Options struct {
	End    time.Duration // when the figures are final and the window leaves: the plan's length, or 0 for never
	Say    func(string)  // told of each file that a key saves; may be nil
	Note   string        // a toast to begin with; may be empty
	Models config.Models // the machines to choose from, if the user has any of their own

	// A link has these besides the plan's own Flags.
	Subject string // the argument of "retro compare", if it is not the experiment
	Flags   []lab.Flag
}

// A Race is a window.Scene. It also runs with no window, for a screenshot.
type Race struct {
	plan    lab.Plan // as the keys have changed it
	options Options
	view    *window.View // nil with no window

	cases []lab.Case // on all pages
	page  int
	lanes []*lane
	facts string // what the lanes have in common

	result  result
	pointer pointer
	chosen  int // a lane, from 1

	now, began time.Duration // by the view's clock
	held       [256]bool
	words      ui.Words
}

// New returns a race with its lanes at the start. Call Close when done, unless a window has started it.
func New(plan lab.Plan, options Options) (*Race, error) {
	cases, err := plan.Lanes()
	if err != nil {
		return nil, err
	}
	options.Subject = cmp.Or(options.Subject, plan.Experiment.Name)
	if options.Models == nil {
		options.Models = board.Models()
	}
	r := &Race{plan: plan, options: options, cases: cases}
	r.restart()
	return r, nil
}

func (r *Race) hasTracks() bool { return r.plan.Program == nil }

func (r *Race) perPage() int {
	if r.hasTracks() {
		return tracksPerPage
	}
	return panesPerPage
}

func (r *Race) pages() int { return (len(r.cases) + r.perPage() - 1) / r.perPage() }

func (r *Race) shown() []lab.Case {
	from := r.page * r.perPage()
	return r.cases[from:min(from+r.perPage(), len(r.cases))]
}

// restart powers on a machine for each lane of the page.
func (r *Race) restart() {
	_ = r.Close() // it cannot fail
	r.lanes, r.began = nil, r.now
	for i, c := range r.shown() {
		l := newLane(r.plan, c, r.colourOf(i, c))
		if r.options.End == 0 || r.now > 0 {
			l.rig.Remeasure()
		}
		l.framed = !r.hasTracks()
		if !l.framed {
			l.lineUp()
		}
		r.lanes = append(r.lanes, l)
	}
	if r.view != nil {
		r.view.ResetLocks()
	}
	r.awaitResult()
	r.relabel()
}

// colourOf keeps white for the user's own methods.
func (r *Race) colourOf(lane int, c lab.Case) ui.Color {
	if slices.Contains(r.plan.Own, c.Pacing.Own) {
		return ui.Ink
	}
	return ui.Series[lane%len(ui.Series)]
}

// relabel names each lane by what sets it apart, and the race by the rest.
func (r *Race) relabel() {
	axes := lab.Varying(r.cases)
	main := lab.ByMethod
	if !r.plan.Framed() {
		main = lab.ByMachine
	} else if len(axes) > 0 {
		main = axes[0]
	}
	for i, c := range r.shown() {
		l := r.lanes[i]
		l.name, l.detail = cmp.Or(main.Of(c), "its own clock"), axes.Without(main).Label(c)
		if clock := string(c.ClockInUse()); main != lab.ByClock && clock != "" && (l.detail == "" || l.detail == clock) && r.plan.Framed() {
			l.detail = clock + " clock"
		}
		if r.plan.Framed() && !c.OwnLoop {
			l.card = cardOf(c)
		}
	}
	r.facts = r.describe(axes, main)
	if r.view != nil {
		r.view.SetTitle(fmt.Sprintf("retro compare - %s - %s", r.plan.Subject(), r.facts))
	}
}

func (r *Race) describe(varying lab.Axes, main lab.Axis) string {
	c, facts := r.cases[0], ""
	add := func(format string, args ...any) {
		if facts != "" {
			facts += ", "
		}
		facts += fmt.Sprintf(format, args...)
	}
	if main != lab.ByMethod && r.plan.Framed() {
		add("%s", lab.ByMethod.Of(c))
	}
	if !varying.Has(lab.ByMachine) {
		add("%s at %g MHz", c.Model.Name, c.Model.Hz.MHz())
	}
	if !varying.Has(lab.ByDivisor) {
		add("divisor %d (%.1f Hz)", c.Divisor, c.Divisor.Hz())
		if !r.plan.Framed() {
			facts += " unless it sets its own"
		}
	}
	if r.plan.Work > 0 {
		add("%v of work", r.plan.Work)
	}
	if r.plan.Load > 0 {
		add("load +%d instructions", r.plan.Load)
	}
	if r.pages() > 1 {
		add("page %d of %d", r.page+1, r.pages())
	}
	return facts
}

func (r *Race) Start(view *window.View) error {
	r.view = view
	if r.options.End > 0 {
		view.Loop().StopAt(r.options.End)
	}
	if r.options.Note != "" {
		view.Toast(r.options.Note)
	}
	r.bindKeys()
	r.relabel()
	return nil
}

func (r *Race) RunUntil(t time.Duration) (redraw time.Duration) {
	r.now = t
	if !r.plan.Framed() { // five CPUs to interpret are more than one core can keep up with
		lab.Parallel(len(r.lanes), func(i int) { r.lanes[i].runUntil(t - r.began) })
	} else {
		for _, l := range r.lanes {
			l.runUntil(t - r.began)
		}
	}
	if t >= r.result.due && r.result.lead == "" {
		r.judge()
	}
	if r.view != nil && t == r.options.End {
		r.Finish(context.Background())
	}
	if r.view != nil && (t == r.options.End || r.plan.Program != nil && r.plan.Framed() && r.allQuit()) {
		r.view.Leave()
	}
	const videoFrame = time.Second / 70
	return t.Truncate(videoFrame) + videoFrame
}

// Finish ends the race, and gives each lane the figures that the table has for it.
func (r *Race) Finish(ctx context.Context) {
	for _, l := range r.lanes {
		l.finish(ctx, r.plan.Framed())
	}
	if r.now-r.began >= r.plan.For {
		r.judge()
	}
}

func (r *Race) anyRunning() bool { return slices.ContainsFunc(r.lanes, (*lane).running) }

// allQuit reports whether no lane is left running, and it is not that they all failed.
func (r *Race) allQuit() bool {
	return !r.anyRunning() && slices.ContainsFunc(r.lanes, func(l *lane) bool { return l.fault == "" })
}

func (r *Race) apply(e machine.Event) {
	for _, l := range r.lanes {
		_ = l.rig.Apply(e) // the race makes only good events
	}
}

// Close implements window.Scene. The race can still be drawn afterwards.
func (r *Race) Close() error {
	for _, l := range r.lanes {
		l.rig.Close()
	}
	return nil
}

// ScreenshotSize is the size of a screenshot, whatever that of the window.
var ScreenshotSize = image.Pt(1440, 1080)

// Screenshot writes the race as it stands, as a PNG.
func (r *Race) Screenshot(w io.Writer) error {
	c := ui.NewCanvas(ScreenshotSize)
	r.Draw(c)
	return png.Encode(w, ui.Snapshot(c))
}
