package runtime_test

import (
	"bytes"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/runtime"
)

const (
	scan      = 449 * 800 * time.Second / 25_175_000
	seventyHz = 17045
)

// flash paints an area in a new colour each frame, with so many instructions of logic before and after.
func flash(area image.Rectangle, before, after int) func(*runtime.PC) error {
	return func(pc *runtime.PC) error {
		pc.BackBuffer(true)
		frame := 0
		for range pc.Frames() {
			frame++
			pc.Spend(before)
			pc.Fill(area, runtime.Color(32+frame%72))
			pc.Present()
			pc.Spend(after)
		}
		return nil
	}
}

// film looks at each scan, and counts those in which an area is not all one colour and those in which it is new.
func film(t *testing.T, m *runtime.Machine, area image.Rectangle, scans int) (torn, fresh int) {
	return filmAt(t, m, area, scans, scan)
}

func filmAt(t *testing.T, m *runtime.Machine, area image.Rectangle, scans int, scan time.Duration) (torn, fresh int) {
	var last color.RGBA
	for range scans {
		run(t, m, scan)
		p := m.Picture()
		row := func(y int) []byte { return p.Pix[p.PixOffset(area.Min.X, y):][:4*area.Dx()] }
		want := bytes.Repeat(row(area.Min.Y)[:4], area.Dx())
		for y := area.Min.Y; y < area.Max.Y; y++ {
			if !bytes.Equal(row(y), want) {
				torn++
				break
			}
		}
		if c := p.RGBAAt(area.Min.X, area.Min.Y); c != last {
			last, fresh = c, fresh+1
		}
	}
	return torn, fresh
}

func TestPresentNeverTears(t *testing.T) {
	for _, method := range pacing.MethodNames() {
		for _, machine := range []string{"386", "486"} {
			m := start(t, runtime.Config{Machine: machine, Pacing: method, Divisor: 16000}, flash(runtime.Screen(), 9000, 0))
			if torn, fresh := film(t, m, runtime.Screen(), 40); torn > 0 || fresh < 5 {
				t.Errorf("%s on the %s: %d pictures torn, %d new", method, machine, torn, fresh)
			}
		}
	}
}

func TestPresentTearsOnAMachineTooSlowForTwoScans(t *testing.T) {
	m := start(t, runtime.Config{Machine: "286"}, flash(runtime.Screen(), 0, 0))
	if torn, fresh := film(t, m, runtime.Screen(), 70); torn == 0 || fresh < 5 {
		t.Errorf("%d pictures torn, %d new", torn, fresh)
	}
}

func TestPresentCopiesOnlyWhatWasDrawn(t *testing.T) {
	for machine, area := range map[string]image.Rectangle{"xt": image.Rect(100, 0, 116, 200), "286": image.Rect(0, 0, 72, 200)} {
		m := start(t, runtime.Config{Machine: machine}, flash(area, 0, 0))
		run(t, m, time.Second)
		if torn, fresh := film(t, m, area, 70); torn > 0 || fresh < 18 {
			t.Errorf("%s: %d pictures torn, %d new", machine, torn, fresh)
		}
	}
}

func TestPresentKeepsFullSpeed(t *testing.T) {
	// On the 486 the fill and the copy take 6.3 ms, and 24,000 instructions 1 ms.
	for _, logic := range [][2]int{{0, 0}, {24_000, 0}, {160_000, 0}, {24_000, 24_000}, {0, 160_000}} {
		for _, method := range []string{"tick", "retrace"} {
			m := start(t, runtime.Config{Pacing: method, Divisor: seventyHz}, flash(runtime.Screen(), logic[0], logic[1]))
			// The tick slides through every phase of the beam in 12 s.
			s := run(t, m, 13*time.Second)
			if s.LateFrames > 0 || s.Speed < 0.997 || s.Speed > 1.003 {
				t.Errorf("%s with logic of %v: %d frames late, speed %.3f", method, logic, s.LateFrames, s.Speed)
			}
		}
	}
}

func TestPresentIsLateWhenFramesOutrunTheBeam(t *testing.T) {
	s := run(t, start(t, runtime.Config{Divisor: seventyHz / 2}, flash(image.Rect(0, 0, 8, 8), 0, 0)), time.Second)
	checkNear(t, "frames", s.Frames, 70, 2)
	checkNear(t, "late frames", s.LateFrames, 70, 5)
}

func TestFirstPresentKeepsTheScreen(t *testing.T) {
	m := play(t, runtime.Config{}, func(pc *runtime.PC) {
		pc.Plot(image.Pt(1, 0), 3)
		pc.Present()
		pc.Plot(image.Pt(0, 0), 1)
		pc.Plot(image.Pt(2, 0), 2)
		pc.Present()
		pc.Plot(image.Pt(3, 0), 4)
	})
	check(t, "the screen", corner(m, image.Pt(4, 1)), "132.")
}

func TestRotationGoesWithThePicture(t *testing.T) {
	for _, redraw := range []bool{false, true} {
		m := start(t, runtime.Config{Divisor: 23456}, func(pc *runtime.PC) error {
			pc.BackBuffer(true)
			pc.Fill(runtime.Screen(), 32)
			for range pc.Frames() {
				if pc.RotatePalette(32, 55, 1); redraw {
					pc.Fill(runtime.Screen(), 32)
				}
				pc.Present()
			}
			return nil
		})
		if torn, fresh := film(t, m, runtime.Screen(), 70); torn > 0 || fresh < 48 {
			t.Errorf("redrawing %t: %d pictures torn, %d new", redraw, torn, fresh)
		}
	}
}

func TestPresentFollowsAScreenSetTo60Hz(t *testing.T) {
	const slowScan = 525 * 800 * time.Second / 25_175_000
	for _, machine := range []string{"386", "486"} {
		for _, divisor := range []int{16000, 23456, 50000} {
			m := start(t, runtime.Config{Machine: machine, Divisor: divisor}, func(pc *runtime.PC) error {
				for _, r := range [][2]byte{{0x11, 0x05}, {0x06, 0x0B}, {0x07, 0x3E}, {0x10, 0xC3}, {0x16, 0x06}} { // 525 lines
					pc.Out(0x3D4, r[0])
					pc.Out(0x3D5, r[1])
				}
				return flash(runtime.Screen(), 9000, 0)(pc)
			})
			run(t, m, 100*time.Millisecond)
			if torn, fresh := filmAt(t, m, runtime.Screen(), 60, slowScan); torn > 0 || fresh < 15 {
				t.Errorf("divisor %d on the %s: %d pictures torn, %d new", divisor, machine, torn, fresh)
			}
		}
	}
}

func TestPresentAllowsForASample(t *testing.T) {
	const header = "RIFF\x24\x40\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1F\x00\x00\x40\x1F\x00\x00\x01\x00\x08\x00data\x00\x40\x00\x00"
	twoSeconds := runtime.Must(runtime.SampleFromWAV(append([]byte(header), make([]byte, 0x4000)...)))
	for machine, width := range map[string]int{"xt": 10, "286": 52, "386": 280, "486": 320} {
		area := image.Rect(0, 0, width, runtime.Height)
		m := start(t, runtime.Config{Machine: machine, Divisor: 61234}, func(pc *runtime.PC) error {
			pc.PlaySample(twoSeconds)
			return flash(area, 0, 0)(pc)
		})
		if torn, fresh := film(t, m, area, 140); torn > 0 || fresh < 20 {
			t.Errorf("%s: %d pictures torn, %d new", machine, torn, fresh)
		}
	}
}

func TestPresentAllowsForAFastTimer(t *testing.T) {
	area := image.Rect(0, 0, 52, runtime.Height)
	m := start(t, runtime.Config{Machine: "286", Divisor: 120, Pacing: "frame-cap"}, flash(area, 0, 0))
	if torn, fresh := film(t, m, area, 140); torn > 0 || fresh < 20 {
		t.Errorf("%d pictures torn, %d new", torn, fresh)
	}
}
