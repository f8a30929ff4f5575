package race

import (
	"image"
	"image/color"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
)

const tickHz = 105e6 / 88 / 65536

func start(t *testing.T, change func(*lab.Plan)) *Race {
	t.Helper()
	plan := lab.NewPlan(lab.Experiments()[0])
	change(&plan)
	r, err := New(plan, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func only(methods ...pacing.MethodName) func(*lab.Plan) {
	return func(p *lab.Plan) { p.Grid.Methods = methods }
}

// run lets time pass in steps, as a window would.
func (r *Race) run(d time.Duration) {
	for end := r.now + d; r.now < end; {
		r.RunUntil(min(r.now+250*time.Millisecond, end))
	}
}

func wantFigures(t *testing.T, l *lane, wantFPS, wantSpeed float64) {
	t.Helper()
	fps, speed := l.figures.FPS, l.figures.Speed
	if math.Abs(fps-wantFPS) > wantFPS/50 || math.Abs(speed-wantSpeed) > wantSpeed/50 {
		t.Errorf("%s shows %.2f fps at speed %.2f, want %.2f at %.2f", l.name, fps, speed, wantFPS, wantSpeed)
	}
}

// carSpan returns how far right of the line a lane's car starts and ends, in a picture of the race.
func carSpan(img *image.RGBA, l *lane) (from, to int) {
	_, middle := l.label.Centre()
	line, from := 0, img.Rect.Dx()
	for x := margin + nameWidth + 24; x < 630; x++ { // the road, less the arrows at its ends
		if c := img.RGBAAt(x, int(l.label.Y)+1); c.R > 150 {
			line = x
		}
		if img.RGBAAt(x, int(middle)+7) == color.RGBA(ui.Faint) { // the bottom of a tyre
			from, to = min(from, x), x
		}
	}
	return from - line, to - line
}

func TestEachCarIsOnTheSideOfTheLineThatItsSpeedPutsIt(t *testing.T) {
	const behind, level, ahead = -1, 0, +1
	for _, tt := range []struct {
		experiment string
		at         time.Duration
		sides      map[string]int // by name and detail
	}{
		{"speed", 2 * time.Second, map[string]int{"uncapped": ahead, "delay-loop": ahead, "wm-timer": behind, "tick": level, "double-tick": level, "fixed-step": level}},
		{"divisor", 700 * time.Millisecond, map[string]int{"tick": ahead, "retrace": level, "elapsed": level}},
		{"overload", 9500 * time.Millisecond, map[string]int{"delay-loop": behind, "tick": behind, "retrace": behind, "elapsed": level, "fixed-step": level}},
		{"clocks", time.Second, map[string]int{"game": level, "dos": level, "mac": level}},
		{"stall", 4 * time.Second, map[string]int{"tick": behind, "elapsed": behind}}, // while it lasts
		{"stall", 5 * time.Second, map[string]int{"tick": behind, "retrace": behind, "fixed-step": behind, "elapsed": level, "accumulator": level}},
		{"refresh", 2 * time.Second, map[string]int{"retrace-7060 Hz monitor": behind, "retrace-7070 Hz monitor": level, "retrace": level}},
		{"rollover", 7 * time.Second, map[string]int{"biosnaive": behind, "biossubtraction": level, "timegettimenaive": behind}},
	} {
		r := start(t, func(p *lab.Plan) { p.Experiment, _ = lab.FindExperiment(tt.experiment) })
		r.run(tt.at)
		for range 2 { // at two points of a frame
			r.run(31 * time.Millisecond)
			c := ui.NewCanvas(image.Pt(960, 720))
			r.Draw(c)
			img, seen := ui.Snapshot(c), map[string]bool{}
			for _, l := range r.lanes {
				for _, name := range []string{l.name, l.name + l.detail} {
					want, ok := tt.sides[name]
					from, to := carSpan(img, l)
					if seen[name] = true; ok && (from > to || (to < 0) != (want == behind) || (from > 0) != (want == ahead)) {
						t.Errorf("%s at %v: %s spans %d to %d, want side %d", tt.experiment, r.now, name, from, to, want)
					}
				}
			}
			for name := range tt.sides {
				if !seen[name] {
					t.Errorf("%s has no lane %s", tt.experiment, name)
				}
			}
		}
	}
}

func TestNoLeadPutsACarOnTheWrongSideOrOffTheRoad(t *testing.T) {
	const road = 480
	for lead := onTime; lead < 1e7; lead *= 1.1 {
		for _, sign := range []float64{-1, 1} {
			for _, sway := range []float64{-5, 0, 5} {
				c := car{Place: lab.Place{Lead: sign * lead, Sway: sway}}
				if x, pinned := c.offset(road); x*sign < carLength/2 || x*sign > road/2-carLength/2 || lead > 2 && !pinned {
					t.Fatalf("a lead of %g s is at %g, pinned %v", c.Lead, x, pinned)
				}
			}
		}
	}
}

func TestThePictureHasTheTablesFigures(t *testing.T) {
	bricks, _ := catalog.Find("bricks")
	for _, e := range lab.Experiments() {
		for _, game := range []*run.Program{nil, &bricks} {
			plan := lab.NewPlan(e)
			plan.For, plan.Work, plan.Program = 3*time.Second, 5*time.Millisecond, game
			r, err := New(plan, Options{End: plan.For})
			if err != nil {
				t.Fatal(err)
			}
			r.run(plan.For)
			r.Finish(t.Context())
			_ = r.Close()
			for i, l := range r.lanes {
				rig := plan.NewRig(r.cases[i])
				want, err := rig.Finish(t.Context(), func(time.Duration) {})
				if rig.Close(); err != nil || !reflect.DeepEqual(l.figures, want) {
					l.figures.Trace, want.Trace = nil, nil
					t.Errorf("%s, %s %s: the picture has\n%+v, and the table\n%+v, %v", plan.Subject(), l.name, l.detail, l.figures, want, err)
				}
			}
			// 3 s at 60 Hz is 180 ticks, which the BIOS takes for 9.9 s.
			for i, want := range []string{"", "time of day 6.9 s fast", "time of day 3.0 s slow"} {
				if note, _ := r.note(r.lanes[i]); e.Name == "divisor" && game == nil && string(note) != want {
					t.Errorf("lane %d says %q, want %q", i, note, want)
				}
			}
		}
	}
}

func TestALaneExplainsItself(t *testing.T) {
	r := start(t, only(pacing.Tick, pacing.Retrace))
	r.Draw(ui.NewCanvas(image.Pt(960, 720)))
	x, y := r.lanes[1].label.Centre()
	point := host.Event{Kind: host.MouseMove, X: x, Y: y}
	for i, step := range []struct {
		do   func()
		want *lane
	}{
		{func() { r.Input(host.Event{Kind: host.MouseMove, X: x + 40, Y: y}) }, nil}, // it lay there as the race began
		{func() { r.Input(host.Event{Kind: host.MouseMove, X: x + 42, Y: y}) }, nil},
		{func() { r.Input(point) }, r.lanes[1]},
		{func() { r.run(9 * time.Second) }, nil},
		{func() { r.Input(point) }, r.lanes[1]},
		{func() { r.Input(host.Event{Kind: host.MouseLeave}) }, nil},
		{func() { r.choose(+1) }, r.lanes[0]},
		{func() { r.choose(-1) }, nil},
		{func() {
			r.Input(point)
			r.Input(host.Event{Kind: host.MouseDown})
			r.Input(host.Event{Kind: host.MouseLeave})
		}, r.lanes[1]},
	} {
		if step.do(); r.explained() != step.want {
			t.Errorf("after step %d the wrong lane is explained", i)
		}
	}
	if k := r.lanes[0].card; !strings.HasPrefix(k.sentence, "tick notes the clock") || !slices.Contains(k.code, "func tick(p *pacing.Pacer) error {") {
		t.Errorf("the card is %q", k)
	}
}

func TestAStoppedTimeOfDayIsAsSlowAsTheRaceIsOld(t *testing.T) {
	r := start(t, func(p *lab.Plan) {
		p.Grid = lab.Grid{Methods: []pacing.MethodName{pacing.Tick}, BIOSClocks: []guest.BIOSClock{guest.Stopped}}
	})
	for range 20 {
		r.run(70 * time.Millisecond)
		if slow := -r.lanes[0].figures.BIOSError; (slow - r.now).Abs() > 60*time.Millisecond {
			t.Fatalf("after %v it is shown %v slow", r.now, slow)
		}
	}
}

func TestControlsReachEveryLane(t *testing.T) {
	r := start(t, only(pacing.DelayLoop, pacing.Tick, pacing.Elapsed))
	r.stepMachine(-1)
	r.run(2 * time.Second)
	wantFigures(t, r.lanes[0], tickHz, 1) // on the XT

	r.stepDivisor(+1)
	r.run(2 * time.Second)
	wantFigures(t, r.lanes[1], 2*tickHz, 2)
	wantFigures(t, r.lanes[2], 2*tickHz, 1)

	r.stepDivisor(-1)
	r.run(time.Second)
	r.stall(0)
	r.run(2 * time.Second)
	for i, want := range map[int]float64{1: -0.95, 2: 0} { // less the tick that the frame had anyway
		if lead := r.lanes[i].car.Lead; math.Abs(lead-want) > 0.06 {
			t.Errorf("after a stall %s leads by %.2f s, want %.2f", r.lanes[i].name, lead, want)
		}
	}

	r.stepLoad(+3) // with the scene, 20,000 instructions take an XT 92 ms
	r.run(3 * time.Second)
	wantFigures(t, r.lanes[1], 1/0.0925, 1/0.0925/tickHz)
	if note, _ := r.note(r.lanes[1]); !strings.HasPrefix(string(note), "lag ") || !strings.Contains(r.facts, "load +20000") {
		t.Errorf("under load the lane says %q and the race %q", note, r.facts)
	}
}

func TestDivisorStepsFromOneThatIsNotInTheList(t *testing.T) {
	for by, want := range map[int]clock.Divisor{+1: 19886, -1: 32768} {
		r := start(t, func(p *lab.Plan) {
			p.Grid = lab.Grid{Methods: []pacing.MethodName{pacing.Tick}, Divisors: []clock.Divisor{25000}}
		})
		if r.stepDivisor(by); r.lanes[0].status.Divisor != want {
			t.Errorf("a step of %d from 25000 gives %d, want %d", by, r.lanes[0].status.Divisor, want)
		}
	}
}

func TestEveryLaneIsOnSomePage(t *testing.T) {
	r := start(t, func(p *lab.Plan) {
		p.Grid.Models, p.Grid.Methods = board.Models(), []pacing.MethodName{"tick", "retrace", "elapsed"}
	})
	var seen []string
	for range r.pages() {
		for _, l := range r.lanes {
			seen = append(seen, l.name+l.detail)
		}
		r.turnPage(+1)
	}
	if slices.Sort(seen); len(slices.Compact(seen)) != 15 || r.page != 0 {
		t.Errorf("the pages showed %q", seen)
	}
}

func TestAFailedLaneSaysWhyAndTheRestRun(t *testing.T) {
	r := start(t, func(p *lab.Plan) { p.Rate, p.Grid.Methods = 5000, []pacing.MethodName{pacing.Accumulator, pacing.Tick} })
	r.run(time.Second)
	if !strings.Contains(r.lanes[0].fault, "loops for ever") {
		t.Errorf("fault %q", r.lanes[0].fault)
	}
	wantFigures(t, r.lanes[1], tickHz, 1)
}

func TestKeysGoToEveryPane(t *testing.T) {
	letter, _ := catalog.Find("letter")
	delay, _ := examples.Find("delay")
	program := run.DOS(delay)
	for _, change := range []func(*lab.Plan){
		func(p *lab.Plan) { p.Program = &letter },
		func(p *lab.Plan) { p.Program, p.Grid.Models = &program, board.Models()[:3] },
	} {
		r := start(t, change)
		r.run(time.Second)
		r.stepMachine(+1) // a live change, which must not start the game again
		if r.allQuit() || len(r.lanes) < 3 || r.lanes[0].rig.Now() != time.Second {
			t.Fatalf("%s: %d panes, at %v", r.plan.Subject(), len(r.lanes), r.lanes[0].rig.Now())
		}
		r.Input(host.Event{Kind: host.KeyDown, Key: keys.Esc})
		if r.run(300 * time.Millisecond); !r.allQuit() {
			t.Errorf("%s: Esc did not end every pane", r.plan.Subject())
		}
	}
}

func TestEveryPreviewDrawsItsCars(t *testing.T) {
	for _, e := range lab.Experiments() {
		preview, err := NewPreview(e)
		if err != nil {
			t.Fatal(err)
		}
		preview.RunUntil(200 * time.Millisecond)
		preview.Close()
		for i, l := range preview.race.lanes {
			if !shows(preview.picture.SubImage(preview.roadOf(i)).(*image.RGBA), l.colour) {
				t.Errorf("%s: lane %d has no car", e.Name, i)
			}
		}
	}
}

func shows(img *image.RGBA, c ui.Color) bool {
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if img.RGBAAt(x, y) == color.RGBA(c) {
				return true
			}
		}
	}
	return false
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	r, c := start(t, only(pacing.Uncapped, pacing.Tick)), ui.NewCanvas(image.Pt(960, 720))
	frame := func() {
		r.run(14 * time.Millisecond)
		c.Reset(image.Pt(960, 720))
		r.Draw(c)
	}
	r.run(3 * time.Second) // until the strips are full
	frame()
	if n := testing.AllocsPerRun(10, frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

// Each race must say who held their speed, and give the cause that the methods' loops show.
func TestEveryRaceGivesItsResult(t *testing.T) {
	for name, phrases := range map[string][]string{
		"speed": {"Held the intended speed: tick, double-tick, retrace, frame-cap, elapsed, accumulator and fixed-step.",
			"Too fast, as the CPU sets the pace: uncapped and delay-loop.", "gets one every 55: wm-timer."},
		"divisor":  {"speed: retrace and elapsed.", "Too fast, as a frame moves the same distance however often the clock ticks: tick."},
		"overload": {"speed: double-tick, elapsed and fixed-step.", "frames are late, and a late one moves no further than the rest: tick, retrace and frame-cap.", "starts small again"},
		"clocks":   {"All 10 held their speed.", "jumps up to 12 pixels on dos"},
		"stall": {"speed: elapsed and accumulator.", "gets one every 55: wm-timer.", "far ahead of its player: fixed-step.",
			"than a short one: calibrated-delay, tick, double-tick, retrace and frame-cap.", "comes again every 4s"},
		"rollover": {`speed: every one marked "subtraction".`, `larger reading: every one marked "naive".`},
		"refresh":  {"speed: retrace-70 (70 Hz monitor), retrace and fixed-step.", "and gets 60: retrace-70 (60 Hz monitor)."},
	} {
		r := start(t, func(p *lab.Plan) {
			p.Experiment, _ = lab.FindExperiment(name)
			p.For = 4 * time.Second
			if name == "stall" {
				p.Work = time.Millisecond // so that no lane runs flat out
			}
		})
		var before, after host.Controls
		r.run(r.plan.For - time.Millisecond)
		r.Describe(&before)
		r.run(time.Millisecond)
		r.Describe(&after)
		for _, phrase := range append(phrases, r.plan.Experiment.Why) {
			if strings.Contains(before.Caption, phrase) || !strings.Contains(after.Caption, phrase) {
				t.Errorf("%s should end by saying %q, and says:\n%s", name, phrase, after.Caption)
			}
		}
		if r.stepLoad(+1); r.result.lead != "" {
			t.Errorf("%s keeps its result under another load", name)
		}
	}
}

func TestTheLinkHasWhatTheKeysChanged(t *testing.T) {
	r := start(t, func(p *lab.Plan) { p.Grid.MHz, p.Load = []float64{10}, 2500 })
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() {}, "--mhz=10 --load=2500"},
		{func() { r.stepLoad(+1) }, "--mhz=10 --load=3000"},
		{func() { r.stepMachine(+1); r.stepLoad(-1) }, "--machine=386"},
		{func() { _ = r.Set("divisor", "19,886"); _ = r.Set("machine", "xt") }, "--machine=xt --divisor=19886"},
	} {
		var c host.Controls
		step.do()
		if r.Describe(&c); strings.Join(c.Command, " ") != "compare speed "+step.want {
			t.Errorf("the command is %q, want %s", c.Command, step.want)
		}
	}
}
