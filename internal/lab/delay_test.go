package lab

import (
	"testing"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
)

// A key waits half a frame to be read. Then come the frame's work, and the wait for the beam:
// half a video frame, unless the method keeps step with it.
func TestKeyDelayFollowsArithmetic(t *testing.T) {
	const video = 1 / retraceHz
	const toRow = (449 - 412 + 2*carTop) * video / 449 // the retrace starts on line 412, and each row is two lines
	for _, tt := range []struct {
		method pacing.MethodName
		work   time.Duration
		want   float64
	}{
		{pacing.Tick, ms, 0.5/tickHz + 0.001 + video/2},
		{pacing.Tick, 70 * ms, 0.035 + 0.070 + video/2},
		{pacing.DoubleTick, ms, 1/tickHz + 0.001 + video/2},
		{pacing.Uncapped, ms, 0.0005 + 0.001 + video/2},
		{pacing.FixedStep, ms, 0.5/tickHz + 0.001 + video/2}, // it reads keys only when it updates
		{pacing.Retrace, ms, video/2 + toRow},
		{pacing.Retrace, 10 * ms, video/2 + video + toRow}, // the beam has passed
	} {
		r := runsOf(t, planOf(tt.method, "", tt.work, DefaultFor))[0]
		within(t, r, "the delay with "+tt.work.String()+" of work", r.KeyDelay.Seconds(), tt.want, 0.015)
	}
}

func TestAGamesKeyDelayIsMeasuredOnTheScreenAndAgreesWithTheSprites(t *testing.T) {
	lamp, _ := run.Game("lamp", run.GameConfig{}, func(g *guest.Guest) error {
		g.Frames(func(time.Duration) bool {
			if g.KeyDown(keys.Space) {
				g.FillRun(0, 8, carTop, 15)
			}
			return true
		})
		return nil
	})
	for _, method := range []pacing.MethodName{pacing.DoubleTick, pacing.Retrace} {
		p := planOf(method, "", 10*time.Microsecond, 2*time.Second)
		sprite := runsOf(t, p)[0]
		p.Program, p.TimedKey = &lamp, &keyscript.Step{At: 200 * ms, Key: keys.Space}
		game := runsOf(t, p)[0]
		within(t, game, "the delay", game.KeyDelay.Seconds(), sprite.KeyDelay.Seconds(), 0.15) // from eight presses
		if p.TimedKey.Key = keys.Enter; method == pacing.Retrace && runsOf(t, p)[0].KeyDelay != 0 {
			t.Error("a key that the game ignores has a delay")
		}
	}
}
