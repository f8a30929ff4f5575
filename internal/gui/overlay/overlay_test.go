package overlay

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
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
		if got, _, _ := f.share(&status); math.Abs(got-tt.want) > 0.02 {
			t.Errorf("%+v: %.3f of the budget", tt, got)
		}
	}
}

func TestPanelCountsPollingAsWaitingAndDrawsLateFramesRed(t *testing.T) {
	// On the XT a LOOP takes 17 clocks and a little refresh, and a tick is 262,144. Every eighth frame has five times the work.
	program := run.DOS(dostest.File(t, "poll.com", nasm.COM(t, `
	mov ax,0B800h
	mov es,ax
	xor ax,ax
	mov ds,ax
frame:	mov bx,[46Ch]
	inc si
	mov [es:0],si
	mov cx,3500
	test si,7
	jnz work
	mov cx,17500
work:	loop work
poll:	cmp bx,[46Ch]
	je poll
	jmp frame`)))
	s, err := session.New(session.Options{Program: program, Settings: dostest.On(t, "xt")})
	if err != nil {
		t.Fatal(err)
	}
	s.CountFrames(true)
	for s.Now() < 3*time.Second {
		s.RunUntil(s.Now() + 100*ms)
	}
	var f Figures
	c, status := ui.NewCanvas(image.Pt(ui.MinWidth, 800)), s.Machine().Status()
	f.Draw(c, &status, program.Traits, s.Machine().Board().Frames())
	if share, _, label := f.share(&status); share < 0.3 || share > 0.42 || label != "Clocks a frame" {
		t.Errorf("%s: %.2f of the budget, want about 1.5 times 3500 laps in a tick, or 0.36", label, share)
	}
	if found := status.Found; found.Late != found.Frames/8 && found.Late != found.Frames/8+1 || found.Late == 0 {
		t.Errorf("%+v, want every eighth frame late", found)
	}
	c = ui.NewCanvas(image.Pt(ui.MinWidth, ui.MinHeight))
	f.canvas = c
	f.chart(ui.Rect{W: 268, H: 62}, &f.found)
	red, img := 0, ui.Snapshot(c)
	for x := range 268 {
		if at := img.RGBAAt(x, 50); at.R == ui.Bad.R && at.G == ui.Bad.G {
			red++
		}
	}
	if red < int(status.Found.Late) {
		t.Errorf("%d columns are red, for %d late frames", red, status.Found.Late)
	}
	if err := s.Close(); err != nil {
		t.Error(err)
	}
}

func TestOnlyAMethodWithAPeriodIsSaidToBeOnTime(t *testing.T) {
	for want, g := range map[string]guest.Status{"0 of 9": {Frames: 9, Period: 55 * ms}, "no deadline": {Frames: 9}} {
		if got := string(late(new(ui.Words), g.Late, g.Frames, g.Period).Take()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
