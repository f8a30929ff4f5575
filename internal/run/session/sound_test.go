package session_test

import (
	"math"
	"path/filepath"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/testkit/soundtest"
	"github.com/retro/retro/runtime"
)

const timerHz = 105e6 / 88

// listen plays a game for 600 ms into a WAV, and returns the last 400 ms.
func listen(t *testing.T, play func(*runtime.PC)) []int16 {
	t.Helper()
	o := options(func(pc *runtime.PC) error {
		play(pc)
		pc.Sleep(time.Second)
		return nil
	})
	o.For, o.WAV = 600*ms, filepath.Join(t.TempDir(), "a.wav")
	_, _, err := finish(t, o)
	must(t, err)
	samples := samplesIn(t, o.WAV)
	if len(samples) != 600*48 {
		t.Fatalf("%d samples in 600 ms", len(samples))
	}
	return samples[200*48:]
}

func setCount(pc *runtime.PC, count int) {
	pc.Out(0x42, byte(count))
	pc.Out(0x42, byte(count>>8))
}

func startTone(pc *runtime.PC, count int) {
	pc.Out(0x43, 0xB6)
	setCount(pc, count)
	pc.Out(0x61, 3)
}

func TestPitchInAWAV(t *testing.T) {
	for _, count := range []int{11932, 2712, 1193, 398, 101} {
		want := timerHz / float64(count)
		if got := soundtest.Pitch(listen(t, func(pc *runtime.PC) { startTone(pc, count) })); math.Abs(got/want-1) > 0.001 {
			t.Errorf("count %d: %.2f Hz, want %.2f", count, got, want)
		}
	}
	note := listen(t, func(pc *runtime.PC) { pc.Play(runtime.Note{Hz: 440, Length: time.Second}) })
	if got := soundtest.Pitch(note); math.Abs(got/440-1) > 0.001 {
		t.Errorf("a note of 440 Hz is %.2f", got)
	}
}

func TestUltrasonicCountsClickAndThenAreSilent(t *testing.T) {
	// A count of 2 holds the cone half way and a count of 1 does not, so each change is a click.
	clicks := listen(t, func(pc *runtime.PC) {
		startTone(pc, 2)
		pc.OnTick(func() {
			pc.Out(0x43, 0xB6)
			setCount(pc, 2-pc.Clock()%2)
		})
	})
	for tick := 4; tick < 10; tick++ {
		at := int(float64(tick)*65536/timerHz*mixer.SampleRate) - 200*48
		if peak := soundtest.Peak(clicks[at : at+2*48]); peak < mixer.Swing/4 {
			t.Errorf("tick %d: the click peaks at %d", tick, peak)
		}
	}
	if peak := soundtest.Peak(listen(t, func(pc *runtime.PC) { startTone(pc, 2) })); peak > mixer.Swing/2000 {
		t.Errorf("a steady count of 2 peaks at %d", peak)
	}
}

func TestOnlyAControlWordBreaksThePhase(t *testing.T) {
	purity := func(controlWord bool) float64 {
		sound := listen(t, func(pc *runtime.PC) {
			for startTone(pc, 2000); ; setCount(pc, 2000) {
				if pc.Sleep(7 * ms); controlWord {
					pc.Out(0x43, 0xB6)
				}
			}
		})
		return soundtest.Amplitude(sound, timerHz/2000) / (2 / math.Pi * mixer.Swing)
	}
	if kept, broken := purity(false), purity(true); math.Abs(kept-1) > 0.005 || broken > 0.1 {
		t.Errorf("%.3f of the tone is at its own pitch without the control word, and %.3f with it", kept, broken)
	}
}

func TestSampledSoundPlaysByAllThreeMethods(t *testing.T) {
	// Each tick is one sample of a sine wave: a low pulse of 36±24 timer clocks in 72.
	const divisor, samplesInCycle, depth = 72, 32, 24
	const hz = timerHz / divisor / samplesInCycle
	for name, method := range map[string]struct {
		control byte
		pulse   func(pc *runtime.PC, width int)
	}{
		"mode 0": {0x90, func(pc *runtime.PC, width int) { pc.Out(0x42, byte(width)) }},
		"mode 1": {0x92, func(pc *runtime.PC, width int) {
			pc.Out(0x42, byte(width))
			pc.Out(0x61, 2)
			pc.Out(0x61, 3)
		}},
		"port 61h": {0xB6, func(pc *runtime.PC, width int) {
			pc.Out(0x61, 0)
			pc.Spend(int(float64(width-1) * 24e6 / timerHz)) // a 486's instructions; the next Out is one clock more
			pc.Out(0x61, 2)
		}},
	} {
		sound := listen(t, func(pc *runtime.PC) {
			pc.Out(0x43, method.control)
			pc.Out(0x61, 3)
			n := 0.0
			pc.Hook(8, func(func()) {
				n++
				method.pulse(pc, int(math.Round(divisor/2+depth*math.Sin(2*math.Pi*n/samplesInCycle))))
				pc.Out(0x20, 0x20)
			})
			if err := pc.SetDivisor(divisor); err != nil {
				t.Error(err)
			}
		})
		signal := soundtest.Amplitude(sound, hz)
		if want := float64(mixer.Swing) * depth / divisor; math.Abs(signal/want-1) > 0.02 {
			t.Errorf("%s: amplitude %.0f, want %.0f", name, signal, want)
		}
		for other := hz / 2; other < 5000; other += hz / 2 {
			if level := soundtest.Decibels(soundtest.Amplitude(sound, other), signal); math.Abs(other-hz) > 1 && level > -26 {
				t.Errorf("%s: %.0f dB at %.0f Hz", name, level, other)
			}
		}
	}
}
