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
	"github.com/retro/retro/internal/run/config/action"
)

var (
	// loads are instructions added to each frame. The fourth makes an XT late, and the last a 386.
	loads = [...]int{0, 3_000, 10_000, 20_000, 50_000, 400_000}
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

func (r *Race) stepMachine(by int) {
	models := board.Models()
	for _, own := range r.plan.Grid.Models {
		if !slices.ContainsFunc(models, func(m board.Model) bool { return m.Name == own.Name }) {
			models = append(models, own)
		}
	}
	r.change(func(c *lab.Case) {
		i := slices.IndexFunc(models, func(m board.Model) bool { return m.Name == c.Model.Name })
		card := c.Model.Video
		c.Model = models[wrap(i+by, len(models))]
		c.Model.Video = card
	})
}

func (r *Race) stepDivisor(by int) {
	r.change(func(c *lab.Case) {
		i, exact := slices.BinarySearchFunc(divisors, c.Divisor, func(a, b clock.Divisor) int { return int(b - a) })
		if exact || by < 0 {
			i += by
		}
		c.Divisor = divisors[wrap(i, len(divisors))]
	})
}

// change alters every case. Cars line up again, but a game in progress is changed as it runs.
func (r *Race) change(alter func(*lab.Case)) {
	for i := range r.cases {
		alter(&r.cases[i])
	}
	if r.hasTracks() || slices.ContainsFunc(r.lanes, func(l *lane) bool { return l.fault != "" }) {
		r.restart()
		return
	}
	for i, c := range r.shown() {
		rig := r.lanes[i].rig
		for _, e := range run.Changes(rig.Settings(), c.Over(rig.Settings())) {
			_ = rig.Apply(e) // every model and divisor here is a good one
		}
		rig.Remeasure()
	}
	r.relabel()
}

func (r *Race) stepLoad(by int) {
	r.load = wrap(r.load+by, len(loads))
	for _, l := range r.lanes {
		l.rig.Load, l.car = loads[r.load], car{}
		l.rig.Remeasure()
	}
	r.relabel()
}

func (r *Race) stall(int) {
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
