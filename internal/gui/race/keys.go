package race

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/config/action"
)

var (
	// loads are instructions added to each frame. The fourth makes an XT late, and the last a 386.
	loads = []int{0, 3_000, 10_000, 20_000, 50_000, 400_000}
	// divisors are for 18.2, 36.4, 60, 100 and 1000 Hz, and 10 kHz.
	divisors = []clock.Divisor{65536, 32768, 19886, 11932, 1193, 119}
)

// A control is an action of the race, with the one that undoes it if there is one.
// A letter does it too, unless a game may want that letter.
type control struct {
	action, reverse action.Action
	letter, name    string
	do              func(r *Race, by int)
	offered         func(*Race) bool
}

func always(*Race) bool      { return true }
func hasFrames(r *Race) bool { return r.plan.Framed() }

var controls = []control{
	{action.NextMachine, action.PreviousMachine, "m", "machine", (*Race).stepMachine, always},
	{action.FasterTick, action.SlowerTick, "d", "divisor", (*Race).stepDivisor, always},
	{action.MoreWork, action.LessWork, "l", "load", (*Race).stepLoad, hasFrames},
	{action.Stall, 0, "s", "stall", (*Race).stall, hasFrames},
	{action.Restart, 0, "r", "restart", func(r *Race, _ int) { r.restart() }, always},
	{action.NextPage, action.PreviousPage, "pagedown", "page", (*Race).turnPage, func(r *Race) bool { return r.pages() > 1 }},
}

// letterOf returns the control's own key, or nothing if a game has the letters.
func (r *Race) letterOf(c control) string {
	if r.hasTracks() || len(c.letter) > 1 {
		return c.letter
	}
	return ""
}

// keyLabel is the window's, or with no window the standard key.
func (r *Race) keyLabel(a action.Action, letter string) string {
	if r.view != nil {
		return r.view.KeyLabel(a)
	}
	return cmp.Or(legends[letter], legends[a.Info().Name])
}

// legends spells each control's letter, and by its name each action's standard key.
var legends = func() map[string]string {
	all := map[string]string{"m": "M", "d": "D", "l": "L", "s": "S", "r": "R", "pagedown": "PgDn"}
	for a := range action.All {
		all[a.Info().Name] = action.Defaults()[a][0].Legend()
	}
	return all
}()

func (r *Race) bindKeys() {
	r.view.NeedCtrl(r.plan.Program != nil && r.plan.Program.AllKeys)
	for _, c := range controls {
		if !c.offered(r) {
			continue
		}
		r.view.Bind(window.Binding{Action: c.action, Key: r.letterOf(c), Do: func() { c.do(r, +1) }})
		if c.reverse != 0 {
			r.view.Bind(window.Binding{Action: c.reverse, Key: "shift+" + r.letterOf(c), Do: func() { c.do(r, -1) }})
		}
	}
	r.view.BindTimeKeys()
	if keys := r.view.Settings().Keys; keys[action.StepTick] != keys[action.Stall] { // a config may give both one key
		r.view.Bind(window.Binding{Action: action.StepTick, Do: func() { r.view.Loop().StepTo(r.now + r.shown()[0].Divisor.Period()) }})
	}
	leave := window.Binding{Action: action.Leave, Do: r.view.Leave}
	if r.hasTracks() {
		leave.Key = "esc"
		r.view.Bind(
			window.Binding{Key: "down", Help: "Explain the next lane, or the one before", Do: func() { r.choose(+1) }},
			window.Binding{Key: "up", Do: func() { r.choose(-1) }})
	} else if r.plan.Framed() {
		r.view.ShareMouse()
	}
	r.view.Bind(leave, window.Binding{Action: action.Screenshot, Do: r.saveScreenshot})
}

func wrap(i, n int) int { return (i%n + n) % n }

// step returns a value's neighbour, going round a sorted list that need not hold it.
func step[T any](list []T, from T, by int, order func(a, b T) int) T {
	i, exact := slices.BinarySearchFunc(list, from, order)
	if exact || by < 0 {
		i += by
	}
	return list[wrap(i, len(list))]
}

// divisors lists those of the lanes, once each.
func (r *Race) divisors() (list []clock.Divisor) {
	for _, c := range r.cases {
		if !slices.Contains(list, c.Divisor) {
			list = append(list, c.Divisor)
		}
	}
	return list
}

// models lists the lanes' machines, once for each name.
func (r *Race) models() (list config.Models) {
	for _, c := range r.cases {
		if !slices.Contains(list.Names(), c.Model.Name) {
			list = append(list, c.Model)
		}
	}
	return list
}

func (r *Race) stepMachine(by int) {
	all, models := r.options.Models, r.models()
	for i, m := range models {
		models[i] = all[wrap(slices.Index(all.Names(), m.Name)+by, len(all))]
	}
	r.setModels(models)
}

// setModels keeps the video card, and CPU clocks that set the lanes apart.
func (r *Race) setModels(models []board.Model) {
	for i := range models {
		models[i].Video = r.cases[0].Model.Video
	}
	r.change(func(p *lab.Plan) {
		p.Grid.Models = models
		if len(p.Grid.MHz) == 1 {
			p.Grid.MHz = nil
		}
	})
}

func (r *Race) stepDivisor(by int) {
	list := r.divisors()
	for i, d := range list {
		list[i] = step(divisors, d, by, func(a, b clock.Divisor) int { return int(b - a) })
	}
	r.change(func(p *lab.Plan) { p.Grid.Divisors = list })
}

func (r *Race) stepLoad(by int) {
	r.change(func(p *lab.Plan) { p.Load = step(loads, p.Load, by, cmp.Compare) })
}

// change alters the plan, which is all the state that a link needs. Cars line up
// again, but a game in progress is changed as it runs.
func (r *Race) change(alter func(*lab.Plan)) {
	plan := r.plan
	alter(&plan)
	cases, err := plan.Lanes()
	if err != nil {
		r.view.Alert(err)
		return
	}
	sameLanes := len(cases) == len(r.cases)
	r.plan, r.cases = plan, cases
	r.page = min(r.page, r.pages()-1)
	if r.hasTracks() || !sameLanes || slices.ContainsFunc(r.lanes, func(l *lane) bool { return l.fault != "" }) {
		r.restart()
		return
	}
	for i, c := range r.shown() {
		rig := r.lanes[i].rig
		for _, e := range run.Changes(rig.Settings(), c.Over(rig.Settings())) {
			_ = rig.Apply(e) // Lanes has checked them
		}
		rig.Load = plan.Load
		rig.Remeasure()
	}
	r.awaitResult()
	r.relabel()
}

func (r *Race) stall(int) {
	r.result.due = max(r.result.due, r.now+2*lab.StallTime) // so that no lane is judged in the middle of it
	for _, l := range r.lanes {
		l.rig.Stalled = true
	}
}

func (r *Race) turnPage(by int) {
	r.page = wrap(r.page+by, r.pages())
	r.restart()
}

func (r *Race) saveScreenshot() {
	path := time.Now().Format("compare-20060102-150405.000.png")
	file, err := r.view.Files().Create(path)
	if err == nil {
		_ = r.Screenshot(file) // Commit reports a failed write
		err = file.Commit()
	}
	if err != nil {
		r.view.Alert(err)
		return
	}
	r.view.Toast("Saved " + path)
	if r.options.Say != nil {
		r.options.Say("saved " + path)
	}
}

// Input implements window.Scene. What the race has no use for goes to every pane.
func (r *Race) Input(e host.Event) {
	switch e.Kind {
	case host.KeyDown, host.KeyUp:
		if e.Kind == host.KeyDown && e.Key == keys.Esc && !e.Repeat && !r.anyRunning() {
			r.view.Leave()
		}
		r.setKey(e.Key, e.Kind == host.KeyDown)
	case host.FlipLock:
		r.apply(machine.Event{Kind: machine.FlipLock, Key: e.Key})
	case host.MouseMove:
		r.point(e.X, e.Y)
	case host.MouseLeave:
		r.point(-1, -1)
	case host.MouseDown, host.MouseUp:
		if e.Kind == host.MouseDown && r.chosen == r.pointer.lane {
			r.chosen, r.pointer.lane = 0, 0
		} else if e.Kind == host.MouseDown {
			r.chosen = r.pointer.lane
		}
		if e.Button <= host.RightButton {
			r.apply(machine.Event{Kind: machine.SetButton, Button: machine.MouseLeft + machine.Button(e.Button), Down: e.Kind == host.MouseDown})
		}
	case host.FocusLost, host.Minimise:
		for k := range r.held {
			r.setKey(keys.Key(k), false)
		}
	}
}

// setKey drops the host's repeats, as the emulated keyboards make their own.
func (r *Race) setKey(k keys.Key, down bool) {
	if r.held[k] != down {
		r.held[k] = down
		r.apply(machine.Event{Kind: machine.SetKey, Key: k, Down: down})
	}
}

// point puts every machine's mouse where the pointer is in one pane, or explains the lane that it is on.
func (r *Race) point(x, y float64) {
	was := r.explained()
	r.pointer.move(x, y, r.now)
	if r.pointer.lane = r.laneAt(x, y); r.explained() != was && r.view != nil {
		r.view.Redraw() // time may be paused
	}
	for _, l := range r.lanes {
		if s := l.screen; s.Contains(x, y) {
			r.apply(machine.MouseAt(image.Pt(int((x-s.X)/s.W*float64(board.Pad.Dx())), int((y-s.Y)/s.H*float64(board.Pad.Dy())))))
			if mouse := l.rig.Board().Mouse(); mouse != nil && mouse.InUse {
				r.view.ShareMouse()
			}
		}
	}
}
