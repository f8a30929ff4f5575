package race

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/dos/examples"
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
	fps, speed, ok := l.gauge.figures(l.status.Now)
	if !ok || math.Abs(fps-wantFPS) > wantFPS/50 || math.Abs(speed-wantSpeed) > wantSpeed/50 {
		t.Errorf("%s shows %.2f fps at speed %.2f, want %.2f at %.2f", l.name, fps, speed, wantFPS, wantSpeed)
	}
}

// tail returns where a lane's picture shows the back of its car.
func tail(l *lane) int {
	bare := func(x int) bool {
		return l.picture.RGBAAt((x+320)%320, lab.Track.Min.Y+6) == l.picture.RGBAAt(0, lab.Track.Min.Y)
	}
	for x := range 320 {
		if bare(x-1) && !bare(x) {
			return x - 1
		}
	}
	return -1
}

func TestACarOnTimeStaysOnTheMarker(t *testing.T) {
	r := start(t, only(pacing.Tick, pacing.Retrace, pacing.FrameCap, pacing.Elapsed, pacing.Accumulator, pacing.WMTimer))
	for range 4 {
		r.run(1130 * time.Millisecond)
		for _, l := range r.lanes {
			onMarker := wrap(r.markerPlace()-tail(l), 320) < lab.CarWidth
			if onMarker != (l.name != "wm-timer") {
				t.Errorf("%s at %v: the car is at %d and the marker at %d", l.name, r.now, tail(l), r.markerPlace())
			}
		}
	}
	wantFigures(t, r.lanes[0], tickHz, 1)
	wantFigures(t, r.lanes[5], tickHz, 0.033*tickHz)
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
	r.run(800 * time.Millisecond)
	wantFigures(t, r.lanes[1], 0, 0)
	r.run(time.Second)
	for i, want := range map[int]string{1: "0.9 s behind", 2: "on time"} {
		if note, _ := r.note(r.lanes[i]); string(note) != want && string(note) != strings.Replace(want, "0.9", "1.0", 1) {
			t.Errorf("after a stall %s says %q, want %q", r.lanes[i].name, note, want)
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

func TestEveryExperimentDrawsItsCars(t *testing.T) {
	for _, e := range lab.Experiments() {
		r := start(t, func(p *lab.Plan) { p.Experiment = e })
		r.RunUntil(200 * time.Millisecond)
		c := ui.NewCanvas(image.Pt(960, 720))
		r.Draw(c)
		preview, err := NewPreview(e)
		if err != nil {
			t.Fatal(err)
		}
		preview.RunUntil(200 * time.Millisecond)
		preview.Close()
		if len(c.Pictures()) != len(r.cases) {
			t.Fatalf("%s: %d tracks for %d lanes", e.Name, len(c.Pictures()), len(r.cases))
		}
		for i, p := range c.Pictures() {
			small := preview.picture.SubImage(preview.trackOf(i)).(*image.RGBA)
			if paint := r.lanes[i].colour; !shows(p.Image, paint) || !shows(small, paint) {
				t.Errorf("%s: lane %d has no car", e.Name, i)
			}
		}
	}
}

// shows looks for a colour, as near as the VGA's six bits can give it.
func shows(img *image.RGBA, c ui.Color) bool {
	six := func(c color.RGBA) [3]byte { return [3]byte{c.R >> 2, c.G >> 2, c.B >> 2} }
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if six(img.RGBAAt(x, y)) == six(color.RGBA(c)) {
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
