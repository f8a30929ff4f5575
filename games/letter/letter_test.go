package letter_test

import (
	"image"
	"testing"
	"time"

	"github.com/retro/retro/games/letter"
	"github.com/retro/retro/runtime"
)

func start(t testing.TB, pacing string) *runtime.Machine {
	m, err := runtime.NewMachine(runtime.Config{Pacing: pacing}, letter.Play)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m
}

// after runs on, and returns the box round the yellow pixels.
func after(t *testing.T, m *runtime.Machine, d time.Duration) (box image.Rectangle) {
	if err := m.Run(d); err != nil {
		t.Fatal(err)
	}
	for y := range runtime.Height {
		for x := range runtime.Width {
			if m.At(image.Pt(x, y)) == 14 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestCrossesAt200PixelsASecondAndWraps(t *testing.T) {
	m := start(t, "tick")
	// 18 ticks are 0.989 s, 29 are 1.593 s, and 36 are 1.977 s.
	if box := after(t, m, time.Second); box.Min.X != 197 || box.Size() != image.Pt(11, 13) {
		t.Errorf("after a second it is at %v", box)
	}
	if box := after(t, m, 600*time.Millisecond); box.Dx() != runtime.Width {
		t.Errorf("at x = 318 it should show at both edges, but is at %v", box)
	}
	if box := after(t, m, 400*time.Millisecond); box.Min.X != 395-320 || box.Dx() != 11 {
		t.Errorf("after two seconds it is at %v", box)
	}
}

func TestSpaceStopsTheDrawing(t *testing.T) {
	// The stall lasts from tick 19 to just after tick 36. Under elapsed the letter is then where
	// 55 ticks put it. Under tick one late frame stands for those 17, so 39 are played.
	for pacing, want := range map[string]int{"elapsed": 604 - 320, "tick": 428 - 320} {
		m := start(t, pacing)
		after(t, m, time.Second)
		m.Press(runtime.KeySpace)
		before := after(t, m, 100*time.Millisecond)
		if box := after(t, m, 900*time.Millisecond); box != before {
			t.Errorf("%s: it moved from %v to %v", pacing, before, box)
		}
		m.Release(runtime.KeySpace)
		if box := after(t, m, 1040*time.Millisecond); box.Min.X != want || box.Dx() != 11 {
			t.Errorf("%s: it came back at %v, want x = %d", pacing, box, want)
		}
	}
}

func BenchmarkAnHour(b *testing.B) {
	m := start(b, "tick")
	for b.Loop() {
		if err := m.Run(time.Hour); err != nil {
			b.Fatal(err)
		}
	}
}
