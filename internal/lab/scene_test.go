package lab

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
)

// The figures come from steps, so this holds the pixels in video memory to them.
func TestTheCarIsDrawnWhereItsStepsHaveTakenIt(t *testing.T) {
	for _, rate := range []int{1, 200, 5700} { // the last goes so nearly a lap a frame that it seems to reverse
		for _, work := range []time.Duration{0, 5 * ms} {
			p := planOf(pacing.Tick, "", work, time.Second)
			p.Rate = rate
			cases, _ := p.Cases()
			rig, frames := p.NewRig(cases[0]), 0
			rig.OnFrame = func(Frame) {
				x := int(float64(frames*rate)/tickHz) % screenWidth
				frames++
				for y := range Car {
					want, got := make([]byte, screenWidth), make([]byte, screenWidth)
					for i := range got {
						got[i] = guest.ScreenPixel(rig.Board().VGA, image.Pt(i, carTop+y))
					}
					for i, ink := range Car[y] {
						want[(x+i)%screenWidth] = ink
					}
					if !slices.Equal(got, want) {
						t.Errorf("rate %d, frame %d: row %d is not the car alone at x=%d", rate, frames, y, x)
						rig.Board().Stop(nil)
					}
				}
			}
			rig.RunUntil(4 * time.Second)
			if rig.Close(); frames < 60 {
				t.Errorf("rate %d: only %d frames", rate, frames)
			}
		}
	}
}

func TestHistogramRanksAndDeviation(t *testing.T) {
	var h histogram
	for n := range time.Duration(1000) {
		h.add((n + 1) * ms)
	}
	for _, tt := range []struct {
		name      string
		got, want time.Duration
	}{
		{"median", h.percentile(50), 500 * ms},
		{"99th percentile", h.percentile(99), 990 * ms},
		{"deviation", h.deviation(), 288_675 * time.Microsecond}, // 1000 over the root of 12
	} {
		if (tt.got - tt.want).Abs() > tt.want/200 {
			t.Errorf("%s %v, want %v", tt.name, tt.got, tt.want)
		}
	}
}
