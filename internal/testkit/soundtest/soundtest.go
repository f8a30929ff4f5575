// Package soundtest measures 48 kHz sound, for tests.
package soundtest

import (
	"math"
	"math/cmplx"

	"github.com/retro/retro/internal/pc/mixer"
)

// Amplitude returns the peak size of the sine wave at hz within samples. Its
// Blackman-Harris window keeps other frequencies 92 dB out.
func Amplitude(samples []int16, hz float64) float64 {
	var sum complex128
	var weights float64
	for i, v := range samples {
		x := 2 * math.Pi * float64(i) / float64(len(samples))
		w := 0.35875 - 0.48829*math.Cos(x) + 0.14128*math.Cos(2*x) - 0.01168*math.Cos(3*x)
		sum += cmplx.Rect(w*float64(v), 2*math.Pi*hz*float64(i)/mixer.SampleRate)
		weights += w
	}
	return 2 * cmplx.Abs(sum) / weights
}

// Pitch returns a steady tone's frequency from its rising zero crossings, or 0.
func Pitch(samples []int16) float64 {
	var first, last float64
	crossings := 0
	for i := 1; i < len(samples); i++ {
		if a, b := float64(samples[i-1]), float64(samples[i]); a < 0 && b >= 0 {
			last = float64(i) - b/(b-a)
			if crossings++; crossings == 1 {
				first = last
			}
		}
	}
	if crossings < 2 {
		return 0
	}
	return float64(crossings-1) / (last - first) * mixer.SampleRate
}

// Peak returns the largest distance from silence.
func Peak(samples []int16) (peak int) {
	for _, v := range samples {
		peak = max(peak, int(v), -int(v))
	}
	return peak
}

// Decibels compares two amplitudes.
func Decibels(a, reference float64) float64 { return 20 * math.Log10(a/reference) }
