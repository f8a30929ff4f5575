package overlay

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/pit8253"
)

const ms = time.Millisecond

func TestFiguresAreOfTheLastSecond(t *testing.T) {
	var g guest.Status
	var now time.Duration
	add := func(n int, length, work time.Duration) {
		for range n {
			g.Recent[g.Frames%guest.RecentFrames] = guest.Frame{Start: now, Work: work, Step: 50 * ms}
			g.Frames, now = g.Frames+1, now+length
		}
	}
	if add(1, 50*ms, 0); lastSecond(&g, now) != (recent{}) {
		t.Errorf("one unfinished frame gives %+v", lastSecond(&g, now))
	}
	add(300, 50*ms, 5*ms)
	add(60, 20*ms, 10*ms)
	if got, want := lastSecond(&g, now), (recent{50, time.Second, 500 * ms, 2500 * ms}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	add(500, ms, ms) // more frames in a second than are kept
	if got := lastSecond(&g, now); got.frames != guest.RecentFrames-1 || got.span != time.Duration(got.frames)*ms {
		t.Errorf("at 1000 a second, got %+v", got)
	}
	if got := lastSecond(&g, now+time.Second); got != (recent{}) {
		t.Errorf("a second after the frames stopped, got %+v", got)
	}
}

func TestWaveShowsTheDutyCycle(t *testing.T) {
	for _, tt := range []struct {
		control byte
		high    float64 // of two and a half periods of 10 pulses, from the loading one
	}{{0x16, 15.0 / 25}, {0x14, 23.0 / 25}, {0x10, 15.0 / 25}} {
		var chip pit8253.Chip
		chip.Write(0x43, tt.control)
		chip.Write(0x40, 10)
		chip.Advance(1)
		c := ui.NewCanvas(image.Pt(ui.MinWidth, ui.MinHeight))
		wave(c, ui.Rect{W: 900, H: 20}, chip, 0, ui.Good)
		img, high := ui.Snapshot(c), 0.0
		for x := range 900 {
			if img.RGBAAt(x, 0).G == ui.Good.G {
				high += 1.0 / 900
			}
		}
		if math.Abs(high-tt.high) > 0.01 {
			t.Errorf("control word %02Xh is drawn high for %.3f of the time, want %.3f", tt.control, high, tt.high)
		}
	}
}

func TestTimeOfDay(t *testing.T) {
	if got := string(timeOfDay(new(ui.Words), 23*time.Hour+5*time.Minute+9079*ms).Take()); got != "23:05:09.07" {
		t.Errorf("got %s", got)
	}
}

func TestCycleBudgetCountsHandlersOnce(t *testing.T) {
	const tick = 54925 * time.Microsecond
	for _, tt := range []struct {
		pacing        string
		handler, work time.Duration
		want          float64
	}{
		{"tick", tick / 2, 0, 0.5},
		{"tick", tick / 2, tick / 4, 0.75},
		{"double-tick", tick / 4, tick, 0.75}, // one of the two handlers comes during the frame
		{"elapsed", tick / 2, 0, 0.5},
	} {
		program, _ := run.Game("busy", run.GameConfig{Pacing: tt.pacing}, func(g *guest.Guest) error {
			g.OnTick(func() { g.Board().WorkFor(tt.handler) })
			g.Frames(func(time.Duration) bool { g.Board().WorkFor(tt.work); return true })
			return nil
		})
		status := dostest.Run(t, program, program.Defaults, "", 40*tick).Status()
		var f Figures
		f.load.note(&status)
		if got, _, _ := f.share(&status); math.Abs(got-tt.want) > 0.02 {
			t.Errorf("%+v: %.3f of the budget", tt, got)
		}
	}
}

func TestOnlyAMethodWithAPeriodIsSaidToBeOnTime(t *testing.T) {
	for want, g := range map[string]guest.Status{"0 of 9": {Frames: 9, Period: 55 * ms}, "no deadline": {Frames: 9}} {
		if got := string(late(new(ui.Words), &g).Take()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
