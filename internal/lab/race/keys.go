package race

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/atomicfile"
	"github.com/retro/retro/internal/board"
	"github.com/retro/retro/internal/clock"
	"github.com/retro/retro/internal/guest"
	"github.com/retro/retro/internal/host"
	"github.com/retro/retro/internal/keys"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/window"
)

var (
	// loads are instructions added to each frame. The fourth makes an XT late, and the last a 386.
	loads = [...]int{0, 3_000, 10_000, 20_000, 50_000, 400_000}
	// divisors are for 18.2, 36.4, 60, 100 and 1000 Hz, and 10 kHz.
	divisors = []clock.Divisor{65536, 32768, 19886, 11932, 1193, 119}
)

// A control is a key of the race. A letter does it too, unless a game may want that letter.
type control struct {
	key, letter string
	name, help  string
	reverses    bool // with Shift
	do          func(r *Race, by int)
	offered     func(*Race) bool
}

func always(*Race) bool      { return true }
func hasFrames(r *Race) bool { return r.plan.DOS == nil }

var controls = []control{
	{"f5", "m", "machine", "next, previous machine", true, (*Race).stepMachine, always},
	{"f4", "d", "divisor", "faster, slower tick", true, (*Race).stepDivisor, always},
	{"f6", "l", "load", "more, less work in each frame", true, (*Race).stepLoad, hasFrames},
	{"f10", "s", "stall", "stop the drawing for a second", false, (*Race).stall, hasFrames},
	{"f2", "r", "restart", "start again", false, func(r *Race, _ int) { r.restart() }, always},
	{"pagedown", "pagedown", "page", "next, previous page of lanes", true, (*Race).turnPage, func(r *Race) bool { return r.pages() > 1 }},
}

func (r *Race) keyOf(c control) string {
	if r.hasTracks() {
		return c.letter
	}
	return c.key
}

func (r *Race) bindKeys() {
	const heading = "Every lane"
	r.stage.NeedCtrl(r.plan.DOS != nil)
	for _, c := range controls {
		if !c.offered(r) {
			continue
		}
		r.stage.Bind(heading, window.Binding{Key: r.keyOf(c), Help: c.help, Do: func() { c.do(r, +1) }})
		if c.reverses {
			r.stage.Bind(heading, window.Binding{Key: "shift+" + r.keyOf(c), Do: func() { c.do(r, -1) }})
		}
	}
	r.stage.BindTimeKeys()
	leave := "shift+f10"
	if r.hasTracks() {
		leave = "esc"
	}
	r.stage.Bind(window.WindowKeys,
		window.Binding{Key: leave, Help: "leave", Do: r.stage.Leave},
		window.Binding{Key: "f12", Help: "save a screenshot", Do: r.saveScreenshot})
}

func wrap(i, n int) int { return (i%n + n) % n }

func (r *Race) stepMachine(by int) {
	models := board.Models()
	r.change(func(c *lab.Case) {
		i := slices.IndexFunc(models, func(m board.Model) bool { return m.Name == c.Model.Name })
		c.Model = models[wrap(i+by, len(models))]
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
		for _, e := range machine.Changes(rig.Settings(), c.Over(rig.Settings())) {
			_ = rig.Apply(e) // every model and divisor here is a good one
		}
	}
	r.relabel()
}

func (r *Race) stepLoad(by int) {
	r.load = wrap(r.load+by, len(loads))
	for _, l := range r.lanes {
		l.rig.Load = loads[r.load]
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
	file, err := atomicfile.Create(path)
	if err == nil {
		_ = r.Screenshot(file) // Commit reports a failed write
		err = file.Commit()
	}
	if err != nil {
		r.stage.Alert(err)
		return
	}
	r.stage.Toast("Saved " + path)
	if r.options.Say != nil {
		r.options.Say("saved " + path)
	}
}

// Input implements window.Scene. What the race has no use for goes to every pane.
func (r *Race) Input(e host.Event) {
	switch e.Kind {
	case host.KeyDown, host.KeyUp:
		if e.Kind == host.KeyDown && e.Key == keys.Esc && !e.Repeat && !r.anyRunning() {
			r.stage.Leave()
		}
		r.setKey(e.Key, e.Kind == host.KeyDown)
	case host.MouseMove:
		r.point(e.X, e.Y)
	case host.MouseDown, host.MouseUp:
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

// point puts every machine's mouse where the pointer is in one pane.
func (r *Race) point(x, y float64) {
	for _, l := range r.lanes {
		if s := l.screen; s.Contains(x, y) {
			r.apply(machine.Event{
				Kind: machine.MoveMouse,
				X:    int((x - s.X) / s.W * float64(guest.Screen.Dx())), Y: int((y - s.Y) / s.H * float64(guest.Screen.Dy())),
			})
		}
	}
}
