package tempo

import (
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

// restsHeard counts how often the speaker falls silent in the time of ten tunes.
func restsHeard(t *testing.T, keys ...runtime.Key) int {
	rests, sounding := 0, false
	m, err := runtime.NewMachine(Config(), func(pc *runtime.PC) error {
		pc.OnTick(func() {
			was := sounding
			if sounding = pc.In(0x61)&3 == 3; was && !sounding {
				rests++
			}
		})
		return Play(pc)
	})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	run := func(d time.Duration) {
		if err := m.Run(d); err != nil {
			t.Fatal(err)
		}
	}
	for _, k := range keys {
		m.Press(k)
		m.Release(k)
		run(400 * time.Millisecond)
	}
	rests = 0
	run(10 * tuneLength)
	return rests
}

func TestOnlyTheInterruptKeepsTimeUnderLoad(t *testing.T) {
	down := runtime.KeyDown
	for name, tt := range map[string]struct {
		keys []runtime.Key
		want int // the tune has three rests
	}{
		"the frame loop, at a load of 50%":  {[]runtime.Key{down, down, down, down}, 30},
		"the frame loop, at a load of 200%": {[]runtime.Key{runtime.KeyUp, runtime.KeyUp}, 15},
		"the interrupt, at a load of 200%":  {[]runtime.Key{runtime.KeyUp, runtime.KeyUp, runtime.KeySpace}, 30},
	} {
		if got := restsHeard(t, tt.keys...); got < tt.want-1 || got > tt.want+1 {
			t.Errorf("%s: %d rests, want %d", name, got, tt.want)
		}
	}
}
