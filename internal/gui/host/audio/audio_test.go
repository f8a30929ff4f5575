package audio

import (
	"encoding/binary"
	"math"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/testkit/soundtest"
)

const loudness = 8000

// tone returns n samples of a sine wave, from sample number first.
func tone(hz float64, first, n int) []int16 {
	samples := make([]int16, n)
	for i := range samples {
		samples[i] = int16(loudness * math.Sin(2*math.Pi*hz*float64(first+i)/mixer.SampleRate))
	}
	return samples
}

// A bench is a host that writes a tone, and a card that takes it a period at a
// time by its own crystal. Time is made up, and passes a millisecond a step.
type bench struct {
	*Player
	hz, speed, crystal float64
	period             frames
	every              int // milliseconds between writes

	now, sent int
	heard     []int16
	worst     frames // waiting after a write
}

func newBench() *bench {
	b := &bench{Player: newPlayer("linux"), hz: 1000, speed: 1, crystal: 1, period: 10 * millisecond, every: 14}
	b.card = b
	return b
}

func (*bench) waiting() frames { return 0 }
func (*bench) wake()           {}
func (*bench) err() error      { return nil }
func (*bench) close()          {}

func (b *bench) run(milliseconds int, writing bool) {
	for range milliseconds {
		if b.now++; writing && b.now%b.every == 0 {
			due := int(float64(b.now*millisecond) * b.speed)
			b.Write(tone(b.hz, b.sent, due-b.sent))
			b.sent, b.worst = due, max(b.worst, len(b.queue)/frameBytes)
		}
		if float64(len(b.heard)+b.period) <= float64(b.now*millisecond)*b.crystal {
			buffer := make([]byte, b.period*frameBytes)
			if len(b.queue) > 0 {
				b.read(buffer)
			}
			for ; len(buffer) > 0; buffer = buffer[frameBytes:] {
				b.heard = append(b.heard, int16(binary.LittleEndian.Uint16(buffer)))
			}
		}
	}
}

func (b *bench) last(milliseconds int) []int16 {
	return b.heard[len(b.heard)-milliseconds*millisecond:]
}

// smooth checks that the tone never jumps, as it would at a gap or a drop.
func smooth(t *testing.T, sound []int16, hz float64) {
	t.Helper()
	for i := 2; i < len(sound); i++ {
		next := 2*math.Cos(2*math.Pi*hz/mixer.SampleRate)*float64(sound[i-1]) - float64(sound[i-2])
		if math.Abs(next-float64(sound[i])) > loudness/100 {
			t.Fatalf("the sound breaks at sample %d", i)
		}
	}
}

func TestDriftIsSteeredOut(t *testing.T) {
	// Unsteered, 0.2% of 14 s would be 28 ms. ALSA's mixer takes 1024 frames at once.
	for crystal, period := range map[float64]frames{0.998: 480, 1.0001: 1024, 1.002: 480} {
		b := newBench()
		b.crystal, b.period = crystal, period
		b.run(14_000, true)
		smooth(t, b.last(13_000), 1000)
		if pitch := soundtest.Pitch(b.last(3000)) * crystal; math.Abs(pitch-1000) > 0.3 || b.Gaps() != 0 {
			t.Errorf("crystal %v: %.2f Hz, with %d gaps", crystal, pitch, b.Gaps())
		}
		if delay := mixer.Clock.Time(int64(b.worst)) + buffersFor("linux").card; delay >= 80*time.Millisecond {
			t.Errorf("crystal %v: the delay reached %v", crystal, delay)
		}
	}
}

// oto's own buffers on macOS are 12288 bytes of two floats: 1536 frames at once.
func TestWindowsAndMacOSGetOtosOwnBuffers(t *testing.T) {
	for system, period := range map[string]frames{"windows": 480, "darwin": 1536} {
		b := newBench()
		b.target, b.period = buffersFor(system).target, period
		b.run(3000, true)
		if smooth(t, b.last(2500), 1000); buffersFor(system).card != 0 {
			t.Errorf("%s is asked for a buffer of %v", system, buffersFor(system).card)
		}
	}
}

func TestStallIsOneGapAndAddsNoDelay(t *testing.T) {
	b := newBench()
	b.run(1000, true)
	b.run(200, false)
	b.run(1000, true)
	smooth(t, b.last(900), 1000)
	if b.Gaps() != 1 || b.worst > b.target+slack {
		t.Errorf("%d gaps, and up to %d ms waiting", b.Gaps(), b.worst/millisecond)
	}
}

func TestPauseIsQuietAndNoGap(t *testing.T) {
	b := newBench()
	b.run(500, true)
	b.Pause()
	b.run(500, false)
	paused := soundtest.Peak(b.last(400))
	b.sent += 500 * millisecond
	b.run(500, true)
	if resumed := soundtest.Peak(b.last(400)); paused != 0 || resumed < loudness*0.99 || b.Gaps() != 0 {
		t.Errorf("peak %d when paused and %d after, with %d gaps", paused, resumed, b.Gaps())
	}
}

func TestVolumeAndMute(t *testing.T) {
	b := newBench()
	for _, tt := range []struct {
		volume int
		muted  bool
		want   float64
	}{{100, false, 1}, {50, false, 0.25}, {50, true, 0}, {0, false, 0}, {900, false, 1}} {
		b.SetVolume(tt.volume)
		b.SetMuted(tt.muted)
		b.run(200, true)
		if got := float64(soundtest.Peak(b.last(100))) / loudness; math.Abs(got-tt.want) > tt.want/100 {
			t.Errorf("%+v: amplitude %.3f", tt, got)
		}
	}
	smooth(t, b.last(900), 1000)
}

func TestPitchFollowsSpeed(t *testing.T) {
	for _, speed := range []float64{1.0 / 16, 0.5, 16} {
		b := newBench()
		b.speed = speed
		b.SetSpeed(speed)
		b.run(1000, true)
		if pitch := soundtest.Pitch(b.last(800)); math.Abs(pitch/speed-1000) > 5 || b.Gaps() != 0 {
			t.Errorf("speed %v: %.1f Hz, with %d gaps", speed, pitch, b.Gaps())
		}
	}
	b := newBench()
	b.hz, b.speed = 10_000, 4
	b.SetSpeed(4)
	if b.run(300, true); soundtest.Peak(b.last(200)) > loudness/300 {
		t.Errorf("40 kHz aliases with a peak of %d", soundtest.Peak(b.last(200)))
	}
}

func TestSteadyWritesAllocateNothing(t *testing.T) {
	b, samples, buffer := newBench(), tone(1000, 0, 480), make([]byte, 480*frameBytes)
	if n := testing.AllocsPerRun(200, func() { b.Write(samples); b.read(buffer) }); n != 0 {
		t.Errorf("%v allocations a write", n)
	}
}
