package mixer_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/pc/opl"
	"github.com/retro/retro/internal/testkit/soundtest"
)

const settle, length = 100 * time.Millisecond, 200 * time.Millisecond

func fmAt(t time.Duration) opl.Samples { return opl.Samples(opl.Clock.Count(t)) }

func addFM(m *mixer.Mixer, from, to time.Duration, hz, size float64) {
	samples := m.FM(fmAt(from), fmAt(to))
	for i := range samples {
		samples[i] += int32(math.Round(size * math.Sin(2*math.Pi*hz*float64(int(fmAt(from))+i)/opl.Clock.Hz())))
	}
}

func addDAC(m *mixer.Mixer, period time.Duration, hz float64) {
	for at := time.Duration(0); at < settle+length; at += period {
		m.Step(at, int8(math.Round(127*math.Sin(2*math.Pi*hz*at.Seconds()))), period)
	}
}

func settled(m *mixer.Mixer) []int16 {
	m.Take(settle)
	return m.Take(settle + length)
}

func TestFMKeepsItsPitchAndSizeAndHasNoAliases(t *testing.T) {
	for _, hz := range []float64{220, 3000, 15000} {
		var m mixer.Mixer
		addFM(&m, 0, settle+length, hz, 8000)
		sound := settled(&m)
		if got := soundtest.Amplitude(sound, hz); math.Abs(got/8000-1) > 0.01 {
			t.Errorf("%v Hz has amplitude %.0f, want 8000", hz, got)
		}
		// The image at the chip's rate less the tone folds back to here.
		alias := math.Abs(opl.Clock.Hz() - hz - mixer.SampleRate)
		if got := soundtest.Decibels(soundtest.Amplitude(sound, alias), 8000); got > -60 {
			t.Errorf("%v Hz has an alias of %.0f dB", hz, got)
		}
	}
}

func TestDACHasNoImages(t *testing.T) {
	for _, period := range []time.Duration{143 * time.Microsecond, 90 * time.Microsecond, 45 * time.Microsecond} {
		const hz = 1000
		var m mixer.Mixer
		addDAC(&m, period, hz)
		sound, x := settled(&m), math.Pi*hz*period.Seconds()
		want := 127 * 128 * math.Sin(x) / x // a level that is held dulls the highs, on the card too
		if got := soundtest.Amplitude(sound, hz); math.Abs(got/want-1) > 0.01 {
			t.Errorf("every %v: amplitude %.0f, want %.0f", period, got, want)
		}
		if got := soundtest.Decibels(soundtest.Amplitude(sound, 1/period.Seconds()-hz), want); got > -55 {
			t.Errorf("every %v: the first image is at %.0f dB", period, got)
		}
	}
}

func TestEverythingAtOnceIsTurnedDownAndNotClipped(t *testing.T) {
	var m mixer.Mixer
	addFM(&m, 0, settle+length, 500, 9*4084)
	addDAC(&m, 100*time.Microsecond, 500)
	sound := settled(&m)
	if peak := soundtest.Peak(sound); peak < 28000 || peak > 32000 {
		t.Errorf("the peak is %d", peak)
	}
	if third := soundtest.Decibels(soundtest.Amplitude(sound, 1500), soundtest.Amplitude(sound, 500)); third > -50 {
		t.Errorf("the third harmonic is at %.0f dB", third)
	}
}

func TestCutsChangeNothingForTheCards(t *testing.T) {
	for _, skew := range []time.Duration{0, 12_345_678, -12_345_678} {
		random := rand.New(rand.NewPCG(3, 4))
		var whole, cut mixer.Mixer
		var pieces []int16
		at := time.Second
		whole.Resume(skew)
		cut.Resume(skew)
		for range 500 {
			next := at + time.Duration(random.Int64N(1<<random.IntN(23)))
			sounds, level := random.IntN(3) > 0, int8(random.Int())
			for _, m := range []*mixer.Mixer{&whole, &cut} {
				if sounds {
					addFM(m, at, next, 2000, 30000)
				}
				m.Step(at-mixer.Slack, level, next-at)
			}
			at = next
			pieces = append(pieces, cut.Take(at+skew)...)
		}
		if !slices.Equal(pieces, whole.Take(at+skew)) {
			t.Errorf("with a skew of %v the pieces differ from the whole", skew)
		}
	}
}
