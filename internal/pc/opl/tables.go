package opl

import (
	"math"
	"sync"
)

// The chip never multiplies. It looks up the logarithm of a wave, adds the
// attenuation, and looks up the power of two. Both ROMs count in 256ths of an octave.

// logSine and exponent are the two ROMs before rounding. No entry is near enough
// to a half for one host's floats to round it otherwise than another's.
func logSine(i int) float64  { return -256 * math.Log2(math.Sin((float64(i)+0.5)*math.Pi/512)) }
func exponent(i int) float64 { return 1024 * math.Exp2(float64(i)/256) }

// A wave holds twice the logarithm at each phase, plus 1 where it is negative.
type wave [1024]uint16

// tables are the ROMs, unfolded so that an operator's sample is two look-ups.
type tables struct {
	waves [4]wave
	power [1 << 14]int16 // by a wave's entry, plus 16 for each step of attenuation
}

var rom = sync.OnceValue(func() *tables {
	const nothing = uint16(inaudible) << 4
	t := new(tables)
	for phase := range len(wave{}) {
		half, falling := uint16(phase>>9), phase&256 != 0
		size := 2 * uint16(math.Round(logSine(min(phase&511, 511-phase&511))))
		sine, halfSine, rectified, quarters := size+half, size, size, size
		if half == 1 {
			halfSine = nothing
		}
		if falling {
			quarters = nothing
		}
		t.waves[0][phase], t.waves[1][phase], t.waves[2][phase], t.waves[3][phase] = sine, halfSine, rectified, quarters
	}
	for i := range int(nothing / 2) {
		size := 2 * int16(math.Round(exponent(255-i&255))) >> (i >> 8)
		t.power[2*i], t.power[2*i+1] = size, -size
	}
	return t
})

// A tone is an operator over a stretch in which only its phase moves.
type tone struct {
	wave        *wave
	phase, step uint32
	attenuation uint32 // as an index of tables.power
}

// phaseFraction is the bits of a phase below the ten that index a wave.
const phaseFraction = 9

// next returns the wave's index for this sample, and moves on.
func (t *tone) next() uint32 {
	index := t.phase >> phaseFraction
	t.phase += t.step
	return index
}

func (r *tables) sample(t *tone, index uint32) int32 {
	return int32(r.power[(uint32(t.wave[index%1024])+t.attenuation)%uint32(len(r.power))])
}
