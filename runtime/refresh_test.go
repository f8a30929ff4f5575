package runtime_test

import (
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

func TestRetracePacingFollowsTheCardsRate(t *testing.T) {
	var frames int
	var played time.Duration
	run(t, start(t, runtime.Config{Pacing: "retrace"}, func(pc *runtime.PC) error {
		for _, r := range [][2]byte{{0x11, 0x05}, {0x06, 0x0D}, {0x07, 0x3E}, {0x10, 0xC3}, {0x16, 0x06}} {
			pc.Out(0x3D4, r[0])
			pc.Out(0x3D5, r[1])
		}
		for step := range pc.Frames() {
			frames, played = frames+1, played+step
		}
		return nil
	}), 10*time.Second)
	checkNear(t, "frames", frames, 10*25_175_000/(800*527), 1)
	checkNear(t, "time played", played, 10*time.Second, 20*time.Millisecond)
}
