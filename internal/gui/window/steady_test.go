//go:build !race

package window_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/retro/retro/games/letter"
	"github.com/retro/retro/internal/gui/window"
)

func TestSteadyFramesAllocateNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := window.ShowOnFake(t, 0, playing(t, 0, letter.Play))
		for _, shown := range []string{"the picture", "the overlay"} {
			time.Sleep(15 * time.Second) // for the first toast to go, and every digit to be drawn
			if n := testing.AllocsPerRun(20, func() { time.Sleep(250 * time.Millisecond) }); n != 0 {
				t.Errorf("with %s, %v allocations in 17 video frames", shown, n)
			}
			m.Press("f2")
		}
	})
}
