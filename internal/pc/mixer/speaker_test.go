package mixer_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/testkit/soundtest"
)

// square plays what mode 3 makes of an even count, and drops the first half
// second, in which the cone settles.
func square(count int64, length time.Duration) []int16 {
	var s mixer.Mixer
	const settle = 500 * time.Millisecond
	for edge := int64(0); clock.PIT.Time(edge*count/2) < settle+length; edge++ {
		s.Move(clock.PIT.Time(edge*count/2), edge%2 == 0)
	}
	s.Take(settle)
	return s.Take(settle + length)
}

func TestToneHasASquareWavesHarmonicsAndNoAliases(t *testing.T) {
	const count = 398
	hz := clock.Divisor(count).Hz() // 2998
	sound := square(count, 200*time.Millisecond)
	fundamental := 2 / math.Pi * mixer.Swing
	for _, n := range []float64{1, 3, 5} {
		if got := soundtest.Amplitude(sound, n*hz); math.Abs(got*n/fundamental-1) > 0.01 {
			t.Errorf("harmonic %v has amplitude %.0f, want %.0f", n, got, fundamental/n)
		}
	}
	// At 2998 Hz aliases land 33 Hz from the harmonics, so look closely.
	sound = square(count, 500*time.Millisecond)
	worst := math.Inf(-1)
	for n := 9.0; n < 200; n += 2 {
		alias := math.Abs(math.Remainder(n*hz, mixer.SampleRate))
		worst = max(worst, soundtest.Decibels(soundtest.Amplitude(sound, alias), fundamental))
	}
	t.Logf("worst alias: %.1f dB", worst)
	if worst > -60 {
		t.Error("want -60 dB or less")
	}
}

func TestUltrasoundIsSilent(t *testing.T) {
	for _, count := range []int64{2, 4, 10, 18, 24, 26, 40, 48} {
		if peak := soundtest.Peak(square(count, 50*time.Millisecond)); peak > mixer.Swing/2000 {
			t.Errorf("count %d: peak %d", count, peak)
		}
	}
}

func TestHeldInputClicksAndDiesAway(t *testing.T) {
	var s mixer.Mixer
	s.Move(100*time.Millisecond, true)
	if peak := soundtest.Peak(s.Take(100 * time.Millisecond)); peak != 0 {
		t.Errorf("peak %d before the edge", peak)
	}
	if peak := soundtest.Peak(s.Take(101 * time.Millisecond)); peak < mixer.Swing {
		t.Errorf("the click peaks at %d", peak)
	}
	s.Take(300 * time.Millisecond)
	if peak := soundtest.Peak(s.Take(time.Second)); peak != 0 {
		t.Errorf("peak %d long after the edge", peak)
	}
}

func TestCutsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var whole, cut mixer.Mixer
	var pieces []int16
	var at time.Duration
	for range 20000 {
		gap := time.Duration(random.Int64N(1 << random.IntN(19)))
		high := random.IntN(2) == 0
		early := random.IntN(2) == 0 // a board may have run past the time asked for
		if early {
			cut.Move(at+gap, high)
		}
		pieces = append(pieces, cut.Take(at+time.Duration(random.Int64N(int64(gap)+1)))...)
		at += gap
		cut.Move(at, high)
		whole.Move(at, high)
	}
	want := whole.Take(at)
	if pieces = append(pieces, cut.Take(at)...); !slices.Equal(pieces, want) {
		t.Error("the pieces differ from the whole")
	}
	if n := int(at * 48 / time.Millisecond); len(want) != n {
		t.Errorf("%d samples in %v, want %d", len(want), at, n)
	}
}

func TestSteadySoundAllocatesNothing(t *testing.T) {
	var s mixer.Mixer
	var n time.Duration
	if allocs := testing.AllocsPerRun(100, func() {
		n++
		s.Move(n*time.Millisecond, n%2 == 0)
		s.Take(n * time.Millisecond)
	}); allocs != 0 {
		t.Errorf("%v allocations a call", allocs)
	}
}

// BenchmarkCountOfTwo makes one second of the densest input there is.
func BenchmarkCountOfTwo(b *testing.B) {
	for b.Loop() {
		square(2, 500*time.Millisecond)
	}
}
